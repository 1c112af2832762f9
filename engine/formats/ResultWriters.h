#pragma once

#include "formats/FilterFiles.h"

// The formats behind saveFiltered(). Each returns warnings about what it changed or left out.
namespace fftx {

/// The axes that are longer than one, without the channels. A picture that is one pixel thick keeps both of its own.
std::vector<int> axesToSave(const Shape& shape, int channelAxis);
/// A view with these axes and a last one of channels, which has length one if there are none.
Array withChannelsLast(const Array& values, std::vector<int> axes, int channelAxis);

/// PNG or JPEG, by `ending`.
std::vector<std::string> saveResultPicture(const std::string& path, const std::string& ending, const FilterJob& job,
                                           const ResultOrigin& origin, const Dataset& result);
void saveResultTable(const std::string& path, const FilterJob& job, const ResultOrigin& origin, const Dataset& result);

} // namespace fftx
