#pragma once

#include <string_view>

namespace fftx {

/// Throws ErrorCode::Usage, saying what is wrong and where, unless the formula generator can evaluate the text.
void checkFormula(std::string_view text);

} // namespace fftx
