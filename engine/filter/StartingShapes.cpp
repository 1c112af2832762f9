#include "filter/StartingShapes.h"

#include "core/Text.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// A round frequency near this share of the highest.
double startingFrequency(const FrequencyGrid& grid, double share) {
    return roundedTo(share * grid.nyquist(2), share * grid.nyquist(2) / 10);
}

} // namespace

std::string shapeName(const MaskShapes& shapes) {
    const std::pair<const char*, bool> all[] = {
        {"lowpass", shapes.lowpass.has_value()},   {"highpass", shapes.highpass.has_value()},
        {"bandpass", shapes.bandpass.has_value()}, {"bandstop", shapes.bandstop.has_value()},
        {"notch", !shapes.notches.empty()},        {"wedge", shapes.wedge.has_value()}};
    std::string name = "none";
    for (const auto& [one, isSet] : all) {
        if (isSet)
            name = name == "none" ? one : "several";
    }
    return name;
}

Notch startingNotch(const FrequencyGrid& grid, std::size_t count) {
    const double frequency = startingFrequency(grid, 0.2 + 0.15 * static_cast<double>(count % 5));
    return {{grid.isLine() ? 0 : frequency, frequency}, startingFrequency(grid, grid.isLine() ? 0.04 : 0.12)};
}

MaskShapes startingShapes(std::string_view name, const FrequencyGrid& grid, const MaskShapes& before) {
    MaskShapes shapes{.edge = before.edge, .butterworthOrder = before.butterworthOrder};
    const FrequencyBand band{startingFrequency(grid, 0.15), startingFrequency(grid, 0.4)};
    if (name == "lowpass")
        shapes.lowpass = before.highpass.value_or(startingFrequency(grid, 0.2));
    else if (name == "highpass")
        shapes.highpass = before.lowpass.value_or(startingFrequency(grid, 0.2));
    else if (name == "bandpass")
        shapes.bandpass = before.bandstop.value_or(band);
    else if (name == "bandstop")
        shapes.bandstop = before.bandpass.value_or(band);
    else if (name == "notch")
        shapes.notches = {startingNotch(grid, 0)};
    else if (name == "wedge")
        shapes.wedge = {0, 40};
    return shapes;
}

double roundedTo(double value, double resolution) {
    const double grain = std::pow(10.0, std::floor(std::log10(resolution)));
    const double rounded = std::round(value / grain) * grain;
    return std::isfinite(rounded) ? parseNumber(fmt::format("{:.14g}", rounded)) + 0.0 : value;
}

} // namespace fftx
