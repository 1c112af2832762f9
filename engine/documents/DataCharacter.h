#pragma once

#include "jobs/Job.h"

namespace fftx {

/// By the axes that are transformed. Other is too small to be prepared, or has more than three.
enum class DataKind { Other, Signal, Image, Volume };

/// What decides how data is best looked at, and which of another file's settings suit it.
struct DataCharacter {
    DataKind kind = DataKind::Other;
    bool isComplex = false;
    /// Counts too large for a float, which detrending takes from their first, for the Filter page too.
    bool hasHugeCounts = false;
    /// One for each channel, or none; an unnamed channel's is empty.
    std::vector<std::string> channels;

    /// Of a signal: its samples, and the frequencies that its spectrum covers.
    Index length = 0;
    double lowestFrequency = 0;
    double highestFrequency = 0;
    std::string frequencyUnit;
    /// Long enough for its spectrum to change with time.
    bool isLong = false;
    /// Of a long one: its mean is worth removing, or cannot be known yet.
    bool hasOffset = true;
    /// Too long to keep, so that it has only the plots of a fold.
    bool isHuge = false;
    /// A pulse or a ring-down, which a window would weigh by where it happens to lie.
    bool isTransient = false;

    /// Of an image or a volume: its spectrum has spots, and is small enough to be searched at once.
    bool hasSpots = false;
};

/// Reads a bounded part of the values, and none of a Source. It heeds the job's slice and axes.
DataCharacter characterOf(const Job& job);

} // namespace fftx
