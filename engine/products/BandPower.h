#pragma once

#include "products/Measurement.h"

// The power between two frequencies of a trace, in the square of each channel's unit.
namespace fftx {

/// Empty if the result has such a power.
std::string objectionToBandPower(const Result& result);

/// Each bin's share of the mean square, as float64 of shape (signals, bins). Where the PSD would leak more than need
/// be, they are made from the samples, on bins of their own. `bins` is the output; a fold takes its place.
Array binPowersOf(const Result& result, const Array& bins);

/// For each of signalsOf() the result, the sum of those whose frequency lies from `low` to `high`; -1 if none does.
std::vector<double> bandPowers(const Result& result, const Array& binPowers, double low, double high);

} // namespace fftx
