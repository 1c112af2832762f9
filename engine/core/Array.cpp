#include <fftexplorer/Array.h>

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Memory.h"
#include "core/Names.h"
#include "core/Parallel.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace fftx {

Index elementCount(const Shape& shape) {
    Index count = 1;
    for (const Index length : shape) {
        if (length < 0)
            throw Error(ErrorCode::Usage, fmt::format("The shape {} has a negative length.", formatShape(shape)));
        if (length > 0 && count > std::numeric_limits<Index>::max() / length)
            throw Error(ErrorCode::TooLarge, fmt::format("The shape {} is too large for memory.", formatShape(shape)),
                        "Use a smaller shape.");
        count *= length;
    }
    return count;
}

Array::Array(DType dtype, Layout layout, void* base, std::shared_ptr<void> owner)
    : m_dtype(dtype), m_layout(std::move(layout)), m_base(static_cast<std::byte*>(base)), m_owner(std::move(owner)) {
    if (m_layout.shape.size() != m_layout.strides.size())
        throw Error(ErrorCode::Usage, "A layout needs one stride for each axis.");
}

Array Array::uninitialized(DType dtype, const Shape& shape, Order order) {
    const Index count = elementCount(shape);
    requireHostMemory(static_cast<double>(count) * static_cast<double>(elementBytes(dtype)),
                      fmt::format("An array of {} {} values", formatShape(shape), nameOf(dtype)));
    const std::shared_ptr<void> memory = allocateHostMemory(count * elementBytes(dtype));
    return {dtype, Layout::packed(shape, order), memory.get(), memory};
}

Array Array::zeros(DType dtype, const Shape& shape, Order order) {
    Array array = uninitialized(dtype, shape, order);
    parallelFor(array.size() * elementBytes(dtype), 1, [&](Index begin, Index end) {
        std::memset(array.base() + begin, 0, static_cast<std::size_t>(end - begin));
    });
    return array;
}

std::complex<double> Array::value(const Shape& position) const {
    std::complex<double> result;
    rowConverter(m_dtype, DType::Complex128)(base() + m_layout.offsetOf(position) * elementBytes(m_dtype), 1,
                                             reinterpret_cast<std::byte*>(&result), 1, 1);
    return result;
}

Array Array::copy(DType dtype, Order order) const {
    if (isUnread())
        refuseUnread();
    Array result = uninitialized(dtype, shape(), order);
    copyTo(result);
    return result;
}

void Array::copyTo(const Array& target) const {
    if (shape() != target.shape())
        throw Error(ErrorCode::Usage, fmt::format("Cannot copy an array of shape {} into one of shape {}.",
                                                  formatShape(shape()), formatShape(target.shape())));
    const RowConverter convert = rowConverter(m_dtype, target.dtype());
    const Index sourceBytes = elementBytes(m_dtype);
    const Index targetBytes = elementBytes(target.dtype());
    Layout from = m_layout;
    Layout to = target.layout();
    simplifyTogether(from, to);
    forEachRowPiece(from, to, [&](const Shape& position, Index count) {
        convert(base() + from.offsetOf(position) * sourceBytes, from.strides.back(),
                target.base() + to.offsetOf(position) * targetBytes, to.strides.back(), count);
    });
}

void Array::requireType(DType dtype) const {
    if (dtype != m_dtype)
        throw Error(ErrorCode::Usage, fmt::format("The array holds {}, not {}.", nameOf(m_dtype), nameOf(dtype)));
}

void Array::refuseUnread() {
    throw Error(ErrorCode::TooLarge, "This needs all the values in memory, but the file is being read in parts.",
                "Choose a part of it (--excerpt-length or --slice).");
}

} // namespace fftx
