#include "pipeline/FilterOperands.h"

#include "analysis/Accuracy.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "filter/Kernels.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// A view with as many axes as the data. The operand's own stand for all of the data's, or for the transformed ones.
Array withDataAxes(const Array& operand, const FilterGeometry& geometry, std::string_view name) {
    const TransformSpec& spec = geometry.resolved.spec;
    if (operand.shape().size() == spec.shape.size())
        return operand;
    std::vector<int> targets = spec.axes;
    std::ranges::sort(targets);
    std::vector<int> own = normalizedAxes({}, operand.rank());
    if (own.size() != targets.size()) {
        std::erase_if(own, [&](int axis) { return operand.shape()[axis] == 1; });
        targets = geometry.filteredAxes;
    }
    if (!own.empty() && own.size() != targets.size())
        throw Error(ErrorCode::Usage,
                    fmt::format("{} has the shape {}, but the data is filtered along {} {}.", name,
                                formatShape(operand.shape()), targets.size(), targets.size() == 1 ? "axis" : "axes"),
                    "Choose as many axes as it has with --axes.");
    Layout layout{Shape(spec.shape.size(), 1), Shape(spec.shape.size(), 1), operand.layout().offset};
    for (std::size_t i = 0; i < own.size(); ++i) {
        layout.shape[targets[i]] = operand.shape()[own[i]];
        layout.strides[targets[i]] = operand.layout().strides[own[i]];
    }
    return operand.viewed(layout);
}

Triple filteredLengths(const Shape& shape, const FilterGeometry& geometry) {
    Triple lengths{1, 1, 1};
    std::ranges::transform(geometry.filteredAxes, lengths.end() - std::ssize(geometry.filteredAxes),
                           [&](int axis) { return shape[axis]; });
    return lengths;
}

void requireFinite(const Array& operand, const std::string& name) {
    if (const ValueSurvey survey = surveyValues(operand); survey.nanCount + survey.infiniteCount > 0)
        throw Error(ErrorCode::BadData, name + " holds NaN or Inf, which would spoil the whole result.",
                    "Fill its gaps first.");
}

Array loadedWeights(const FilterJob& job, const FilterGeometry& geometry) {
    if (job.operand.isNull())
        throw Error(ErrorCode::Usage, "The kernel has not been loaded.");
    return withDataAxes(job.operand, geometry, "The kernel");
}

} // namespace

Triple kernelLengthsOf(const FilterJob& job, const FilterGeometry& geometry) {
    const KernelSpec spec = job.settings.kernel.value_or(KernelSpec{});
    if (isLoadedKernel(spec.kind))
        return filteredLengths(loadedWeights(job, geometry).shape(), geometry);
    const int rank = static_cast<int>(geometry.filteredAxes.size());
    Triple lengths{1, 1, 1};
    std::fill(lengths.end() - rank, lengths.end(), kernelWidthOf(spec, rank));
    return lengths;
}

Array kernelOf(const FilterJob& job, const FilterGeometry& geometry) {
    const KernelSpec spec = job.settings.kernel.value_or(KernelSpec{});
    if (!isLoadedKernel(spec.kind))
        return namedKernel(spec, static_cast<int>(geometry.filteredAxes.size()));
    Array weights = loadedWeights(job, geometry);
    requireFinite(job.operand, "The kernel");
    std::vector<Slice> centres(weights.shape().size());
    for (const int axis : geometry.batchAxes) {
        const Index length = weights.shape()[axis];
        if (length > 1 && !isTransformed(geometry.resolved.spec, axis))
            throw Error(ErrorCode::Usage, fmt::format("The kernel reaches along axis {}, which is not filtered.", axis),
                        "Add that axis to --axes, or use a kernel without it.");
        // Where the data is one sample thick, only the middle weights meet it, or else all meet that same sample.
        if (boundaryOf(job.settings) == Boundary::Zero)
            centres[axis] = {length / 2, length / 2 + 1};
    }
    weights = weights.sliced(centres);
    Array kernel = Array::zeros(DType::Complex128, Stack{1, filteredLengths(weights.shape(), geometry)}.shape());
    Layout summed{weights.shape(), Shape(centres.size(), 0)};
    for (std::size_t i = 0; i < geometry.filteredAxes.size(); ++i)
        summed.strides[geometry.filteredAxes[i]] = kernel.layout().strides[4 - geometry.filteredAxes.size() + i];
    Shape position(centres.size());
    do
        kernel.data<std::complex<double>>()[summed.offsetOf(position)] += weights.value(position);
    while (advance(position, weights.shape()));
    return kernel;
}

Array lenderOf(const FilterJob& job, const FilterGeometry& geometry, std::vector<std::string>& warnings) {
    if (job.operand.isNull())
        throw Error(ErrorCode::Usage, "There is no second data set to take the phase from.",
                    "Choose one (--phase-from, --phase-generate).");
    requireFinite(job.operand, "The second data set");
    const Array values = withDataAxes(job.operand, geometry, "The second data set");
    const TransformSpec& spec = geometry.resolved.spec;
    const bool isShared = std::ranges::all_of(geometry.batchAxes, [&](int axis) { return values.shape()[axis] == 1; });

    Layout common = geometry.dataLayout();
    for (const int axis : geometry.batchAxes) {
        if (!isShared && values.shape()[axis] != spec.shape[axis])
            throw Error(ErrorCode::Usage,
                        fmt::format("The second data set has {} along axis {}, where the data has {}.",
                                    values.shape()[axis], axis, spec.shape[axis]),
                        "Choose one channel, or data of the same shape.");
    }
    for (std::size_t axis = 0; axis < common.shape.size(); ++axis)
        common.shape[axis] = std::min(common.shape[axis], values.shape()[axis]);
    if (filteredLengths(values.shape(), geometry) != filteredLengths(geometry.resolved.source.shape(), geometry))
        warnings.push_back(
            fmt::format("The second data set is {} and the data {}, so its far ends are cropped or padded with zeros.",
                        formatShape(job.operand.shape()), formatShape(geometry.resolved.source.shape())));

    const Stack& stack = geometry.grid.stack;
    Array lender = Array::zeros(spec.inputType(), Stack{isShared ? 1 : stack.batch, stack.lengths}.shape());
    values.viewed({common.shape, values.layout().strides, values.layout().offset}).copyTo(lender.viewed(common));
    return lender;
}

} // namespace fftx
