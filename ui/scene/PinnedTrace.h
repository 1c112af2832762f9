#pragma once

#include "jobs/Result.h"

namespace fftx {

/// A result that is drawn with the current one.
struct PinnedTrace {
    Result result;
    /// Empty says what differs from the others.
    std::string name;
    /// For Theme::series().
    int colour = 1;
};

} // namespace fftx
