#include "plan/Tuning.h"

#include "backends/DiskCache.h"
#include "backends/tiled/Tiled.h"
#include "compute/opencl/ClCompute.h"
#include "core/Spec.h"
#include "plan/Hermitian.h"
#include "plan/Keys.h"
#include "plan/Noise.h"
#include "plan/Reference.h"
#include "plan/Timing.h"
#include "plan/Trial.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace fftx {
namespace {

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

/// Custom code is left out of tuning, and can change the route and with it the order of the axes.
Candidate candidateFor(const RunRequest& request, Candidate winner) {
    if (!request.spec.code.empty())
        winner.split.clear();
    return winner;
}

std::string tuningKey(const RunRequest& request, const DeviceInfo& device) {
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
    double leaderMs() const { return m_leaderMs; }
    const std::optional<Error>& shortage() const { return m_shortage; }
    void keepLeadersBinaries() { m_leaderLibrary->keepLatestBinaries(); }

    /// Whether to try something that is unlikely to win, or to win by much.
    bool hasTimeLeft() const { return !hasLeader() || m_stopwatch.milliseconds() < lastStartMs; }

    /// Returns its time, which is infinite if it fails.
    double enter(const Candidate& candidate) {
        const double waited = m_stopwatch.milliseconds();
        m_progress.report("Tuning for " + m_device->info().name, waited / (waited + lastStartMs / 2));
        const Progress quiet{m_progress.stop, {}};
        try {
            const std::shared_ptr<Library> library = makeLibrary(candidate, m_device);
            const std::unique_ptr<Runner> runner = makeRunner(m_request, {library, {}}, quiet);
            runner->run(m_noise, {}, m_upload, quiet);
            // A challenger must win by more than the noise of the measurement, as its error is often larger.
            const double milliseconds = runner->time(1, false, quiet).transform.medianMs;
            if (milliseconds > 0.995 * m_leaderMs)
                return milliseconds;
            runner->run(m_noise, {}, m_upload, quiet);
            if (m_reference->judge(runner->output(), runner->arrangement().recipe.isCoarse).pass) {
                m_leader = candidate;
                m_leaderLibrary = library;
                return m_leaderMs = milliseconds;
            }
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Cancelled)
                throw; // Any other failure just loses.
            if (error.code() == ErrorCode::TooLarge && !m_shortage)
                m_shortage = error;
        }
        return std::numeric_limits<double>::infinity();
    }

private:
    static constexpr double lastStartMs = 6000;

    Stopwatch m_stopwatch;
    RunRequest m_request;
    std::shared_ptr<ClCompute> m_device;
    const Progress& m_progress;
    Array m_noise;
    std::optional<Reference> m_reference;
    Upload m_upload;
    Candidate m_leader = untunedCandidate();
    std::shared_ptr<Library> m_leaderLibrary;
    std::optional<Error> m_shortage;
    double m_leaderMs = std::numeric_limits<double>::infinity();
};

/// A route of several passes leaves their splits to the cost model.
std::vector<Candidate> tiledCandidates(const RunRequest& request, const std::shared_ptr<ClCompute>& device) {
    Recipe recipe;
    try {
        recipe = arrange(request, *makeLibrary({Backend::Tiled}, device)).recipe;
    } catch (const Error&) {
        return {};
    }
    const Pass* const pass = onlyPassOf(recipe);
    if (pass == nullptr)
        return {{Backend::Tiled}};
    std::vector<Candidate> candidates;
    for (const std::string& split : promisingSplits(*pass, *device, device->info().type == DeviceType::Cpu ? 1 : 8))
        candidates.push_back({.backend = Backend::Tiled, .split = split});
    return candidates;
}

/// Each change is tried on the best VkFFT so far. All but the first only steer how a GPU shares out its work.
std::vector<std::function<void(Candidate&)>> vkFftChanges(Precision precision, DeviceType type) {
    std::vector<std::function<void(Candidate&)>> changes;
    if (precision == Precision::Single)
        changes.emplace_back([](Candidate& candidate) { candidate.twiddles = Twiddles::Hardware; });
    for (std::size_t i = 0; i < tunedThreads.size() && type != DeviceType::Cpu; ++i) {
        changes.emplace_back([i](Candidate& candidate) { candidate.coalescedBytes = tunedCoalescedBytes.at(i); });
        changes.emplace_back([i](Candidate& candidate) { candidate.threads = tunedThreads.at(i); });
    }
    return changes;
}

/// The likeliest winners go first, as the time may run out.
void holdTournament(Tournament& tournament, const RunRequest& request, const std::shared_ptr<ClCompute>& device) {
    const std::vector<Candidate> splits = tiledCandidates(request, device);
    if (!splits.empty())
        tournament.enter(splits.front());
    Candidate vkFft{Backend::VkFft};
    double vkFftMs = tournament.enter(vkFft);
    constexpr double mostGain = 1.3; // Of a library, through its options.
    for (std::size_t i = 1; i < splits.size() && tournament.hasTimeLeft(); ++i)
        tournament.enter(splits[i]);
    for (const auto& change : vkFftChanges(request.spec.precision, device->info().type)) {
        if (!tournament.hasTimeLeft() || vkFftMs > mostGain * tournament.leaderMs())
            break;
        Candidate changed = vkFft;
        change(changed);
        if (const double milliseconds = tournament.enter(changed); milliseconds < vkFftMs) {
            vkFft = changed;
            vkFftMs = milliseconds;
        }
    }
    if (tournament.hasTimeLeft())
        tournament.enter({Backend::ClFft});
}

} // namespace

Candidate untunedCandidate() {
    return {isAvailable(Backend::VkFft) ? Backend::VkFft : Backend::Tiled};
}

std::optional<Candidate> rememberedCandidate(const RunRequest& request, const DeviceInfo& device) {
    const std::string key = tuningKey(tuningRequest(request), device);
    try {
        const auto record = nlohmann::json::parse(readCacheEntry(tuningEntryName(key)));
        if (record.at("key") == key)
            return candidateFor(request, parseTuningId(record.at("tuning").get<std::string>()));
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return std::nullopt;
}

Candidate tune(const RunRequest& given, const std::shared_ptr<ClCompute>& device, const Progress& progress) {
    const RunRequest request = tuningRequest(given);
    Tournament tournament(request, device, progress);
    holdTournament(tournament, request, device);
    if (!tournament.hasLeader() && tournament.shortage())
        throw Error(*tournament.shortage());
    if (!tournament.hasLeader())
        throw Error(ErrorCode::Device,
                    "No OpenCL library ran this transform within the error limit on " +
                        withItsDriver(device->limits()) + ".",
                    "Choose a library to see its failure.");

    const Candidate winner = tournament.leader();
    const std::string key = tuningKey(request, device->info());
    const nlohmann::json record{{"key", key}, {"tuning", tuningIdOf(winner)}};
    tournament.keepLeadersBinaries();
    writeCacheEntry(tuningEntryName(key), record.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
    return candidateFor(given, winner);
}

Candidate settledCandidate(const TransformOptions& options, const RunRequest& request,
                           const std::shared_ptr<ClCompute>& device) {
    if (Candidate named = namedCandidate(options); named.backend != Backend::Auto)
        return named;
    const std::optional<Candidate> remembered = rememberedCandidate(request, device->info());
    return remembered ? *remembered : tune(request, device, {});
}

} // namespace fftx
