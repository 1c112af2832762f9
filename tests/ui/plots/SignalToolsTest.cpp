#include "../shell/WindowClock.h"
#include "../shell/WindowTest.h"
#include "PlotDriver.h"
#include "signal/Generators.h"

#include <QClipboard>
#include <QTableWidget>

#include <numbers>
#include <set>

namespace fftx {
namespace {

class SignalTools : public WindowTest {
protected:
    PlotDriver open(const SettingTexts& texts, const char* plot) {
        launch(texts);
        awaitPicture();
        return {*m_window, plot};
    }

    double parameter(const char* name) { return settings().source.generator.parameters.at(name); }
    double inputAt(const Shape& position) { return outcome().result.input.value(position).real(); }
};

TEST_F(SignalTools, AToneIsDraggedBetweenBinsAndPastNyquistInOneUndoStep) {
    const PlotDriver plot = open({{"generate", "tone:frequency=10"}, {"shape", "64"}, {"pad", "128"}}, "magnitude");
    const QPointF beyond = plot.at(2 * 40);
    plot.press(plot.at(2 * 10));
    plot.move(plot.at(2 * 10.5));
    EXPECT_EQ(parameter("frequency"), 10.5);
    plot.move(beyond);
    plot.release(beyond);
    awaitPicture();
    EXPECT_EQ(parameter("frequency"), 40);
    EXPECT_NEAR(std::abs(outcome().result.output.value({48})), 32, 1e-3);
    EXPECT_EQ(workspace().store().history().count(), 1);

    plot.drag(plot.at(2 * 24), plot.at(2 * 26));
    EXPECT_EQ(parameter("frequency"), 38) << "The handle lies on the alias, and follows it.";
}

TEST_F(SignalTools, NothingIsMeasuredInAPauseOfADrag) {
    WindowClock clock;
    const PlotDriver plot = open({{"generate", "tone:frequency=10"}, {"shape", "64"}}, "magnitude");
    clock.advance(std::chrono::minutes(1));
    awaitState(RunState::Done);
    plot.press(plot.at(10));
    plot.move(plot.at(12));
    awaitPicture();
    clock.advance(std::chrono::minutes(1));
    ASSERT_TRUE(eventually([this] { return !runner().isBusy(); }));
    EXPECT_EQ(runner().state(), RunState::Measuring);
    EXPECT_FALSE(outcome().error);
    plot.release(plot.at(12));
    clock.advance(std::chrono::minutes(1));
    awaitState(RunState::Done);
    EXPECT_TRUE(outcome().error);
}

TEST_F(SignalTools, AnAperturesWidthAndAngleAreDragged) {
    const PlotDriver plot = open({{"generate", "pulse:width=20"}, {"shape", "64x64"}}, "input");
    plot.drag(plot.at(32 + 10, 32), plot.at(32 + 12, 32 + 9));
    awaitPicture();
    EXPECT_EQ(parameter("width"), 30);
    EXPECT_EQ(parameter("angle"), 37);
    EXPECT_NEAR(outcome().result.output.value({0, 0}).real(), 900, 3);
}

TEST_F(SignalTools, ComponentsAreAddedTypedAndRemoved) {
    open({{"generate", "tone:frequency=4"}, {"shape", "32"}}, "input");
    trigger("add-formula");
    type("formula", "b*sin(");
    EXPECT_THAT(banner(), testing::HasSubstr("formula cannot be read"));
    type("formula", "a*t");
    type("generator-2.a", "8");
    awaitPicture();
    EXPECT_EQ(banner(), "");
    EXPECT_NEAR(inputAt({8}), 1 + 2, 1e-6);
    click("remove-component-1");
    awaitPicture();
    EXPECT_EQ(formatGenerator(settings().source.generator), "formula(a*t):a=8");
    EXPECT_NEAR(inputAt({8}), 2, 1e-6);
}

TEST_F(SignalTools, ATraceIsDrawnByHand) {
    const PlotDriver plot = open({{"generate", "trace"}, {"shape", "100"}}, "input");
    click("clear-drawing");
    awaitPicture();
    plot.drag(plot.at(20, 0.2), plot.at(60, -0.6));
    awaitPicture();
    EXPECT_NEAR(inputAt({50}), -0.4, 1e-3);
    EXPECT_EQ(inputAt({65}), 0);
}

TEST_F(SignalTools, AnApertureIsPaintedAndErased) {
    const PlotDriver plot = open({{"generate", "aperture()"}, {"shape", "50x80"}}, "input");
    plot.drag(plot.at(10, 20), plot.at(70, 20));
    plot.drag(plot.at(40, 0), plot.at(40, 40), Qt::ShiftModifier);
    awaitPicture();
    EXPECT_EQ(inputAt({24, 20}), 1);
    EXPECT_EQ(inputAt({26, 20}), 0);
    EXPECT_EQ(inputAt({20, 40}), 0);
}

TEST_F(SignalTools, TheBinUnderTheCursorShowsItsWaveOnTheInput) {
    // The wave has the tone's own amplitude, whatever the window leaves of it.
    const PlotDriver input =
        open({{"generate", "formula(2*cos(2*pi*9*t) + sin(2*pi*3*t))"}, {"shape", "64"}, {"window", "hann"}}, "input");
    const PlotDriver magnitude(*m_window, "magnitude");
    const auto showsWaveAt = [&](double sample) {
        const QPoint point = input.at(sample, std::sin(2 * std::numbers::pi * 3 * sample / 64)).toPoint();
        const QImage around = input.canvas().grab(QRect(point - QPoint(1, 1), QSize(3, 3))).toImage();
        const auto* pixels = reinterpret_cast<const QRgb*>(around.constBits());
        return std::any_of(pixels, pixels + 9, [](QRgb pixel) { return qRed(pixel) > qBlue(pixel) + 80; });
    };
    EXPECT_FALSE(showsWaveAt(5));
    magnitude.hover(magnitude.at(3));
    for (const double sample : {5, 16, 37})
        EXPECT_TRUE(showsWaveAt(sample)) << sample;
}

TEST_F(SignalTools, TheTermsSliderRebuildsTheInputWithoutANewTransform) {
    const PlotDriver plot = open({{"generate", "square:frequency=2,terms=10"}, {"shape", "128"}}, "input");
    const std::uint64_t request = outcome().request;
    type("terms", "1");
    awaitPicture();
    EXPECT_NEAR(plot.picture().curves.back().points.at(16).high, 4 / std::numbers::pi, 1e-5);
    EXPECT_EQ(outcome().request, request);
}

TEST_F(SignalTools, AnAnimationSweepsItsParameterAsOneUndoStep) {
    open({{"generate", "tone"}, {"shape", "32"}}, "input");
    choose("animate", "amplitude");
    type("animate-from", "3");
    type("animate-to", "4,5");
    click("animate-play");
    std::set<double> seen;
    ASSERT_TRUE(eventually([&] { return seen.insert(inputAt({0})), seen.size() > 4; }));
    click("animate-play");
    EXPECT_THAT(parameter("amplitude"), testing::AllOf(testing::Ge(3), testing::Le(4.5)));
    EXPECT_EQ(workspace().store().history().count(), 1);
}

TEST_F(SignalTools, TheSpectrumFollowsADraggedRangeThatCanThenBeMoved) {
    const PlotDriver plot =
        open({{"generate", "formula(n < 200 ? cos(2*pi*n/10) : cos(2*pi*n/4))"}, {"shape", "400"}}, "input");
    choose("scale", "amplitude");
    choose("peaks", "1");
    awaitPicture();
    plot.press(plot.at(19.6));
    plot.move(plot.at(119.6));
    awaitPicture();
    EXPECT_EQ(find<QTableWidget>("peak-table").item(0, 1)->text().toStdString(), "10 samples");
    plot.release(plot.at(119.6));

    plot.drag(plot.at(50), plot.at(390));
    awaitPicture();
    EXPECT_EQ(settings().prepare.slice, (std::vector<Slice>{{300, 400}}));
    QTest::keySequence(&find("peak-table"), QKeySequence::Copy);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), testing::HasSubstr("0.25 /sample\t4 samples\t"));
    plot.doubleClick(plot.at(100));
    EXPECT_TRUE(settings().prepare.slice.empty());
}

TEST_F(SignalTools, AnImageRegionIsDraggedAndItsRadialAverageShown) {
    const PlotDriver plot = open({{"generate", "noise"}, {"shape", "40x60"}}, "input");
    plot.drag(plot.at(9.6, 4.6), plot.at(29.6, 34.6));
    click("show-radial");
    awaitPicture();
    EXPECT_EQ(settings().prepare.slice, (std::vector<Slice>{{5, 35}, {10, 30}}));
    EXPECT_EQ(PlotDriver(*m_window, "radial").picture().curves.at(0).points.size(), 11U);
}

TEST_F(SignalTools, SegmentsGiveASpectrogramAndTheirBandwidth) {
    open({{"generate", "chirp"}, {"shape", "2048"}, {"rate", "1280"}, {"window", "hann"}}, "input");
    choose("segment", "128");
    awaitPicture();
    EXPECT_THAT(m_window->grid().shownPlots(), testing::Contains(PlotKind::Spectrogram));
    EXPECT_THAT(label("resolution"), testing::HasSubstr("bandwidth 15 Hz"));
}

} // namespace
} // namespace fftx
