#include "core/DTypes.h"
#include "formats/FileTest.h"

#include <tiffio.h>

namespace fftx {
namespace {

class TiffFiles : public FileTest {
protected:
    struct Options {
        const char* mode = "w";
        int compression = COMPRESSION_NONE;
        bool isTiled = false;
        bool isPlanar = false;
        std::string description;
        double resolution = 72;
    };

    static void startPage(TIFF* tiff, const Shape& shape, int bits, int format, const Options& options) {
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, int(shape[1]));
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, int(shape[2]));
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, int(shape[3]));
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, shape[3] == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, options.isPlanar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, options.compression);
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, options.description.c_str());
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, options.resolution);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, options.resolution / 2);
        TIFFSetField(tiff, options.isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16);
        if (options.isTiled)
            TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
    }

    /// Counting values of the shape (pages, rows, columns, samples).
    std::string stack(DType dtype, const Shape& shape, const Options& options) const {
        const Array values = countingArray(dtype, shape);
        const Index width = options.isTiled ? 16 : shape[2];
        const Index samples = options.isPlanar ? 1 : shape[3];
        const int format = isFloating(dtype)              ? SAMPLEFORMAT_IEEEFP
                           : nameOf(dtype).front() == 'u' ? SAMPLEFORMAT_UINT
                                                          : SAMPLEFORMAT_INT;
        TIFF* tiff = TIFFOpen(pathOf("a.tif").c_str(), options.mode);
        for (Index page = 0; page < shape[0]; ++page) {
            startPage(tiff, shape, int(8 * elementBytes(dtype)), format, options);
            std::uint32_t number = 0;
            for (Index s = 0; s < shape[3]; s += samples) {
                for (Index y = 0; y < shape[1]; y += 16) {
                    for (Index x = 0; x < shape[2]; x += width) {
                        const Array part =
                            values.sliced({{page, page + 1}, {y, y + 16}, {x, x + width}, {s, s + samples}});
                        const Array piece =
                            Array::zeros(dtype, {1, options.isTiled ? 16 : part.shape()[1], width, samples});
                        part.copyTo(piece.sliced({{}, {0, part.shape()[1]}, {0, part.shape()[2]}}));
                        (options.isTiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
                            tiff, number++, piece.base(), piece.size() * elementBytes(dtype));
                    }
                }
            }
            TIFFWriteDirectory(tiff);
        }
        TIFFClose(tiff);
        return pathOf("a.tif");
    }

    std::string oneStrip(Index rows, Index columns, int bits, std::string bytes, const Options& options) const {
        TIFF* tiff = TIFFOpen(pathOf("a.tif").c_str(), "w");
        startPage(tiff, {1, rows, columns, 1}, bits, SAMPLEFORMAT_UINT, options);
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, int(rows));
        TIFFWriteRawStrip(tiff, 0, bytes.data(), std::ssize(bytes));
        TIFFClose(tiff);
        return pathOf("a.tif");
    }
};

TEST_F(TiffFiles, ReadsEveryDepthInEitherByteOrder) {
    for (int type = 0; type <= int(DType::Float64); ++type) {
        for (const char* mode : {"wl", "wb", "w8"}) {
            const LoadedSource read = loadFile(stack(DType(type), {1, 19, 6, 1}, {mode}));
            EXPECT_THAT(read.info.shape, ElementsAre(19, 6));
            EXPECT_EQ(read.data.values.dtype(), DType(type));
            EXPECT_EQ(numbersOf(read), countingTo(114));
            EXPECT_EQ(read.data.axes[1].unit, "px");
        }
    }
    EXPECT_THAT(numbersOf(loadFile(oneStrip(1, 2, 12, "\xAB\xC1\x23", {}))), ElementsAre(0xABC, 0x123));
    EXPECT_THAT(numbersOf(loadFile(oneStrip(2, 3, 1, "\xA0\x40", {}))), ElementsAre(1, 0, 1, 0, 1, 0));
}

TEST_F(TiffFiles, StripsTilesAndPlanesGiveTheSameStack) {
    for (int bits = 0; bits < 8; ++bits) {
        const std::string path =
            stack(DType::UInt16, {2, 21, 35, 3},
                  {"w", bits & 4 ? COMPRESSION_LZW : COMPRESSION_NONE, bool(bits & 2), bool(bits & 1)});
        const LoadedSource read = loadFile(path, {{"channel", "all"}});
        EXPECT_THAT(read.info.shape, ElementsAre(2, 21, 35, 3));
        EXPECT_EQ(numbersOf(read), countingTo(4410)) << bits;
        EXPECT_EQ(numbersOf(loadFile(path, {{"channel", "all"}, {"excerpt-start", "1"}})),
                  numbersOf(read.data.values.sliced({{1, 2}})));
    }
}

TEST_F(TiffFiles, ReadsSomeRowsOfOnePage) {
    const std::string path = stack(DType::Float32, {1, 40, 20, 1}, {.isTiled = true});
    EXPECT_EQ(numbersOf(loadFile(path, {{"excerpt-start", "15"}, {"excerpt-length", "3"}})),
              numbersOf(countingArray(DType::Float32, {40, 20}).sliced({{15, 18}})));
}

TEST_F(TiffFiles, ImageJGivesAxesAndCalibration) {
    const std::string description =
        "ImageJ=1.54f\nimages=12\nchannels=2\nslices=3\nframes=2\nunit=\\u00B5m\nspacing=0.5\nfinterval=2\ntunit=min\n";
    const LoadedSource read =
        loadFile(stack(DType::UInt16, {12, 4, 5, 1}, {.description = description, .resolution = 1 / 0.065}));
    EXPECT_THAT(read.info.shape, ElementsAre(2, 3, 2, 4, 5));
    EXPECT_EQ(numbersOf(read), countingTo(240));
    EXPECT_EQ(read.data.channelAxis, 2);
    EXPECT_EQ(read.data.axes[0], (Axis{"time", 120, 0, "s"}));
    EXPECT_EQ(read.data.axes[1], (Axis{"z", 0.5, 0, "µm"}));
    EXPECT_EQ(read.data.axes[3], (Axis{"y", 0.13, 0, "µm"}));
    EXPECT_EQ(read.data.axes[4], (Axis{"x", 0.065, 0, "µm"}));
}

TEST_F(TiffFiles, OmeGivesAxesAndCalibration) {
    const Options options{.description = R"(<?xml version="1.0"?><OME><Image><Pixels DimensionOrder="XYZCT" SizeZ="3"
        SizeC="2" SizeT="1" PhysicalSizeX="0.1" PhysicalSizeY="0.2" PhysicalSizeZ="300" PhysicalSizeZUnit="nm">
        <Channel Name="DAPI"><LightPath/></Channel><Channel Name="GFP"/></Pixels></Image></OME>)"};
    const LoadedSource read = loadFile(stack(DType::UInt8, {6, 4, 5, 1}, options), {{"channel", "gfp"}});
    EXPECT_THAT(read.info.shape, ElementsAre(2, 3, 4, 5));
    EXPECT_EQ(read.data.values.value({0, 0, 0}), 60.0);
    EXPECT_THAT(read.data.axes, ElementsAre(Axis{"z", 0.3, 0, "µm"}, Axis{"y", 0.2, 0, "µm"}, Axis{"x", 0.1, 0, "µm"}));

    const LoadedSource partial = loadFile(stack(DType::UInt8, {4, 4, 5, 1}, options));
    EXPECT_THAT(partial.info.shape, ElementsAre(4, 4, 5));
    EXPECT_THAT(partial.data.warnings, ElementsAre(HasSubstr("describes 6 pages")));
}

TEST_F(TiffFiles, PagesOfAnotherSizeAreAnotherArray) {
    stack(DType::UInt8, {1, 2, 2, 1}, {});
    const std::string path = stack(DType::UInt8, {2, 4, 5, 1}, {"a"});
    EXPECT_THAT(loadFile(path).info.shape, ElementsAre(2, 4, 5));
    EXPECT_THAT(loadFile(path, {{"variable", "image0"}}).info.shape, ElementsAre(2, 2));
}

TEST_F(TiffFiles, NoticesCuts) {
    expectCutsAreNoticed(stack(DType::UInt16, {3, 21, 35, 1}, {}));
    expectCutsAreNoticed(stack(DType::UInt16, {3, 21, 35, 1}, {"w", COMPRESSION_ADOBE_DEFLATE, true}));
}

TEST_F(TiffFiles, RefusesAbsurdSizes) {
    EXPECT_THAT(refusalOf(oneStrip(60000, 60000, 16, "abcd", {})), HasSubstr("cut off"));
    EXPECT_NE(refusalOf(oneStrip(2000000000, 2000000000, 8, "abcd", {"w", COMPRESSION_LZW})), "");
}

} // namespace
} // namespace fftx
