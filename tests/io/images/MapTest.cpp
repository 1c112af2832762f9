#include "core/Sampling.h"
#include "io/FileTest.h"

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
    std::string mrc(std::map<int, qint32> words, bool isBigEndian = false) const {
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
        return write("a.mrc", bytes);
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
    EXPECT_THAT(axes({}), ElementsAre(Axis{"y", 1, 0, "px"}, Axis{"x", 1, 0, "px"}));
    EXPECT_THAT(axes({{"CTYPE1", "'RA---TAN'"}, {"CDELT1", "-0.25"}, {"CDELT2", "3"}, {"CUNIT2", "'arcsec'"}}),
                ElementsAre(Axis{"y", 3, 0, "arcsec"}, Axis{"ra", 0.25, 0, "deg"}));
    EXPECT_EQ(axes({{"CTYPE1", "'GLON-TAN'"}, {"CD1_1", "-3"}, {"CD2_1", "4"}})[1], (Axis{"glon", 5, 0, "deg"}));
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

TEST_F(Maps, RefuseAbsurdSizes) {
    EXPECT_THAT(refusalOf(fitsRow({}, "abcd", "2000000000")), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf(mrc({{1, 60000}, {2, 60000}, {3, 60000}})), HasSubstr("cut off"));
}

TEST_F(Maps, MrcRefusesBadHeaders) {
    EXPECT_THAT(refusalOf(mrc({{4, 99}})), HasSubstr("known mode"));
    EXPECT_THAT(refusalOf(mrc({{24, -8}})), HasSubstr("negative"));
    expectCutsAreNoticed(mrc({}));
}

} // namespace
} // namespace fftx
