#include "PlotDriver.h"
#include "pages/filter/FilterPage.h"
#include "ui/shell/WindowTest.h"

#include <QClipboard>
#include <QLineEdit>
#include <QScopeGuard>

namespace fftx {
namespace {

using testing::HasSubstr;

/// A logger at about 100 Hz for 10 s, with no rows from 4 to 6 s.
class ShownGaps : public WindowTest {
protected:
    void openLogger(SettingTexts texts = {}) {
        QString table = "Time (s),A (V),B (V)\n";
        for (int row = 0; row < 1000; ++row) {
            const double time = (row + 0.2 * std::sin(row * row)) / 100;
            if (row < 400 || row >= 600)
                table += QString("%1,%2,%3\n").arg(time, 0, 'f', 5).arg(std::sin(20 * time)).arg(std::cos(9 * time));
        }
        texts.emplace_back("file", writeFile("logger.csv", table.toUtf8()).toStdString());
        launch(texts);
    }

    /// Every trace of the Filter page's signals is blank between these places, and drawn well outside them.
    void expectFilterGap(double first, double last) {
        ASSERT_TRUE(eventually([this] { return find<FilterPage>().presenter().isSettled(); })) << banner();
        for (const char* name : {"filter-input", "filter-result", "filter-difference"}) {
            const Picture& picture = *dynamic_cast<PlotCanvas&>(find(name)).picture();
            EXPECT_FALSE(picture.hasNan);
            ASSERT_GE(picture.curves.size(), 2U);
            for (const Curve& curve : picture.curves) {
                const auto isWrong = [&](const CurvePoint& point) {
                    return std::isnan(point.high) ? point.place < first - 5 || point.place > last + 5
                                                  : point.place > first + 5 && point.place < last - 5;
                };
                EXPECT_EQ(std::ranges::count_if(curve.points, isWrong), 0) << name;
            }
        }
    }
};

TEST_F(ShownGaps, TheFilterPageBreaksOffInThePause) {
    openLogger({{"lowpass", "5"}, {"slice", "100:"}, {"roll", "50"}, {"pad", "pow2"}});
    expectFilterGap(300, 500);
    auto& result = dynamic_cast<PlotCanvas&>(find("filter-result"));
    QTest::mouseMove(&result, (result.shownGeometry().pointOf({400, 0}) * result.unitSize()).toPoint());
    EXPECT_THAT(label("readout"), HasSubstr("not measured"));
    EXPECT_EQ(unitOf("lowpass"), "Hz");
    trigger("copy-methods");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("bridged signal without any weights"));
    click("prepared");
    expectFilterGap(350, 550);
}

TEST_F(ShownGaps, TheSideBarGivesTheRateOfTheGrid) {
    openLogger();
    awaitPicture();
    const double rate = 1 / outcome().result.resolved.inputAxes.at(0).step;
    EXPECT_NEAR(rate, 100, 0.1);
    EXPECT_NEAR(find<QLineEdit>("rate").placeholderText().toDouble(), rate, 1e-5);
    EXPECT_NEAR(toQt(label("source-details")).section("on a grid of ", 1).remove(" Hz").toDouble(), rate, 0.01);
    choose("gaps", "keep");
    awaitPicture();
    EXPECT_NEAR(find<QLineEdit>("rate").placeholderText().toDouble(), 80, 0.1);
    EXPECT_THAT(label("source-details"), HasSubstr("sampled at"));
}

TEST_F(ShownGaps, TheCursorReadsNotMeasuredAndDrawsNoMark) {
    static int warnings = 0;
    openLogger();
    awaitPicture();
    const PlotDriver input(*m_window, "input");
    const auto restore = qScopeGuard(
        [before = qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) { ++warnings; })] {
            qInstallMessageHandler(before);
        });
    input.hover(input.at(500));
    input.canvas().grab();
    EXPECT_THAT(label("readout"), testing::EndsWith("not measured"));
    EXPECT_EQ(warnings, 0);
}

TEST_F(ShownGaps, EmptySegmentsAreBlank) {
    openLogger({{"segment", "32"}, {"view", "spectrogram"}});
    awaitPicture();
    const Picture& picture = PlotDriver(*m_window, "spectrogram").picture();
    const QPoint middle = picture.image.rect().center();
    EXPECT_EQ(picture.image.pixelColor(middle).alpha(), 0);
    EXPECT_EQ(picture.image.pixelColor(middle / 4).alpha(), 255);
    EXPECT_FALSE(picture.hasNan);
}

} // namespace
} // namespace fftx
