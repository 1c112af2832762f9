#include "core/Names.h"

#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

} // namespace fftx
