#pragma once

#include "core/Names.h"

namespace fftx {

enum class PlotKind { Input, Magnitude, Phase, Real, Imaginary, Error };
constexpr auto enumNames(PlotKind) { return nameList("input", "magnitude", "phase", "real", "imaginary", "error"); }

/// How results are shown. Changing it never reruns a transform.
struct ViewSettings {
    /// Empty takes the default: four plots in the window, the magnitude on the command line.
    std::vector<PlotKind> plots;
    bool linear = false;
    /// Bins in the order of the array, rather than with zero frequency in the centre.
    bool rawOrder = false;
    /// Of magnitude images; empty takes the default.
    std::string colourMap;
    /// The magnitude range, in the unit shown; an unset end follows the data.
    std::optional<double> rangeLow;
    std::optional<double> rangeHigh;
    /// For each array axis that the plots do not span, the displayed position; -1 or missing takes the default.
    Shape positions;

    bool operator==(const ViewSettings&) const = default;
};

} // namespace fftx
