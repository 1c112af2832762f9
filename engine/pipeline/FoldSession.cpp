#include "pipeline/FoldSession.h"

#include "compute/opencl/ClCompute.h"
#include "compute/opencl/DeviceMerit.h"
#include "core/Lengths.h"
#include "fold/HostReducer.h"
#include "fold/SignalReader.h"
#include "pipeline/DeviceDemands.h"
#include "pipeline/Fallback.h"
#include "plan/Tuning.h"

#include <fmt/format.h>

#include <limits>

namespace fftx {
namespace {

/// A fold is not timed, so unless a library is named, it takes the one that is soonest done.
std::vector<Candidate> foldCandidates(const DeviceSettings& settings, Backend placed) {
    if (const std::optional<Candidate> given = givenTuning(settings))
        return {*given};
    if (!usesOpenCl(placed) || settings.backend.value_or(Backend::Auto) != Backend::Auto)
        return {{placed, placed == Backend::VkFft ? settings.twiddles : Twiddles::Table}};
    std::vector<Candidate> candidates{untunedCandidate()};
    if (candidates.front().backend != Backend::ClFft)
        candidates.push_back({Backend::ClFft});
    if (!settings.backend)
        candidates.push_back({Backend::Fftw});
    return candidates;
}

} // namespace

std::pair<HardwareChoice, ResolvedJob> FoldSession::place(const Job& job, const FoldRequest& request) {
    planFold(job, resolveJob(job), request); // Wrong usage is reported before any driver is loaded.
    HardwareChoice chosen = m_hardware.place(job.device, false);
    if (!job.device.backend && job.device.device.empty() && chosen.device && !isRealGpu(chosen.device->info()))
        chosen = {.backend = Backend::Fftw};
    chosen = hardwareForDouble(job, chosen);
    ResolvedJob resolved = resolveJob(job, chosen.hasDouble);
    if (!chosen.notice.empty())
        resolved.warnings.push_back(chosen.notice);
    return {chosen, resolved};
}

void FoldSession::makeReducer(const ReducerRequest& request, const DeviceSettings& device, const HardwareChoice& chosen,
                              const Progress& progress) {
    m_kept = {};
    const FoldSteps& steps = request.steps;
    const std::vector<Candidate> candidates = foldCandidates(device, chosen.backend);
    const Assignment assignment{
        .request = {.spec = {{steps.lanes.front().length}, {0}, Kind::C2C, {}, steps.precision}},
        .chosen = chosen,
        .executor = m_hardware.executor(candidates.front(), chosen),
        .alternatives = {candidates.begin() + 1, candidates.end()}};
    withFallback(assignment, Purpose::Fold, m_hardware, [&](const Assignment& next) {
        const Library& library = *next.executor.library;
        const Backend backend = library.backend();
        const auto reducer = usesOpenCl(backend) ? makeDeviceReducer(request, next.executor, progress)
                                                 : makeHostReducer(steps, {device.device, backend});
        m_kept = {request,
                  device,
                  reducer,
                  {.device = library.compute()->limits().name,
                   .backend = backend,
                   .tuning = library.tuning(),
                   .precision = steps.precision,
                   .route = Route::Streamed,
                   .reason = "The segments are folded as they are read.",
                   .steps = {fmt::format("For each batch of {} segments:", reducer->batchSegments()), "Prepare",
                             fmt::format("{} of {} points", displayName(backend), steps.lanes.front().length),
                             "Add up the powers"},
                   .isStaged = backend == Backend::CuFft,
                   .warnings = next.resolved.warnings}};
    });
}

OpenFold FoldSession::open(const Job& job, const FoldRequest& request, DType number, const Progress& progress) {
    const auto [chosen, resolved] = place(job, request);
    const FoldPlan plan = planFold(job, resolved, request);
    // Ranges of about one length share a plan, and shorter ones make do with it.
    const Index mostSegments = request.segmentsPerColumn > 0 ? std::numeric_limits<Index>::max()
                                                             : nextPowerOfTwo(resolved.spec.shape[plan.timeAxis]);
    ReducerRequest wanted{plan.steps, number, std::max(mostSegments, m_kept.request.mostSegments),
                          memoryLimitBytesOf(job.device)};
    constexpr Index pointsWorthMeasuring = Index{1} << 28;
    wanted.steps.isWorthMeasuring = chosen.backend == Backend::Fftw && request.segmentsPerColumn == 0 &&
                                    mostSegments >= pointsWorthMeasuring / plan.steps.channels / plan.steps.segment;
    if (m_kept.reducer.use_count() != 1 || m_kept.request != wanted || m_kept.device != job.device) {
        wanted.mostSegments = mostSegments;
        if (wanted.steps.isWorthMeasuring)
            measureFftwFor(plan.steps);
        makeReducer(wanted, job.device, chosen, progress);
    }
    RouteReport route = m_kept.route;
    route.warnings.insert(route.warnings.begin(), resolved.warnings.begin(), resolved.warnings.end());
    return {plan, m_kept.reducer, route};
}

FoldAnswer FoldSession::fold(const Job& job, const FoldRequest& request, const FoldListener& listener,
                             const Progress& progress) {
    progress.throwIfCancelled();
    OpenFold opened;
    const auto openReducer = [&] { return (opened = open(job, request, numberTypeOf(job.data), progress)).reducer; };
    const auto folded =
        foldJob(job, planFold(job, place(job, request).second, request), openReducer, listener, progress);
    return foldAnswerOf(folded, opened.route);
}

} // namespace fftx
