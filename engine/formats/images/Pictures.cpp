#include "formats/images/Pictures.h"

#include <algorithm>
#include <span>

namespace fftx {

bool isGreyPalette(const Palette& palette) {
    return std::all_of(palette.begin(), palette.end(),
                       [](const auto& colour) { return colour[0] == colour[1] && colour[1] == colour[2]; });
}

Array paletteColours(const Array& indices, const Palette& palette) {
    const bool isGrey = isGreyPalette(palette);
    Palette table = palette;
    table.resize(256);
    Shape shape = indices.shape();
    if (!isGrey)
        shape.push_back(3);
    Array colours = Array::uninitialized(DType::UInt8, shape);
    auto* target = colours.data<std::uint8_t>();
    for (const std::uint8_t index : std::span(indices.data<std::uint8_t>(), indices.size()))
        target = std::copy_n(table[index].begin(), isGrey ? 1 : 3, target);
    return colours;
}

void describePicture(OpenedFile& opened, int rowAxis, bool isColour) {
    opened.info.axes[rowAxis] = {.name = "y", .unit = "px"};
    opened.info.axes[rowAxis + 1] = {.name = "x", .unit = "px"};
    const int channelAxis = rowAxis + 2;
    if (channelAxis == int(opened.info.shape.size()))
        return;
    const Index channels = opened.info.shape[channelAxis];
    opened.info.isColour = isColour && channels >= 3;
    std::vector<std::string> labels{"Red", "Green", "Blue", "Alpha"};
    labels.resize(opened.info.isColour ? std::min<Index>(channels, 4) : 0);
    opened.setChannels(channelAxis, labels);
}

OpenedFile openedPicture(std::string format, const Array& pixels) {
    const Index channels = pixels.rank() == 3 ? pixels.shape()[2] : 1;
    Layout layout = pixels.layout();
    if (channels <= 2) {
        layout.shape.resize(2);
        layout.strides.resize(2);
    }
    const Array values = channels == 2 ? pixels.viewed(layout).copy(pixels.dtype()) : pixels.viewed(layout);
    OpenedFile opened(std::move(format), std::make_shared<ArraySource>(values));
    describePicture(opened, 0, true);
    if (channels == 2)
        opened.addFact("Alpha", "left out");
    if (channels == 4)
        opened.addFact("Alpha", "kept as a channel, and not applied to the colours");
    return opened;
}

} // namespace fftx
