#pragma once

#include "core/Progress.h"
#include "plan/Measures.h"

#include <fftexplorer/Transform.h>

#include <chrono>

namespace fftx {

class Stopwatch {
public:
    double milliseconds() const { return std::chrono::duration<double, std::milli>(Clock::now() - m_start).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_start = Clock::now();
};

struct TimedWork {
    std::function<void()> launch;
    /// Waits for everything launched.
    std::function<void()> finish = [] {};
    /// Runs, and is waited for, before each burst, outside the timing.
    std::function<void()> restore = [] {};
    int longestBurst = 1 << 12;
};

/// After a warm-up, times bursts of back-to-back launches, each ended by a finish.
Duration measure(const TimedWork& work, const Progress& progress = {});

/// The median and interquartile range of these times of one run each, which stand for `runs` runs.
Duration summarize(std::vector<double> milliseconds, int runs);

/// How often an in-place transform can be applied to its own output before values whose largest is `peak` could
/// overflow or turn subnormal.
int safeRepeats(const TransformSpec& spec, double peak);

} // namespace fftx
