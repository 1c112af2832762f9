#pragma once

#include "core/Source.h"
#include "io/SourceInfo.h"

namespace fftx {

/// Too many values to transform at once unless the user asks for it.
bool isHuge(const Source& source);

/// The part of the source that the settings ask for; unset if that is all of it.
std::optional<Excerpt> chooseExcerpt(const Source& source, int channelAxis, const SourceSettings& settings);

/// For a huge source with no excerpt chosen, a slice counts in the whole file. This finds the excerpt that holds it,
/// and rewrites both arguments to match. `droppedAxis` is the channel axis if the slices do not count it, else -1.
void moveExcerptToSlice(const Source& source, int channelAxis, int droppedAxis, SourceSettings& settings,
                        std::vector<Slice>& slices);

Block blockOf(const Shape& shape, const std::optional<Excerpt>& excerpt);

} // namespace fftx
