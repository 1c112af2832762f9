#pragma once

#include "core/Progress.h"

#include <fftexplorer/Array.h>

#include <string>
#include <utility>

namespace fftx {

/// A block of an array: `count` elements from `start` along each axis.
struct Block {
    Shape start;
    Shape count;

    static Block whole(const Shape& shape) { return {Shape(shape.size(), 0), shape}; }
    bool operator==(const Block&) const = default;
};

using BlockVisitor = std::function<void(const Shape& start, const Array& values)>;
/// Hands over every value of an array, block by block. Each call starts afresh.
using BlockProducer = std::function<void(const BlockVisitor&)>;

/// Names the values of a file for caches, and lets another process on this computer open them: see openByIdentity().
struct SourceIdentity {
    /// The settings that give these values, as texts. Empty if the source has no name.
    std::vector<std::pair<std::string, std::string>> settings;
    /// When the file was last written, in milliseconds since 1970, and its size then.
    Index revision = 0;
    Index bytes = 0;

    bool operator==(const SourceIdentity&) const = default;
};

/// The numbers that Source::readStored() gives. Each stands for `(stored - zero) / fullScale`, and an element of a
/// complex source has two.
struct StoredSamples {
    DType part = DType::Float32;
    double zero = 0;
    double fullScale = 1;

    bool operator==(const StoredSamples&) const = default;
};

/// Thrown by a source that comes upon values, such as NaN, that can be dealt with only when all are in memory.
class NeedsResidentData : public Error {
public:
    using Error::Error;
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
    /// Fills a view of the block's shape, converting as Array::copyTo() does. Bare samples and sound allocate nothing
    /// for a target of dtype() that is packed in order().
    virtual void readInto(const Block& block, const Array& target, const Progress& progress) {
        read(block, progress).copyTo(target);
    }

    /// Set if readStored() works.
    virtual std::optional<StoredSamples> stored() const { return std::nullopt; }
    /// The block's undecoded numbers, packed in order() and in this computer's byte order. Several threads may call it
    /// at once, and it allocates no buffer.
    virtual void readStored(const Block&, void* /*target*/) const {
        throw Error(ErrorCode::Usage, "This source has no undecoded samples.");
    }

    virtual SourceIdentity identity() const { return {}; }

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
