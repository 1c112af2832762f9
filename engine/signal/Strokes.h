#pragma once

#include <string>
#include <string_view>
#include <vector>

// Strokes drawn by hand. They are kept as shares of the signal's size, so a drawing survives a change of shape.
namespace fftx {

struct DrawnStroke {
    /// Of an aperture's brush, as a share of the last axis; a negative one erases. A trace has none.
    double width = 0;
    /// From 0 to 1 along each axis; but a trace's second number is its value, and a curve's two are its parts.
    std::vector<std::pair<double, double>> points;
};

/// Strokes are separated by ";". Each is "x y x y ...", after its width if it has one. Throws ErrorCode::Usage.
std::vector<DrawnStroke> parseStrokes(std::string_view text, bool haveWidths);
std::string formatStroke(const DrawnStroke& stroke, bool hasWidth);

} // namespace fftx
