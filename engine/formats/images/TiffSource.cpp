#include "formats/images/TiffSource.h"

#include "core/Layouts.h"
#include "formats/FileBeside.h"

#include <fmt/format.h>

#include <utility>

namespace fftx {
namespace {

class TiffSource final : public Source {
public:
    TiffSource(InputFile file, const TiffSeries& series, Palette palette, DType dtype, const Shape& shape)
        : Source(dtype, shape), m_file(std::move(file)), m_pages(series.pages), m_stackShape(series.stack.shape),
          m_palette(std::move(palette)) {}

    Array read(const Block& block, const Progress& progress) override {
        const auto rowAxis = std::ssize(m_stackShape);
        const Shape pageCounts(block.count.begin(), block.count.begin() + rowAxis);
        const Layout pages = Layout::packed(m_stackShape);
        const Index firstPage = pages.offsetOf({block.start.begin(), block.start.begin() + rowAxis});
        Block part{{block.start.begin() + rowAxis, block.start.end()},
                   {block.count.begin() + rowAxis, block.count.end()}};
        const Index firstRow = std::exchange(part.start[0], 0);
        Shape rowsShape(shape().begin() + rowAxis, shape().end());
        rowsShape[0] = part.count[0];

        Array values = Array::uninitialized(dtype(), block.count);
        Layout target = Layout::packed(part.count);
        Shape position(rowAxis, 0);
        std::unique_ptr<Holder> holder;
        do {
            if (target.offset > 0)
                progress.report("Reading " + m_file.name(), double(target.offset) / double(values.size()));
            const TiffPlace& page = m_pages[firstPage + pages.offsetOf(position)];
            if (!holder || holder->name != page.fileName)
                holder = std::make_unique<Holder>(page.fileName, fileOf(page));
            const TiffFile& tiff = holder->tiff;
            if (!tiff.get() || !TIFFSetSubDirectory(tiff.get(), page.offset) || TiffPageKind(tiff) != page.kind)
                throw holder->file.changed();
            Array rows = readTiffRows(tiff, holder->file, firstRow, part.count[0], progress);
            if (!m_palette.empty())
                rows = paletteColours(rows, m_palette);
            ArraySource(rows.viewed(Layout::packed(rowsShape))).read(part, progress).copyTo(values.viewed(target));
            target.offset += elementCount(part.count);
        } while (advance(position, pageCounts));
        return values;
    }

private:
    /// One file is open at a time, as a set may have more than a process can hold open.
    struct Holder {
        Holder(std::string fileName, InputFile opened)
            : name(std::move(fileName)), file(std::move(opened)), tiff(file.device(), "r") {}

        std::string name;
        InputFile file;
        TiffFile tiff;
    };

    InputFile fileOf(const TiffPlace& page) const {
        const std::optional<InputFile> file = page.fileName.empty() ? m_file : fileBeside(m_file, page.fileName);
        if (!file)
            throw m_file.changed();
        return *file;
    }

    InputFile m_file;
    std::vector<TiffPlace> m_pages;
    Shape m_stackShape;
    Palette m_palette;
};

} // namespace

Shape tiffSeriesShape(const TiffSeries& series, const Palette& palette) {
    Shape shape = series.stack.shape;
    shape.push_back(series.kind().rows);
    shape.push_back(series.kind().columns);
    if (const Index samples = isGreyPalette(palette) ? series.kind().samples : 3; samples > 1)
        shape.push_back(samples);
    return shape;
}

std::shared_ptr<Source> tiffSource(const TiffFile& tiff, const InputFile& file, const TiffSeries& series,
                                   const Palette& palette) {
    std::optional<StoredType> type = series.kind().storedType();
    if (!type)
        throw file.error(
            fmt::format("has {}-bit samples of a type or colour space that cannot be read", series.kind().bits),
            "Save it as grey or RGB, with 8, 16, 32 or 64 bits a sample.", ErrorCode::Unsupported);
    const Shape shape = checkedShape(file, tiffSeriesShape(series, palette));
    if (!series.isBare)
        return std::make_shared<TiffSource>(file, series, palette, type->dtype(), shape);
    type->byteOrder = TIFFIsBigEndian(tiff.get()) ? ByteOrder::Big : ByteOrder::Little;
    const toff_t start = TIFFGetStrileOffset(tiff.get(), 0);
    file.requireSize(double(start));
    return rawSource(file, Index(start), *type, shape);
}

} // namespace fftx
