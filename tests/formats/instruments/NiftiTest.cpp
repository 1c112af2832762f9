#include "NiftiFixture.h"
#include "formats/FileFormat.h"
#include "formats/FileTest.h"

#include <zlib.h>

namespace fftx {
namespace {

using NiftiFiles = FileTest;

TEST_F(NiftiFiles, AreReadInEachVersionAndByteOrder) {
    for (const int version : {1, 2}) {
        for (const bool isBig : {false, true}) {
            const fixture::Nifti nifti{.version = version, .isBig = isBig, .isFlipped = isBig};
            const std::string path = write("head", nifti.header() + fixture::counting<std::int16_t>(24, isBig));
            const LoadedSource loaded = loadFile(path);
            EXPECT_EQ(loaded.info.shape, (Shape{2, 3, 4}));
            EXPECT_EQ(numbersOf(loaded), countingTo(24));
            EXPECT_THAT(loaded.info.axes,
                        ElementsAre(Axis{.name = "z", .step = 3, .unit = "mm", .runsUpward = true},
                                    Axis{.name = "y", .step = 1.5, .unit = "mm", .runsUpward = !isBig},
                                    Axis{"x", 0.8, 0, "mm"}));
            expectCutsAreNoticed(path);
        }
    }
}

TEST_F(NiftiFiles, AreScaledAndTimed) {
    fixture::Nifti nifti{
        .lengths = {2, 1, 1, 3}, .sizes = {5, 1, 1, 40}, .units = 3 | 16, .slope = 0.5, .intercept = -1};
    const std::string values = fixture::counting<std::int16_t>(6);
    const LoadedSource timed = loadFile(write("a.nii", nifti.header() + values));
    EXPECT_THAT(numbersOf(timed), ElementsAre(-1, -0.5, 0, 0.5, 1, 1.5));
    EXPECT_THAT(timed.info.fileAxes, ElementsAre(Axis{"time", 40, 0, "ms"}, Axis{"x", 5, 0, "µm"}));

    nifti.units = 0;
    const LoadedSource untimed = loadFile(write("b.nii", nifti.header() + values));
    EXPECT_EQ(untimed.info.channelAxis, 0);
    EXPECT_EQ(untimed.info.axes[1].unit, "mm");
}

TEST_F(NiftiFiles, HoldComplexValuesAndColours) {
    const LoadedSource complex =
        loadFile(write("a.nii", fixture::Nifti{.datatype = 32}.header() + fixture::counting<float>(48)));
    EXPECT_EQ(complex.data.values.dtype(), DType::Complex64);
    EXPECT_EQ(numbersOf(complex), countingTo(48));

    const fixture::Nifti colour{.lengths = {2, 2}, .datatype = 128, .slope = 7};
    EXPECT_THAT(numbersOf(loadFile(write("b.nii", colour.header() + fixture::counting<std::uint8_t>(12)),
                                   {{"channel", "green"}})),
                ElementsAre(1, 4, 7, 10));
    EXPECT_THAT(refusalOf(write("c.nii", fixture::Nifti{.datatype = 1536}.header())), HasSubstr("FLOAT128"));
}

TEST_F(NiftiFiles, OfAPairOpenByEitherName) {
    std::string header = fixture::Nifti{.isPair = true}.header().substr(0, 348);
    EXPECT_THAT(refusalOf(write("scan.hdr", header)), HasSubstr("no .img file"));
    const std::string image = write("scan.img", fixture::counting<std::int16_t>(24));
    EXPECT_EQ(numbersOf(loadFile(image)), countingTo(24));
    EXPECT_EQ(numbersOf(loadFile(pathOf("scan.hdr"))), countingTo(24));
    EXPECT_THAT(companionFiles(image), ElementsAre(pathOf("scan.hdr")));
    EXPECT_THAT(companionFiles(pathOf("scan.hdr")), ElementsAre(image));

    const LoadedSource analyze = loadFile(write("scan.hdr", header.replace(344, 4, 4, '\0')));
    EXPECT_EQ(analyze.info.format, "Analyze 7.5 image");
    EXPECT_EQ(analyze.info.axes[2], (Axis{"x", 0.8, 0, "mm"}));
    EXPECT_THAT(refusalOf(write("scan.hdr", "ENVI\nsamples = 4\n")), HasSubstr("ENVI"));
}

TEST_F(NiftiFiles, OfAPairMayBePacked) {
    const auto pack = [&](const std::string& name, const std::string& bytes) {
        const std::shared_ptr<gzFile_s> file(gzopen(pathOf(name).c_str(), "wb"), gzclose);
        gzwrite(file.get(), bytes.data(), unsigned(bytes.size()));
        return pathOf(name);
    };
    const std::string header = pack("scan.hdr.gz", fixture::Nifti{.isPair = true}.header());
    const std::string image = pack("scan.img.gz", fixture::counting<std::int16_t>(24));
    EXPECT_EQ(numbersOf(loadFile(header)), countingTo(24));
    EXPECT_EQ(numbersOf(loadFile(image)), countingTo(24));
    EXPECT_THAT(companionFiles(header), ElementsAre(image));
}

TEST_F(NiftiFiles, OfAbsurdSizeAreRefused) {
    EXPECT_THAT(refusalOf(write("a.nii", fixture::Nifti{.lengths = {30000, 30000, 30000}}.header())),
                HasSubstr("cut off"));
}

} // namespace
} // namespace fftx
