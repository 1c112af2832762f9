#include "products/OwnSamples.h"

#include "core/Layouts.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "fold/SignalReader.h"

#include <span>
#include <utility>

namespace fftx {

std::optional<Result> withReadableSamples(Result result) {
    const std::shared_ptr<const Fold> fold = std::exchange(result.fold, nullptr);
    Dataset& data = result.job.data;
    if (fold && !fold->latestSamples.isNull()) {
        data.source.reset();
        data.values = fold->latestSamples;
        const std::vector<Axis> axes = result.resolved.outputAxes;
        result.resolved = resolveJob(result.job);
        result.resolved.outputAxes = axes;
    }
    if (result.isHeldMaximum || (data.source && data.source->identity().settings.empty()))
        return std::nullopt;
    return result;
}

int timeAxisOf(const Result& result) {
    return result.resolved.segmentAxis >= 0 ? result.resolved.segmentAxis : result.resolved.spec.axes.front();
}

Array readSamples(const Job& job, int timeAxis, Index first, Index count, const Progress& progress) {
    const SignalReader reader(job, timeAxis);
    const Array memory = Array::uninitialized(DType::UInt8, {std::max<Index>(reader.bytesFor(count), 1)});
    const SampleBlock block = reader.read(first, count, memory, progress);
    Shape shape = block.numbers.shape();
    const Index parts = shape.back();
    shape.pop_back();
    Array samples = Array::uninitialized(parts == 2 ? DType::Complex128 : DType::Float64, shape);
    const std::span numbers(reinterpret_cast<double*>(samples.base()), block.numbers.size());
    block.numbers.copyTo(Array::wrap(numbers.data(), block.numbers.shape()));
    if (block.zero != 0 || block.fullScale != 1) {
        for (double& number : numbers)
            number = (number - block.zero) / block.fullScale;
    }
    return samples;
}

Job jobOfOneSignal(const Result& result, Shape member) {
    Job job = result.job;
    // What bridges a gap is no evidence of the signal's purity.
    if (const auto& sampling = job.data.sampling; sampling && !sampling->measured.isNull())
        job.data.values = sampling->measured;
    if (result.resolved.segmentAxis >= 0)
        member.erase(member.begin() + result.resolved.segmentAxis);
    job.prepare.slice.resize(member.size());
    for (int axis = 0; axis < std::ssize(member); ++axis) {
        if (axis != timeAxisOf(result))
            job.prepare.slice[axis] = partOfSlice(job.prepare.slice[axis], job.data.shape()[axis], member[axis], 1);
    }
    return job;
}

std::vector<Shape> signalsOf(const Result& result) {
    const ResolvedJob& job = result.resolved;
    Shape shape = job.spec.shape;
    for (int axis = 0; axis < std::ssize(shape); ++axis)
        shape[axis] = axis == job.segmentAxis || isTransformed(job.spec, axis) ? 1 : shape[axis];
    std::vector<Shape> signals;
    Shape position(shape.size());
    do {
        signals.push_back(position);
    } while (advance(position, shape));
    return signals;
}

} // namespace fftx
