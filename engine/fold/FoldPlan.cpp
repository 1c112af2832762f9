#include "fold/FoldPlan.h"

#include "analysis/PeakWindow.h"
#include "core/Memory.h"
#include "core/Spec.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr Index mostSpectrogramCells = Index{1} << 24;

int addLane(FoldSteps& steps, FoldLane lane) {
    lane.bins = !steps.isHalved ? lane.length : lane.isBetweenBins ? (lane.length + 1) / 2 : lane.length / 2 + 1;
    lane.firstBin = steps.lanes.empty() ? 0 : steps.binsOfAllLanes();
    steps.lanes.push_back(lane);
    return static_cast<int>(steps.lanes.size()) - 1;
}

/// Twice as many samples as bins fix the mean power at every frequency between them.
void addPeakLanes(FoldPlan& plan, const WindowSpec& window) {
    FoldSteps& steps = plan.steps;
    const Index length = steps.segment;
    const bool usesOwnWindow = window == WindowSpec();
    plan.plainLanes[0] = steps.lanes.front().length == length ? 0 : addLane(steps, {window, length});
    if (usesOwnWindow)
        plan.plainLanes[1] = addLane(steps, {window, length, 0, true});
    for (const bool isBetweenBins : {false, true})
        plan.searchedLanes[isBetweenBins] =
            addLane(steps, {usesOwnWindow && length >= shortestForPeakWindow ? peakWindow : window, length, 0,
                            isBetweenBins, leastOffsetShare(usesOwnWindow)});
}

} // namespace

bool isFoldable(const Job& job) {
    const TransformSettings& transform = job.transform;
    return job.prepare.segment != 0 && !transform.inverse && transform.kind != Kind::C2R && !transform.length &&
           !transform.hasCustomCode();
}

bool isWorthFolding(const Job& job) {
    if (!isFoldable(job))
        return false;
    const ResolvedJob resolved = resolveJob(job);
    // A fold's sums take as much room as a few segments do.
    return resolved.spec.shape[resolved.segmentAxis] >= 16 && elementCount(resolved.spec.shape) > Index{1} << 21;
}

FoldPlan planFold(const Job& job, const ResolvedJob& resolved, const FoldRequest& request) {
    if (!isFoldable(job) || request.columns < 0 || request.segmentsPerColumn < 0)
        throw Error(ErrorCode::Usage, "A signal of any length needs segments, a forward transform and no custom code.",
                    "Add, say, --segment 4096.");
    const TransformSpec& spec = resolved.spec;
    const int axis = resolved.segmentAxis;
    const Index segment = job.prepare.segment;
    const Index length = spec.shape[axis + 1];
    FoldPlan plan{.steps = {.channels = batchCount(spec) / spec.shape[axis],
                            .segment = segment,
                            .hop = segment - job.prepare.overlap.value_or(segment / 2),
                            .parts = isComplex(job.data.dtype()) ? 2 : 1,
                            .isHalved = spec.kind == Kind::R2C,
                            .precision = spec.precision,
                            .detrend = job.prepare.detrend},
                  .shape = job.data.view().sliced(job.prepare.slice).shape(),
                  .timeAxis = axis,
                  .normScale = static_cast<double>(normScale(spec))};
    FoldSteps& steps = plan.steps;
    // Without padding, a roll changes only phases.
    addLane(steps, {job.prepare.window, length, length > segment ? resolved.roll[axis + 1] : 0});
    if (request.findsPeaks)
        addPeakLanes(plan, job.prepare.window);
    constexpr double bytesForEachBin = 8 * sizeof(double);
    requireHostMemory(static_cast<double>(steps.channels) * static_cast<double>(steps.binsOfAllLanes()) *
                          bytesForEachBin,
                      fmt::format("Averaging segments of {} points", length));

    plan.columns = std::min(request.columns, std::max<Index>(1, mostSpectrogramCells / steps.channels / steps.bins()));
    if (plan.columns > 0 && request.segmentsPerColumn > 0) {
        plan.segmentsPerColumn = request.segmentsPerColumn;
    } else if (plan.columns > 0) {
        plan.segmentsPerColumn = (spec.shape[axis] - 1) / plan.columns + 1;
        plan.columns = (spec.shape[axis] - 1) / plan.segmentsPerColumn + 1;
    }
    return plan;
}

} // namespace fftx
