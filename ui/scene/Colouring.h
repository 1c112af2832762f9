#pragma once

#include "scene/Picture.h"

namespace fftx {

/// For a format of 32 bits, in memory that is reused from frame to frame. Null if there is none.
QImage uninitializedImage(QSize size, QImage::Format format);

/// Fills in the picture's image and histogram from a frame, by its viewport, range and colour map. Phases of bins no
/// stronger than `phaseFloor` stay transparent; returns true if there are any.
bool colourImage(Picture& picture, const Frame& frame, double phaseFloor);

/// The same from its three frames: red, green and blue.
void colourInThree(Picture& picture);

/// Replaces each pixel by `mix` of it and the one at the same place in another image.
template <class Mix>
void mixImages(QImage& image, const QImage& other, Mix mix) {
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    std::transform(pixels, pixels + image.sizeInBytes() / 4, reinterpret_cast<const QRgb*>(other.constBits()), pixels,
                   mix);
}

} // namespace fftx
