#pragma once

#include "bench/Results.h"

// What a sweep's rows add up to. Only rows within the error limit count.
namespace fftx {

/// A contender's speed over the baseline's, on the transforms where both count in ratios.
struct SpeedRatio {
    Contender contender;
    double geometricMean = 0;
    double worst = 0;
    std::string worstLabel;
    int compared = 0;
    /// Those where the baseline does.
    int possible = 0;
};

/// cuFFT if any of its rows counts in ratios, else FFTW, else the first with such a row. Null if there is none.
const Contender* baselineAmong(const std::vector<Contender>& contenders);
std::vector<SpeedRatio> speedRatios(const std::vector<Contender>& contenders, const Contender& baseline);

/// The first of these rows from which on all beat FFTW; null if the last does not. All must have FFTW's time.
const BenchRow* overtakingRow(const std::vector<const BenchRow*>& rows, bool withTransfers);
/// Null if no such length passed.
const BenchRow* fastestAtOrAbove(const Contender& contender, Index length);

/// Sentences for the end of a sweep.
std::vector<std::string> adviceFor(const BenchResults& results);

/// The devices, drivers, libraries and versions that the rows used, in a few lines.
std::string provenanceOf(const BenchResults& results);
/// "46 ok, 4 too-large"
std::string statusTally(const BenchResults& results);

} // namespace fftx
