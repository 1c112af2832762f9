#pragma once

#include "formats/FileFormat.h"

namespace fftx {

/// A finite number in a field of text, which may be padded, have a plus sign or use a decimal comma.
std::optional<double> numberInField(std::string_view field);

/// Unset unless it is a whole number from `least` to `most`.
std::optional<Index> wholeNumberIn(std::optional<double> number, Index least, Index most);

/// A padded field in UTF-8 or Latin-1, as UTF-8 with no control characters.
std::string textInField(std::string_view field);

} // namespace fftx
