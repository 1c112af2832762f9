#pragma once

#include <string_view>

namespace fftx {

/// Throws ErrorCode::Usage, saying what is wrong and where, unless the formula generator can evaluate the text.
void checkFormula(std::string_view text);

/// Whether its values have an imaginary part: "exp(i*x)", but not "abs(x + i*y)". Throws as checkFormula() does.
bool isComplexFormula(std::string_view text);

/// Whether it uses x, y, z or r, and neither t nor n. Throws as checkFormula() does.
bool countsFromTheMiddle(std::string_view text);

} // namespace fftx
