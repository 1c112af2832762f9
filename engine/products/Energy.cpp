#include "analysis/SectionLine.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "jobs/Preparation.h"
#include "products/Kinds.h"

#include <array>

namespace fftx::product {
namespace {

/// Over the transformed axes and the segments, at `member` on the other axes. Along `halved`, an element that stands
/// for its mirror image too counts twice.
double sumOfSquares(const Array& values, const ResolvedJob& job, const Shape& member, int halved) {
    if (values.rank() != std::ssize(member))
        throw Error(ErrorCode::Usage, "The signal whose energy is asked for is not in the data.");
    const int along = job.spec.axes.back();
    Shape lines(member.size(), 1);
    for (int axis = 0; axis < values.rank(); ++axis) {
        if (axis != along && (axis == job.segmentAxis || isTransformed(job.spec, axis)))
            lines[axis] = values.shape()[axis];
    }
    SectionLine line(values, plainSection(values.shape(), along), along);
    std::vector<double> sizes(values.shape()[along]);
    long double sum = 0;
    Shape position(lines.size());
    do {
        for (int axis = 0; axis < values.rank(); ++axis)
            line.moveTo(axis, lines[axis] > 1 ? position[axis] : member[axis]);
        line.read(Quantity::Magnitude, {0, std::ssize(sizes)}, sizes.data());
        for (Index i = 0; i < std::ssize(sizes); ++i) {
            const Index bin = halved < 0 ? 0 : halved == along ? i : position[halved];
            sum += (bin > 0 && 2 * bin < job.spec.shape[halved] ? 2 : 1) * sizes[i] * sizes[i];
        }
    } while (advance(position, lines));
    return static_cast<double>(sum);
}

} // namespace

Array Energies::derive(const Inputs& inputs) const {
    const ResolvedJob& job = of->resolved;
    // A figure without the input plot has not fetched the samples.
    const Array samples =
        inputs.size() > 1
            ? inputs.front()
            : preparedOnHost(of->job.prepare, job, {job.spec.inputType(), Layout::packed(job.spec.inputShape())});
    const auto scale = static_cast<double>(normScale(job.spec));
    const std::array energies{sumOfSquares(samples, job, member, -1),
                              sumOfSquares(inputs.at(inputs.size() - 1), job, member, halvedAxis(job.spec)) /
                                  (scale * scale * static_cast<double>(pointCount(job.spec)))};
    return Array::wrap(energies.data(), {2}).copy(DType::Float64);
}

} // namespace fftx::product
