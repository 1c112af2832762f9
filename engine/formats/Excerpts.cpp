#include "formats/Excerpts.h"

#include "core/Memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

constexpr Index hugeValueCount = Index(1) << 27;
/// A transform holds several copies of its data, some complex or of a higher precision.
constexpr Index workingBytesPerValue = 64;

bool isOneSignal(const Shape& shape, int channelAxis) {
    int longAxes = 0;
    for (int axis = 0; axis < int(shape.size()); ++axis)
        longAxes += axis != channelAxis && shape[axis] > 16;
    return longAxes <= 1;
}

/// The slowest axis of which one step is of a modest size; failing that, the longest.
int excerptAxis(const Source& source, int channelAxis) {
    const Shape& shape = source.shape();
    const int rank = int(shape.size());
    int longest = channelAxis == 0 ? 1 : 0;
    for (int i = 0; i < rank; ++i) {
        const int axis = source.order() == Order::C ? i : rank - 1 - i;
        if (axis == channelAxis)
            continue;
        const bool isShort = shape[axis] == 1 || (shape[axis] <= 16 && isOneSignal(shape, channelAxis));
        if (!isShort && elementCount(shape) / shape[axis] <= Index(1) << 24)
            return axis;
        if (shape[axis] > shape[longest])
            longest = axis;
    }
    return longest;
}

} // namespace

bool isHuge(const Shape& shape) {
    return elementCount(shape) > std::min(hugeValueCount, hostMemoryBytes() / workingBytesPerValue);
}

int wholeAxisOf(const SourceInfo& info) {
    const bool isStack = info.channelAxis == 0 && info.shape.size() > 2 && info.axes[0].name != "channel";
    return isStack ? -1 : info.channelAxis;
}

SourceInfo withExcerpt(SourceInfo info, const std::optional<Excerpt>& excerpt) {
    info.excerpt = excerpt;
    if (!excerpt || excerpt->axis != info.channelAxis)
        return info;
    for (std::vector<std::string>* list : {&info.axes[excerpt->axis].labels, &info.channelUnits}) {
        if (std::ssize(*list) == excerpt->total)
            *list = {list->begin() + excerpt->start, list->begin() + excerpt->start + excerpt->length};
    }
    return info;
}

std::optional<Excerpt> chooseExcerpt(const Source& source, int channelAxis, const SourceSettings& settings) {
    const Shape& shape = source.shape();
    Excerpt excerpt{excerptAxis(source, channelAxis), settings.excerptStart};
    excerpt.total = shape[excerpt.axis];
    if (excerpt.start < 0 || excerpt.start >= excerpt.total || settings.excerptLength.value_or(0) < 0)
        throw Error(
            ErrorCode::Usage,
            fmt::format("The excerpt, from {}, lies outside the data's {} samples.", excerpt.start, excerpt.total),
            "Choose an earlier start (--excerpt-start).");

    excerpt.length = excerpt.total - excerpt.start;
    if (settings.excerptLength.value_or(0) > 0)
        excerpt.length = std::min(excerpt.length, settings.excerptLength.value_or(0));
    if (excerpt.length == excerpt.total)
        return std::nullopt;

    excerpt.label = fmt::format("{} {} to {} of {}",
                                isOneSignal(shape, channelAxis) ? "samples" : fmt::format("axis {} from", excerpt.axis),
                                excerpt.start, excerpt.start + excerpt.length - 1, excerpt.total);
    return excerpt;
}

Index firstExcerptLength(const Source& source, int channelAxis) {
    const Shape& shape = source.shape();
    const Index values = Index(1) << (isOneSignal(shape, channelAxis) ? 20 : 22);
    const Index valuesPerStep = elementCount(shape) / shape[excerptAxis(source, channelAxis)];
    return Index(std::bit_floor(std::uint64_t(std::max<Index>(1, values / valuesPerStep))));
}

Slice* rangeOnExcerptAxis(const Source& source, int channelAxis, int droppedAxis, std::vector<Slice>& slices) {
    const int axis = excerptAxis(source, channelAxis);
    const auto slot = std::size_t(droppedAxis >= 0 && droppedAxis < axis ? axis - 1 : axis);
    return slot < slices.size() && (slices[slot].start || slices[slot].stop) ? &slices[slot] : nullptr;
}

void moveExcerptToSlice(const Source& source, int channelAxis, SourceSettings& settings, Slice& slice) {
    const Block block = blockOf(source.shape(), chooseExcerpt(source, channelAxis, settings));
    const Layout picked = Layout::packed({block.count[excerptAxis(source, channelAxis)]}).sliced({slice});
    if (picked.shape[0] == 0)
        throw Error(ErrorCode::Usage, "The slice leaves no data.", "Check its start and its stop.");
    const Index last = picked.offset + (picked.shape[0] - 1) * slice.step;
    settings.excerptStart += std::min(picked.offset, last);
    settings.excerptLength = std::abs(last - picked.offset) + 1;
    slice = {.step = slice.step};
}

Block blockOf(const Shape& shape, const std::optional<Excerpt>& excerpt) {
    Block block = Block::whole(shape);
    if (excerpt) {
        block.start[excerpt->axis] = excerpt->start;
        block.count[excerpt->axis] = excerpt->length;
    }
    return block;
}

} // namespace fftx
