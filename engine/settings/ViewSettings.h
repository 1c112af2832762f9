#pragma once

#include "analysis/Scale.h"

namespace fftx {

/// Side and Top are the two planes of a volume's spectrum at right angles to the one that Magnitude shows.
enum class PlotKind { Input, Magnitude, Phase, Real, Imaginary, Error, Spectrogram, Radial, Profile, Side, Top };
constexpr auto enumNames(PlotKind) {
    return nameList("input", "magnitude", "phase", "real", "imaginary", "error", "spectrogram", "radial", "profile",
                    "side", "top");
}

enum class FrequencyAxis { Linear, Log, Period };
constexpr auto enumNames(FrequencyAxis) {
    return nameList("linear", "log", "period");
}

/// How a pinned result appears beside the current one.
enum class Comparison { Overlay, Difference };
constexpr auto enumNames(Comparison) {
    return nameList("overlay", "difference");
}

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

    /// Unset is Raw, but Amplitude for the `spectrum` command.
    std::optional<Scale> scale;
    Average average = Average::Mean;
    /// Of traces. Unset is linear, but logarithmic for a recording that lies almost wholly in its lowest bins.
    std::optional<FrequencyAxis> frequencyAxis;
    /// Replaces the centre frequency that the file gives.
    std::optional<double> centreFrequency;
    /// The frequencies that spectra open on: low and high along x, then optionally along y. Empty shows them all.
    std::vector<double> band;
    bool unwrapPhase = false;
    /// How many peaks to label.
    int peaks = 0;
    /// The array axes that images span, rows first. Empty takes the last two transformed axes.
    std::vector<int> plane;
    /// Sums the input and the magnitudes along this axis, rather than showing one position on it.
    std::optional<int> sumAxis;
    /// The direction of the line profile through zero frequency, in degrees from the x axis.
    double profileAngle = 0;
    Comparison comparison = Comparison::Overlay;
    /// Shows the input as rebuilt from this many of its lowest frequencies; zero shows it as it is.
    Index terms = 0;
    /// Keeps the wave of the bin under the cursor off the input plot.
    bool hideWave = false;

    bool operator==(const ViewSettings&) const = default;
};

} // namespace fftx
