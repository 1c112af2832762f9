#include "core/Sampling.h"
#include "formats/AmbiguousFile.h"
#include "formats/FileTest.h"

#include <QtEndian>
#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace fftx {
namespace {

using namespace std::string_literals;

/// Both formats are simple enough to write byte by byte, without the library that reads them.
class Maps : public FileTest {
protected:
    static std::string fitsUnit(const SettingTexts& cards, std::string data = {}) {
        std::string header;
        for (const auto& [key, value] : cards)
            header += fmt::format(
                "{:<80}", fmt::format(fmt::runtime(value[0] == '\'' ? "{:<8}= {}" : "{:<8}= {:>20}"), key, value));
        header += "END";
        header.resize(2880, ' ');
        data.resize(data.empty() ? 0 : 2880);
        return header + data;
    }

    /// A 16-bit image of one row.
    std::string fitsRow(const SettingTexts& extra, const std::string& data, const std::string& length = "2") const {
        SettingTexts cards{{"SIMPLE", "T"}, {"BITPIX", "16"}, {"NAXIS", "2"}, {"NAXIS1", length}, {"NAXIS2", "1"}};
        cards.insert(cards.end(), extra.begin(), extra.end());
        return write("sky [1].fits", fitsUnit(cards, data));
    }

    /// 2 x 3 x 4 counting 16-bit values; `words` count from 1, and replace those of a plain volume.
    std::string mrc(std::map<int, qint32> words, bool isBigEndian = false, const std::string& name = "a.mrc") const {
        const auto real = [](float value) { return std::bit_cast<qint32>(value); };
        words.insert({{1, 4},
                      {2, 3},
                      {3, 2},
                      {4, 1},
                      {8, 4},
                      {9, 3},
                      {10, 2},
                      {11, real(6)},
                      {12, real(7.5)},
                      {13, real(7)},
                      {17, 1},
                      {18, 2},
                      {19, 3},
                      {23, 1},
                      {24, 8}});
        std::string bytes(1024 + 8 + 48, '\0');
        const auto put = [&](auto value, std::size_t at) {
            isBigEndian ? qToBigEndian(value, &bytes[at]) : qToLittleEndian(value, &bytes[at]);
        };
        for (const auto& [word, value] : words)
            put(value, std::size_t(word - 1) * 4);
        for (std::size_t i = 0; i < 24; ++i)
            put(qint16(i), 1032 + 2 * i);
        return write(name, bytes);
    }
};

TEST_F(Maps, FitsAppliesScalingAndBlanks) {
    const std::string data = "\1\0\x80\0"s;
    EXPECT_THAT(numbersOf(loadFile(fitsRow({}, data))), ElementsAre(256, -32768));
    const LoadedSource isUnsigned = loadFile(fitsRow({{"BZERO", "32768"}}, data));
    EXPECT_THAT(numbersOf(isUnsigned), ElementsAre(33024, 0));
    EXPECT_EQ(isUnsigned.info.storedType, "uint16");
    const LoadedSource scaled = loadFile(fitsRow({{"BSCALE", "0.5"}, {"BZERO", "1"}, {"BLANK", "-32768"}}, data));
    EXPECT_THAT(numbersOf(scaled.data.sampling->measured), ElementsAre(129, testing::IsNan()));
    EXPECT_EQ(scaled.info.gaps.missingValues, 1);
}

TEST_F(Maps, FitsStepsComeFromCdeltOrTheMatrix) {
    const auto axes = [&](const SettingTexts& cards) { return loadFile(fitsRow(cards, "abcd")).data.axes; };
    EXPECT_THAT(axes({}), ElementsAre(Axis{.name = "y", .unit = "px", .runsUpward = true}, Axis{"x", 1, 0, "px"}));
    EXPECT_THAT(
        axes({{"CTYPE1", "'RA---TAN'"}, {"CDELT1", "-0.25"}, {"CDELT2", "3"}, {"CUNIT2", "'arcsec'"}}),
        ElementsAre(Axis{.name = "y", .step = 3, .unit = "arcsec", .runsUpward = true}, Axis{"ra", 0.25, 0, "deg"}));
    EXPECT_EQ(axes({{"CTYPE1", "'GLON-TAN'"}, {"CD1_1", "-3"}, {"CD2_1", "4"}})[1], (Axis{"glon", 5, 0, "deg"}));
}

TEST_F(Maps, FitsAxesHaveTheStandardsDefaultUnits) {
    const auto axis = [&](const std::string& type, SettingTexts cards = {}) {
        cards.insert(cards.end(), {{"CTYPE1", "'" + type + "'"}, {"CDELT1", "0.5"}});
        return loadFile(fitsRow(cards, "abcd")).data.axes[1];
    };
    EXPECT_EQ(axis("TIME"), (Axis{"time", 0.5, 0, "s"}));
    EXPECT_EQ(axis("TDB", {{"TIMEUNIT", "'d'"}}), (Axis{"time", 0.5, 0, "day"}));
    EXPECT_EQ(axis("TIME", {{"TIMEUNIT", "'d'"}, {"CUNIT1", "'ms'"}}).unit, "ms");
    for (const auto& [type, unit] : {std::pair("HPLN-TAN", "deg"),
                                     {"FREQ", "Hz"},
                                     {"WAVE-F2W", "m"},
                                     {"WAVN", "1/m"},
                                     {"VRAD", "m/s"},
                                     {"LINEAR", "unit"}})
        EXPECT_EQ(axis(type).unit, unit) << type;
    EXPECT_FALSE(loadFile(fitsRow({{"ROWORDER", "'TOP-DOWN'"}}, "abcd")).data.axes[0].runsUpward);
}

TEST_F(Maps, FitsFlagsNeverWin) {
    const auto extension = [](const std::string& name, const std::string& length) {
        return fitsUnit({{"XTENSION", "'IMAGE   '"},
                         {"BITPIX", "8"},
                         {"NAXIS", "1"},
                         {"NAXIS1", length},
                         {"PCOUNT", "0"},
                         {"GCOUNT", "1"},
                         {"EXTNAME", name}},
                        "abcd");
    };
    const std::string primary = fitsUnit({{"SIMPLE", "T"}, {"BITPIX", "8"}, {"NAXIS", "0"}});
    EXPECT_EQ(loadFile(write("a.fits", primary + extension("'DQ'", "4") + extension("'CCD1'", "3"))).info.variable,
              "CCD1");
}

TEST_F(Maps, FitsFindsImagesInExtensions) {
    const std::string primary = fitsUnit({{"SIMPLE", "T"}, {"BITPIX", "8"}, {"NAXIS", "0"}});
    const std::string image = fitsUnit({{"XTENSION", "'IMAGE   '"},
                                        {"BITPIX", "8"},
                                        {"NAXIS", "2"},
                                        {"NAXIS1", "3"},
                                        {"NAXIS2", "2"},
                                        {"PCOUNT", "0"},
                                        {"GCOUNT", "1"},
                                        {"EXTNAME", "'SCI'"}},
                                       "\0\1\2\3\4\5"s);
    const std::string path = write("a.fits", primary + image);
    const LoadedSource read = loadFile(path);
    EXPECT_EQ(read.info.variable, "SCI");
    EXPECT_THAT(read.info.shape, ElementsAre(2, 3));
    EXPECT_EQ(numbersOf(read), countingTo(6));
    EXPECT_THAT(numbersOf(loadFile(path, {{"excerpt-start", "1"}})), ElementsAre(1, 2, 4, 5));
    expectCutsAreNoticed(path);
    EXPECT_THAT(refusalOf(write("b.fits", primary)), HasSubstr("no image"));
}

TEST_F(Maps, MrcReadsEitherByteOrderPastAnExtendedHeader) {
    for (const bool isBigEndian : {false, true}) {
        const LoadedSource read = loadFile(mrc({}, isBigEndian));
        EXPECT_THAT(read.info.shape, ElementsAre(2, 3, 4));
        EXPECT_EQ(numbersOf(read), countingTo(24));
        EXPECT_THAT(read.data.axes,
                    ElementsAre(Axis{"z", 3.5, 0, "Å"}, Axis{"y", 2.5, 0, "Å"}, Axis{"x", 1.5, 0, "Å"}));
    }
}

TEST_F(Maps, MrcFollowsPermutedAxesAndWarnsOfASlantedCell) {
    const LoadedSource read = loadFile(mrc({{17, 3}, {18, 1}, {19, 2}, {15, std::bit_cast<qint32>(94.3F)}}));
    EXPECT_THAT(read.data.axes, ElementsAre(Axis{"y", 2.5, 0, "Å"}, Axis{"x", 1.5, 0, "Å"}, Axis{"z", 3.5, 0, "Å"}));
    EXPECT_THAT(read.data.warnings, ElementsAre(HasSubstr("not rectangular")));
}

TEST_F(Maps, MrcStacksAreBatches) {
    for (const std::string& path :
         {mrc({{23, 0}, {10, 1}}), mrc({}, false, "a.mrcs"), mrc({{23, 0}, {28, 20140}}, false, "b.mrc")}) {
        const LoadedSource read = loadFile(path);
        EXPECT_EQ(read.data.channelAxis, 0) << path;
        EXPECT_EQ(read.data.axes[2], (Axis{"x", 1.5, 0, "Å"}));
        EXPECT_EQ(numbersOf(loadFile(path, {{"channel", "1"}})).front(), 12);
        EXPECT_EQ(loadFile(path, {{"variable", "volume"}}).data.channelAxis, -1);
    }
    const std::string padded = contentsOf(mrc({{1, 20}, {2, 20}, {3, 3}, {23, 0}})) + std::string(8000, '\0');
    const LoadedSource last = loadFile(write("c.mrcs", padded), {{"excerpt-start", "1"}});
    EXPECT_THAT(last.data.values.shape(), ElementsAre(2, 20, 20));
    EXPECT_THAT(last.data.axes[0].labels, ElementsAre("Image 1", "Image 2"));

    const LoadedSource volumes = loadFile(mrc({{23, 401}, {1, 2}, {2, 2}, {3, 6}, {10, 2}}));
    EXPECT_THAT(volumes.info.shape, ElementsAre(3, 2, 2, 2));
    EXPECT_EQ(numbersOf(volumes), countingTo(24));
    EXPECT_EQ(volumes.data.channelAxis, 0);
    EXPECT_EQ(volumes.data.axes[1], (Axis{"z", 3.5, 0, "Å"}));
}

TEST_F(Maps, OldMrcVolumesHaveNoSpaceGroup) {
    const Axis depth{"z", 3.5, 0, "Å"};
    EXPECT_EQ(loadFile(mrc({{23, 0}, {24, 0}})).data.axes[0], depth);
    EXPECT_EQ(loadFile(mrc({{23, 0}, {1, 2}, {2, 2}})).data.axes[0], depth);
    EXPECT_EQ(loadFile(mrc({{23, 0}, {1, 3}, {24, 0}}, false, "a.rec")).data.axes[0], depth);
    const std::string doubtful = mrc({{23, 0}, {1, 3}, {24, 0}});
    EXPECT_THROW(loadFile(doubtful), AmbiguousFile);
    EXPECT_EQ(loadFile(doubtful, {{"variable", "volume"}}).data.axes[0], depth);
}

TEST_F(Maps, RefuseAbsurdSizes) {
    EXPECT_THAT(refusalOf(fitsRow({}, "abcd", "2000000000")), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf(mrc({{1, 60000}, {2, 60000}, {3, 60000}})), HasSubstr("cut off"));
}

TEST_F(Maps, MrcRefusesBadHeaders) {
    EXPECT_THAT(refusalOf(mrc({{4, 99}})), HasSubstr("known mode"));
    EXPECT_THAT(refusalOf(mrc({{24, -8}})), HasSubstr("negative"));
    expectCutsAreNoticed(mrc({}));
}

TEST_F(Maps, FitsWithoutAnImageIsNamed) {
    const std::string primary = fitsUnit({{"SIMPLE", "T"}, {"BITPIX", "8"}, {"NAXIS", "0"}});
    const std::string table = fitsUnit({{"XTENSION", "'BINTABLE'"},
                                        {"BITPIX", "8"},
                                        {"NAXIS", "2"},
                                        {"NAXIS1", "4"},
                                        {"NAXIS2", "1"},
                                        {"PCOUNT", "0"},
                                        {"GCOUNT", "1"},
                                        {"TFIELDS", "1"},
                                        {"TFORM1", "'E       '"}},
                                       "abcd");
    const std::string groups = fitsUnit({{"SIMPLE", "T"},
                                         {"BITPIX", "8"},
                                         {"NAXIS", "2"},
                                         {"NAXIS1", "0"},
                                         {"NAXIS2", "3"},
                                         {"GROUPS", "T"},
                                         {"PCOUNT", "1"},
                                         {"GCOUNT", "1"}},
                                        "abcd");
    EXPECT_THAT(refusalOf(write("a.fits", primary + table)), HasSubstr("FITS table"));
    EXPECT_THAT(refusalOf(write("a.fits", groups + table)), HasSubstr("random groups"));
    EXPECT_THAT(refusalOf(write("a.fits", primary)), HasSubstr("headers alone"));
    for (const std::size_t length : {400, 2880})
        EXPECT_THAT(refusalOf(write("a.fits", primary + table.substr(0, length))), HasSubstr("cut off"));
}

} // namespace
} // namespace fftx
