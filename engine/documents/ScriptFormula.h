#pragma once

#include <optional>
#include <string>

namespace fftx {

/// A literal, or NumPy's name for what is not finite.
std::string pythonNumber(double value);

/// A NumPy expression in the formula's own variables. It is put together from the parsed formula, so it holds nothing
/// that the user typed. Unset if NumPy lacks one of its functions, or if it is nested too deeply for Python.
std::optional<std::string> numpyExpression(std::string_view formula);

} // namespace fftx
