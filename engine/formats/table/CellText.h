#pragma once

#include "settings/SourceSettings.h"

#include <limits>

namespace fftx {

inline constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

/// Missing is an empty cell, or a word for one. Clock is a time of day with no date.
enum class CellKind { Missing, Text, Number, Complex, Date, Clock };

struct Cell {
    CellKind kind = CellKind::Missing;
    /// Dates and clocks are in seconds.
    double value = noValue;
    /// The imaginary part. For a date, the value if the month comes first; either is NaN if it is impossible.
    double other = 0;
    /// As written after a number, as in "1.5 V". It views the text.
    std::string_view unit;
    /// What `value` has too few digits for, as in nanoseconds since 1970.
    float rest = 0;
    /// A letter that may be a prefix with no unit, as in "850m". It has not been applied.
    char prefix = 0;

    bool isValue() const { return kind >= CellKind::Number; }
};

/// Also drops no-break spaces and control characters.
std::string_view trimmedCell(std::string_view text);
/// "n/a", "null", "#DIV/0!", ...
bool meansMissing(std::string_view text);
bool hasDigit(std::string_view text);
bool isAllDigits(std::string_view text);

/// With or without separators between thousands. Never NaN or Inf.
std::optional<double> parseTableNumber(std::string_view text, DecimalMark mark);

/// 1000 for 'k', and so on; 0 for a letter that is no prefix.
double prefixFactor(char prefix);

Cell parseCell(std::string_view text, DecimalMark mark);

} // namespace fftx
