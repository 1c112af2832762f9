#pragma once

#include "signal/SignalSpec.h"

// Frequencies here are in the reciprocal of the data's unit: Hz, 1/µm, cycles/sample.
namespace fftx {

enum class FilterOperation { Mask, Strongest, Magnitude, Phase, Swap, Convolve, Correlate, Autocorrelate, Deconvolve };
constexpr auto enumNames(FilterOperation) {
    return nameList("mask", "strongest", "magnitude", "phase", "swap", "convolve", "correlate", "autocorrelate",
                    "deconvolve");
}

/// The two smooth edges pass half the power at the frequency where the ideal one steps.
enum class FilterEdge { Ideal, Gaussian, Butterworth };
constexpr auto enumNames(FilterEdge) {
    return nameList("ideal", "gaussian", "butterworth");
}

/// What lies beyond the data: SciPy's constant, nearest and wrap; or, under a mask, the data's own continuation.
enum class Boundary { Zero, Clamp, Wrap, Extend };
constexpr auto enumNames(Boundary) {
    return nameList("zero", "clamp", "wrap", "extend");
}

enum class ConvolutionMethod { Fft, Direct, Separable };
constexpr auto enumNames(ConvolutionMethod) {
    return nameList("fft", "direct", "separable");
}

/// A place in the plane of the last two filtered axes. With one axis, y is zero.
struct FrequencyPoint {
    double y = 0;
    double x = 0;

    bool operator==(const FrequencyPoint&) const = default;
};

struct FrequencyBand {
    double low = 0;
    double high = 0;

    bool operator==(const FrequencyBand&) const = default;
};

struct Notch {
    FrequencyPoint centre;
    double width = 0;

    bool operator==(const Notch&) const = default;
};

/// Passes the directions within half its width of `angle`. Both are in degrees, from the x axis towards the y axis.
struct Wedge {
    double angle = 0;
    double width = 0;

    bool operator==(const Wedge&) const = default;
};

/// The path of a round brush.
struct Stroke {
    bool passes = false;
    double radius = 0;
    /// The share of the radius over which the brush fades out.
    double softness = 0;
    std::vector<FrequencyPoint> points;
    /// The radius along y over that along x, once the axes have been recalibrated unequally.
    double aspect = 1;

    bool operator==(const Stroke&) const = default;
};

/// The gains of the shapes that are set multiply.
struct MaskShapes {
    std::optional<double> lowpass;
    std::optional<double> highpass;
    std::optional<FrequencyBand> bandpass;
    std::optional<FrequencyBand> bandstop;
    std::vector<Notch> notches;
    std::optional<Wedge> wedge;
    FilterEdge edge = FilterEdge::Ideal;
    int butterworthOrder = 2;
    /// One minus that product.
    bool invert = false;

    bool operator==(const MaskShapes&) const = default;
};

enum class KernelKind { Gaussian, Box, Disc, SobelX, SobelY, Laplacian, File, Generated };
constexpr auto enumNames(KernelKind) {
    return nameList("gaussian", "box", "disc", "sobel-x", "sobel-y", "laplacian", "file", "generated");
}

struct KernelSpec {
    KernelKind kind = KernelKind::Gaussian;
    /// In samples: a Gaussian's sigma, or the width of a box or a disc.
    double size = 2;
    std::string path;
    /// Drawn `size` samples wide.
    GeneratorSpec generator;

    bool operator==(const KernelSpec&) const = default;
};

/// Each operation reads only its own members, so the others can wait for their turn.
struct FilterSettings {
    /// Unset follows from which other members are set.
    std::optional<FilterOperation> operation;

    MaskShapes shapes;
    /// Painted over the shapes, in order.
    std::vector<Stroke> strokes;

    /// How many of the strongest coefficients to keep; unset is a hundredth of them.
    std::optional<Index> keep;

    /// The data that lends its phase: a file, or else a generator.
    std::string phasePath;
    GeneratorSpec phaseGenerator;

    /// Unset is KernelSpec's default.
    std::optional<KernelSpec> kernel;
    /// See boundaryOf(), and settingsForFilter() for the default of a file.
    std::optional<Boundary> boundary;
    ConvolutionMethod method = ConvolutionMethod::Fft;
    /// The power of the noise over that of the signal, which keeps a deconvolution from dividing by nearly nothing.
    std::optional<double> noiseRatio;

    /// Whether the detrending, window, roll and padding that serve to view the spectrum enter the filter too.
    bool isPrepared = false;

    bool operator==(const FilterSettings&) const = default;
};

/// Throws ErrorCode::Usage if none is named and the settings suggest several.
FilterOperation operationOf(const FilterSettings& settings);
/// Only what the operation reads, with the operation named.
FilterSettings settingsInUse(const FilterSettings& settings);
/// The boundary that is set, if it suits the operation; else Wrap for a mask and Zero for the others.
Boundary boundaryOf(const FilterSettings& settings);

constexpr bool usesKernel(FilterOperation operation) {
    return operation == FilterOperation::Convolve || operation == FilterOperation::Correlate ||
           operation == FilterOperation::Deconvolve;
}
constexpr bool hasBoundary(FilterOperation operation) {
    return usesKernel(operation) || operation == FilterOperation::Autocorrelate || operation == FilterOperation::Mask;
}

} // namespace fftx
