#pragma once

#include "formats/InputFile.h"

#include <optional>
#include <string_view>

namespace fftx {

/// For a kind of file that is known but not read: what it is, and how to export it. `head` is its first few kilobytes.
std::optional<Error> foreignFormatRefusal(const InputFile& file, std::string_view head);

} // namespace fftx
