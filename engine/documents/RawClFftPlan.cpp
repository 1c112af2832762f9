#include "documents/RawClFftPlan.h"

#include "core/Layouts.h"
#include "core/Lengths.h"
#include "core/Spec.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

using RawDimension = RawClFftPlan::Dimension;

Error beyondRawClFft(const std::string& cause, const std::string& remedy = {}) {
    return {ErrorCode::Unsupported, fmt::format("clFFT cannot do this transform by itself: {}.", cause),
            (remedy.empty() ? "Take" : remedy + ", or take") +
                " the program for our library (--emit cpp), which has no such limit."};
}

void requireRawClFftLengths(const TransformSpec& spec) {
    const auto rank = std::ranges::count_if(spec.axes, [&](int axis) { return spec.shape[axis] > 1; });
    if (rank > 3)
        throw beyondRawClFft(fmt::format("it runs over {} axes, and a plan takes 3", rank));
    if (rank == 0 || (spec.kind != Kind::C2C && spec.shape[halvedAxis(spec)] == 1))
        throw beyondRawClFft(fmt::format("axis {} has only one point", spec.axes.back()), "Leave it out (--axes)");
    const int realExponent = spec.precision == Precision::Double ? 22 : 24;
    for (const int axis : spec.axes) {
        const Index length = spec.shape[axis];
        if (const Index factor = largestPrimeFactor(length); factor > 13)
            throw beyondRawClFft(fmt::format("the length {} of axis {} has the prime factor {}, and clFFT stops at 13",
                                             length, axis, factor),
                                 "Pad it (--pad fast)");
        if (spec.kind != Kind::C2C && length > Index{1} << realExponent)
            throw beyondRawClFft(
                fmt::format("axis {} is longer than the 2^{} points of its real transforms", axis, realExponent));
        if (rank > 1 && length > Index{1} << 22)
            throw beyondRawClFft(fmt::format("beside other axes, axis {} may have at most 2^22 points", axis));
    }
}

/// Axes of length 1 have strides that mean nothing.
bool lieAlike(const Layout& a, const Layout& b) {
    for (int axis = 0; axis < a.rank(); ++axis) {
        if (a.shape[axis] > 1 && a.strides[axis] != b.strides[axis])
            return false;
    }
    return true;
}

void layOutInPlace(RawClFftPlan& plan, const Job& job, const ResolvedJob& resolved) {
    const TransformSpec& spec = resolved.spec;
    const Layout& complex = spec.kind == Kind::R2C ? plan.output : plan.input;
    if (!lieAlike(Layout::packed(complex.shape, resolved.order), Layout::packed(complex.shape, resolved.outputOrder)))
        throw beyondRawClFft("in place, the input and the output must have one order",
                             "Work out of place (--placement out)");
    if (spec.kind == Kind::C2C)
        return;
    if (job.transform.complexFormat == ComplexFormat::Planar)
        throw beyondRawClFft("in place, a real transform must have interleaved complex values",
                             "Work out of place (--placement out)");
    const int halved = halvedAxis(spec);
    if (complex.strides[halved] != 1)
        throw beyondRawClFft(fmt::format("in place, the halved axis {} must be the contiguous one", halved),
                             "Work out of place (--placement out)");
    // Each real row is as long as the complex one that takes its place.
    Layout& real = spec.kind == Kind::R2C ? plan.input : plan.output;
    for (int axis = 0; axis < real.rank(); ++axis)
        real.strides[axis] = axis == halved ? 1 : 2 * complex.strides[axis];
}

/// Joins neighbours that run on from each other on both sides. The fastest comes first.
std::vector<RawDimension> foldedRawDimensions(std::vector<RawDimension> dimensions) {
    std::ranges::sort(dimensions, {}, &RawDimension::inStride);
    std::vector<RawDimension> folded;
    for (const RawDimension& next : dimensions) {
        RawDimension* const last = folded.empty() ? nullptr : &folded.back();
        if (last && next.inStride == last->inStride * last->length && next.outStride == last->outStride * last->length)
            last->length *= next.length;
        else
            folded.push_back(next);
    }
    return folded;
}

/// `whole` has the sizes of the arrays as its strides.
void foldRawBatch(RawClFftPlan& plan, const std::vector<RawDimension>& batchAxes, const RawDimension& whole) {
    const std::vector<RawDimension> folded = foldedRawDimensions(batchAxes);
    plan.batch = folded.empty() ? whole : folded.front();
    plan.loop = folded.size() < 2 ? whole : folded.back();
    const RawDimension& loop = plan.loop;
    if (folded.size() > 2 || loop.length * loop.inStride != whole.inStride ||
        loop.length * loop.outStride != whole.outStride)
        throw beyondRawClFft("its other axes do not fold into one batch, even in a loop over the slowest",
                             "Give the input and the output one order, with the transformed axes side by side");
    if (std::max(loop.inStride, loop.outStride) >= Index{1} << 31)
        throw beyondRawClFft("it has 2^31 elements or more, and clFFT counts them in 32 bits");
}

/// clFFT may abort while it plans such an axis, unless the transforms are packed one after another.
void refuseLongStridedAxes(const RawClFftPlan& plan, const TransformSpec& spec) {
    const Index longest = spec.precision == Precision::Double ? 1 << 15 : 1 << 16;
    const auto follows = [](const RawDimension& faster, const RawDimension& slower) {
        return slower.length == 1 || (faster.inStride < slower.inStride && faster.outStride < slower.outStride);
    };
    bool isPacked = follows(plan.axes.back(), plan.batch);
    for (std::size_t i = 1; i < plan.axes.size(); ++i)
        isPacked &= follows(plan.axes[i - 1], plan.axes[i]);
    for (const RawDimension& axis : plan.axes) {
        if (!isPacked && axis.length > longest && (axis.inStride != 1 || axis.outStride != 1))
            throw beyondRawClFft(fmt::format("an axis of {} points is too long to be strided", axis.length),
                                 "Make it the contiguous one (--order, --out-order)");
    }
}

} // namespace

RawClFftPlan rawClFftPlan(const Job& job, const ResolvedJob& resolved) {
    const TransformSpec& spec = resolved.spec;
    if (!spec.code.empty())
        throw beyondRawClFft("custom device code needs the kernels or callbacks that we write round it",
                             "Remove the code");
    requireRawClFftLengths(spec);
    RawClFftPlan plan{Layout::packed(spec.inputShape(), resolved.order),
                      Layout::packed(spec.outputShape(), resolved.outputOrder)};
    RawDimension whole{1, elementCount(plan.input.shape), elementCount(plan.output.shape)};
    if (job.transform.placement == Placement::InPlace) {
        layOutInPlace(plan, job, resolved);
        if (spec.kind == Kind::R2C)
            whole.inStride = 2 * whole.outStride;
        else if (spec.kind == Kind::C2R)
            whole.outStride = 2 * whole.inStride;
    }

    const auto dimensionOf = [&](int axis) {
        return RawDimension{spec.shape[axis], plan.input.strides[axis], plan.output.strides[axis]};
    };
    std::vector<RawDimension> batchAxes;
    for (int axis = 0; axis < std::ssize(spec.shape); ++axis) {
        if (spec.shape[axis] > 1 && axis != halvedAxis(spec))
            (isTransformed(spec, axis) ? plan.axes : batchAxes).push_back(dimensionOf(axis));
    }
    std::ranges::sort(plan.axes, {}, &RawDimension::inStride);
    if (spec.kind != Kind::C2C)
        plan.axes.insert(plan.axes.begin(), dimensionOf(halvedAxis(spec)));
    foldRawBatch(plan, batchAxes, whole);
    refuseLongStridedAxes(plan, spec);
    return plan;
}

} // namespace fftx
