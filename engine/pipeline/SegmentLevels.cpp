#include "pipeline/SegmentLevels.h"

#include "core/Layouts.h"
#include "fold/SignalReader.h"
#include "pipeline/FoldCalls.h"

#include <algorithm>

namespace fftx {

void forEachSegmentLevels(Pipeline& pipeline, const Result& result, LevelOptions options, const BlockVisitor& visit,
                          const Progress& progress, Index levelsInAPiece) {
    const int axis = result.resolved.segmentAxis;
    const FoldSteps steps = planFold(result.job, result.resolved, {}).steps;
    const Shape shape = result.resolved.spec.outputShape();
    const Index rowSize = elementCount({shape.begin() + axis + 1, shape.end()});
    const Index rows = std::max<Index>(1, levelsInAPiece / rowSize);
    Shape pieces(shape.size(), 1);
    std::copy_n(shape.begin(), axis, pieces.begin());
    pieces[axis] = (shape[axis] + rows - 1) / rows;

    options.averaged = false;
    std::vector<Slice> slices = result.job.prepare.slice;
    slices.resize(shape.size() - 1);
    Job job = result.job;
    job.transform.axes = {axis};
    job.prepare.slice = slices;
    Result piece = result;
    for (Index done = 0, total = elementCount(pieces); done < total; ++done) {
        progress.report("Writing the spectrogram", static_cast<double>(done) / static_cast<double>(total));
        Shape corner = positionAt(pieces, done);
        corner[axis] *= rows;
        const Index segments = std::min(rows, shape[axis] - corner[axis]);
        for (int other = 0; other < axis; ++other)
            job.prepare.slice[other] = partOfSlice(slices[other], job.data.shape()[other], corner[other], 1);
        job.prepare.slice[axis] =
            partOfSlice(slices[axis], job.data.shape()[axis], corner[axis] * steps.hop, steps.samplesIn(segments));
        piece.fold = pipeline.fold(job, {.columns = segments, .findsPeaks = false}, {}, {progress.stop, {}}).fold;
        visit(corner, measuredLevels(piece, options));
    }
}

} // namespace fftx
