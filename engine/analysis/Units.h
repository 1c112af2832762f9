#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fftx {

/// A value in the original unit is `factor` times its value in `unit`.
struct ScaledUnit {
    double factor = 1;
    std::string unit;
};

/// The multiple of `unit` that suits values of this size: an SI prefix where the unit takes one, else a power of ten
/// ("×10⁶ px") for very large or small values.
ScaledUnit scaledUnit(const std::string& unit, double size);

/// For a length or its reciprocal, the unit that suits values of this size: "1/µm" for 2e6 "1/m". Otherwise unset.
std::optional<ScaledUnit> lengthUnit(const std::string& unit, double size);

/// For each unit, the one in which it is compared with the others: the first of `preferred` that differs from it only
/// in prefix, or else the largest of `units` that does.
std::vector<ScaledUnit> commonUnits(const std::vector<std::string>& units,
                                    const std::vector<std::string>& preferred = {});

/// Hours, days or years for seconds of this size, and their reciprocals for hertz; unset where those would not help.
std::optional<ScaledUnit> calendarUnit(const std::string& unit, double size);

/// "215.53 Hz", "1.09 GHz", "0.039 /µm"
std::string formatQuantity(double value, const std::string& unit, int digits = 5);

/// The unit of the period that goes with a frequency's, and that period as text: "4.64 ms", "12.5 samples".
std::string periodUnit(const std::string& frequencyUnit);
std::string formatPeriod(double frequency, const std::string& frequencyUnit, int digits = 5);

/// Enough significant digits to tell `value` from one that differs by `resolution`.
int digitsToResolve(double value, double resolution);

/// "V²", "(m/s)²"; empty stays empty.
std::string squaredUnit(const std::string& unit);

/// "Frequency (Hz)", or the name alone if there is no unit.
std::string withUnit(const std::string& name, const std::string& unit);

} // namespace fftx
