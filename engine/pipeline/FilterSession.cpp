#include "pipeline/FilterSession.h"

#include "analysis/Accuracy.h"
#include "compute/opencl/ClCompute.h"
#include "core/DTypes.h"
#include "pipeline/Fallback.h"
#include "pipeline/FilterStages.h"
#include "plan/Tuning.h"

namespace fftx {

struct FilterSession::State {
    FilterTools bench;
    std::optional<FilterStages> stages;
    Array data;
};

FilterSession::FilterSession(Hardware& hardware) : m_hardware(hardware) {}
FilterSession::~FilterSession() = default;

FilterJob FilterSession::withRoomForSums(FilterJob job) {
    const FilterGeometry geometry = filterGeometry(job);
    const Array& source = geometry.resolved.source;
    if (job.job.transform.precision || geometry.resolved.spec.precision != Precision::Single ||
        !isFloating(source.dtype()))
        return job;
    if (!m_surveyed.isSameView(source)) {
        m_peak = surveyValues(source).peak;
        m_surveyed = source;
    }
    const double largestSum = operationOf(job.settings) == FilterOperation::Autocorrelate ? 1e18 : 1e36;
    if (m_peak * static_cast<double>(geometry.grid.stack.points()) > largestSum)
        job.job.transform.precision = Precision::Double;
    return job;
}

FilterAnswer FilterSession::answer(const FilterJob& job, const FilterQuery& query, const Progress& progress) {
    Array result;
    std::vector<MethodTime> times;
    const auto work = [&](FilterStages& stages) {
        if (query.fetchesResult)
            result = stages.fetchResult(progress);
        if (!query.methodsToTime.empty())
            times = stages.time(query, progress);
    };
    FilterReport report = withStages(job, true, work, progress);
    report.times = times;
    return {report, result};
}

Frame FilterSession::frame(const product::Filtered& asked, const std::optional<FrameRequest>& request,
                           std::optional<FilterReport>& report, const Progress& progress) {
    const bool followsFilter = asked.stage > FilterStage::Spectrum;
    Frame frame;
    const auto work = [&](FilterStages& stages) { frame = stages.frame(asked.stage, request, progress); };
    if (FilterReport latest = withStages(*asked.job, followsFilter, work, progress); followsFilter)
        report = std::move(latest);
    return frame;
}

void FilterSession::keepOnly(const Array& data) {
    if (!m_state || m_state->data.base() == data.base())
        return;
    m_state->stages.reset();
    m_state->data = m_surveyed = {};
}

FilterStages& FilterSession::stagesFor(const Assignment& assignment, const FilterJob& job,
                                       const FilterGeometry& geometry) {
    const DType sampleType = geometry.resolved.spec.inputType();
    if (!m_state || m_state->bench.executor() != assignment.executor || m_state->bench.sampleType() != sampleType) {
        m_state.reset();
        m_state = std::make_unique<State>(State{FilterTools(assignment.executor, sampleType)});
    }
    m_state->data = job.job.data.values;
    std::optional<FilterStages>& kept = m_state->stages;
    const bool isKept = kept && (kept->holds(job, geometry) || kept->replaceData(job, geometry));
    return isKept ? *kept : kept.emplace(m_state->bench, job, geometry);
}

FilterReport FilterSession::withStages(const FilterJob& asked, bool adopts,
                                       const std::function<void(FilterStages&)>& work, const Progress& progress) {
    progress.throwIfCancelled();
    const FilterJob job = withRoomForSums(asked); // Wrong usage is reported before any driver is loaded.
    const Assignment first = assign(jobForFilter(job), m_hardware, [](const Assignment& partial) {
        std::optional<Candidate> winner = rememberedCandidate(partial.request, partial.chosen.device->info());
        if (winner)
            winner->split.clear(); // A filter pads and orders the axes in its own way.
        return winner;
    });
    FilterReport report;
    withFallback(first, Purpose::Filter, m_hardware, [&](const Assignment& assignment) {
        const FilterGeometry geometry = filterGeometry(job, assignment.chosen.hasDouble);
        FilterStages& stages = stagesFor(assignment, job, geometry);
        report = {.device = assignment.executor.compute().limits().name,
                  .backend = assignment.executor.library->backend(),
                  .precision = geometry.resolved.spec.precision,
                  .isOnGpu = m_state->bench.home().limits().reducesFrames,
                  .warnings = geometry.resolved.warnings};
        if (!assignment.chosen.notice.empty())
            report.warnings.push_back(assignment.chosen.notice);
        if (m_state->bench.stagesThroughHost())
            report.warnings.push_back(displayName(report.backend) +
                                      " runs only the FFTs: the rest of the filter is staged through the host.");
        if (adopts)
            stages.adopt(job, geometry);
        work(stages);
        stages.describe(report);
    });
    return report;
}

} // namespace fftx
