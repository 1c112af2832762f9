#include "paint/ShownLevels.h"
#include "support/ComputedResults.h"

#include <QFile>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

/// 2 V at 8 Hz and 30°, for one second.
Dataset toneAt30Degrees(Index length = 64) {
    return signalOf("formula(2*cos(2*pi*8*x+pi/6))", {length}, static_cast<double>(length));
}

/// The headings first.
QList<QStringList> savedCurves(const Dataset& data, const SettingTexts& texts,
                               const std::optional<Dataset>& pinned = {}) {
    Figure figure{.result = resultOf(data, texts), .view = settingsFromTexts(texts).view};
    if (pinned)
        figure.pinned.push_back({resultOf(*pinned, texts)});
    const QTemporaryDir folder;
    saveShownCurves(folder.filePath("curves.csv").toStdString(), figure);
    QFile file(folder.filePath("curves.csv"));
    QList<QStringList> rows;
    for (file.open(QIODevice::ReadOnly); !file.atEnd();)
        rows << QString::fromUtf8(file.readLine()).chopped(1).split(',');
    return rows;
}

TEST(CurveTables, CurvesAreSavedInTheUnitShown) {
    const auto rows = savedCurves(
        toneAt30Degrees(),
        {{"scale", "amplitude"}, {"frequency-axis", "log"}, {"view", "magnitude,phase,real,imaginary,input"}});
    ASSERT_EQ(rows.size(), 65);
    ASSERT_EQ(rows[0].size(), 7);
    EXPECT_EQ(rows[0][0], "Frequency (Hz)");
    EXPECT_TRUE(rows[0][1].contains("dB"));
    EXPECT_EQ(rows[0].mid(2).join(','), "Phase (°),Real part (V),Imaginary part (V),Time (s),Value (V)");
    const std::array expected{8.0, 20 * std::log10(2), 30.0, std::numbers::sqrt3, 1.0, 0.125, std::numbers::sqrt3};
    for (int column = 0; column < 7; ++column)
        EXPECT_NEAR(rows[9][column].toDouble(), expected.at(column), 1e-12) << column;
    EXPECT_EQ(rows[5][2], "") << "Round-off has no phase";
    EXPECT_EQ(rows[64].mid(0, 6).join(','), ",,,,,0.984375");
}

TEST(CurveTables, APinWithOtherBinsHasItsOwnFrequencies) {
    const SettingTexts linear{{"scale", "amplitude"}, {"linear", "true"}};
    EXPECT_EQ(savedCurves(toneAt30Degrees(), linear, toneAt30Degrees())[0].size(), 3);

    const auto rows = savedCurves(toneAt30Degrees(), linear, signalOf("formula(3*cos(2*pi*5*x))", {100}, 40));
    ASSERT_EQ(rows.size(), 52);
    EXPECT_EQ(rows[0].size(), 4);
    EXPECT_NE(rows[0][0], rows[0][2]);
    EXPECT_NEAR(rows[9][1].toDouble(), 2, 1e-12);
    EXPECT_EQ(rows[6][2], "2");
    EXPECT_NEAR(rows[6][3].toDouble(), 3, 1e-12);
    EXPECT_EQ(rows[51][2], "20");
}

TEST(CurveTables, PowersAndDifferencesKeepTheirDecibels) {
    EXPECT_NEAR(savedCurves(toneAt30Degrees(), {{"scale", "power"}})[9][1].toDouble(), 10 * std::log10(2), 1e-12);
    const auto rows =
        savedCurves(toneAt30Degrees(), {{"compare", "difference"}}, signalOf("formula(cos(2*pi*8*x))", {64}, 64));
    EXPECT_NEAR(rows[9][1].toDouble(), 20 * std::log10(2), 1e-12);
}

TEST(CurveTables, AnImageIsSavedAloneWithARowForEachCell) {
    const Dataset image = signalOf("noise", {4, 6});
    EXPECT_EQ(savedCurves(image, {{"view", "input"}}).size(), 25);
    EXPECT_THROW(savedCurves(image, {{"view", "input,radial"}}), Error);
}

} // namespace
} // namespace fftx
