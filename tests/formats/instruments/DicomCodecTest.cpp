#include "DicomFixture.h"
#include "formats/FileTest.h"

#include <QBuffer>
#include <QImage>
#include <charls/charls.h>
#include <openjpeg.h>

#include <numeric>

namespace fftx {
namespace {

class DicomCodecs : public FileTest {
protected:
    std::vector<double> decoded(const fixture::Dicom& dicom) const {
        return numbersOf(loadFile(write("a.dcm", dicom.bytes()), {{"channel", "all"}}));
    }

    /// 2 x 3 pixels that count from -3.
    std::string jpeg2000Frame(OPJ_CODEC_FORMAT format) const {
        opj_image_cmptparm_t plane{.dx = 1, .dy = 1, .w = 3, .h = 2, .prec = 12, .sgnd = 1};
        const std::shared_ptr<opj_image_t> image(opj_image_create(1, &plane, OPJ_CLRSPC_GRAY), opj_image_destroy);
        image->x1 = 3;
        image->y1 = 2;
        std::iota(image->comps[0].data, image->comps[0].data + 6, -3);
        opj_cparameters_t options;
        opj_set_default_encoder_parameters(&options);
        options.numresolution = 1;
        const std::shared_ptr<opj_codec_t> codec(opj_create_compress(format), opj_destroy_codec);
        std::shared_ptr<opj_stream_t> stream(opj_stream_create_default_file_stream(pathOf("frame").c_str(), OPJ_FALSE),
                                             opj_stream_destroy);
        EXPECT_TRUE(opj_setup_encoder(codec.get(), &options, image.get()) &&
                    opj_start_compress(codec.get(), image.get(), stream.get()) &&
                    opj_encode(codec.get(), stream.get()) && opj_end_compress(codec.get(), stream.get()));
        stream.reset();
        return contentsOf(pathOf("frame"));
    }

    static fixture::Dicom colourImage(const char* model, std::uint16_t rows, std::uint16_t columns) {
        return fixture::Dicom().with({{0x00280002, fixture::dicomWords({3})},
                                      {0x00280004, {"CS", model}},
                                      {0x00280010, fixture::dicomWords({rows})},
                                      {0x00280011, fixture::dicomWords({columns})},
                                      {0x00280100, fixture::dicomWords({8})}});
    }
};

TEST_F(DicomCodecs, UnpackRuns) {
    EXPECT_THAT(decoded(fixture::Dicom().compressed("5", {fixture::rleFrame()})),
                ElementsAre(256, 257, 258, 259, 260, 261));
    EXPECT_THAT(refusalOf([&] { decoded(fixture::Dicom().compressed("5", {fixture::rleFrame().substr(0, 70)})); }),
                HasSubstr("cannot be decoded"));
}

TEST_F(DicomCodecs, JoinTheFragmentsOfLosslessJpeg) {
    const std::string first = fixture::losslessJpegFrame({0, 1, 2, 2047, 2048, 4095});
    const std::string second = fixture::losslessJpegFrame({9, 8, 7, 6, 5, 4});
    const fixture::Dicom dicom =
        fixture::Dicom().withFrames(2).compressed("4.70", {first.substr(0, 20), first.substr(20), second});
    EXPECT_THAT(decoded(dicom), ElementsAre(0, 1, 2, 2047, 2048, 4095, 9, 8, 7, 6, 5, 4));
    EXPECT_THAT(decoded(dicom.with({{0x00280103, fixture::dicomWords({1})}})),
                ElementsAre(0, 1, 2, 2047, -2048, -1, 9, 8, 7, 6, 5, 4));
    EXPECT_THAT(refusalOf([&] {
                    decoded(dicom.with({{0x00280010, fixture::dicomWords({1})}}));
                }),
                HasSubstr("differs in size"));
    expectCutsAreNoticed(write("cut.dcm", dicom.bytes()));
}

TEST_F(DicomCodecs, TurnJpegColoursToRgb) {
    QImage image(16, 16, QImage::Format_RGB32);
    image.fill(qRgb(200, 100, 50));
    QBuffer jpeg;
    ASSERT_TRUE(image.save(&jpeg, "JPEG", 100));
    std::vector<double> expected;
    for (int pixel = 0; pixel < 256; ++pixel)
        expected.insert(expected.end(), {200, 100, 50});
    for (const char* model : {"YBR_FULL_422", "RGB"})
        EXPECT_THAT(decoded(colourImage(model, 16, 16).compressed("4.50", {jpeg.data().toStdString()})),
                    Pointwise(DoubleNear(1), expected));
}

TEST_F(DicomCodecs, InterleaveThePlanesOfJpegLs) {
    const std::vector<std::uint8_t> planes{0, 3, 1, 4, 2, 5};
    const std::string frame = fixture::packed(charls::jpegls_encoder::encode(planes, {2, 1, 8, 3}));
    EXPECT_EQ(decoded(colourImage("RGB", 1, 2).compressed("4.80", {frame})), countingTo(6));
}

TEST_F(DicomCodecs, KeepTheSignOfJpeg2000) {
    const fixture::Dicom dicom = fixture::Dicom().with({{0x00280103, fixture::dicomWords({1})}});
    for (const OPJ_CODEC_FORMAT format : {OPJ_CODEC_J2K, OPJ_CODEC_JP2})
        EXPECT_THAT(decoded(dicom.compressed("4.90", {jpeg2000Frame(format)})), ElementsAre(-3, -2, -1, 0, 1, 2));
}

} // namespace
} // namespace fftx
