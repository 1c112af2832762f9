#pragma once

#include "formats/containers/Container.h"

// Vectors that could give the positions along an axis of another array.
namespace fftx {

/// "t", "tvec", "time_ms", "sampleTimes", ...
bool isNamedAsTime(const StoredArray& vector);
/// The same, or its unit is one of time.
bool holdsTimes(const StoredArray& vector);

/// The vector's elements from `start`, unpacked, less the very first: nanoseconds since 1970 exceed a double's digits.
struct VectorPart {
    long double first = 0;
    std::vector<double> offsets;
    /// The most that their type can have rounded them by.
    double rounding = 0;
};
VectorPart readVectorPart(const StoredArray& vector, Index start, Index count, const Progress& progress);

/// The first elements never fall, and few of them repeat. False if they cannot be read.
bool startsRising(const StoredArray& vector, const Progress& progress);

/// The length of a vector without the zeros, or netCDF's marks, that it ends in. One last zero is a value.
Index writtenLengthOf(StoredArray vector, const Progress& progress);

/// The other vectors that are as long as that axis and belong with the array, likeliest first. Only a few are listed.
std::vector<const StoredArray*> vectorsAlong(const Container& container, const StoredArray& array, int axis);

/// Whether rising times run along the array, so that it is a signal even if it rises too.
bool hasTimeVector(const Container& container, const StoredArray& array, const Progress& progress);

} // namespace fftx
