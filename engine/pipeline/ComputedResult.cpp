#include "pipeline/ComputedResult.h"

#include "pipeline/FoldCalls.h"

#include <algorithm>

namespace fftx {

Cost costOf(const TimingReport& timing, const RouteReport& route) {
    return {timing.transform.medianMs, timing.copy.medianMs, route.backend, route.device};
}

ComputedResult computeResult(Pipeline& pipeline, const Job& job, const std::vector<PlotKind>& plots,
                             const Progress& progress) {
    const RouteReport route = pipeline.run(job, progress);
    // The device settles a precision that the user left open.
    Result result{job, resolveJob(job, route.precision != Precision::Single)};
    result.output = pipeline.fetch(job, Stage::Output, progress);
    const auto readsInput = [](PlotKind kind) {
        return kind == PlotKind::Input || kind == PlotKind::Projection || (isDiagram(kind) && kind != PlotKind::Cost);
    };
    if (std::ranges::any_of(plots, readsInput))
        result.input = pipeline.fetch(job, Stage::Input, progress);
    if (std::ranges::count(plots, PlotKind::Error) > 0)
        result.difference = pipeline.fetch(job, Stage::Difference, progress);
    if (std::ranges::count(plots, PlotKind::Cost) > 0)
        result.cost = costOf(pipeline.time(job, progress), route);
    result.differing = route.backend;
    return {result, route};
}

ComputedResult computeFold(Pipeline& pipeline, const Job& job, const FoldRequest& request, const Progress& progress) {
    const FoldAnswer answer = pipeline.fold(job, request, {}, progress);
    return {{.job = job, .resolved = resolveJob(job, answer.route.precision != Precision::Single), .fold = answer.fold},
            answer.route};
}

} // namespace fftx
