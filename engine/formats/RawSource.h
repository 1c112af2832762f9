#pragma once

#include "core/Source.h"
#include "formats/InputFile.h"
#include "settings/SourceSettings.h"

namespace fftx {

/// How a file stores one element.
struct StoredType {
    /// Of one number: a complex element has two. Half is stored in a UInt16.
    DType part = DType::Float32;
    bool isComplex = false;
    bool isHalf = false;
    ByteOrder byteOrder = ByteOrder::Little;
    /// Complex integers become (stored - zero) / fullScale.
    double zero = 0;
    double fullScale = 1;

    Index bytes() const { return elementBytes(part) * (isComplex ? 2 : 1); }
    /// Halves and complex integers have no type in memory.
    bool needsDecoding() const { return isHalf || (isComplex && part < DType::Float32); }
    /// The type in memory: the same where there is one, else floating point.
    DType dtype() const;
    /// NumPy's name, or "complex uint8" where it has none.
    std::string name() const;
};

/// The integer or floating-point type that NumPy calls `kind` ('u', 'i' or 'f') with this many bytes.
std::optional<DType> numberType(char kind, Index bytes);

/// Elements that lie one after another in a file. Throws if the file is too short for them.
std::shared_ptr<Source> rawSource(const InputFile& file, Index offset, const StoredType& type, const Shape& shape,
                                  Order order = Order::C);

/// For a type that needsDecoding(): converts packed elements, in this computer's byte order, to `type.dtype()`.
Array decodedValues(const Array& stored, const StoredType& type, const Shape& shape, Order order = Order::C);

} // namespace fftx
