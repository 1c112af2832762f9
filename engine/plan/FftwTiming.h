#pragma once

#include "plan/Runner.h"

namespace fftx {

struct FftwWork {
    RunRequest request;
    Array source;
    Remap preparation;
    /// The largest magnitude in the source.
    double peak = 0;
    /// For custom code; may be null.
    std::shared_ptr<Compute> codeDevice;
};

struct FftwBest {
    TimingReport timing;
    /// How the plan was made, in words.
    std::string planner;
};

/// FFTW at the best that it reaches within the planning limit.
FftwBest timeFftw(const FftwWork& work, const Progress& progress);

} // namespace fftx
