#pragma once

#include "analysis/Scale.h"

namespace fftx {

/// Side and Top are the two planes of a volume's spectrum at right angles to the one that Magnitude shows.
enum class PlotKind {
    Input,
    Magnitude,
    Phase,
    Real,
    Imaginary,
    Error,
    Spectrogram,
    Radial,
    Profile,
    Side,
    Top,
    Coherence,
    /// An image summed along the direction at right angles to the line profile.
    Projection,
    // Diagrams of how the transform works, and of what it costs.
    Winding,
    Centroid,
    Phasors,
    Matrix,
    Butterfly,
    Cost
};
constexpr auto enumNames(PlotKind) {
    return nameList("input", "magnitude", "phase", "real", "imaginary", "error", "spectrogram", "radial", "profile",
                    "side", "top", "coherence", "projection", "winding", "centroid", "phasors", "matrix", "butterfly",
                    "cost");
}
constexpr bool isDiagram(PlotKind kind) {
    return kind >= PlotKind::Winding;
}

/// The plots of the Filter page.
enum class FilterPlotKind { Input, Kernel, Spectrum, Result, Difference };
constexpr auto enumNames(FilterPlotKind) {
    return nameList("input", "kernel", "spectrum", "result", "difference");
}

/// How the input plot fills the time between samples.
enum class Reconstruction { Hold, Linear, Sinc };
constexpr auto enumNames(Reconstruction) {
    return nameList("hold", "linear", "sinc");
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

/// A named choice of plots, with one in focus. Automatic is Time for a long recording, and otherwise Spectrum.
enum class PlotSet { Automatic, Spectrum, Time, Complex, Accuracy, Workings };
constexpr auto enumNames(PlotSet) {
    return nameList("auto", "spectrum", "time", "complex", "accuracy", "workings");
}

/// The sample at which phases are taken. Auto is the centre for a generated shape that lies there.
enum class PhaseOrigin { Auto, Start, Centre };
constexpr auto enumNames(PhaseOrigin) {
    return nameList("auto", "start", "centre");
}

/// The input plot shows the data, the data with the window's shape, or what was transformed. Auto is the last for
/// generated data, and otherwise the first.
enum class InputView { Auto, Data, Window, Prepared };
constexpr auto enumNames(InputView) {
    return nameList("auto", "data", "window", "prepared");
}

/// How results are shown. Changing it never reruns a transform.
struct ViewSettings {
    /// Empty takes the default: those of `plotSet` in the window, the magnitude on the command line.
    std::vector<PlotKind> plots;
    PlotSet plotSet = PlotSet::Automatic;
    /// The plot that has most of the window. Unset is the first of `plotSet`; named `plots` then share it equally.
    std::optional<PlotKind> focus;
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
    DecibelReference decibels = DecibelReference::Unit;
    double loadOhms = 50;
    /// The channel that the others are related to, where the scale needs one: its index or name. Empty is the first.
    std::string reference;
    bool measuresDistortion = false;
    /// The two frequencies between which the power is summed, or none.
    std::vector<double> powerBand;
    /// The frequencies of up to two cursors on the spectrum of a trace.
    std::vector<double> cursors;
    /// Of traces. Unset is linear, but logarithmic for a recording that lies almost wholly in its lowest bins.
    std::optional<FrequencyAxis> frequencyAxis;
    /// Replaces the centre frequency that the file gives.
    std::optional<double> centreFrequency;
    /// The frequencies that spectra open on: low and high along x, then optionally along y. Empty shows them all.
    std::vector<double> band;
    bool unwrapPhase = false;
    PhaseOrigin phaseOrigin = PhaseOrigin::Auto;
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
    InputView inputView = InputView::Auto;
    /// The wave of the bin under the cursor is drawn on generated input unless hidden, and on other data if asked for.
    bool hideWave = false;
    bool showWave = false;
    /// Of the current result, beside pinned ones. An empty name says what differs; the colour is for Theme::series().
    std::string traceName;
    int traceColour = 0;

    /// Empty shows those that the operation needs.
    std::vector<FilterPlotKind> filterPlots;
    /// The lowest and highest value of the input plot, and of an unwrapped phase. Empty follows the data.
    std::vector<double> inputRange;
    std::vector<double> phaseRange;
    /// The part that the input plot opens on, as `band` is for spectra.
    std::vector<double> inputSpan;
    /// The input plot goes on past its end, as the transform takes it to.
    bool showsRepeat = false;
    /// The input plot draws the generated wave between its samples.
    bool showsContinuous = false;
    std::optional<Reconstruction> reconstruction;
    /// Sums the energy of the samples and of the bins.
    bool measuresEnergy = false;
    /// Dragging on the magnitude or the phase sets a bin.
    bool dragsBins = false;
    bool hideHandles = false;
    /// Leaves out the notes that are for measuring, such as the resolution bandwidth.
    bool isPlain = false;
    /// The frequency at which the signal is wound, in the unit of the spectrum's axis. Unset is its strongest bin's.
    std::optional<double> windingFrequency;
    /// How far the phasors have turned, as a share of the signal's length.
    std::optional<double> phasorTime;
    /// How many stages of the butterfly network have been done. Unset is all.
    std::optional<int> stage;
    /// The output whose row of the matrix, and whose paths through the network, are lit.
    std::optional<Index> litBin;

    bool operator==(const ViewSettings&) const = default;
};

} // namespace fftx
