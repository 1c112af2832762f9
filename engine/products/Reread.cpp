#include "core/Source.h"
#include "fold/FoldJob.h"
#include "products/Kinds.h"

#include <algorithm>
#include <cmath>

namespace fftx::product {
namespace {

Frame rereadSegments(const Result& of, const LevelOptions& options, FrameRequest request, const Progress& progress) {
    const int time = of.resolved.segmentAxis;
    Job job = of.job;
    job.transform.precision = of.resolved.spec.precision;
    const Index hop = job.prepare.segment - job.prepare.overlap.value_or(job.prepare.segment / 2);
    job.prepare.slice.resize(time + 1);
    job.prepare.slice[time] = {request.x.begin * hop, (request.x.end - 1) * hop + job.prepare.segment};
    // Columns hold whole segments, so twice as many as cells leave each cell at least one.
    const FoldRequest columns{.columns = Index{2} * request.width, .findsPeaks = false};
    Result range = of;
    range.fold = foldJob(job, planFold(job, resolveJob(job), columns), {}, {}, progress);

    const Index count = range.fold->spectrogram.shape()[time];
    const Span covered{request.x.begin, request.x.begin + count * range.fold->segmentsPerColumn};
    request.section.axes[time].length = count;
    request.x = {0, count};
    Frame frame = renderFrame(measuredLevels(range, options), request);
    frame.x = covered;
    return frame;
}

Frame rereadSamples(Source& source, const FrameRequest& request, const Progress& progress) {
    constexpr Index longestBlock = Index{1} << 20;
    const int time = request.section.xAxis;
    const Index perCell = (request.x.size() + request.width - 1) / request.width;
    const Index cells = (request.x.size() + perCell - 1) / perCell;
    Frame frame{{request.x.begin, request.x.begin + cells * perCell},
                {},
                Array::uninitialized(DType::Float64, {1, cells}),
                Array::uninitialized(DType::Float64, {1, cells})};
    auto* const highest = frame.values.data<double>();
    auto* const lowest = frame.companion.data<double>();
    std::fill_n(highest, cells, NAN);
    std::fill_n(lowest, cells, NAN);

    Block block{{}, Shape(request.section.axes.size(), 1)};
    for (const ShownAxis& axis : request.section.axes)
        block.start.push_back(axis.position);
    for (Index done = 0; done < request.x.size(); done += block.count[time]) {
        progress.report("Reading the detail", static_cast<double>(done) / static_cast<double>(request.x.size()));
        // A block holds whole cells, or lies within one.
        const Index left = request.x.size() - done;
        const Index whole = std::min(longestBlock, left) / perCell;
        block.start[time] = request.x.begin + done;
        block.count[time] = whole > 0 && done % perCell == 0 ? whole * perCell
                                                             : std::min({longestBlock, left, perCell - done % perCell});
        const auto width = static_cast<int>(std::max<Index>(block.count[time] / perCell, 1));
        const Frame part = renderFrame(
            source.read(block, {progress.stop, {}}),
            {plainSection(block.count, time), request.quantity, {0, block.count[time]}, {}, width, 1, true});
        for (Index cell = 0; cell < width; ++cell) {
            const Index at = done / perCell + cell;
            highest[at] = std::fmax(highest[at], part.values.value({0, cell}).real());
            lowest[at] = std::fmin(lowest[at], part.companion.value({0, cell}).real());
        }
    }
    return frame;
}

} // namespace

Frame Reread::frame(const FrameRequest& request, const Progress& progress) const {
    return levels ? rereadSegments(*of, *levels, request, progress)
                  : rereadSamples(*of->job.data.source, request, progress);
}

} // namespace fftx::product
