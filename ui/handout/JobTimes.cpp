#include "handout/JobTimes.h"

#include <algorithm>

namespace fftx {

JobTimes::Timing JobTimes::of(Settings settings, const std::function<TimingReport()>& measure) {
    settings.view = {};
    settings.figure = {};
    settings.filter = {};
    for (const auto& [known, timing] : m_known) {
        if (known == settings)
            return timing;
    }
    constexpr int mostTries = 4;
    Timing timing{measure()};
    TimingReport& least = timing.report;
    timing.isSteady = !least.transform.isUnsteady();
    for (int tries = 1; tries < mostTries && (!timing.isSteady || least.copy.isUnsteady()); ++tries) {
        const TimingReport again = measure();
        timing.isSteady = timing.isSteady || !again.transform.isUnsteady();
        least.transform = std::ranges::min(least.transform, again.transform, {}, &Duration::medianMs);
        least.copy = std::ranges::min(least.copy, again.copy, {}, &Duration::medianMs);
    }
    m_known.emplace_back(std::move(settings), timing);
    return timing;
}

} // namespace fftx
