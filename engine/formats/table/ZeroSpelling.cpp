#include "formats/table/ZeroSpelling.h"

#include "formats/table/CellText.h"

#include <algorithm>
#include <vector>

namespace fftx {
namespace {

double shareAtMost(const std::vector<std::size_t>& counts) {
    return double(std::ranges::count(counts, std::ranges::max(counts))) / double(counts.size());
}

} // namespace

ZeroSpelling spellingOfZero(std::span<const std::string> numbers) {
    std::vector<std::size_t> digits;
    std::vector<std::size_t> decimals;
    bool keepsZeros = false;
    for (const std::string& number : numbers) {
        std::string mantissa = number.substr(0, number.find_first_not_of("+-0123456789.,"));
        if (!hasDigit(mantissa))
            continue;
        const std::size_t mark = mantissa.find_first_of(".,");
        if (mark == std::string::npos && mantissa == number)
            return ZeroSpelling::Bare;
        keepsZeros |= mark != std::string::npos && mantissa.back() == '0';
        decimals.push_back(mark == std::string::npos ? 0 : mantissa.size() - mark - 1);
        std::erase_if(mantissa, [](char c) { return c < '0'; });
        digits.push_back(mantissa.size() - std::min(mantissa.find_first_not_of('0'), mantissa.size()));
    }
    if (keepsZeros || digits.empty())
        return keepsZeros ? ZeroSpelling::Pointed : ZeroSpelling::Unknown;
    // %g rounds to so many digits, and one number in ten then loses a last zero. Others round to so many decimals.
    const double fullDigits = shareAtMost(digits);
    const double fullDecimals = shareAtMost(decimals);
    if (fullDigits >= 0.8 && fullDigits > fullDecimals)
        return ZeroSpelling::Bare;
    return std::ranges::max(digits) >= 8 && fullDecimals < 0.8 ? ZeroSpelling::LikelyPointed : ZeroSpelling::Unknown;
}

} // namespace fftx
