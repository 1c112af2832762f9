#include "backends/Library.h"

#include "core/DTypes.h"
#include "core/Layouts.h"

#include <algorithm>

namespace fftx {
namespace {

Layout layoutOfSide(const Pass& pass, Index Dim::*stride, bool isHalved) {
    Layout layout;
    for (const auto* dims : {&pass.batch, &pass.axes}) {
        for (const Dim& dim : *dims) {
            layout.shape.push_back(dim.length);
            layout.strides.push_back(dim.*stride);
        }
    }
    if (isHalved)
        layout.shape.back() = layout.shape.back() / 2 + 1;
    return layout;
}

Index lengthProduct(const std::vector<Dim>& dims) {
    Index product = 1;
    for (const Dim& dim : dims)
        product *= dim.length;
    return product;
}

} // namespace

Layout Pass::inLayout() const {
    return layoutOfSide(*this, &Dim::inStride, kind == Kind::C2R);
}
Layout Pass::outLayout() const {
    return layoutOfSide(*this, &Dim::outStride, kind == Kind::R2C);
}
DType Pass::inType() const {
    return kind == Kind::R2C ? realType(precision) : complexType(precision);
}
DType Pass::outType() const {
    return kind == Kind::C2R ? realType(precision) : complexType(precision);
}
Index Pass::pointCount() const {
    return lengthProduct(axes);
}
Index Pass::batchCount() const {
    return lengthProduct(batch);
}
Index Pass::complexBytes() const {
    return pointCount() * batchCount() * elementBytes(complexType(precision));
}

Dim Pass::singleBatch() const {
    if (!batch.empty())
        return batch.front();
    const auto spanOf = [](const Layout& layout) {
        const int slowest = axesByStride(layout).front();
        return layout.shape[slowest] * layout.strides[slowest];
    };
    Dim whole{1, spanOf(inLayout()), spanOf(outLayout())};
    if (inPlace && kind == Kind::R2C)
        whole.inStride = 2 * whole.outStride;
    if (inPlace && kind == Kind::C2R)
        whole.outStride = 2 * whole.inStride;
    return whole;
}

bool Pass::hasInverseScale() const {
    return direction == Direction::Inverse && scale == 1 / static_cast<long double>(pointCount());
}

bool Pass::suitsInPlace() const {
    if (kind == Kind::C2C)
        return inLayout() == outLayout() && planarIn == planarOut;
    const Shape real = (kind == Kind::R2C ? inLayout() : outLayout()).strides;
    const Shape half = (kind == Kind::R2C ? outLayout() : inLayout()).strides;
    return !planarIn && !planarOut && real.back() == 1 && half.back() == 1 &&
           std::equal(real.begin(), real.end() - 1, half.begin(), [](Index a, Index b) { return a == 2 * b; });
}

} // namespace fftx
