#pragma once

#include "jobs/Result.h"

namespace fftx {

/// A result that is drawn with the current one.
struct PinnedTrace {
    Result result;
    /// For the legend.
    std::string name;
    /// For Theme::series().
    int colour = 1;
    /// What tells the current result from the pins, for where the user has not named it. Empty if nothing does.
    std::string nameOfCurrent;
};

} // namespace fftx
