#pragma once

#include "core/Names.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fftx {

/// A generator by name. Parameters that are left out take their defaults.
struct GeneratorSpec {
    std::string name;
    std::map<std::string, double> parameters;
    /// A formula, or the strokes of a drawing; unset takes the generator's example.
    std::optional<std::string> text;
    /// Further components, whose signals are added to this one's. They have none of their own.
    std::vector<GeneratorSpec> added;

    bool operator==(const GeneratorSpec&) const = default;
};

/// A bin of the spectrum as the user set it. The signal changes to suit.
struct BinEdit {
    /// Cycles across the signal; negative only for complex data.
    int bin = 0;
    /// Of its sinusoid. What is unset stays as the signal has it.
    std::optional<double> amplitude;
    std::optional<double> degrees;

    bool operator==(const BinEdit&) const = default;
};

enum class WindowKind { None, Hann, Hamming, Blackman, BlackmanHarris, FlatTop, Kaiser, Tukey };
constexpr auto enumNames(WindowKind) {
    return nameList("none", "hann", "hamming", "blackman", "blackmanharris", "flattop", "kaiser", "tukey");
}

struct WindowSpec {
    WindowKind kind = WindowKind::None;
    /// Kaiser's beta or Tukey's alpha; unset takes windowParameter()'s default.
    std::optional<double> parameter;
    /// The user asked for no window by name, so peaks are measured through none either.
    bool isNoneByName = false;

    bool operator==(const WindowSpec&) const = default;
};

/// Smooth removes the mean and the smooth part of the periodic plus smooth decomposition, so that opposite edges meet.
enum class Detrend { None, Mean, Linear, Smooth };
constexpr auto enumNames(Detrend) {
    return nameList("none", "mean", "linear", "smooth");
}

/// A number that a user can vary, described well enough to build a slider from.
struct ParameterInfo {
    std::string name;
    std::string help;
    double defaultValue = 0;
    /// The slider's range. Typed values may lie outside it where they make sense.
    double minimum = 0;
    double maximum = 1;
    bool isInteger = false;
};

} // namespace fftx
