#pragma once

#include <fftexplorer/Array.h>

#include <string>
#include <string_view>
#include <vector>

// Text forms of small values. None depends on the locale; the parsers throw ErrorCode::Usage.
namespace fftx {

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
/// Keeps empty parts, but gives none for empty text.
std::vector<std::string_view> split(std::string_view text, char separator);

Index parseIndex(std::string_view text);
/// A finite number.
double parseNumber(std::string_view text);

/// "4x1024x1024": 1 to 8 positive lengths.
Shape parseShape(std::string_view text);
std::string formatShape(const Shape& shape);

/// "2:4,::2,::-1". A lone index keeps its axis, with length 1.
std::vector<Slice> parseSlices(std::string_view text);
std::string formatSlices(const std::vector<Slice>& slices);

/// At least `digits` significant digits, without an exponent: "2980", "5.4" or "0.071".
std::string formatFigure(double value, int digits);
/// "1.5 GiB"
std::string formatBytes(double bytes);
/// "310 µs", "12.4 ms" or "2.1 s"
std::string formatMilliseconds(double milliseconds);

} // namespace fftx
