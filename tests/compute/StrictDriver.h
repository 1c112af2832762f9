#pragma once

#include <cstddef>
#include <string>

namespace fftx {

/// While it lives, the installed OpenCL driver claims these limits and refuses whatever passes them. It is a shared
/// library that comes before the OpenCL loader, and forwards every call to it.
struct StrictDriver {
    static constexpr std::size_t any = std::size_t{1} << 60;

    struct Rules {
        std::size_t items = any;
        /// Along each side of a work group.
        std::size_t sideItems = any;
        /// What each kernel is allowed, which only a query of that kernel shows.
        std::size_t kernelItems = any;
        std::size_t localBytes = any;
        std::size_t largestAllocationBytes = any;
        /// Goes before every kernel's text.
        std::string preamble;
    };

    explicit StrictDriver(Rules given);
    StrictDriver(const StrictDriver&) = delete;
    StrictDriver& operator=(const StrictDriver&) = delete;
    ~StrictDriver();

    Rules rules;
    /// The largest work group that has been launched.
    std::size_t mostItems = 0;
};

} // namespace fftx
