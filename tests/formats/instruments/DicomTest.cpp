#include "DicomFixture.h"
#include "formats/FileFormat.h"
#include "formats/FileTest.h"

#include <QByteArray>

namespace fftx {
namespace {

using fixture::Dicom;
using fixture::dicomSequence;
using fixture::dicomWords;

class DicomFiles : public FileTest {
protected:
    LoadedSource loaded(const Dicom& dicom, const SettingTexts& texts = {{"channel", "all"}, {"gaps", "keep"}}) const {
        return loadFile(write("IM0001", dicom.bytes()), texts);
    }
    std::vector<Axis> axesOf(const Dicom& dicom) const { return loaded(dicom).info.fileAxes; }

    static std::string deflated(const Dicom& dicom) {
        const QByteArray packed = qCompress(QByteArray::fromStdString(dicom.encoded(dicom.data)));
        return Dicom{"1.2.840.10008.1.2.1.99"}.meta() + packed.mid(6).toStdString();
    }
};

TEST_F(DicomFiles, AreRecognisedInEveryEncoding) {
    for (const char* syntax : {"1.2.840.10008.1.2", "1.2.840.10008.1.2.1", "1.2.840.10008.1.2.2"}) {
        const Dicom dicom{syntax};
        const std::string bare = dicom.encoded(dicom.data);
        for (const std::string& bytes : {dicom.bytes(), dicom.bytes().replace(0, 3, "II*"), dicom.bytes() + "end",
                                         dicom.meta() + bare, bare, Dicom().meta() + bare}) {
            const LoadedSource image = loadFile(write("IM0001", bytes));
            EXPECT_EQ(image.info.shape, (Shape{2, 3}));
            EXPECT_EQ(numbersOf(image), countingTo(6));
        }
    }
    EXPECT_EQ(numbersOf(loadFile(write("IM0002", std::string(128, '\0') + "DICM" + deflated(Dicom().withFrames(500))))),
              countingTo(3000));
    expectCutsAreNoticed(write("long.dcm", Dicom().withFrames(500).bytes()));
    expectCutsAreNoticed(write("short.dcm", Dicom().bytes()));
}

TEST_F(DicomFiles, GiveHounsfieldUnitsWithoutThePadding) {
    const Dicom ct = Dicom().with(
        {{0x00080060, {"CS", "CT"}},
         {0x00280101, dicomWords({12})},
         {0x00280103, dicomWords({1})},
         {0x00280120, dicomWords({0xF830})},
         {0x00281052, {"DS", "-1024"}},
         {0x00281053, {"DS", "+2.0E0"}},
         {0x7FE00010, {"OW", fixture::packed<std::uint16_t>({0xF830, 0x0831, 0x0FFF, 0xA001, 2, 0x7FF})}}});
    const LoadedSource image = loaded(ct);
    EXPECT_THAT(numbersOf(image), ElementsAre(testing::IsNan(), -5022, -1026, -1022, -1020, 3070));
    EXPECT_EQ(image.info.unit, "HU");
    EXPECT_EQ(loaded(ct.with({{0x00280121, dicomWords({0xFFFF})}})).info.gaps.missingValues, 3);
    EXPECT_EQ(loaded(ct.with({{0x00282110, {"CS", "01"}}})).info.gaps.missingValues, 0);
}

TEST_F(DicomFiles, StateThePixelSizeInSeveralWays) {
    const Dicom detector = Dicom().with({{0x00181164, {"DS", "0.2\\0.1"}}});
    EXPECT_THAT(axesOf(detector), ElementsAre(Axis{"y", 0.2, 0, "mm"}, Axis{"x", 0.1, 0, "mm"}));
    EXPECT_THAT(axesOf(detector.with({{0x00280030, {"DS", "0.5\\0.25"}}})),
                ElementsAre(Axis{"y", 0.5, 0, "mm"}, Axis{"x", 0.25, 0, "mm"}));

    const fixture::DicomSet tissue = fixture::ultrasoundRegion(0, 3, 0.03);
    EXPECT_THAT(axesOf(Dicom().with({{0x00186011, dicomSequence({tissue, fixture::ultrasoundRegion(1, 0, 0)})}})),
                ElementsAre(Axis{"y", 0.02, 0, "cm"}, Axis{"x", 0.03, 0, "cm"}));
    const Dicom mixed = Dicom().with({{0x00186011, dicomSequence({tissue, fixture::ultrasoundRegion(1, 4, 0.004)})}});
    EXPECT_EQ(axesOf(mixed)[1].unit, "px");
    EXPECT_THAT(loaded(mixed).info.warnings, ElementsAre(HasSubstr("--variable")));
    const LoadedSource sweep = loaded(mixed, {{"variable", "region2"}});
    EXPECT_THAT(numbersOf(sweep), ElementsAre(3, 4, 5));
    EXPECT_EQ(sweep.info.fileAxes[1], (Axis{"time", 0.004, 0, "s"}));
}

TEST_F(DicomFiles, SpaceTheirFramesOrKeepThemApart) {
    const Dicom frames = Dicom().withFrames(3);
    EXPECT_EQ(loaded(frames).info.channelAxis, 0);
    EXPECT_EQ(axesOf(frames.with({{0x00181063, {"DS", "40"}}}))[0], (Axis{"time", 0.04, 0, "s"}));
    EXPECT_EQ(axesOf(frames.with({{0x00181065, {"DS", "0\\40\\40"}}}))[0], (Axis{"time", 0.04, 0, "s"}));
    EXPECT_EQ(loaded(frames.with({{0x00181065, {"DS", "0\\40\\500"}}})).info.channelAxis, 0);
    EXPECT_EQ(axesOf(frames.with({{0x3004000C, {"DS", "0\\-2.5\\-5"}}}))[0], (Axis{"z", 2.5, 0, "mm"}));
    const Dicom slices = frames.with({{0x00180088, {"DS", "4"}}});
    EXPECT_EQ(axesOf(slices)[0], (Axis{"z", 4, 0, "mm"}));
    EXPECT_THAT(numbersOf(loaded(slices, {{"excerpt-start", "2"}})), ElementsAre(12, 13, 14, 15, 16, 17));
    const OpenedFile opened = openFile({InputFile(write("a.dcm", frames.bytes())), {}, {}});
    EXPECT_THAT(numbersOf(opened.source->read({{1, 1, 1}, {2, 1, 2}}, {})), ElementsAre(10, 11, 16, 17));
}

TEST_F(DicomFiles, FollowTheirFunctionalGroups) {
    const LoadedSource volume = loaded(fixture::enhancedDicom({10, 14, 12}));
    EXPECT_THAT(volume.info.fileAxes,
                ElementsAre(Axis{"z", 2, 0, "mm"}, Axis{"y", 0.5, 0, "mm"}, Axis{"x", 0.25, 0, "mm"}));
    EXPECT_THAT(numbersOf(volume), ElementsAre(0, 1, 2, 3, 4, 5, 36, 39, 42, 45, 48, 51, 12, 14, 16, 18, 20, 22));
    EXPECT_EQ(volume.info.unit, "HU");

    const LoadedSource repeated = loaded(fixture::enhancedDicom({0, 0, 3, 3}));
    EXPECT_EQ(repeated.info.shape, (Shape{2, 2, 2, 3}));
    EXPECT_EQ(repeated.info.channelAxis, 0);
    EXPECT_EQ(repeated.data.values.value({0, 1, 0, 0}), 36.0);

    const Axis time = axesOf(fixture::enhancedDicom({1, 1, 1}))[0];
    EXPECT_EQ(time.unit, "s");
    EXPECT_NEAR(time.step, 0.2, 1e-9);
    EXPECT_THAT(loaded(fixture::enhancedDicom({0, 1, 5})).info.warnings, ElementsAre(HasSubstr("not evenly spaced")));
}

TEST_F(DicomFiles, HoldColoursBitsAndFloats) {
    const auto colours = [&](const char* model, std::uint16_t planar, const std::vector<std::uint8_t>& bytes) {
        return numbersOf(loaded(Dicom().with({{0x00280002, dicomWords({3})},
                                              {0x00280004, {"CS", model}},
                                              {0x00280006, dicomWords({planar})},
                                              {0x00280010, dicomWords({1})},
                                              {0x00280011, dicomWords({2})},
                                              {0x00280100, dicomWords({8})},
                                              {0x7FE00010, {"OB", fixture::packed(bytes)}}})));
    };
    EXPECT_EQ(colours("RGB", 1, {0, 3, 1, 4, 2, 5}), countingTo(6));
    EXPECT_THAT(colours("YBR_FULL", 0, {76, 85, 255, 9, 128, 128}), ElementsAre(254, 0, 0, 9, 9, 9));
    EXPECT_THAT(colours("YBR_FULL_422", 0, {50, 60, 128, 138}), ElementsAre(64, 43, 50, 74, 53, 60));
    EXPECT_THAT(numbersOf(loaded(fixture::paletteDicom())),
                ElementsAre(9, 20, 0, 8, 20, 100, 7, 20, 200, 6, 30, 300, 5, 30, 400, 4, 30, 500));

    const Dicom mask = Dicom().withFrames(2).with({{0x00280100, dicomWords({1})}, {0x7FE00010, {"OB", "\x81\x09"}}});
    EXPECT_THAT(numbersOf(loaded(mask)), ElementsAre(1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1));
    Dicom map = Dicom().with({{0x00280100, dicomWords({32})}, {0x7FE00008, {"OF", fixture::counting<float>(6)}}});
    map.data.erase(0x7FE00010);
    EXPECT_EQ(numbersOf(loaded(map)), countingTo(6));
    const fixture::DicomSet table{{0x00283002, dicomWords({2, 3, 16})}, {0x00283006, dicomWords({70, 900})}};
    EXPECT_THAT(numbersOf(loaded(Dicom().with({{0x00283000, dicomSequence({table})}}))),
                ElementsAre(70, 70, 70, 70, 900, 900));
}

TEST_F(DicomFiles, ThatCannotBeShownAreNamed) {
    Dicom plan = Dicom().with({{0x00080016, {"UI", "1.2.840.10008.5.1.4.1.1.481.5"}}});
    plan.data.erase(0x7FE00010);
    EXPECT_THAT(refusalOf([&] { loaded(plan); }), HasSubstr("no pixels (RTPlanStorage)"));
    EXPECT_THAT(refusalOf([&] { loaded(Dicom().compressed("4.102", {"film"})); }), HasSubstr("MPEG"));
    EXPECT_THAT(refusalOf([&] { loaded(Dicom().compressed("4.110", {"film"})); }), HasSubstr("JPEG XL"));
    EXPECT_THAT(refusalOf([&] { loaded(Dicom().compressed("4.999", {"film"})); }),
                HasSubstr("unknown transfer syntax"));
}

TEST_F(DicomFiles, WithAbsurdContentsAreRefused) {
    const Dicom vast = Dicom().with({{0x00280010, dicomWords({65535})}, {0x00280011, dicomWords({65535})}});
    EXPECT_THAT(refusalOf([&] { loaded(vast); }), HasSubstr("fewer pixels"));
    EXPECT_THAT(refusalOf([&] { loaded(vast.compressed("5", {fixture::rleFrame()})); }), HasSubstr("more than"));

    const Dicom dicom;
    std::string nested = dicom.bytes().substr(0, 132) + dicom.meta();
    EXPECT_THAT(refusalOf(write("long.dcm", nested + dicom.start(0x7FE00010, "OW", 0xF0000000))), HasSubstr("cut off"));
    for (int depth = 0; depth < 100000; ++depth)
        nested += dicom.start(0x00081140, "SQ", 0xFFFFFFFF) + dicom.start(0xFFFEE000, "", 0xFFFFFFFF);
    EXPECT_THAT(refusalOf(write("deep.dcm", nested)), HasSubstr("nested"));
}

} // namespace
} // namespace fftx
