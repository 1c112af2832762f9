#include "core/Names.h"

#include "core/Text.h"

#include <fmt/format.h>

namespace fftx {

std::size_t indexOfName(std::span<const std::string_view> names, std::string_view text) {
    const std::string wanted = lowercase(trimmed(text));
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (lowercase(names[i]) == wanted)
            return i;
    }
    throw Error(ErrorCode::Usage, fmt::format("'{}' is not a known choice.", text),
                fmt::format("Use one of: {}.", fmt::join(names, ", ")));
}

std::string displayName(Backend backend) {
    constexpr auto names = nameList("clFFT", "FFTW", "VkFFT", "cuFFT", "Direct DFT", "Fastest");
    return std::string(names.at(static_cast<std::size_t>(backend)));
}

} // namespace fftx
