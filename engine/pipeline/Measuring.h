#pragma once

#include "pipeline/Pipeline.h"
#include "plan/ProfileReport.h"

namespace fftx {

/// In the order in which they are taken. Tuning does nothing unless the library is Backend::Auto.
enum class Measure { Tuning, Route, Error, Timing, Profile, FftwTiming };

struct Measurements {
    std::optional<RouteReport> route;
    std::optional<ErrorReport> error;
    std::optional<TimingReport> timing;
    std::optional<FftwTimingReport> fftwTiming;
    std::optional<ProfileReport> profile;
};

/// Each lands in `taken` when it is made, so a failure keeps those before it.
void measureJob(Pipeline& pipeline, const Job& job, std::vector<Measure> wanted, Measurements& taken,
                const Progress& progress = {});

} // namespace fftx
