#pragma once

#include "analysis/Chart.h"
#include "jobs/FilterJob.h"

// The methods of convolution, timed against each other with box kernels over `rank` axes.
namespace fftx {

/// The times of the methods of convolution for a box kernel of one width.
struct RaceLap {
    Index width = 0;
    std::vector<MethodTime> times;
};

/// The width from which the FFT stays ahead of a method, between two laps on logarithmic axes. Unset if it is behind
/// in the last lap that timed both.
std::optional<double> crossoverWidth(const std::vector<RaceLap>& laps, ConvolutionMethod rival);

std::vector<Index> raceWidths(int rank);
/// The methods to time in the next lap.
std::vector<ConvolutionMethod> raceEntrants(const std::vector<RaceLap>& laps, int rank);

Chart raceChart(const std::vector<RaceLap>& laps, int rank, const std::string& hardware);

} // namespace fftx
