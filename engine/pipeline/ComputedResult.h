#pragma once

#include "jobs/Result.h"
#include "pipeline/Pipeline.h"
#include "settings/ViewSettings.h"

namespace fftx {

struct ComputedResult {
    Result result;
    RouteReport route;
};

/// Runs a job, and fetches its output and whatever else these plots show. It is timed only for the plot of its cost.
ComputedResult computeResult(Pipeline& pipeline, const Job& job, const std::vector<PlotKind>& plots,
                             const Progress& progress = {});

Cost costOf(const TimingReport& timing, const RouteReport& route);

struct FoldRequest;
/// The same with a fold in place of the output.
ComputedResult computeFold(Pipeline& pipeline, const Job& job, const FoldRequest& request,
                           const Progress& progress = {});

} // namespace fftx
