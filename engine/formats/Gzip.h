#pragma once

#include "core/Progress.h"
#include "formats/InputFile.h"

namespace fftx {

inline constexpr std::string_view gzipMagic = "\x1F\x8B\x08";

/// What the file holds, under the same path. Throws ErrorCode::TooLarge if that exceeds 2 GiB or an eighth of the
/// memory.
InputFile unpackGzip(const InputFile& file, const Progress& progress);

} // namespace fftx
