#pragma once

#include "formats/RawSource.h"

namespace fftx {

struct NpyHeader {
    StoredType type;
    /// NumPy's name for the type.
    std::string typeName;
    /// datetime64 or timedelta64, whose counts are read as integers.
    bool isTime = false;
    Shape shape;
    Order order = Order::C;
    Index dataOffset = 0;
};

inline constexpr std::string_view npyMagic = "\x93NUMPY";
/// The longest header that is read, with what comes before it.
inline constexpr Index npyHeaderLimit = 65536 + 12;

NpyHeader readNpyHeader(const InputFile& file);
/// Unset unless the file holds one text, as numpy.save writes "ms".
std::optional<std::string> readNpyText(const InputFile& file);

/// Everything that comes before the elements of an array in this computer's byte order.
std::string npyPreamble(DType dtype, const Shape& shape, Order order);

} // namespace fftx
