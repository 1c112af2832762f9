#pragma once

#include "formats/images/TiffPage.h"
#include "formats/images/ValueScale.h"

#include <QString>

namespace fftx {

/// What a page's metadata says of its pixels, in the order that they are stored.
struct TiffCalibration {
    /// Whose metadata it is: "Zeiss". Empty if nobody's.
    std::string maker;
    Axis y{.name = "y", .unit = "px"};
    Axis x{.name = "x", .unit = "px"};
    /// Along a plain run of pages.
    Axis page{.name = "page"};
    /// The stated height of the data bar, which takes the last rows.
    Index barRows = 0;
    /// The maker draws a data bar over the picture, and does not say where.
    bool mayHaveDrawnBar = false;
    ValueScale values;
    decltype(SourceInfo::facts) facts;
    std::vector<std::string> warnings;

    bool hasPixelSize() const { return y.unit != "px" || x.unit != "px"; }
    void setPixelSize(double width, double height, const QString& unit);
};

/// Leaves the axis as it is unless the step is positive and the unit is more than pixels.
void calibrateTiffAxis(Axis& axis, double step, const QString& unit, double origin = 0);

/// `length` over the resolution in a tag of the current page, or 0.
double tiffPixelSize(const TiffFile& tiff, std::uint32_t tag, double length = 1);

// Each of these reads the current page.

/// False, with nothing changed, if no electron microscope that it knows wrote the page.
bool readMicroscopeTags(const TiffFile& tiff, const InputFile& file, TiffCalibration& calibration);
/// Takes the resolution where it is a microscope's. A printer's or a scanner's says nothing of the subject.
void readTiffResolution(const TiffFile& tiff, TiffCalibration& calibration);

/// The text file that a JEOL, Hitachi or Tescan microscope saved beside the picture.
std::optional<InputFile> microscopeNotesBeside(const InputFile& file);

} // namespace fftx
