#pragma once

#include "pipeline/Reports.h"
#include "plan/ProfileReport.h"

#include <optional>

namespace fftx {

/// What the time can be laid to, as far as the measurements show. Only Memory has a floor.
enum class Bound {
    /// The library's launches cannot be seen, or something that the judgement needs could not be measured.
    Unknown,
    /// The batch is streamed.
    Transfers,
    /// The kernels are so short that starting them is most of the time.
    Launching,
    /// A CPU device or a simulator, where arithmetic can bind long before memory does.
    Processor,
    /// The direct DFT, or a GPU that is slow in this precision.
    Arithmetic,
    CustomCode,
    /// The data may never leave the cache.
    Cache,
    Memory,
};

/// The time of the fewest passes over memory that the transform needs, each as fast as a device copy.
struct MemoryFloor {
    int passes = 1;
    double ms = 0;
};

/// Why a transform takes its time. pipeline/DiagnosisTexts.h puts it into words.
struct Diagnosis {
    RouteReport route;
    TimingReport timing;
    ProfileReport profile;

    Index launchCount = 0;
    /// The sum over the launches. It is never scaled to fit the total.
    double launchesMs = 0;
    /// Input plus output.
    Index movedBytes = 0;
    double bandwidthGbs = 0;
    /// One device copy of the data; unset if none was timed.
    std::optional<double> copyMs;
    Bound bound = Bound::Unknown;
    std::optional<MemoryFloor> floor;

    double totalMs() const { return timing.transform.medianMs; }
    std::optional<double> copies() const { return copyMs ? std::optional(totalMs() / *copyMs) : std::nullopt; }
    /// Whether the time in copies is worth showing: not on a processor, nor where the cache may hold the data.
    bool areCopiesAGuide() const;
    /// Whether the launches and the total differ by more than starting and timing each launch can explain.
    bool timesDisagree() const;
};

/// `spec` is normalised, and the three reports are of the same job.
Diagnosis diagnose(const TransformSpec& spec, const RouteReport& route, const TimingReport& timing,
                   const ProfileReport& profile);

} // namespace fftx
