#pragma once

#include "compute/Remap.h"
#include "jobs/Job.h"

namespace fftx {

/// Whether detrending, a window or a roll changes any value.
bool preparesValues(const PrepareSettings& settings, const ResolvedJob& resolved);

/// The one kernel that detrends, windows, rolls, pads and casts: its tables, and what it reads. The latest trend is
/// kept, since fitting it reads all the data.
class Preparer {
public:
    Remap remapFor(const PrepareSettings& settings, const ResolvedJob& resolved);
    /// The job's own source, or its periodic part: a smooth trend is as large as the data, so it is taken off here.
    Array sourceFor(const PrepareSettings& settings, const ResolvedJob& resolved);
    /// How a device receives that. It reads no values.
    static Storage storageFor(const PrepareSettings& settings, const ResolvedJob& resolved);

private:
    void fit(Detrend detrend, const ResolvedJob& resolved);

    Array m_source;
    std::tuple<std::vector<int>, Detrend, Precision> m_trendKey;
    Trend m_trend;
    Array m_periodicPart;
};

/// All the preparation, into a new host array.
Array preparedOnHost(const PrepareSettings& settings, const ResolvedJob& resolved, const Storage& to);

} // namespace fftx
