#include "../plots/PlotDriver.h"
#include "WindowTest.h"

#include <QToolButton>

namespace fftx {
namespace {

using testing::ElementsAre;

class Arrangements : public WindowTest {
protected:
    void expectTilesApart() {
        QList<QRect> taken;
        for (const QWidget* tile : m_window->grid().findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (!tile->isVisible())
                continue;
            EXPECT_TRUE(m_window->grid().rect().contains(tile->geometry())) << tile->objectName().toStdString();
            for (const QRect& other : taken)
                EXPECT_FALSE(other.intersects(tile->geometry())) << tile->objectName().toStdString();
            taken.append(tile->geometry());
        }
    }
};

TEST_F(Arrangements, AnImagesSpectrumIsLargeOnASmallScreenWithTimeAndErrorInView) {
    launch({{"generate", "grating"}, {"shape", "64x64"}, {"peaks", "3"}});
    awaitPicture();
    awaitState(RunState::Done);
    const QRect area = PlotDriver(*m_window, "magnitude").geometry().area;
    EXPECT_GE(std::min(area.width(), area.height()), 450);
    for (const char* name : {"inputPlot", "phasePlot", "peak-table", "result-time", "result-error"})
        EXPECT_TRUE(find(name).isVisible()) << name;
    EXPECT_THAT(label("result-error"), testing::StartsWith("round-off"));
    expectTilesApart();
}

TEST_F(Arrangements, AClickBringsASmallPlotIntoFocusAndUndoSendsItBack) {
    launch({{"generate", "noise"}, {"shape", "64"}});
    awaitPicture();
    const PlotDriver phase(*m_window, "phase");
    const QSize small = phase.canvas().size();
    const QSize large = find("magnitudePlot").size();
    phase.drag(phase.at(9), phase.at(9));
    awaitPicture();
    EXPECT_EQ(phase.canvas().size(), large);
    EXPECT_EQ(find("magnitudePlot").width(), small.width());
    press(QKeySequence::Undo);
    EXPECT_THAT(m_window->grid().largePlots(), ElementsAre(PlotKind::Magnitude));
}

TEST_F(Arrangements, EachNameGivesItsPlots) {
    launch({{"generate", "chirp"}, {"shape", "1024"}, {"segment", "64"}});
    awaitPicture();
    const auto largeUnder = [this](const char* name) {
        click(name);
        EXPECT_TRUE(find<QToolButton>(name).isChecked());
        expectTilesApart();
        return m_window->grid().largePlots();
    };
    EXPECT_THAT(m_window->grid().largePlots(), ElementsAre(PlotKind::Input, PlotKind::Spectrogram));
    EXPECT_THAT(largeUnder("arrange-spectrum"), ElementsAre(PlotKind::Magnitude));
    EXPECT_THAT(largeUnder("arrange-complex"), ElementsAre(PlotKind::Real, PlotKind::Imaginary));
    EXPECT_THAT(largeUnder("arrange-accuracy"), ElementsAre(PlotKind::Error));
    EXPECT_THAT(largeUnder("arrange-time"), ElementsAre(PlotKind::Input, PlotKind::Spectrogram));
}

TEST_F(Arrangements, PlotsThatALessonOrAProjectNamesStayEqual) {
    launch({{"generate", "noise"}, {"shape", "32x32"}, {"view", "input,magnitude"}});
    awaitPicture();
    EXPECT_NEAR(find("inputPlot").width(), find("magnitudePlot").width(), 1);
}

} // namespace
} // namespace fftx
