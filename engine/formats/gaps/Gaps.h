#pragma once

#include "core/Progress.h"
#include "core/Sampling.h"
#include "formats/SourceInfo.h"

#include <span>

namespace fftx {

/// Completes `report`, which comes with what the reader found wrong with the times.
void reportGaps(const Array& values, GapReport& report);

/// Values with the gaps that reportGaps() found.
struct GappyData {
    Array values;
    int channelAxis = -1;
    /// The one axis that they are signals along, or those of each image.
    std::vector<int> axes;
    /// Of the rows; empty where those are evenly spaced.
    std::span<const double> times;
    /// The reader's step.
    double step = 1;
    bool isUneven = false;
};

struct MendedData {
    /// Null if there was nothing to mend.
    std::shared_ptr<const Sampling> sampling;
    /// The new step of the first axis over the reader's.
    double stepRatio = 1;
    /// For GapRemedy::Fit on signals, as in GridSignal; else null.
    Array steady;
    Array noise;
    Array coverage;
    int signalAxis = -1;
};

/// The remedy is any but Keep.
MendedData mendGaps(const GappyData& data, GapRemedy remedy, const Progress& progress = {});

} // namespace fftx
