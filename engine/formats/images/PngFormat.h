#pragma once

#include "formats/InputFile.h"

namespace fftx {

/// From 0 to 65535, as (rows, columns, 1), and upright like the picture. Null if the file has no transparency.
Array pngOpacity(const InputFile& file);

} // namespace fftx
