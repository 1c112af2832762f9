#pragma once

#include "paint/Figure.h"

namespace fftx {

/// What the pixels of a bare spectrum mean.
struct BareScale {
    std::string unit;
    /// The values of black and white in a PNG file. A TIFF file holds the values themselves.
    std::optional<Interval> range;
};

/// Saves the first plot of a figure with one pixel for each bin and nothing around it, as 16-bit PNG or float TIFF.
/// The zoom is ignored. Each trace becomes a row.
BareScale saveBareSpectrum(const std::string& path, const Figure& figure);

/// What saveBareSpectrum() would write, in grey and scaled to fit. `note` gets its size in words.
QImage previewBareSpectrum(const Figure& figure, QSize room, std::string& note);

/// "black is -20 dB and white 96.3 dB"
std::string describeBareScale(const BareScale& scale);

bool isTiffPath(const std::string& path);
/// Throws what saveBareSpectrum() would for this ending.
void checkBarePath(const std::string& path);

} // namespace fftx
