#include "formats/OutputChecks.h"

#include "formats/FileFormat.h"
#include "formats/Paths.h"
#include "settings/SettingFields.h"

#include <QFileInfo>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <mutex>
#include <set>

namespace fftx {
namespace {

struct Protections {
    std::mutex mutex;
    std::map<const ProtectedInputs*, std::vector<std::string>> inputs;
    /// Outputs that passed since the inputs last changed, so that a batch is not checked anew for each file.
    std::set<std::string> cleared;
};

Protections& protections() {
    static Protections all;
    return all;
}

/// Finds a file that exists by any of its names.
class FilesByIdentity {
public:
    void add(const std::string& path) {
        std::error_code missing;
        if (const auto size = std::filesystem::file_size(path, missing); !missing)
            m_bySize.emplace(size, path);
    }
    /// The name under which it was added, or empty.
    std::string find(const std::string& path) const {
        std::error_code ignored;
        for (auto [entry, end] = m_bySize.equal_range(std::filesystem::file_size(path, ignored)); entry != end; ++entry)
            if (std::filesystem::equivalent(entry->second, path, ignored))
                return entry->second;
        return {};
    }

private:
    std::multimap<std::uintmax_t, std::string> m_bySize;
};

FilesByIdentity protectedFiles(const std::vector<std::string>& inputs) {
    FilesByIdentity files;
    for (const std::string& input : std::set(inputs.begin(), inputs.end())) {
        files.add(input);
        for (const std::string& companion : companionFiles(input))
            files.add(companion);
    }
    return files;
}

void refuseOverwrites(const std::vector<std::string>& outputs) {
    Protections& all = protections();
    std::set<std::filesystem::path> destinations;
    std::vector<std::string> existing;
    std::vector<std::string> inputs;
    std::unique_lock lock(all.mutex);
    for (const std::string& output : outputs) {
        if (!destinations.insert(destinationOf(output)).second)
            throw Error(ErrorCode::Usage, fmt::format("Two files would both be saved as '{}'.", output),
                        "Give them different names, or handle inputs of the same name in separate commands.");
        if (std::error_code ignored;
            !all.cleared.contains(output) && std::filesystem::exists(destinationOf(output), ignored))
            existing.push_back(output);
    }
    if (existing.empty())
        return;
    for (const auto& owned : all.inputs)
        inputs.insert(inputs.end(), owned.second.begin(), owned.second.end());
    lock.unlock(); // Finding companions reads files, for which the window must not wait.

    const FilesByIdentity files = protectedFiles(inputs);
    for (const std::string& output : existing) {
        if (const std::string input = files.find(destinationOf(output).string()); !input.empty())
            throw Error(ErrorCode::Usage,
                        fmt::format("The output '{}' would replace an input{}.", output,
                                    input == output ? "" : ", '" + input + "'"),
                        "Choose another name.");
    }
    lock.lock();
    if (existing.size() > 1)
        all.cleared.insert(existing.begin(), existing.end());
}

void requireWritable(const std::string& output) {
    if (!isUtf8(destinationOf(output).string()))
        throw Error(ErrorCode::Output,
                    fmt::format("\"{}\" cannot be written: its name or folder is not UTF-8.", output),
                    "Save it under another name or in another folder.");
    const QFileInfo file(QString::fromStdString(destinationOf(output).string()));
    const QFileInfo folder(file.absolutePath());
    // Renaming over a pipe or a device would replace it, not write to it.
    if (const QFileInfo named(QString::fromStdString(output)); named.exists() && !named.isFile())
        throw notWritten(output, named.isDir() ? "it is a folder" : "it is not an ordinary file");
    // The system follows "missing/../a" nowhere, and so must this.
    if (std::error_code ignored;
        !folder.isDir() || !is_directory(std::filesystem::absolute(output, ignored).parent_path(), ignored))
        throw notWritten(output, "its folder does not exist");
    if (!folder.isWritable() || (file.exists() && !file.isWritable()))
        throw notWritten(output, "it or its folder is read-only");
}

} // namespace

ProtectedInputs::ProtectedInputs(std::vector<std::string> paths) {
    set(std::move(paths));
}

ProtectedInputs::~ProtectedInputs() {
    const std::lock_guard lock(protections().mutex);
    protections().inputs.erase(this);
}

void ProtectedInputs::set(std::vector<std::string> paths) {
    const std::lock_guard lock(protections().mutex);
    protections().inputs[this] = std::move(paths);
    protections().cleared.clear();
}

std::vector<std::string> filesIn(Settings settings) {
    std::vector<std::string> files;
    for (const std::string* path : pathsIn(settings))
        files.push_back(*path);
    return files;
}

std::filesystem::path destinationOf(const std::string& output) {
    constexpr int mostLinks = 40;
    std::error_code ignored;
    std::filesystem::path path = std::filesystem::absolute(output, ignored);
    for (int links = 0; links < mostLinks && std::filesystem::is_symlink(path, ignored); ++links)
        path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(path, ignored);
    return resolved.empty() ? path : resolved;
}

void checkOutputs(const std::vector<std::string>& outputs) {
    refuseOverwrites(outputs);
    std::ranges::for_each(outputs, requireWritable);
}

std::string writeFailureText(int code) {
    switch (code) {
    case ENOSPC: return "the disk is full";
#ifdef EDQUOT
    case EDQUOT: return "the disk is full, as far as your quota goes";
#endif
    case EFBIG: return "it would pass the limit on the size of a file";
    default: return std::generic_category().message(code);
    }
}

Error notWritten(const std::string& path, const std::string& reason) {
    return {ErrorCode::Output, fmt::format("\"{}\" cannot be written: {}.", path, reason),
            "Check that the folder exists, is writable and has room."};
}

} // namespace fftx
