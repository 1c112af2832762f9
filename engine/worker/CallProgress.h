#pragma once

#include "core/Progress.h"

namespace fftx {

class Encoder;

/// What a call gets in the worker.
struct CallProgress : Progress {
    /// Sends a value of the call's own type ahead of the last one.
    std::function<void(const Encoder&)> sendPartial;
};

} // namespace fftx
