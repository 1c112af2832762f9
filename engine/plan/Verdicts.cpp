#include "plan/Verdicts.h"

#include "backends/DiskCache.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

namespace fftx {
namespace {

constexpr std::size_t mostStoredVerdicts = 4096;

std::string digestOf(const std::string& text) {
    return fmt::format("{:016x}", std::hash<std::string>()(text));
}

std::string verdictsEntryName(const ComputeLimits& device) {
    std::string identity = fmt::format("{} | {} | {}", FFTX_VERSION, device.name, device.driver);
    // Each can change what a driver does while its name and version stay the same.
    for (const char* variable :
         {"POCL_WORK_GROUP_METHOD", "POCL_EXTRA_BUILD_FLAGS", "POCL_MAX_WORK_GROUP_SIZE", "RUSTICL_FEATURES",
          "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_LAYERS", "LD_PRELOAD", "LD_LIBRARY_PATH"}) {
        if (const char* value = std::getenv(variable))
            identity += fmt::format(" | {}={}", variable, value);
    }
    return "trials-" + digestOf(identity);
}

/// An entry has a line for each verdict, oldest first: the subject's digest, a tab, "passed" or "failed", a tab and
/// the problem.
class VerdictBook {
public:
    explicit VerdictBook(std::string entryName) : m_entryName(std::move(entryName)) {
        const std::string stored = readCacheEntry(m_entryName);
        for (const std::string_view line : split(stored, '\n')) {
            const std::vector<std::string_view> fields = split(line, '\t');
            if (fields.size() == 3 && fields[1] == (fields[2].empty() ? "passed" : "failed"))
                m_verdicts[std::string(fields[0])] = {std::string(fields[2])};
        }
    }

    std::optional<TrialVerdict> find(const std::string& digest) const {
        const auto found = m_verdicts.find(digest);
        return found == m_verdicts.end() ? std::nullopt : std::optional(found->second);
    }

    void add(const std::string& digest, const TrialVerdict& verdict) {
        m_verdicts[digest] = verdict;
        if (!verdict.lasts)
            return;
        const std::string stored = readCacheEntry(m_entryName); // Other processes add to it too.
        const std::vector<std::string_view> lines = split(stored, '\n');
        std::string text;
        for (std::size_t i = lines.size() - std::min(lines.size(), mostStoredVerdicts); i < lines.size(); ++i) {
            if (!lines[i].empty() && !lines[i].starts_with(digest))
                text.append(lines[i]).push_back('\n');
        }
        writeCacheEntry(m_entryName, fmt::format("{}{}\t{}\t{}\n", text, digest,
                                                 verdict.problem.empty() ? "passed" : "failed", verdict.problem));
    }

private:
    std::string m_entryName;
    std::map<std::string, TrialVerdict> m_verdicts;
};

/// Locked for as long as this lives.
std::pair<std::unique_lock<std::mutex>, VerdictBook&> verdictBookOf(const ComputeLimits& device) {
    static std::mutex mutex;
    static std::map<std::string, VerdictBook> books;
    std::unique_lock lock(mutex);
    const std::string name = verdictsEntryName(device);
    return {std::move(lock), books.try_emplace(name, name).first->second};
}

} // namespace

std::optional<TrialVerdict> verdictOn(const ComputeLimits& device, const std::string& subject) {
    return verdictBookOf(device).second.find(digestOf(subject));
}

void recordVerdict(const ComputeLimits& device, const std::string& subject, const TrialVerdict& verdict) {
    verdictBookOf(device).second.add(digestOf(subject), verdict);
}

} // namespace fftx
