#pragma once

#include <span>
#include <string>

namespace fftx {

/// How the program that wrote some numbers would have written zero.
enum class ZeroSpelling {
    /// "0", as C's %g does.
    Bare,
    /// "0.0" or "0.000".
    Pointed,
    /// The numbers have just the digits that tell them apart. Python then writes "0.0", but JavaScript "0".
    LikelyPointed,
    Unknown
};

ZeroSpelling spellingOfZero(std::span<const std::string> numbers);

} // namespace fftx
