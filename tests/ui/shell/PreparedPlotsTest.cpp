#include "canvas/PlotCanvas.h"
#include "ui/shell/WindowTest.h"

namespace fftx {

using testing::HasSubstr;

/// Data with a trend taken off, a window and a table of peaks, as a file opens.
class PreparedPlots : public WindowTest {
protected:
    void launchPrepared() {
        launch({{"file", writeCosine("tone.npy", 32, 4).toStdString()},
                {"detrend", "mean"},
                {"window", "hann"},
                {"peaks", "3"},
                {"energy", "true"}});
        awaitPicture();
    }
    const Picture& pictureOf(PlotKind kind) { return *find<PlotCanvas>(toQt(nameOf(kind) + "Plot")).picture(); }
};

TEST_F(PreparedPlots, TheWorkingsSayWhatWasDoneAndTheInputShowsIt) {
    launchPrepared();
    EXPECT_NEAR(pictureOf(PlotKind::Input).curves.at(0).points.at(0).high, 1, 1e-12);
    click("arrange-workings");
    awaitPicture();
    EXPECT_NEAR(pictureOf(PlotKind::Input).curves.at(0).points.at(0).high, 0, 1e-12);
    EXPECT_THAT(pictureOf(PlotKind::Winding).plan->title, HasSubstr("(detrended, windowed)"));
}

TEST_F(PreparedPlots, TheEnergySaysWhatItLeavesOut) {
    launchPrepared();
    EXPECT_EQ(pictureOf(PlotKind::Magnitude).findings.readings.back().value, "without the mean, after the window");
}

TEST_F(PreparedPlots, AnyPlotCanTakeThePlaceOfOneWithFindings) {
    launchPrepared();
    for (const PlotKind kind : m_window->grid().availablePlots()) {
        for (const PlotKind shown : {kind, PlotKind::Magnitude}) {
            workspace().edit({}, [shown](Settings& settings) { settings.view.plots = {shown}; });
            awaitPicture();
            EXPECT_EQ(pictureOf(shown).plan->kind, shown);
        }
    }
}

} // namespace fftx
