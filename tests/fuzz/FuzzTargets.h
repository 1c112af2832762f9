#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fftx {

/// One of our own parsers, with checks on whatever it accepts.
struct FuzzTarget {
    std::string name;
    /// Throws Error where the parser refuses the bytes. Any other exception is a fault.
    void (*parse)(std::string_view bytes);
    /// Inputs that it accepts, for mutation to start from.
    std::vector<std::string> seeds;
};

const std::vector<FuzzTarget>& fuzzTargets();

} // namespace fftx
