#include "formats/FileTest.h"
#include "formats/Save.h"
#include "formats/images/PngFormat.h"
#include "formats/images/TiffBytes.h"

#include <QColor>
#include <QImage>
#include <QtEndian>
#include <zlib.h>

#include <filesystem>

namespace fftx {
namespace {

class Pictures : public FileTest {
protected:
    std::string saved(const QImage& image, const std::string& name) const {
        EXPECT_TRUE(image.save(QString::fromStdString(pathOf(name)), nullptr, name.ends_with("jpg") ? 100 : -1));
        return pathOf(name);
    }

    static std::string bigEndian(auto value) { return bytesOf(std::vector{qToBigEndian(value)}); }

    /// The bytes of a PNG that asks to be turned clockwise.
    std::string turnedPng(const QImage& image) const {
        const std::string chunk = "eXIf" + tiffbytes::exif(6);
        const auto checksum = quint32(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), uInt(chunk.size())));
        return contentsOf(saved(image, "a.png"))
            .insert(33, bigEndian(quint32(chunk.size() - 4)) + chunk + bigEndian(checksum));
    }

    /// Red counts columns and green rows.
    static QImage ramps(int columns, int rows) {
        QImage image(columns, rows, QImage::Format_RGB32);
        for (int i = 0; i < rows * columns; ++i)
            image.setPixel(i % columns, i / columns, qRgb(i % columns, i / columns, 200));
        return image;
    }
};

TEST_F(Pictures, RowsComeFirstAndColoursLast) {
    for (const char* name : {"a.png", "a.bmp", "a.jpg"}) {
        const LoadedSource read = loadFile(saved(ramps(31, 17), name), {{"channel", "all"}});
        ASSERT_THAT(read.data.values.shape(), ElementsAre(17, 31, 3));
        const double loss = std::string_view(name).ends_with("jpg") ? 2 : 0;
        EXPECT_THAT(numbersOf(read.data.values.sliced({{5, 6}, {20, 21}})),
                    Pointwise(DoubleNear(loss), std::vector<double>{20, 5, 200}));
    }
}

TEST_F(Pictures, ColourDefaultsToRec709Luma) {
    const LoadedSource read = loadFile(saved(ramps(31, 17), "a.png"));
    EXPECT_THAT(read.info.shape, ElementsAre(17, 31, 3));
    ASSERT_THAT(read.data.values.shape(), ElementsAre(17, 31));
    EXPECT_FLOAT_EQ(read.data.values.value({5, 20}).real(), 0.2126 * 20 + 0.7152 * 5 + 0.0722 * 200);
}

TEST_F(Pictures, ExifTurnsThePictureUpright) {
    const std::string exif = tiffbytes::exif(6);
    const std::string segment = "\xFF\xE1" + bigEndian(quint16(exif.size() + 8)) + std::string("Exif\0\0", 6) + exif;
    const std::string jpeg = contentsOf(saved(ramps(31, 17), "a.jpg")).insert(2, segment);
    const std::string png = turnedPng(ramps(31, 17));
    for (const std::string& bytes : {jpeg, png}) {
        const LoadedSource read = loadFile(write("turned", bytes), {{"channel", "all"}});
        ASSERT_THAT(read.data.values.shape(), ElementsAre(31, 17, 3));
        EXPECT_THAT(numbersOf(read.data.values.sliced({{20, 21}, {11, 12}})),
                    Pointwise(DoubleNear(2), std::vector<double>{20, 5, 200}));
    }
}

TEST_F(Pictures, KeepsSixteenBits) {
    QImage image(2, 1, QImage::Format_RGBX64);
    image.fill(QColor::fromRgba64(258, 40000, 65535));
    const LoadedSource read = loadFile(saved(image, "a.png"), {{"channel", "green"}});
    EXPECT_THAT(numbersOf(read), ElementsAre(40000, 40000));
    EXPECT_EQ(read.info.storedType, "uint16");
}

TEST_F(Pictures, APaletteOfGreysGivesItsGreys) {
    QImage image(2, 1, QImage::Format_Indexed8);
    image.setColorTable({qRgb(90, 90, 90), qRgb(7, 7, 7)});
    image.setPixel(0, 0, 1);
    image.setPixel(1, 0, 0);
    for (const char* name : {"a.png", "a.bmp"})
        EXPECT_THAT(numbersOf(loadFile(saved(image, name))), ElementsAre(7, 90));
}

TEST_F(Pictures, TheContentOutranksTheEnding) {
    EXPECT_EQ(loadFile(write("a.jpg", contentsOf(saved(ramps(3, 2), "a.png")))).info.formatName, "png");
}

TEST_F(Pictures, NoticesCuts) {
    for (const char* name : {"a.png", "a.bmp", "a.jpg"})
        expectCutsAreNoticed(saved(ramps(64, 48), name));
}

TEST_F(Pictures, SavesOnePixelPerValue) {
    const Array values = countingArray(DType::Float64, {2, 3});
    savePng16(pathOf("a.png"), values, 1, 4);
    EXPECT_THAT(numbersOf(loadFile(pathOf("a.png"))), ElementsAre(0, 0, 21845, 43690, 65535, 65535));
    saveFloatTiff(pathOf("a.tif"), values);
    EXPECT_EQ(numbersOf(loadFile(pathOf("a.tif"))), countingTo(6));
}

TEST_F(Pictures, OpacityIsUprightLikeThePicture) {
    QImage image(3, 2, QImage::Format_ARGB32);
    for (int i = 0; i < 6; ++i)
        image.setPixel(i % 3, i / 3, qRgba(9, 9, 9, i));
    QImage indexed(3, 2, QImage::Format_Indexed8);
    for (int i = 0; i < 6; ++i) {
        indexed.setColor(i, qRgba(9, 9, 9, i));
        indexed.setPixel(i % 3, i / 3, i);
    }
    for (const QImage& one : {image, indexed, image.convertToFormat(QImage::Format_RGBA64)}) {
        const Array opacity = pngOpacity(InputFile(write("caf\xE9.png", turnedPng(one))));
        EXPECT_THAT(opacity.shape(), ElementsAre(3, 2, 1));
        EXPECT_THAT(numbersOf(opacity), ElementsAre(3 * 257, 0, 4 * 257, 257, 5 * 257, 2 * 257));
    }
    // Qt cannot clear away such a name.
    std::filesystem::remove(pathOf("caf\xE9.png"));
    EXPECT_TRUE(pngOpacity(InputFile(saved(ramps(3, 2), "a.png"))).isNull());
}

} // namespace
} // namespace fftx
