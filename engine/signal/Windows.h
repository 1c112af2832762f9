#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

/// The periodic window, as scipy.signal.get_window gives it.
std::vector<double> windowWeights(const WindowSpec& window, Index length);

/// Set for the windows that have a parameter.
std::optional<ParameterInfo> windowParameter(WindowKind kind);

/// "hann" or "kaiser:8.6".
WindowSpec parseWindow(std::string_view text);
std::string formatWindow(const WindowSpec& window);

} // namespace fftx
