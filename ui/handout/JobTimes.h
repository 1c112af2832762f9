#pragma once

#include "pipeline/Reports.h"
#include "settings/Settings.h"

#include <functional>

namespace fftx {

/// The times of one handout. Each job is timed once, so that it reads the same in every step.
class JobTimes {
public:
    struct Timing {
        /// The least of its tries, since other work can only add to a time.
        TimingReport report;
        bool isSteady = false;
    };

    /// `measure` is called for a job that is new, and a few times more while its time is unsteady.
    Timing of(Settings settings, const std::function<TimingReport()>& measure);

private:
    std::vector<std::pair<Settings, Timing>> m_known;
};

} // namespace fftx
