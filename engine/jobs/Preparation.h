#pragma once

#include "compute/Remap.h"
#include "jobs/Job.h"

namespace fftx {

/// Whether detrending, a window or a roll changes any value.
bool preparesValues(const PrepareSettings& settings, const ResolvedJob& resolved);

/// The tables of the one kernel that detrends, windows, rolls, pads and casts. The latest trend is kept, since
/// fitting it reads all the data.
class Preparer {
public:
    Remap remapFor(const PrepareSettings& settings, const ResolvedJob& resolved);

private:
    Array m_source;
    std::tuple<std::vector<int>, Detrend, Precision> m_trendKey;
    Trend m_trend;
};

} // namespace fftx
