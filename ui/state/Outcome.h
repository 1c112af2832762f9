#pragma once

#include "documents/Draft.h"

namespace fftx {

struct PinEntry;

/// The result on screen, and the measurements of it that have arrived.
struct Outcome {
    /// Counts requests from 1; zero before the first picture.
    std::uint64_t request = 0;
    /// With any automatic excerpt named, so that a command gives the same result.
    Settings settings;
    Result result;
    /// FFTW stands in for the chosen library.
    bool isPreview = false;
    /// Unset for a preview.
    std::optional<RouteReport> route;
    std::optional<ErrorReport> error;
    std::optional<TimingReport> timing;
    std::optional<FftwTimingReport> fftwTiming;
    /// Those of the data, the settings, the device and measurements that could not be made.
    std::vector<std::string> warnings;
    /// A comparison that was derived from these very settings.
    std::shared_ptr<const PinEntry> companion;

    bool exists() const { return request != 0; }
};

/// How far the newest settings have got.
enum class RunState { Working, Previewing, Measuring, Done, Failed, Cancelled };

} // namespace fftx
