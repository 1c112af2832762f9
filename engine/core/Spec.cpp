#include "core/Spec.h"

#include "core/DTypes.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

Shape halfSpectrumShape(const TransformSpec& spec) {
    Shape shape = spec.shape;
    Index& length = shape.at(normalizedAxes(spec.axes, static_cast<int>(shape.size())).back());
    length = length / 2 + 1;
    return shape;
}

} // namespace

Shape TransformSpec::inputShape() const {
    return kind == Kind::C2R ? halfSpectrumShape(*this) : shape;
}
Shape TransformSpec::outputShape() const {
    return kind == Kind::R2C ? halfSpectrumShape(*this) : shape;
}
DType TransformSpec::inputType() const {
    return kind == Kind::R2C ? realType(precision) : complexType(precision);
}
DType TransformSpec::outputType() const {
    return kind == Kind::C2R ? realType(precision) : complexType(precision);
}

std::vector<int> normalizedAxes(const std::vector<int>& axes, int rank) {
    if (rank < 1 || rank > maxRank)
        throw Error(ErrorCode::Unsupported, fmt::format("The array has {} axes.", rank),
                    fmt::format("Use one with 1 to {}.", maxRank));
    std::vector<int> result;
    for (const int axis : axes) {
        if (axis < -rank || axis >= rank)
            throw Error(ErrorCode::Usage, fmt::format("There is no axis {} in {}-dimensional data.", axis, rank),
                        fmt::format("Use 0 to {}, or -1 to -{} to count from the end.", rank - 1, rank));
        const int positive = (axis + rank) % rank;
        if (std::find(result.begin(), result.end(), positive) != result.end())
            throw Error(ErrorCode::Usage, fmt::format("Axis {} is repeated.", positive), "List each axis once.");
        result.push_back(positive);
    }
    if (result.empty()) {
        result.resize(rank);
        std::iota(result.begin(), result.end(), 0);
    }
    return result;
}

TransformSpec normalized(TransformSpec spec) {
    spec.axes = normalizedAxes(spec.axes, static_cast<int>(spec.shape.size()));
    if (elementCount(spec.shape) == 0)
        throw Error(ErrorCode::Usage, fmt::format("The shape {} holds no elements.", formatShape(spec.shape)));
    if (spec.kind != Kind::C2C)
        spec.direction = spec.kind == Kind::R2C ? Direction::Forward : Direction::Inverse;
    return spec;
}

bool isTransformed(const TransformSpec& spec, int axis) {
    return std::find(spec.axes.begin(), spec.axes.end(), axis) != spec.axes.end();
}

int halvedAxis(const TransformSpec& spec) {
    return spec.kind == Kind::C2C ? -1 : spec.axes.back();
}

Index pointCount(const TransformSpec& spec) {
    Index points = 1;
    for (const int axis : spec.axes)
        points *= spec.shape[axis];
    return points;
}

Index batchCount(const TransformSpec& spec) {
    return elementCount(spec.shape) / pointCount(spec);
}

bool hasRealBatch(const TransformSpec& spec) {
    return spec.kind != Kind::C2C && batchCount(spec) > 1;
}

long double normScale(const TransformSpec& spec) {
    const auto points = static_cast<long double>(pointCount(spec));
    if (spec.norm == Norm::Ortho)
        return 1 / std::sqrt(points);
    return (spec.norm == Norm::Forward) == (spec.direction == Direction::Forward) ? 1 / points : 1;
}

double nominalFlops(const TransformSpec& spec) {
    return (spec.kind == Kind::C2C ? 5 : 2.5) * static_cast<double>(elementCount(spec.shape)) *
           std::log2(static_cast<double>(pointCount(spec)));
}

Index inputBytes(const TransformSpec& spec) {
    return elementCount(spec.inputShape()) * elementBytes(spec.inputType());
}

Index outputBytes(const TransformSpec& spec) {
    return elementCount(spec.outputShape()) * elementBytes(spec.outputType());
}

std::string describeTransform(const TransformSpec& spec) {
    Shape lengths;
    for (int axis = 0; axis < static_cast<int>(spec.shape.size()); ++axis) {
        if (isTransformed(spec, axis))
            lengths.push_back(spec.shape[axis]);
    }
    const Index batch = batchCount(spec);
    return fmt::format("{} {}D transform{} of {}", batch == 1 ? "One" : std::to_string(batch), lengths.size(),
                       batch == 1 ? "" : "s", fmt::join(lengths, " × "));
}

} // namespace fftx
