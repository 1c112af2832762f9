#include "PlotDriver.h"
#include "formats/Save.h"
#include "ui/shell/WindowTest.h"

#include <QClipboard>
#include <QHeaderView>
#include <QTableWidget>

namespace fftx {
namespace {

using Legibility = WindowTest;

TEST_F(Legibility, ASteadyToneDoesNotBeatWithThePixelsButADropoutShows) {
    constexpr Index length = 40000;
    launch({{"file", writeCosine("tone.npy", length, 1).toStdString()}, {"view", "input"}});
    awaitPicture();
    const PlotDriver input(*m_window, "input");
    const auto paleColumns = [&] {
        const QImage image = input.canvas().grab().toImage();
        const QPoint left = input.at(0.05 * length, 0.8).toPoint();
        const QRgb ink = image.pixel(input.at(0.05 * length, 0).toPoint());
        int count = 0;
        for (int x = left.x(); x < input.at(0.95 * length).x(); ++x)
            count += image.pixel(x, left.y()) != ink ? 1 : 0;
        return count;
    };
    // Another file may change the plot's width, so that is taken afterwards.
    dropFile(writeCosine("slow.npy", length, 2));
    awaitPicture();
    const int columns = input.geometry().viewport.cells.width();
    dropFile(writeCosine("beating.npy", length, columns * 10 / 17));
    awaitPicture();
    EXPECT_EQ(paleColumns(), 0);

    const Array values = readArray(path("beating.npy")).copy(DType::Float64);
    std::fill_n(values.data<double>() + length / 2, 3 * length / columns, 0.0);
    saveNpy(path("dropout.npy").toStdString(), values);
    dropFile(path("dropout.npy"));
    awaitPicture();
    EXPECT_GT(paleColumns(), 0);
}

TEST_F(Legibility, ThePeakTableShowsWholeChannelNames) {
    QString table = "Time (s),Shunt voltage (V),Bus voltage (V)\n";
    for (int row = 0; row < 500; ++row)
        table += QString("%1,%2,%3\n").arg(row / 1000.0).arg(std::sin(row * 0.31)).arg(std::sin(row * 0.77));
    launch({{"file", writeFile("two.csv", table.toUtf8()).toStdString()}, {"scale", "amplitude"}});
    choose("peaks", "3");
    awaitPicture();
    auto& peaks = find<QTableWidget>("peak-table");
    ASSERT_TRUE(eventually([&] { return peaks.isVisible() && peaks.rowCount() > 0; }));
    EXPECT_FALSE(peaks.isColumnHidden(4));
    EXPECT_LE(peaks.horizontalHeader()->length(), peaks.viewport()->width());
    QTest::keySequence(&peaks, QKeySequence::Copy);
    EXPECT_TRUE(QApplication::clipboard()->text().startsWith("Frequency\tPeriod\tLevel\tChannel"));
}

TEST_F(Legibility, ALevelThatRoundsToZeroHasNoSign) {
    launch({{"generate", "formula(0.9999*cos(2*pi*8*n/64))"}, {"shape", "64"}, {"scale", "amplitude"}, {"peaks", "1"}});
    awaitPicture();
    const PlotDriver magnitude(*m_window, "magnitude");
    EXPECT_THAT(magnitude.picture().peaks.at(0).level, testing::StartsWith("0.0 dB"));
    EXPECT_EQ(magnitude.picture().peaks.at(0).caption.back(), "0.0 dB");
    magnitude.hover(magnitude.at(8));
    EXPECT_THAT(label("readout"), testing::HasSubstr(" 0.00 dB"));
}

TEST_F(Legibility, ADifferenceSaysNothingOfPeaks) {
    launch({{"file", writeCosine("tone.npy", 256, 20).toStdString()}, {"peaks", "3"}, {"compare", "difference"}});
    awaitPicture();
    const PlotDriver magnitude(*m_window, "magnitude");
    EXPECT_THAT(magnitude.picture().peaks, testing::Not(testing::IsEmpty()));
    trigger("pin");
    ASSERT_TRUE(eventually([&] { return magnitude.picture().plan->isDifference; }));
    EXPECT_THAT(magnitude.picture().peaks, testing::IsEmpty());
    EXPECT_THAT(magnitude.picture().plan->notes, testing::Not(testing::Contains(testing::HasSubstr("peaks"))));
}

} // namespace
} // namespace fftx
