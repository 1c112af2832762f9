#include "formats/images/Orientation.h"

#include "formats/SourceViews.h"

#include <libexif/exif-data.h>

#include <array>

namespace fftx {

int exifOrientation(std::string_view block) {
    // libexif wants JPEG's prefix, and reads no more than a JPEG segment holds.
    const std::string segment = std::string("Exif\0\0", 6).append(block.substr(0, 65000));
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(segment.data()), unsigned(segment.size())),
        exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (!entry || !entry->data)
        return 1;
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    if (entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
        return int(exif_get_long(entry->data, order));
    return entry->format == EXIF_FORMAT_SHORT && entry->size >= 2 ? exif_get_short(entry->data, order) : 1;
}

void orientPicture(OpenedFile& opened, int rowAxis, int orientation) {
    struct Turn {
        bool reversesRows;
        bool reversesColumns;
        const char* words;
    };
    // Codes 2 to 8. From 5 on, the stored rows are the picture's columns.
    constexpr std::array<Turn, 7> turns{{{false, true, "mirrored left to right"},
                                         {true, true, "turned by 180°"},
                                         {true, false, "mirrored top to bottom"},
                                         {false, false, "transposed"},
                                         {true, false, "turned 90° clockwise"},
                                         {true, true, "transposed and turned by 180°"},
                                         {false, true, "turned 90° anticlockwise"}}};
    if (orientation < 2 || orientation > 8)
        return;
    const Turn& turn = turns[orientation - 2];
    std::vector<AxisSource> from(opened.info.shape.size());
    for (std::size_t axis = 0; axis < from.size(); ++axis)
        from[axis].axis = int(axis);
    from[rowAxis].isReversed = turn.reversesRows;
    from[rowAxis + 1].isReversed = turn.reversesColumns;
    if (orientation >= 5) {
        std::vector<Axis>& axes = opened.info.axes;
        std::swap(from[rowAxis], from[rowAxis + 1]);
        std::swap(axes[rowAxis], axes[rowAxis + 1]);
        std::swap(axes[rowAxis].name, axes[rowAxis + 1].name);
    }
    opened.setSource(rearrangedSource(opened.source, std::move(from)));
    opened.addFact("Orientation", std::string(turn.words) + ", as the file asks");
}

} // namespace fftx
