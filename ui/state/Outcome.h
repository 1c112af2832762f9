#pragma once

#include "formats/AmbiguousFile.h"
#include "formats/Recording.h"
#include "jobs/Result.h"
#include "pipeline/Reports.h"

namespace fftx {

/// What is known about the newest settings before they have run. Whatever failed, or is yet to come, is unset.
struct Draft {
    /// The file that it is about; empty for generated data.
    std::string path;
    std::optional<SourceInfo> info;
    /// What the file could mean, if that is why it was not read.
    std::vector<Reading> readings;
    /// As in ViewedSource.
    std::optional<Excerpt> automaticExcerpt;
    /// Set if the data is too long to keep. The job then reads it in ranges.
    std::optional<Recording> recording;
    std::optional<Job> job;
    std::optional<ResolvedJob> resolved;
    std::optional<RouteReport> route;
    /// modificationTimeMs() of the file when it was read.
    Index modifiedMs = 0;
    /// As in Outcome.
    std::uint64_t request = 0;
};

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

    bool exists() const { return request != 0; }
};

/// How far the newest settings have got.
enum class RunState { Working, Previewing, Measuring, Done, Failed, Cancelled };

} // namespace fftx
