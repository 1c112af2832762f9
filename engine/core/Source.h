#pragma once

#include "core/Progress.h"

#include <fftexplorer/Array.h>

namespace fftx {

/// A block of an array: `count` elements from `start` along each axis.
struct Block {
    Shape start;
    Shape count;

    static Block whole(const Shape& shape) { return {Shape(shape.size(), 0), shape}; }
    bool operator==(const Block&) const = default;
};

/// An array that is read only as far as it is asked for, so it may be far larger than memory.
class Source {
public:
    Source(DType dtype, Shape shape, Order order = Order::C)
        : m_dtype(dtype), m_shape(std::move(shape)), m_order(order) {}
    virtual ~Source() = default;

    DType dtype() const { return m_dtype; }
    const Shape& shape() const { return m_shape; }
    /// The order in which it is stored, and so the cheapest to read.
    Order order() const { return m_order; }

    /// The block must lie inside the shape. Callers leave the values unchanged.
    virtual Array read(const Block& block, const Progress& progress) = 0;

private:
    DType m_dtype;
    Shape m_shape;
    Order m_order;
};

/// A Source over values that are already in memory.
class ArraySource final : public Source {
public:
    explicit ArraySource(Array values, Order order = Order::C)
        : Source(values.dtype(), values.shape(), order), m_values(std::move(values)) {}

    Array read(const Block& block, const Progress&) override {
        Layout layout = m_values.layout();
        layout.offset = layout.offsetOf(block.start);
        layout.shape = block.count;
        return m_values.viewed(layout);
    }

private:
    Array m_values;
};

} // namespace fftx
