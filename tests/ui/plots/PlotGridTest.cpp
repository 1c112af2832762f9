#include "canvas/PlotGrid.h"
#include "PlotDriver.h"
#include "support/ComputedResults.h"
#include "theme/ColourMaps.h"

#include <QTest>
#include <gmock/gmock.h>

namespace fftx {
namespace {

class Plots : public testing::Test {
protected:
    void SetUp() override {
        QObject::connect(&m_grid, &PlotGrid::readoutChanged,
                         [this](const QString& text) { m_readout = text.toStdString(); });
        QObject::connect(&m_grid, &PlotGrid::viewEdited, [this](const ViewSettings& view) { m_edited = view; });
        m_grid.resize(900, 600);
        m_grid.show();
    }

    void show(const Dataset& data, const SettingTexts& texts) {
        m_grid.setView(settingsFromTexts(texts).view);
        m_grid.setResult(resultOf(data, texts));
        settle();
    }

    void settle() {
        ASSERT_TRUE(QTest::qWaitFor([this] { return m_grid.isSettled(); }, 120000));
    }

    std::string m_readout;
    ViewSettings m_edited;
    PlotGrid m_grid;
};

TEST_F(Plots, TheCursorReadsTheExactBin) {
    show(signalOf("tone:frequency=1001,amplitude=0.5,phase=30", {20000}, 20000),
         {{"scale", "amplitude"}, {"view", "magnitude"}});
    const PlotDriver plot(m_grid, "magnitude");
    plot.hover(plot.at(1003));
    EXPECT_EQ(m_readout, "bin 1001   1.001 kHz   period 999 µs   -6.02 dB re 1 V   phase 30.0°");
    plot.hover(plot.at(5000));
    EXPECT_THAT(m_readout, testing::HasSubstr("no phase (round-off)"));
}

TEST_F(Plots, TheMirroredHalfOfAnImageHasItsPeriodAngleAndConjugatePhase) {
    Dataset data = signalOf("formula(cos(2*pi*(4*(x+0.5) + 3*(y+0.5)) + pi/4))", {40, 40});
    data.axes = {{"y", 0.5, 0, "µm"}, {"x", 0.5, 0, "µm"}};
    show(data, {{"view", "magnitude"}, {"linear", "true"}});
    const PlotDriver plot(m_grid, "magnitude");
    plot.hover(plot.at(20 - 4, 20 - 3));
    EXPECT_EQ(m_readout, "bin (-3, -4)   (-0.15 /µm, -0.2 /µm)   period 4 µm   angle -143.1°   800   phase -45.0°");
}

TEST_F(Plots, SpectraShareZoomAndPanAndReset) {
    show(signalOf("noise", {2000}), {});
    const PlotDriver magnitude(m_grid, "magnitude");
    const PlotDriver phase(m_grid, "phase");
    const Interval whole = magnitude.geometry().viewport.x;
    magnitude.drag(magnitude.at(200), magnitude.at(400));
    settle();
    EXPECT_NEAR(phase.picture().viewport.x.low, 200, 1e-6);
    EXPECT_NEAR(phase.picture().viewport.x.high, 400, 1e-6);
    EXPECT_FALSE(PlotDriver(m_grid, "input").canvas().isZoomed());

    phase.drag(phase.at(300), phase.at(250));
    EXPECT_NEAR(magnitude.geometry().viewport.x.low, 250, 1e-6);
    const QPointF anchor = magnitude.at(300);
    magnitude.wheel(anchor, 2);
    EXPECT_NEAR(magnitude.geometry().viewport.x.size(), 200 * 0.64, 1e-6);
    EXPECT_NEAR(magnitude.at(300).x(), anchor.x(), 1e-6);
    QTest::keyClick(&phase.canvas(), Qt::Key_Home);
    EXPECT_EQ(magnitude.geometry().viewport.x, whole);
}

TEST_F(Plots, OneBinStaysOnScreenAtEveryZoom) {
    show(signalOf("formula(cos(2*pi*(333*x + 217*y)))", {1400, 1400}), {{"view", "magnitude"}, {"linear", "true"}});
    const PlotDriver plot(m_grid, "magnitude");
    for (int step = 0; step < 9; ++step) {
        const QPoint peak = plot.at(700 + 333, 700 + 217).toPoint();
        const QImage around = plot.canvas().grab(QRect(peak - QPoint(3, 3), QSize(7, 7))).toImage();
        const auto* pixels = reinterpret_cast<const QRgb*>(around.constBits());
        EXPECT_GT(std::count(pixels, pixels + 49, colourTable("").back()), 0) << step;
        plot.wheel(peak, 2);
        settle();
    }
}

TEST_F(Plots, DraggingTheColourBarSetsTheRange) {
    show(signalOf("disc", {64, 64}),
         {{"view", "magnitude"}, {"range-low", "0"}, {"range-high", "40"}, {"colour-map", "grey"}});
    const PlotDriver plot(m_grid, "magnitude");
    const QRectF bar = plot.geometry().bar;
    const QPointF grip(bar.center().x(), bar.top() + 5);
    plot.drag(grip, grip + QPointF(0, bar.height() / 4));
    settle();
    EXPECT_EQ(m_edited.rangeLow, 0);
    EXPECT_EQ(m_edited.rangeHigh, 30);
    const double level = 20 * std::log10(std::abs(m_grid.figure().result.output.value({0, 0})));
    EXPECT_NEAR(qGray(plot.picture().image.pixel(plot.at(32, 32).toPoint() - plot.geometry().area.topLeft())),
                256 * level / 30, 1);
    plot.doubleClick(grip);
    EXPECT_FALSE(m_edited.rangeHigh);
}

TEST_F(Plots, APinnedResultIsOverlaidAtItsOwnFrequenciesOrSubtracted) {
    m_grid.setPinned({{resultOf(signalOf("tone:frequency=10", {64}, 64))}});
    show(signalOf("tone:frequency=20,amplitude=2", {128}, 64), {{"view", "magnitude"}, {"scale", "amplitude"}});
    const PlotDriver plot(m_grid, "magnitude");
    ASSERT_EQ(plot.picture().curves.size(), 2U);
    for (const Curve& curve : plot.picture().curves)
        EXPECT_DOUBLE_EQ(std::ranges::max(curve.points, {}, &CurvePoint::high).place, 20);

    show(signalOf("tone:frequency=10,amplitude=10", {64}, 64), {{"view", "magnitude"}, {"compare", "difference"}});
    EXPECT_NEAR(plot.picture().curves.at(0).points.at(10).high, 20, 1e-9);
}

TEST_F(Plots, ChannelsAreSeparateTraces) {
    Dataset data = generate(parseGenerator("formula(cos(2*pi*5*t + pi*m))"), {64, 2}, {0}, Precision::Double);
    data.channelAxis = 1;
    data.axes[1].labels = {"left", "right"};
    show(data, {{"view", "magnitude"}, {"scale", "amplitude"}, {"linear", "true"}, {"peaks", "2"}});
    for (const Curve& curve : PlotDriver(m_grid, "magnitude").picture().curves)
        EXPECT_NEAR(curve.points.at(5).high, 1, 1e-12);
    EXPECT_THAT((std::vector{m_grid.peaks().at(0).channel, m_grid.peaks().at(1).channel}),
                testing::UnorderedElementsAre("left", "right"));
}

TEST_F(Plots, AFewCyclesInALongCaptureGetALogarithmicAxis) {
    const auto modeFor = [this](const char* generator, const SettingTexts& texts) {
        show(signalOf(generator, {5000}, 1e6), texts);
        return PlotDriver(m_grid, "magnitude").picture().plan->x.mode;
    };
    EXPECT_EQ(modeFor("square:frequency=3+noise:gain=0.1", {}), FrequencyAxis::Log);
    EXPECT_EQ(modeFor("square:frequency=3", {{"frequency-axis", "linear"}}), FrequencyAxis::Linear);
    EXPECT_EQ(modeFor("tones:offset=100", {}), FrequencyAxis::Linear);
}

TEST_F(Plots, HeldRangesWidenButDoNotNarrow) {
    show(signalOf("tone:amplitude=2", {64}), {{"view", "input"}});
    const PlotDriver plot(m_grid, "input");
    std::shared_ptr<void> hold = m_grid.holdRanges();
    show(signalOf("tone:amplitude=0.1", {64}), {{"view", "input"}});
    EXPECT_GT(plot.picture().range.high, 2);
    hold.reset();
    EXPECT_TRUE(QTest::qWaitFor([&] { return plot.picture().range.high < 0.2; }, 120000));
}

} // namespace
} // namespace fftx
