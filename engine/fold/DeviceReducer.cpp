#include "fold/DeviceReducer.h"

#include "analysis/Accuracy.h"
#include "compute/opencl/ClCompute.h"
#include "compute/opencl/DeviceMerit.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "fold/ClReducer.h"
#include "fold/Folder.h"
#include "plan/Keys.h"
#include "plan/Noise.h"
#include "plan/Reference.h"
#include "plan/Trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace fftx {
namespace {

Problem rowsProblem(const FoldSteps& steps, Index segments, Index length) {
    const Shape shape{steps.channels * segments, length};
    const Storage rows{complexType(steps.precision), Layout::packed(shape)};
    return {normalized({shape, {1}, Kind::C2C, Direction::Forward, steps.precision}), rows, rows};
}

bool foldFits(const ReducerRequest& request, const ClReducerShape& shape, const Library& library) {
    const ComputeLimits& limits = library.compute()->limits();
    auto [bytes, largest] = clReducerBytes(request.steps, shape);
    Index elements = request.steps.channels * shape.batchSegments * request.steps.binsOfAllLanes() * 2;
    Index planned = 0;
    for (const FoldLane& lane : request.steps.lanes) {
        if (std::exchange(planned, lane.length) == lane.length)
            continue;
        const Recipe recipe = makeRecipe(rowsProblem(request.steps, shape.batchSegments, lane.length), library);
        bytes += std::reduce(recipe.scratchBytes.begin(), recipe.scratchBytes.end(), recipe.libraryScratchBytes);
        largest = std::max(largest, recipe.largestScratchBytes);
        elements = std::max(elements, recipe.largestElementCount);
    }
    const Index most = limits.memoryBytes / 10 * 9;
    return bytes <= (request.memoryLimitBytes > 0 ? std::min(request.memoryLimitBytes, most) : most) &&
           largest <= limits.largestAllocationBytes && elements <= limits.largestElementCount;
}

ClReducerShape fittingShape(const ReducerRequest& request, const ClCompute& device, const Library& library) {
    const FoldSteps& steps = request.steps;
    const bool deviceHasType =
        request.number < DType::Float64 || (request.number == DType::Float64 && device.limits().hasDouble);
    // Every batch is transformed whole, however few of its rows are in use.
    const Index points = Index{1} << (isRealGpu(device.info()) ? 24 : 19);
    const bool isWide = request.number == DType::Int64 || request.number == DType::UInt64;
    ClReducerShape shape{
        deviceHasType && !isWide ? request.number : realType(steps.precision),
        std::clamp<Index>(points / steps.channels / steps.lanes.front().length, 1, request.mostSegments)};
    for (; !foldFits(request, shape, library); shape.batchSegments /= 2) {
        if (shape.batchSegments == 1)
            throw Error(ErrorCode::TooLarge,
                        fmt::format("One segment of each channel needs over {}, which does not fit on {}.",
                                    formatBytes(static_cast<double>(clReducerBytes(steps, shape).first)),
                                    device.limits().name),
                        "Use shorter segments, fewer channels, or FFTW.");
    }
    return shape;
}

/// A full batch and a part of one, so that both sets of buffers have their turn.
double errorOfTrial(const std::shared_ptr<SegmentReducer>& reducer, const FoldSteps& steps, DType number,
                    std::uint64_t seed) {
    const Index segments = reducer->batchSegments() + (reducer->batchSegments() + 7) / 8;
    const Shape shape{steps.samplesIn(segments), steps.channels, steps.parts};
    const Index pooled = segments / 5 + 1;
    FoldPlan plan{.steps = steps,
                  .shape = {shape[0], shape[1]},
                  .columns = (segments - 1) / pooled + 1,
                  .segmentsPerColumn = pooled};
    // Their offset is too small to take out, or else so large that host and device both do.
    const SampleBlock noise{noiseIn({number, Layout::packed(shape)}, seed), number <= DType::Int32 ? 3.0 : 0, 128};
    for (int lane = 1; lane < std::ssize(steps.lanes); ++lane)
        (steps.lanes[lane].leastOffsetShare ? plan.searchedLanes : plan.plainLanes)[steps.lanes[lane].isBetweenBins] =
            lane;
    plan.plainLanes[0] = plan.plainLanes[1] >= 0 ? std::max(plan.plainLanes[0], 0) : plan.plainLanes[0];
    const auto foldOn = [&](const std::shared_ptr<SegmentReducer>& used) {
        Folder folder(plan, used);
        folder.addSegments(noise, true);
        return folder.snapshot();
    };
    const Fold actual = foldOn(reducer);
    const Fold expected = foldOn(nullptr);
    double error = deviationOf(actual.spectrogram, expected.spectrogram).relativeL2;
    for (const Average average : {Average::Mean, Average::Max}) {
        for (const auto member : {&FoldedBins::levels, &FoldedBins::plain, &FoldedBins::searched}) {
            if (const Array& onHost = expected.bins(average).*member; !onHost.isNull())
                error += deviationOf(actual.bins(average).*member, onHost).relativeL2;
        }
    }
    return error;
}

} // namespace

std::shared_ptr<SegmentReducer> makeDeviceReducer(const ReducerRequest& request, const Executor& executor,
                                                  const Progress& progress) {
    const FoldSteps& steps = request.steps;
    const Library& library = *executor.library;
    const auto device = std::static_pointer_cast<ClCompute>(library.compute());
    const ComputeLimits& limits = device->limits();
    if (steps.precision == Precision::Extended || (steps.precision == Precision::Double && !limits.hasDouble))
        throw Error(ErrorCode::Unsupported,
                    fmt::format("{} has no {} precision.", limits.name, nameOf(steps.precision)),
                    "Choose single precision, or FFTW.");
    const ClReducerShape shape = fittingShape(request, *device, library);
    progress.report("Compiling for " + limits.name);
    std::string subject = fmt::format("fold | {} | {} {} {} {} {}", keyOf(library), nameOf(shape.number), steps.parts,
                                      steps.segment, nameOf(steps.detrend), steps.lanes.size());
    double limit = 0;
    auto reducer = makeClReducer(device, steps, shape, [&](Index length) -> RowFft {
        const Problem problem = rowsProblem(steps, shape.batchSegments, length);
        const Recipe recipe = makeRecipe(problem, library);
        subject += " | " + keyOf(problem.spec);
        limit = std::max(limit, errorLimit(problem.spec, recipe.isCoarse));
        GuardedAllocator allocator(device, false);
        return [program = std::make_shared<Program>(recipe, executor, allocator, progress)](
                   const Memory& in, const Memory& out) { program->enqueue(in, out); };
    });
    // Seven arrays' errors are added up, and taking a trend out of unsigned noise magnifies its rounding.
    constexpr double allowance = 32;
    proveOnce(limits, subject, allowance * limit, [&](std::uint64_t seed) {
        progress.report("Checking the plan on " + limits.name);
        return errorOfTrial(reducer, steps, shape.number, seed);
    });
    return reducer;
}

} // namespace fftx
