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

FilterAnswer FilterSession::answer(const FilterJob& asked, const FilterQuery& query, const Progress& progress) {
    progress.throwIfCancelled();
    const FilterJob job = withRoomForSums(asked); // Wrong usage is reported before any driver is loaded.
    const Assignment assignment = assign(jobForFilter(job), m_hardware, [](const Assignment& partial) {
        return rememberedCandidate(partial.request, partial.chosen.device->info());
    });
    FilterAnswer answer;
    withFallback(assignment, Purpose::Filter, m_hardware,
                 [&](const Assignment& next) { answer = answerAs(next, job, query, progress); });
    return answer;
}

FilterAnswer FilterSession::answerAs(const Assignment& assignment, const FilterJob& job, const FilterQuery& query,
                                     const Progress& progress) {
    const FilterGeometry geometry = filterGeometry(job, assignment.chosen.hasDouble);
    const DType sampleType = geometry.resolved.spec.inputType();
    if (!m_state || m_state->bench.executor() != assignment.executor || m_state->bench.sampleType() != sampleType) {
        m_state.reset();
        m_state = std::make_unique<State>(State{FilterTools(assignment.executor, sampleType)});
    }
    FilterTools& bench = m_state->bench;
    std::optional<FilterStages>& kept = m_state->stages;
    const bool isKept = kept && (kept->holds(job, geometry) || kept->replaceData(job, geometry));
    FilterStages& stages = isKept ? *kept : kept.emplace(bench, job, geometry);

    FilterAnswer answer;
    FilterReport& report = answer.report;
    report = {.device = assignment.executor.compute().limits().name,
              .backend = assignment.executor.library->backend(),
              .precision = precisionOf(sampleType),
              .isOnGpu = bench.home().limits().reducesFrames,
              .warnings = geometry.resolved.warnings};
    if (!assignment.chosen.notice.empty())
        report.warnings.push_back(assignment.chosen.notice);
    if (bench.stagesThroughHost())
        report.warnings.push_back(displayName(report.backend) +
                                  " runs only the FFTs: the rest of the filter is staged through the host.");

    stages.adopt(job, geometry);
    answer.frames = stages.frames(query.views, progress);
    if (query.fetchesResult)
        answer.result = stages.fetchResult(progress);
    if (!query.methodsToTime.empty())
        report.times = stages.time(query, progress);
    stages.describe(report);
    return answer;
}

} // namespace fftx
