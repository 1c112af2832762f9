#pragma once

#include "formats/images/TiffCalibration.h"

namespace fftx {

/// What a description says about a run of pages.
struct TiffStack {
    /// "ImageJ" or "OME"; else empty.
    std::string writer;
    /// The axes that the pages count through, slowest first, with none of length 1.
    Shape shape;
    std::vector<Axis> axes;
    TiffCalibration calibration;
    /// tifffile's letter for each axis of the whole array that is longer than 1, if it gave them.
    std::string letters;
    /// In tifffile's shape, the samples of a pixel come before the rows.
    bool hasSamplesFirst = false;
    /// The bare pixels of all the other pages may follow those of the first.
    bool mayBeBare = false;

    /// Adds the fastest axis so far, unless its length is 1. Clock time becomes seconds.
    void addAxis(Index length, const char* name, double step = 0, const QString& unit = {}, double origin = 0);
};

/// From the current page, if ImageJ described it.
std::optional<TiffStack> imageJStack(const TiffFile& tiff);

/// From the current page, if tifffile stated a shape that says more than the page does.
std::optional<TiffStack> shapedStack(const TiffFile& tiff);

/// Names the axes by the stack's letters.
void nameShapedAxes(OpenedFile& opened, const TiffStack& stack);

} // namespace fftx
