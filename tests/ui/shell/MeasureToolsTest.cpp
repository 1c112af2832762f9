#include "../plots/PlotDriver.h"
#include "WindowTest.h"
#include "core/Layouts.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/Pipeline.h"

#include <QDialog>
#include <QLineEdit>
#include <QTableWidget>

#include <numbers>
#include <random>

namespace fftx {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class MeasuringTools : public WindowTest {
protected:
    /// One second at 1024 Hz, so that a position on the spectrum is its frequency.
    void openTones(const std::vector<std::pair<double, double>>& frequenciesAndAmplitudes) {
        QByteArray table = "Time (s),Voltage (V)\n";
        for (int n = 0; n < 1024; ++n) {
            double value = 0;
            for (const auto& [frequency, amplitude] : frequenciesAndAmplitudes)
                value += amplitude * std::cos(2 * std::numbers::pi * frequency * n / 1024);
            table += QString("%1,%2\n").arg(n / 1024.0, 0, 'g', 17).arg(value, 0, 'g', 17).toLatin1();
        }
        launch({{"file", writeFile("tones.csv", table).toStdString()},
                {"window", "hann"},
                {"scale", "amplitude"},
                {"peaks", "3"}});
        awaitPicture();
    }

    template <class Value>
    std::string writeArray(const Shape& shape, const Value& valueAt) {
        const Array values = Array::uninitialized(DType::Float64, shape);
        Shape position(shape.size());
        do
            values.at<double>(position) = valueAt(position);
        while (advance(position, shape));
        saveNpy(path("data.npy").toStdString(), values);
        return path("data.npy").toStdString();
    }

    std::string listed(const char* name) {
        awaitPicture();
        const auto& table = find<QTableWidget>(name);
        EXPECT_TRUE(table.isVisible());
        QString text;
        for (int row = 0; row < table.rowCount(); ++row) {
            for (int column = 0; column < table.columnCount(); ++column)
                text += table.item(row, column)->text() + (column + 1 < table.columnCount() ? ' ' : '\n');
        }
        return text.toStdString();
    }

    void clickPeak(int rank) {
        const auto& table = find<QTableWidget>("peak-table");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          {table.width() - 5, table.rowViewportPosition(rank) + 4});
        awaitPicture();
    }
};

TEST_F(MeasuringTools, DistortionIsOneClick) {
    openTones({{50.3, 1}, {100.6, 0.003}, {150.9, 0.004}});
    click("measure-distortion");
    EXPECT_THAT(listed("distortion-table"), HasSubstr("THD −46.0")) << "The root of 0.003² + 0.004² is 0.005.";
}

TEST_F(MeasuringTools, ABandIsDraggedAndThenItsEdge) {
    openTones({{100, 2}, {300, 1}});
    click("measure-band");
    const PlotDriver plot(*m_window, "magnitude");
    plot.drag(plot.at(200), plot.at(50));
    EXPECT_THAT(settings().view.powerBand, ElementsAre(50, 200));
    EXPECT_THAT(listed("band-table"), HasSubstr(" 2 V²"));
    plot.drag(plot.at(200), plot.at(400));
    EXPECT_THAT(listed("band-table"), HasSubstr(" 2.5 V²"));
    EXPECT_EQ(workspace().store().history().count(), 2);
    type("band-power", "0.25k, 450 Hz");
    EXPECT_THAT(settings().view.powerBand, ElementsAre(250, 450));
    click("measure-band");
    awaitPicture();
    EXPECT_FALSE(find("band-table").isVisible());
}

TEST_F(MeasuringTools, CursorsStartOnPeaksAndSnapToThem) {
    openTones({{100.25, 1}, {300, 0.1}, {400.5, 0.01}});
    click("measure-cursors");
    const auto near = [](double frequency) { return testing::DoubleNear(frequency, 0.002); };
    EXPECT_THAT(settings().view.cursors, ElementsAre(near(100.25), near(300)));
    EXPECT_THAT(listed("cursors-table"), HasSubstr("−20.0"));
    const PlotDriver plot(*m_window, "magnitude");
    plot.drag(plot.at(300), plot.at(402));
    EXPECT_THAT(settings().view.cursors, ElementsAre(near(100.25), near(400.5)));
    EXPECT_THAT(listed("cursors-table"), HasSubstr("−40.0"));
}

TEST_F(MeasuringTools, TransferGivesABodePlotOfTheSecondChannelOverTheFirst) {
    std::mt19937 random(5);
    QByteArray table = "Time (s),In (V),Out (V)\n";
    for (int n = 0; n < 2048; ++n) {
        const double value = std::normal_distribution()(random);
        table += QString("%1,%2,%3\n").arg(n / 1000.0).arg(value, 0, 'g', 17).arg(value / 10, 0, 'g', 17).toLatin1();
    }
    launch({{"file", writeFile("system.csv", table).toStdString()}});
    awaitPicture();
    click("measure-transfer");
    awaitPicture();
    EXPECT_EQ(settings().prepare.segment, 256);
    EXPECT_THAT(m_window->grid().largePlots(), ElementsAre(PlotKind::Magnitude, PlotKind::Phase));
    EXPECT_THAT(m_window->grid().shownPlots(), Contains(PlotKind::Coherence));
    const std::vector<CurvePoint>& gain = PlotDriver(*m_window, "magnitude").picture().curves.back().points;
    ASSERT_GT(gain.size(), 50);
    for (const CurvePoint& point : gain)
        EXPECT_NEAR(point.high, -20, 1e-4);
}

TEST_F(MeasuringTools, AClickOnAPeakGoesToItsSliceAndAnotherComesBack) {
    const std::string file = writeArray({16, 32, 32}, [](const Shape& at) {
        return std::cos(2 * std::numbers::pi * (3.0 * at[0] / 16 + 5.0 * at[1] / 32 + 9.0 * at[2] / 32));
    });
    launch({{"file", file}, {"peaks", "1"}});
    awaitPicture();
    EXPECT_TRUE(m_window->grid().peakPlaces().empty());
    clickPeak(0);
    EXPECT_THAT(settings().view.positions.at(0), testing::AnyOf(8 + 3, 8 - 3));
    const QPointF peak = m_window->grid().peakPlaces().at(0);
    const PlotDriver plot(*m_window, "magnitude");
    EXPECT_TRUE(plot.canvas().isZoomed());
    EXPECT_TRUE(QRectF(plot.geometry().area).contains(plot.geometry().pointOf(peak)));
    clickPeak(0);
    EXPECT_FALSE(plot.canvas().isZoomed());
}

TEST_F(MeasuringTools, ALatticeIsCalibratedByItsScaleBarAndBraggFiltered) {
    // 10 pixels from crest to crest, at atan(3/4) from the x axis.
    const auto lattice = [](const Shape& at) { return std::cos(2 * std::numbers::pi * (0.06 * at[0] + 0.08 * at[1])); };
    std::mt19937 random(3);
    const std::string file = writeArray(
        {100, 100}, [&](const Shape& at) { return 7 + lattice(at) + 0.2 * std::normal_distribution()(random); });
    launch({{"file", file}, {"peaks", "1"}, {"scale", "amplitude"}, {"detrend", "mean"}});
    awaitPicture();
    click("measure-scale");
    awaitPicture();
    const PlotDriver image(*m_window, "input");
    image.drag(image.at(9.7, 80), image.at(49.3, 81.2));
    auto* length = find<QDialog>("scale-bar-dialog").findChild<QLineEdit*>();
    for (const char* text : {"20", "2,000 nm", "2 um"}) {
        EXPECT_TRUE(settings().source.steps.empty()) << "The length before " << text << " was taken.";
        length->setText(text);
        QTest::keyClick(length, Qt::Key_Return);
    }
    EXPECT_THAT(settings().source.steps, ElementsAre(0.05, 0.05));
    EXPECT_EQ(settings().source.unit, "µm");
    awaitPicture();
    const PeakRow peak = m_window->grid().peaks().at(0);
    EXPECT_NEAR(peak.period.section(' ', 0, 0).toDouble(), 500, 1) << peak.period.toStdString();
    EXPECT_NEAR(peak.angle.chopped(1).toDouble(), 36.87, 0.2) << peak.angle.toStdString();

    click("keep-peaks");
    EXPECT_EQ(m_window->pageName(), "filter");
    ASSERT_TRUE(eventually([this] { return find("filter-result").isVisible(); }));
    EXPECT_GT(find("filter-result").width(), 2 * find("filter-input").width());
    const FilterJob job = filterJobOf(Loader().job(settings()), settings());
    const Array result = makeLocalPipeline()->filter(job, {.fetchesResult = true}).result;
    double squares = 0;
    for (Index y = 20; y < 80; ++y) {
        for (Index x = 20; x < 80; ++x)
            squares += std::pow(result.data<double>()[y * 100 + x] - 7 - lattice({y, x}), 2);
    }
    EXPECT_LT(std::sqrt(squares / 3600), 0.02) << "The noise had an RMS value of 0.2.";
}

} // namespace
} // namespace fftx
