#include "plan/Tuning.h"

#include "compute/opencl/ClCompute.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "plan/DiskCache.h"
#include "plan/Hermitian.h"
#include "plan/Keys.h"
#include "plan/Noise.h"
#include "plan/Reference.h"
#include "plan/Trial.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace fftx {
namespace {

constexpr std::array tunedCoalescedBytes{0, 64, 128};
constexpr std::array tunedThreads{0, 64, 256};

/// The request as the libraries see it: preparation, custom code and guards do not change which is fastest.
RunRequest tuningRequest(RunRequest request) {
    TransformSpec& spec = request.spec;
    if (request.prepares || request.source.dtype != spec.inputType() ||
        request.source.layout.shape != spec.inputShape())
        request.source = {spec.inputType(), Layout::packed(spec.inputShape(), request.order)};
    request.prepares = false;
    request.probe = {};
    spec.code = {};
    return request;
}

std::string tuningKey(RunRequest request, const DeviceInfo& device) {
    request.memoryLimitBytes = 0;
    return fmt::format("{} | {} | {} | clFFT {} | VkFFT {} | {}", device.name, device.platform, device.driver,
                       libraryVersion(Backend::ClFft),
                       isAvailable(Backend::VkFft) ? libraryVersion(Backend::VkFft) : "none", keyOf(request));
}

std::string tuningEntryName(const std::string& key) {
    return fmt::format("tuning-{:016x}.json", std::hash<std::string>()(key));
}

class Tournament {
public:
    Tournament(const RunRequest& request, std::shared_ptr<ClCompute> device, const Progress& progress)
        : m_request(request), m_device(std::move(device)), m_progress(progress), m_noise(noiseIn(request.source)) {
        if (request.spec.hermitianInput)
            makeHermitian(m_noise, request.spec);
        m_reference.emplace(request.spec, m_noise, nullptr, progress);
    }

    const Candidate& leader() const { return m_leader; }
    bool hasLeader() const { return std::isfinite(m_leaderMs); }

    void enter(const Candidate& candidate, double share) {
        const std::string activity = "Tuning for " + m_device->info().name;
        m_progress.report(activity, share);
        const Progress quiet{m_progress.stop, {}};
        try {
            const std::unique_ptr<Runner> runner = makeRunner(m_request, {makeLibrary(candidate, m_device), {}}, quiet);
            runner->run(m_noise, {}, m_upload, quiet);
            // A challenger must win by more than the noise of the measurement, as its error is often larger.
            const double milliseconds = runner->time(1, false, quiet).transform.medianMs;
            if (milliseconds > 0.995 * m_leaderMs)
                return;
            runner->run(m_noise, {}, m_upload, quiet);
            if (m_reference->judge(runner->output(), runner->arrangement().recipe.isCoarse).pass) {
                m_leader = candidate;
                m_leaderMs = milliseconds;
            }
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Cancelled)
                throw; // Any other failure just loses.
        }
    }

private:
    RunRequest m_request;
    std::shared_ptr<ClCompute> m_device;
    const Progress& m_progress;
    Array m_noise;
    std::optional<Reference> m_reference;
    Upload m_upload;
    Candidate m_leader = untunedCandidate();
    double m_leaderMs = std::numeric_limits<double>::infinity();
};

} // namespace

Candidate untunedCandidate() {
    return {isAvailable(Backend::VkFft) ? Backend::VkFft : Backend::ClFft};
}

std::optional<Candidate> rememberedCandidate(const RunRequest& request, const DeviceInfo& device) {
    const std::string key = tuningKey(tuningRequest(request), device);
    try {
        const auto record = nlohmann::json::parse(readCacheEntry(tuningEntryName(key)));
        const Candidate candidate{parseName<Backend>(record.at("backend").get<std::string>()),
                                  parseName<Twiddles>(record.at("twiddles").get<std::string>()),
                                  record.at("coalesced_bytes").get<int>(), record.at("threads").get<int>()};
        if (record.at("key") == key && (candidate.backend == Backend::ClFft || candidate.backend == Backend::VkFft) &&
            std::ranges::count(tunedCoalescedBytes, candidate.coalescedBytes) > 0 &&
            std::ranges::count(tunedThreads, candidate.threads) > 0)
            return candidate;
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return std::nullopt;
}

Candidate tune(const RunRequest& given, const std::shared_ptr<ClCompute>& device, const Progress& progress) {
    const RunRequest request = tuningRequest(given);
    // Each change is tried on the best VkFFT so far. The last two only steer how a GPU shares out its work.
    std::vector<std::function<void(Candidate&)>> changes{[](Candidate&) {}};
    if (request.spec.precision == Precision::Single)
        changes.emplace_back([](Candidate& candidate) { candidate.twiddles = Twiddles::Hardware; });
    for (std::size_t i = 1; i < 3 && device->info().type != DeviceType::Cpu; ++i) {
        changes.emplace_back([i](Candidate& candidate) { candidate.coalescedBytes = tunedCoalescedBytes.at(i); });
        changes.emplace_back([i](Candidate& candidate) { candidate.threads = tunedThreads.at(i); });
    }
    if (!isAvailable(Backend::VkFft))
        changes.clear();
    changes.emplace_back([](Candidate& candidate) { candidate = {Backend::ClFft}; });

    Tournament tournament(request, device, progress);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Candidate candidate = tournament.leader();
        changes[i](candidate);
        tournament.enter(candidate, static_cast<double>(i) / static_cast<double>(changes.size()));
    }
    if (!tournament.hasLeader())
        throw Error(ErrorCode::Device,
                    "No OpenCL library ran this transform within the error limit on " +
                        withItsDriver(device->limits()) + ".",
                    "Choose a library to see its failure.");

    const Candidate winner = tournament.leader();
    const std::string key = tuningKey(request, device->info());
    const nlohmann::json record{{"key", key},
                                {"backend", nameOf(winner.backend)},
                                {"twiddles", nameOf(winner.twiddles)},
                                {"coalesced_bytes", winner.coalescedBytes},
                                {"threads", winner.threads}};
    writeCacheEntry(tuningEntryName(key), record.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
    return winner;
}

} // namespace fftx
