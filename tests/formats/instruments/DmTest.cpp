#include "DmFixture.h"
#include "formats/FileTest.h"

namespace fftx {
namespace {

using DmFiles = FileTest;

TEST_F(DmFiles, AreReadInEachVersionAndByteOrder) {
    for (const int version : {3, 4}) {
        for (const bool isBig : {false, true}) {
            const std::string path =
                write("grain", fixture::Dm{version, isBig}.bytes(
                                   {{10,
                                     {3, 2},
                                     fixture::counting<std::uint16_t>(6, isBig),
                                     {{2, 0.1F, u"nm"}, {0, 0.3F, u"nm"}},
                                     {1, 2, u"e-"}},
                                    {23, {2}, fixture::packed<std::uint32_t>({0x010203, 0x040506}, isBig)}}));
            const LoadedSource loaded = loadFile(path);
            EXPECT_EQ(loaded.info.variable, "image0");
            EXPECT_THAT(numbersOf(loaded), ElementsAre(-2, 0, 2, 4, 6, 8));
            EXPECT_EQ(loaded.info.unit, "e-");
            EXPECT_THAT(loaded.info.fileAxes, ElementsAre(Axis{"y", 0.3, 0, "nm"}, Axis{"x", 0.1, -0.2, "nm"}));
            EXPECT_THAT(numbersOf(loadFile(path, {{"variable", "image1"}, {"channel", "all"}})),
                        ElementsAre(1, 2, 3, 4, 5, 6));
            EXPECT_EQ(loadFile(path, {{"variable", "thumbnail0"}}).info.shape, (Shape{8, 8, 3}));
            expectCutsAreNoticed(path);
        }
    }
}

TEST_F(DmFiles, HoldSpectraStacksAndPatterns) {
    const auto loaded = [&](const fixture::DmPicture& picture) {
        return loadFile(write("a.dm4", fixture::Dm{4}.bytes({picture})));
    };
    const std::string values = fixture::counting<float>(24);
    const fixture::DmScale energy{-400, 0.25, u"eV"};
    const fixture::DmScale length{0, 2, u"µm"};
    EXPECT_THAT(loaded({2, {24, 1}, values, {energy}}).info.fileAxes, ElementsAre(Axis{"energy", 0.25, 100, "eV"}));
    EXPECT_EQ(loaded({2, {12, 2}, values, {energy}, {}, u"Spectrum"}).info.channelAxis, 0);

    const LoadedSource stack = loaded({2, {4, 3, 2}, values, {length, length}});
    EXPECT_EQ(stack.info.shape, (Shape{2, 3, 4}));
    EXPECT_EQ(stack.info.channelAxis, 0);
    EXPECT_EQ(numbersOf(stack), countingTo(24));
    EXPECT_THAT(loaded({2, {4, 3, 2}, values, {length, length, energy}, {}, u"Spectrum image"}).info.fileAxes,
                ElementsAre(Axis{"energy", 0.25, 100, "eV"}, Axis{"y", 2, 0, "µm"}, Axis{"x", 2, 0, "µm"}));

    const LoadedSource pattern = loaded({3, {4, 3}, values, {{2, 0.5, u"1/nm"}, {1, 0.5, u"1/nm"}}});
    EXPECT_EQ(pattern.data.values.dtype(), DType::Complex64);
    EXPECT_EQ(numbersOf(pattern), countingTo(24));
    EXPECT_EQ(pattern.info.fileAxes[1], (Axis{"x frequency", 0.5, -1, "1/nm"}));
    EXPECT_THAT(refusalOf([&] { loaded({27, {4, 4}, values}); }), HasSubstr("packed complex"));
}

TEST_F(DmFiles, WithAbsurdContentsAreRefused) {
    const fixture::Dm dm;
    EXPECT_THAT(refusalOf(write("a.dm3", dm.bytes({}))), HasSubstr("no image"));
    EXPECT_THAT(refusalOf(write("a.dm3", dm.bytes({{2, {1U << 20, 1U << 20}, "1234"}}))), HasSubstr("do not match"));
    std::string nested = dm.group("", {});
    for (int depth = 0; depth < 100; ++depth)
        nested = dm.group("", {nested});
    EXPECT_THAT(refusalOf(write("a.dm3", dm.bytes({}).substr(0, 12) + dm.members({nested}))), HasSubstr("nested"));
}

} // namespace
} // namespace fftx
