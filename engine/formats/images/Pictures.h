#pragma once

#include "formats/FileFormat.h"

#include <array>

// What the image readers share.
namespace fftx {

using Palette = std::vector<std::array<std::uint8_t, 3>>;

bool isGreyPalette(const Palette& palette);

/// Looks up packed 8-bit indices. A palette of greys adds no channel axis.
Array paletteColours(const Array& indices, const Palette& palette);

/// Names the axes `rowAxis` and the next "y" and "x", in pixels. An axis after them holds the channels.
void describePicture(OpenedFile& opened, int rowAxis, bool isColour);

/// For decoded pixels: grey, grey and alpha, RGB or RGBA. The alpha of a grey image is left out, so that it stays 2D.
OpenedFile openedPicture(std::string format, const Array& pixels);

} // namespace fftx
