#include "signal/Windows.h"

#include "core/Memory.h"
#include "core/Parallel.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace fftx {
namespace {

/// A window's weight at a position in [0, 1/2]; the other half mirrors it.
using WindowCurve = std::function<double(double position)>;

WindowCurve cosineSum(std::vector<double> terms) {
    return [terms = std::move(terms)](double position) {
        double weight = 0;
        for (std::size_t k = 0; k < terms.size(); ++k)
            weight += (k % 2 ? -terms[k] : terms[k]) * std::cos(2 * std::numbers::pi * double(k) * position);
        return weight;
    };
}

/// The power series, since not every standard library has std::cyl_bessel_i. Its terms are all positive.
double besselI0(double x) {
    double sum = 1;
    double term = 1;
    for (double k = 1; term > sum * 1e-17; ++k) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

double checkedWindowParameter(const WindowSpec& window) {
    const auto info = windowParameter(window.kind);
    if (!info)
        return 0;
    const double value = window.parameter.value_or(info->defaultValue);
    // I0 overflows a little above 700.
    const double limit = window.kind == WindowKind::Kaiser ? 700 : 1;
    if (!(value >= 0 && value <= limit))
        throw Error(ErrorCode::Usage, fmt::format("The {} window's {} is {}.", nameOf(window.kind), info->name, value),
                    fmt::format("Give a value from 0 to {}.", limit));
    return value;
}

WindowCurve windowCurve(const WindowSpec& window) {
    const double parameter = checkedWindowParameter(window);
    switch (window.kind) {
    case WindowKind::None: break;
    case WindowKind::Hann: return cosineSum({0.5, 0.5});
    case WindowKind::Hamming: return cosineSum({0.54, 0.46});
    case WindowKind::Blackman: return cosineSum({0.42, 0.5, 0.08});
    case WindowKind::BlackmanHarris: return cosineSum({0.35875, 0.48829, 0.14128, 0.01168});
    case WindowKind::FlatTop: return cosineSum({0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368});
    case WindowKind::Kaiser:
        return [beta = parameter, peak = besselI0(parameter)](double position) {
            return besselI0(2 * beta * std::sqrt(position * (1 - position))) / peak;
        };
    case WindowKind::Tukey:
        return [alpha = parameter](double position) {
            return 2 * position >= alpha ? 1 : 0.5 - 0.5 * std::cos(2 * std::numbers::pi * position / alpha);
        };
    }
    return [](double) { return 1.0; };
}

} // namespace

std::vector<double> windowWeights(const WindowSpec& window, Index length) {
    const WindowCurve curve = windowCurve(window);
    requireHostMemory(double(length) * sizeof(double), "This window");
    std::vector<double> weights(length, 1.0);
    if (length <= 1)
        return weights;
    parallelFor(length / 2 + 1, 16, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            weights[i] = weights[(length - i) % length] = curve(double(i) / double(length));
    });
    return weights;
}

std::optional<ParameterInfo> windowParameter(WindowKind kind) {
    if (kind == WindowKind::Kaiser)
        return ParameterInfo{"beta", "Higher gives lower side lobes and a wider peak", 8.6, 0, 30};
    if (kind == WindowKind::Tukey)
        return ParameterInfo{"alpha", "The tapered share: 0 is no window and 1 is Hann", 0.5, 0, 1};
    return std::nullopt;
}

WindowSpec parseWindow(std::string_view text) {
    const std::size_t colon = text.find(':');
    std::string name = lowercase(trimmed(text.substr(0, colon)));
    std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
    if (name == "boxcar" || name == "rect" || name == "rectangular")
        name = "none";
    else if (name == "hanning")
        name = "hann";

    const bool isNamed = name != unnamedWindow;
    WindowSpec window{isNamed ? parseName<WindowKind>(name) : WindowKind::None};
    window.isNoneByName = isNamed && window.kind == WindowKind::None;
    if (colon != std::string_view::npos)
        window.parameter = parseNumber(text.substr(colon + 1));
    if (window.parameter && !windowParameter(window.kind))
        throw Error(ErrorCode::Usage, fmt::format("The window \"{}\" takes no parameter.", name),
                    "Only kaiser and tukey do.");
    checkedWindowParameter(window);
    return window;
}

std::string formatWindow(const WindowSpec& window) {
    if (window.parameter && windowParameter(window.kind))
        return fmt::format("{}:{}", nameOf(window.kind), *window.parameter);
    return window == WindowSpec() ? std::string(unnamedWindow) : nameOf(window.kind);
}

} // namespace fftx
