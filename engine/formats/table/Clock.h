#pragma once

#include <optional>
#include <span>
#include <vector>

// Loggers sample by an even clock, and then stamp the rows coarsely or late. The signals can tell which is right.
namespace fftx {

struct StampedRows {
    /// They never fall, and the last exceeds the first.
    std::span<const double> stamps;
    /// The first rows of some columns.
    std::vector<std::vector<double>> columns;

    static constexpr std::size_t mostRows = 2048;
};

/// The times of an even clock, with pauses and lost rows, that is likelier than the stamps. One that differs from them
/// only by rounding is, unless the signals object; any other only if they clearly ask for it and `triesAny` is set.
std::optional<std::vector<double>> clockBehind(const StampedRows& rows, bool triesAny);

/// Whether the signals clearly fit the stamps, which are whole steps apart, better than even times.
bool stampsBeatEvenTimes(const StampedRows& rows, double step);

} // namespace fftx
