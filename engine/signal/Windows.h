#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

/// The periodic window, as scipy.signal.get_window gives it.
std::vector<double> windowWeights(const WindowSpec& window, Index length);

/// Set for the windows that have a parameter.
std::optional<ParameterInfo> windowParameter(WindowKind kind);

/// The default: no window for the levels, and one of their own for the peaks.
inline constexpr std::string_view unnamedWindow = "auto";

/// "hann", "kaiser:8.6" or unnamedWindow.
WindowSpec parseWindow(std::string_view text);
std::string formatWindow(const WindowSpec& window);

} // namespace fftx
