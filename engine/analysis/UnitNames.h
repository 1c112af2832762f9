#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fftx {

/// The usual symbol for a unit as files spell it: "Volt" gives "V", "micron" "µm" and "(usec)" "µs".
/// A unit that it does not know comes back as written, without brackets.
std::string unitSymbol(std::string_view spelling);
bool isKnownUnit(std::string_view spelling);

/// The factor that turns a time or a length in one unit into another, if both are of one kind.
std::optional<double> unitFactor(std::string_view from, std::string_view to);

} // namespace fftx
