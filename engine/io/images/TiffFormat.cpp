#include "core/Layouts.h"
#include "io/images/ImageFormats.h"
#include "io/images/TiffPage.h"
#include "io/images/TiffStack.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fftx {
namespace {

constexpr std::size_t tiffSeriesLimit = 1000;

/// Pages that make one array.
struct TiffSeries {
    TiffPageKind kind;
    std::vector<toff_t> pages;
    TiffStack stack;
};

/// Groups like pages, without thumbnails and masks.
std::vector<TiffSeries> surveyTiffPages(const TiffFile& tiff, const OpenRequest& request) {
    const std::vector<TiffStack> stacks = readTiffStacks(tiff);
    std::vector<TiffSeries> series;
    const auto isFull = [&](std::size_t i) {
        return i + 1 < stacks.size() && double(series[i].pages.size()) >= valueCountOf(stacks[i].shape);
    };
    while (true) {
        request.progress.throwIfCancelled();
        requireWholeTiffPage(tiff, request.file);
        const TiffPageKind kind(tiff);
        // Several OME images follow each other; otherwise pages join any that they resemble.
        std::size_t i = stacks.size() > 1 && !series.empty() ? series.size() - 1 : 0;
        while (i < series.size() && (series[i].kind != kind || isFull(i)))
            ++i;
        const bool isPreview = tiff.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
        if (i == series.size() && (!isPreview || series.empty()) && i < tiffSeriesLimit)
            series.push_back({kind, {}, i < stacks.size() ? stacks[i] : TiffStack()});
        if (i < series.size() && (!isPreview || series[i].pages.empty()))
            series[i].pages.push_back(TIFFCurrentDirOffset(tiff.get()));
        if (TIFFLastDirectory(tiff.get()))
            return series;
        if (!TIFFReadDirectory(tiff.get()))
            throw request.file.damaged("a page cannot be found (" + tiff.problem() + ")");
    }
}

class TiffSource final : public Source {
public:
    TiffSource(InputFile file, TiffSeries series, Palette palette, DType dtype, const Shape& shape)
        : Source(dtype, shape), m_file(std::move(file)), m_series(std::move(series)), m_palette(std::move(palette)) {}

    Array read(const Block& block, const Progress& progress) override {
        const TiffFile tiff(m_file.device(), "r");
        const auto rowAxis = std::ssize(m_series.stack.shape);
        const Shape pageCounts(block.count.begin(), block.count.begin() + rowAxis);
        const Layout pages = Layout::packed(m_series.stack.shape);
        const Index firstPage = pages.offsetOf({block.start.begin(), block.start.begin() + rowAxis});
        Block part{{block.start.begin() + rowAxis, block.start.end()},
                   {block.count.begin() + rowAxis, block.count.end()}};
        const Index firstRow = std::exchange(part.start[0], 0);
        Shape rowsShape(shape().begin() + rowAxis, shape().end());
        rowsShape[0] = part.count[0];

        Array values = Array::uninitialized(dtype(), block.count);
        Layout target = Layout::packed(part.count);
        Shape position(rowAxis, 0);
        do {
            if (target.offset > 0)
                progress.report("Reading " + m_file.name(), double(target.offset) / double(values.size()));
            const toff_t page = m_series.pages[firstPage + pages.offsetOf(position)];
            if (!tiff.get() || !TIFFSetSubDirectory(tiff.get(), page) || TiffPageKind(tiff) != m_series.kind)
                throw m_file.changed();
            Array rows = readTiffRows(tiff, m_file, firstRow, part.count[0], progress);
            if (!m_palette.empty())
                rows = paletteColours(rows, m_palette);
            ArraySource(rows.viewed(Layout::packed(rowsShape))).read(part, progress).copyTo(values.viewed(target));
            target.offset += elementCount(part.count);
        } while (advance(position, pageCounts));
        return values;
    }

private:
    InputFile m_file;
    TiffSeries m_series;
    Palette m_palette;
};

Shape tiffShape(Shape shape, const TiffPageKind& kind, Index channels) {
    shape.push_back(kind.rows);
    shape.push_back(kind.columns);
    if (channels > 1)
        shape.push_back(channels);
    return shape;
}

/// Past 4 GB, ImageJ writes one page and then the bare pixels of all the others.
bool holdsBareImageJStack(const TiffFile& tiff, const TiffSeries& series) {
    return series.stack.writer == "ImageJ" && series.pages.size() == 1 && !series.stack.shape.empty() &&
           series.kind.bits % 8 == 0 && tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE &&
           tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE;
}

/// Falls back on a plain run of pages where the description does not fit them. Returns a warning, or nothing.
std::string fitStackToPages(TiffSeries& series) {
    TiffStack& stack = series.stack;
    const double described = valueCountOf(stack.shape);
    const Index count = std::ssize(series.pages);
    if (described == double(count))
        return {};
    stack.shape.assign(count > 1 ? 1 : 0, count);
    stack.axes.assign(stack.shape.size(), {"page"});
    return described == 1 ? ""
                          : fmt::format("The {} metadata describes {} pages, but the file has {}. They were read as a "
                                        "plain stack; the rest may be in other files.",
                                        stack.writer, described, count);
}

void describeTiff(OpenedFile& opened, const TiffStack& stack, bool isColour) {
    const int rowAxis = int(stack.shape.size());
    describePicture(opened, rowAxis, isColour);
    opened.info.axes[rowAxis] = stack.y;
    opened.info.axes[rowAxis + 1] = stack.x;
    for (int axis = 0; axis < rowAxis; ++axis) {
        if (stack.axes[axis].name == "channel" && opened.info.channelAxis < 0)
            opened.setChannels(axis, stack.axes[axis].labels);
        else
            opened.info.axes[axis] = stack.axes[axis];
    }
}

OpenedFile openTiff(const OpenRequest& request) {
    const InputFile& file = request.file;
    const TiffFile tiff(file.device(), "r");
    if (!tiff.get())
        throw file.damaged(tiff.problem());
    const std::vector<TiffSeries> all = surveyTiffPages(tiff, request);
    std::vector<VariableInfo> variables;
    for (const TiffSeries& series : all) {
        const auto type = series.kind.storedType();
        Shape shape = tiffShape({}, series.kind, series.kind.samples);
        if (series.pages.size() > 1)
            shape.insert(shape.begin(), std::ssize(series.pages));
        variables.push_back({fmt::format("image{}", variables.size()), shape, type ? type->name() : "unknown"});
    }
    const std::size_t chosen = all.size() > 1 ? chooseVariable(request, variables) : 0;
    TiffSeries series = all[chosen];
    const TiffPageKind& kind = series.kind;
    std::optional<StoredType> type = kind.storedType();
    if (!type)
        throw file.error(fmt::format("has {}-bit samples of a type or colour space that cannot be read", kind.bits),
                         "Save it as grey or RGB, with 8, 16, 32 or 64 bits a sample.", ErrorCode::Unsupported);
    TIFFSetSubDirectory(tiff.get(), series.pages.front());

    // In microscopy a palette is only a way to show the measured values.
    const Palette palette = series.stack.writer.empty() ? tiffPalette(tiff) : Palette();
    const bool hasColourPalette = !isGreyPalette(palette);
    const bool isBare = holdsBareImageJStack(tiff, series);
    const std::string mismatch = isBare ? "" : fitStackToPages(series);
    const Shape shape = checkedShape(file, tiffShape(series.stack.shape, kind, hasColourPalette ? 3 : kind.samples));
    type->byteOrder = TIFFIsBigEndian(tiff.get()) ? ByteOrder::Big : ByteOrder::Little;

    OpenedFile opened(fmt::format("{}{}TIFF, {} bit{} per sample", series.stack.writer,
                                  series.stack.writer.empty() ? "" : " ", kind.bits, kind.bits == 1 ? "" : "s"),
                      isBare ? rawSource(file, Index(TIFFGetStrileOffset(tiff.get(), 0)), *type, shape)
                             : std::make_shared<TiffSource>(file, series, palette, type->dtype(), shape));
    opened.info.storedType = type->name();
    describeTiff(opened, series.stack, hasColourPalette || kind.photometric == PHOTOMETRIC_RGB);
    if (all.size() > 1)
        opened.setVariables(std::move(variables), chosen);
    if (kind.photometric == PHOTOMETRIC_MINISWHITE)
        opened.addFact("Values", "as stored, in which 0 is white");
    if (!mismatch.empty())
        opened.info.warnings.push_back(mismatch);
    return opened;
}

bool recognisesTiff(std::string_view head) {
    using namespace std::string_view_literals;
    const std::string_view magic = head.substr(0, 4);
    return magic == "II*\0"sv || magic == "MM\0*"sv || magic == "II+\0"sv || magic == "MM\0+"sv;
}

} // namespace

FileFormat tiffFormat() {
    return {"tiff", "TIFF images and stacks", {"tif", "tiff", "btf"}, recognisesTiff, openTiff};
}

} // namespace fftx
