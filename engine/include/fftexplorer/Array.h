#pragma once

#include <fftexplorer/Error.h>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <vector>

namespace fftx {

using Index = std::int64_t;
/// Lengths, strides or a position, in NumPy's axis order.
using Shape = std::vector<Index>;

inline constexpr int maxRank = 8;

/// C: the last axis is contiguous. F: the first is.
enum class Order { C, F };

enum class DType {
    UInt8,
    Int8,
    UInt16,
    Int16,
    UInt32,
    Int32,
    UInt64,
    Int64,
    Float32,
    Float64,
    LongDouble,
    Complex64,
    Complex128,
    ComplexLongDouble,
};

/// The C++ type of each DType, in the same order.
using ElementTypes = std::tuple<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t,
                                std::uint64_t, std::int64_t, float, double, long double, std::complex<float>,
                                std::complex<double>, std::complex<long double>>;

template <class T, std::size_t candidate = 0>
constexpr DType dtypeOf() {
    if constexpr (std::is_same_v<std::remove_const_t<T>, std::tuple_element_t<candidate, ElementTypes>>)
        return static_cast<DType>(candidate);
    else
        return dtypeOf<T, candidate + 1>();
}

Index elementBytes(DType dtype);
bool isComplex(DType dtype);

/// The product of the lengths. Throws if one is negative or the product overflows.
Index elementCount(const Shape& shape);

/// One axis of a NumPy slice, `start:stop:step`.
struct Slice {
    std::optional<Index> start;
    std::optional<Index> stop;
    Index step = 1;

    bool operator==(const Slice&) const = default;
};

/// Where each element lies: at `offset + sum(position * strides)`, counted in elements. Strides may be negative.
struct Layout {
    Shape shape;
    Shape strides;
    Index offset = 0;

    static Layout packed(const Shape& shape, Order order = Order::C);

    int rank() const { return static_cast<int>(shape.size()); }
    Index offsetOf(const Shape& position) const;
    /// True if the elements follow each other without gaps in this order, from any offset.
    bool isPacked(Order order) const;
    /// Applies one slice to each leading axis. Throws if nothing is left.
    Layout sliced(const std::vector<Slice>& slices) const;

    bool operator==(const Layout&) const = default;
};

/// A strided view of host memory. Copies of it share the elements, like NumPy's views.
class Array {
public:
    Array() = default;
    /// Views memory that `owner` keeps alive. With no owner, the caller keeps it alive.
    Array(DType dtype, Layout layout, void* base, std::shared_ptr<void> owner = {});

    /// Both throw ErrorCode::TooLarge, before allocating, if the array exceeds the computer's memory.
    static Array uninitialized(DType dtype, const Shape& shape, Order order = Order::C);
    static Array zeros(DType dtype, const Shape& shape, Order order = Order::C);

    /// Views the caller's packed elements without copying them.
    template <class T>
    static Array wrap(T* elements, const Shape& shape, Order order = Order::C) {
        return {dtypeOf<T>(), Layout::packed(shape, order), const_cast<std::remove_const_t<T>*>(elements)};
    }

    bool isNull() const { return m_base == nullptr && !m_owner; }
    /// An array with an owner but no memory stands for values that are still in a file. It has a type, a shape and
    /// views, and whatever asks for its elements throws.
    bool isUnread() const { return m_base == nullptr && m_owner; }
    DType dtype() const { return m_dtype; }
    const Layout& layout() const { return m_layout; }
    const Shape& shape() const { return m_layout.shape; }
    int rank() const { return m_layout.rank(); }
    Index size() const { return elementCount(shape()); }

    /// The address that the layout counts from.
    std::byte* base() const {
        if (isUnread())
            refuseUnread();
        return m_base;
    }
    /// What keeps the memory alive; null if the caller does.
    const std::shared_ptr<void>& owner() const { return m_owner; }
    /// The element at position zero. Throws if T is not the element type.
    template <class T>
    T* data() const {
        requireType(dtypeOf<T>());
        return reinterpret_cast<T*>(base()) + m_layout.offset;
    }
    template <class T>
    T& at(const Shape& position) const {
        return data<T>()[m_layout.offsetOf(position) - m_layout.offset];
    }
    /// One element of any type, converted.
    std::complex<double> value(const Shape& position) const;

    /// Another view of the same memory.
    Array viewed(Layout layout) const { return {m_dtype, std::move(layout), m_base, m_owner}; }
    Array sliced(const std::vector<Slice>& slices) const { return viewed(m_layout.sliced(slices)); }

    /// A packed copy, in the same or any floating-point type. Complex to real keeps the real part.
    Array copy(DType dtype, Order order = Order::C) const;
    /// Copies into a view of the same shape, converting as copy() does.
    void copyTo(const Array& target) const;

    /// True for two views of the very same elements; values are not compared.
    bool isSameView(const Array& other) const {
        return m_base == other.m_base && m_dtype == other.m_dtype && m_layout == other.m_layout &&
               (m_base != nullptr || m_owner == other.m_owner);
    }

private:
    void requireType(DType dtype) const;
    [[noreturn]] static void refuseUnread();

    DType m_dtype = DType::Float32;
    Layout m_layout;
    std::byte* m_base = nullptr;
    std::shared_ptr<void> m_owner;
};

} // namespace fftx
