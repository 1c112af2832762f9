#include "filter/Seams.h"

#include "core/Lengths.h"
#include "core/Parallel.h"
#include "filter/Predictor.h"

#include <numbers>

namespace fftx {
namespace {

/// How many samples at each end a predictor learns from, and how many weights it may have.
struct PredictorSize {
    Index samples;
    Index weights;
};
constexpr PredictorSize signalPredictor{learningSamples, 512};
constexpr PredictorSize picturePredictor{64, 16};

bool holdsFewLines(const Stack& stack) {
    return stack.lengths[0] * stack.lengths[1] == 1 && stack.batch <= 64;
}

/// Appends the line's far end, then its start.
template <class Value>
void addEndsOfLine(std::vector<std::vector<Value>>& ends, const Value* line, Index length, Index stride, Index most) {
    const Index count = std::min(length, most);
    ends.resize(ends.size() + 2, std::vector<Value>(count));
    for (Index i = 0; i < count; ++i) {
        ends.end()[-2][i] = line[(length - count + i) * stride];
        ends.back()[i] = conjugateOf(line[(count - 1 - i) * stride]);
    }
}

/// The predictor's order of samples on each side of the seam, without their mean.
template <class Value>
std::vector<Value> seamBetween(const Predictor<Value>& predictor, const std::vector<Value>& from,
                               const std::vector<Value>& to) {
    const Index order = predictor.order();
    const Value mean = (predictor.meanOf(from) + conjugateOf(predictor.meanOf(to))) / 2.0;
    std::vector<Value> seam(2 * order);
    for (Index i = 0; i < order; ++i) {
        seam[order - 1 - i] = from.rbegin()[i] - mean;
        seam[order + i] = conjugateOf(to.rbegin()[i]) - mean;
    }
    return seam;
}

/// Whether a clean signal crosses its seam as smoothly as it runs elsewhere, as tones of whole cycles do.
template <class Value>
bool repeatsCleanly(const Predictor<Value>& predictor, const std::vector<Value>& from, const std::vector<Value>& to) {
    const std::vector<Value> seam = seamBetween(predictor, from, to);
    double error = 0;
    double size = 0;
    for (Index i = predictor.order(); i < std::ssize(seam); ++i)
        error = std::max(error, std::abs(predictor.errorAt(&seam[i])));
    for (const Value value : from)
        size = std::max(size, std::abs(value - from.back()));
    return error <= std::clamp(8 * predictor.usualError(), 1e-7 * size, 1e-3 * size);
}

/// The height of the ramp without which `from` best predicts its way across the seam into `to`. The two samples that
/// meet there would not do: they differ by their noise, and by a step of every tone.
template <class Value>
Value rampHeightAcross(const Predictor<Value>& predictor, const std::vector<Value>& from, const std::vector<Value>& to,
                       Index length) {
    const Index order = predictor.order();
    const std::vector<Value> seam = seamBetween(predictor, from, to);
    std::vector<Value> ramp(2 * order);
    for (Index i = 0; i < order; ++i) {
        ramp[order - 1 - i] = 0.5 - (static_cast<double>(i) + 0.5) / static_cast<double>(length);
        ramp[order + i] = -ramp[order - 1 - i];
    }
    Value product{};
    double power = 0;
    for (Index i = order; i < 2 * order; ++i) {
        const Value error = predictor.errorAt(&ramp[i]);
        product += predictor.errorAt(&seam[i]) * conjugateOf(error);
        power += std::norm(error);
    }
    return power > 1e-6 ? product / power : Value{};
}

template <class Value>
Array takeTypedRampsOut(const Array& values, int axis, Index period) {
    const Stack stack = Stack::of(values);
    const Index length = stack.lengths[axis];
    const Index stride = values.layout().strides[axis + 1];
    const Index lines = stack.points() / length;
    const PredictorSize size = holdsFewLines(stack) ? signalPredictor : picturePredictor;
    Stack face = stack;
    face.lengths[axis] = 1;
    Array heights = Array::uninitialized(values.dtype(), face.shape());

    for (Index member = 0; member < stack.batch; ++member) {
        Value* const samples = values.data<Value>() + member * stack.points();
        Value* const height = heights.data<Value>() + member * lines;
        const auto startOf = [&](Index line) { return samples + line / stride * stride * length + line % stride; };
        std::vector<std::vector<Value>> examples;
        for (Index line = 0; line < lines; line += (lines / 64) | 1)
            addEndsOfLine(examples, startOf(line), length, stride, size.samples);
        const Predictor<Value> predictor(examples, size.weights);
        parallelFor(lines, 4 * size.weights * size.weights, [&](Index begin, Index end) {
            for (Index line = begin; line < end; ++line) {
                std::vector<std::vector<Value>> ends;
                addEndsOfLine(ends, startOf(line), length, stride, size.samples);
                for (std::vector<Value>& one : ends)
                    one = predictor.continued(std::move(one), 0);
                height[line] = (rampHeightAcross(predictor, ends[0], ends[1], length) -
                                conjugateOf(rampHeightAcross(predictor, ends[1], ends[0], length))) *
                               (static_cast<double>(period) / static_cast<double>(2 * length));
            }
        });
        Value* sample = samples;
        for (Index first = 0; first < lines; first += stride) {
            for (Index n = 0; n < length; ++n) {
                const double ramp = (static_cast<double>(n) + 0.5) / static_cast<double>(period) - 0.5;
                for (Index line = first; line < first + stride; ++line)
                    *sample++ -= height[line] * ramp;
            }
        }
    }
    return heights;
}

template <class Value>
Array withTypedBridge(const Array& values, Index length) {
    const Stack stack = Stack::of(values);
    const Index known = stack.points();
    const Index count = length - known;
    Array bridged = Array::uninitialized(values.dtype(), {stack.batch, 1, 1, length});
    parallelFor(stack.batch, count * signalPredictor.weights, [&](Index begin, Index end) {
        for (Index member = begin; member < end; ++member) {
            const Value* line = values.data<Value>() + member * known;
            std::vector<std::vector<Value>> ends;
            addEndsOfLine(ends, line, known, 1, signalPredictor.samples);
            const Predictor<Value> predictor(ends, signalPredictor.weights);
            const bool repeats = repeatsCleanly(predictor, ends[0], ends[1]);
            const std::vector<Value> future = predictor.continued(ends[0], repeats ? 0 : count);
            const std::vector<Value> past = predictor.continued(ends[1], repeats ? 0 : count);
            Value* const bridge = std::copy_n(line, known, bridged.data<Value>() + member * length);
            for (Index i = 0; i < count; ++i) {
                const double angle = 2 * std::numbers::pi * (static_cast<double>(i) + 0.5) / static_cast<double>(count);
                const double share = (angle - std::sin(angle)) / (2 * std::numbers::pi);
                const Value leaving = repeats ? line[i % known] : future.end()[i - count];
                const Value arriving = repeats ? line[wrappedIndex(i - count, known)] : conjugateOf(past.rbegin()[i]);
                bridge[i] = (1 - share) * leaving + share * arriving;
            }
        }
    });
    return bridged;
}

template <class Value>
Array typedPredictionBeyond(const Array& lines, Index count, bool precede, const Progress& progress) {
    const Slice end = precede ? Slice{.stop = learningSamples} : Slice{.start = -learningSamples};
    const Array known = lines.sliced({{}, end}).copy(dtypeOf<Value>());
    const Index length = known.shape()[1];
    Array predicted = Array::uninitialized(known.dtype(), {known.shape()[0], count});
    parallelFor(known.shape()[0], count * signalPredictor.weights, [&](Index begin, Index stop) {
        for (Index line = begin; line < stop; ++line) {
            progress.throwIfCancelled();
            std::vector<std::vector<Value>> ends;
            addEndsOfLine(ends, known.data<Value>() + line * length, length, 1, length);
            const std::vector<Value>& own = ends[precede ? 1 : 0];
            const std::vector<Value> longer = Predictor<Value>({own}, signalPredictor.weights).continued(own, count);
            Value* const target = predicted.data<Value>() + line * count;
            for (Index i = 0; i < count; ++i)
                target[i] = precede ? conjugateOf(longer.rbegin()[i]) : longer[length + i];
        }
    });
    return predicted;
}

} // namespace

Array takeRampsOut(const Array& values, int axis, Index period) {
    return isComplex(values.dtype()) ? takeTypedRampsOut<std::complex<double>>(values, axis, period)
                                     : takeTypedRampsOut<double>(values, axis, period);
}

Index bridgedLength(const Stack& stack) {
    // Twice the length keeps every bin of the data's own spectrum, and a tone of whole cycles on it.
    constexpr Index longestBridge = 1 << 17;
    const Index length = stack.lengths[2];
    if (!holdsFewLines(stack) || length == 1)
        return length;
    return length <= longestBridge ? 2 * length : 2 * nextFastLength((length + longestBridge) / 2);
}

Array withBridge(const Array& values, Index length) {
    return isComplex(values.dtype()) ? withTypedBridge<std::complex<double>>(values, length)
                                     : withTypedBridge<double>(values, length);
}

Array predictedBeyond(const Array& lines, Index count, bool precede, const Progress& progress) {
    return isComplex(lines.dtype()) ? typedPredictionBeyond<std::complex<double>>(lines, count, precede, progress)
                                    : typedPredictionBeyond<double>(lines, count, precede, progress);
}

} // namespace fftx
