#pragma once

#include "formats/FilterFiles.h"

#include <algorithm>
#include <limits>

// The formats behind saveFiltered(). Each returns warnings about what it changed or left out.
namespace fftx {

/// The axes that are longer than one, without the channels. A picture that is one pixel thick keeps both of its own.
std::vector<int> axesToSave(const Shape& shape, int channelAxis);
/// A view with these axes and a last one of channels, which has length one if there are none.
Array withChannelsLast(const Array& values, std::vector<int> axes, int channelAxis);

/// PNG or JPEG, by `ending`.
std::vector<std::string> saveResultPicture(const std::string& path, const std::string& ending, const FilterJob& job,
                                           const ResultOrigin& origin, const Dataset& result);

// Of `result`, these take only the shape and the description. The blocks hold all channels, and come in order of time.
void saveResultTable(const std::string& path, const FilterJob& job, const ResultOrigin& origin, const Dataset& result,
                     const BlockProducer& blocks);
/// FLAC asks for the blocks a second time if they turn out to need scaling.
std::vector<std::string> saveResultSound(const std::string& path, bool isFlac, const Dataset& result,
                                         const BlockProducer& blocks);

/// Throws unless a sound file can hold it.
int sampleRateOf(const Axis& axis, bool isFlac);

/// The least and the greatest value so far, NaN apart.
struct ValueRange {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    bool isOfDoubles = false;

    /// `values` is packed float32 or float64.
    void add(const Array& values);
    double peak() const { return std::max({-least, most, 0.0}); }
    /// Throws ErrorCode::Output.
    void requireFitInFloats() const;
};

} // namespace fftx
