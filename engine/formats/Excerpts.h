#pragma once

#include "core/Source.h"
#include "formats/SourceInfo.h"

namespace fftx {

/// Too many values for the window to open at once, unless the user asks for it.
bool isHuge(const Shape& shape);
inline bool isHuge(const Source& source) {
    return isHuge(source.shape());
}

/// The axis that an excerpt keeps whole, or -1: that of channels, but not that of a stack's separate images.
int wholeAxisOf(const SourceInfo& info);

/// With only the labels and units of the channels that the excerpt holds.
SourceInfo withExcerpt(SourceInfo info, const std::optional<Excerpt>& excerpt);

/// The part of the source that the settings ask for; unset if that is all of it.
std::optional<Excerpt> chooseExcerpt(const Source& source, int channelAxis, const SourceSettings& settings);

/// The length of the excerpt on which the window opens a huge source.
Index firstExcerptLength(const Source& source, int channelAxis);

/// The slice along the excerpt's axis, if it has a start or a stop. `droppedAxis` is the channel axis if the slices do
/// not count it, else -1.
Slice* rangeOnExcerptAxis(const Source& source, int channelAxis, int droppedAxis, std::vector<Slice>& slices);

/// Narrows the excerpt to that slice, so that no more is read, and rewrites the slice to match.
void moveExcerptToSlice(const Source& source, int channelAxis, SourceSettings& settings, Slice& slice);

Block blockOf(const Shape& shape, const std::optional<Excerpt>& excerpt);

} // namespace fftx
