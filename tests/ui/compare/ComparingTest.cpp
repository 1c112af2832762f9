#include "compare/TraceList.h"
#include "documents/Project.h"
#include "paint/FigurePage.h"
#include "ui/shell/SittingTest.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>

#include <set>

namespace fftx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Comparing : public SittingTest {
protected:
    Pins& pins() { return workspace().pin(); }

    /// a.npy, b.npy and c.npy, with tones in bins 5, 9 and 13 of 64.
    QStringList threeRuns() {
        return {writeCosine("a.npy", 64, 5), writeCosine("b.npy", 64, 9), writeCosine("c.npy", 64, 13)};
    }

    static std::unique_ptr<QMimeData> filesAsMime(const QStringList& paths) {
        auto data = std::make_unique<QMimeData>();
        QList<QUrl> urls;
        for (const QString& file : paths)
            urls << QUrl::fromLocalFile(file);
        data->setUrls(urls);
        return data;
    }
    void openTogether(const QStringList& paths) {
        drop(*filesAsMime(paths));
        awaitFiles();
        awaitTraces();
    }
    void awaitTraces() {
        awaitPicture();
        ASSERT_TRUE(eventually([this] { return !pins().isBehind(); }));
    }

    std::vector<Layer> layers(PlotKind kind = PlotKind::Magnitude) {
        return plansOfFigure(m_window->grid().figure(kind)).front()->layers;
    }
    std::vector<std::string> legend(PlotKind kind = PlotKind::Magnitude) {
        std::vector<std::string> labels;
        for (const Layer& layer : layers(kind))
            labels.push_back(layer.label);
        return labels;
    }
    double drawnMagnitude(std::size_t trace, Index bin) {
        return std::abs(m_window->grid().figure().pinned.at(trace).result.output.value({bin}));
    }

    QWidget& control(int pin, const char* name) {
        return *m_window->findChildren<QWidget*>("trace-pin").at(pin)->findChild<QWidget*>(name);
    }
    static void rename(QWidget& field, const QString& name) {
        QTest::keyClicks(&field, name);
        QTest::keyClick(&field, Qt::Key_Return);
    }
};

TEST_F(Comparing, DroppedFilesFollowTheSettingsAndASnapshotDoesNot) {
    launch();
    openTogether(threeRuns());
    EXPECT_THAT(legend(), ElementsAre("b.npy", "c.npy", "a.npy"));
    choose("window", "none");
    awaitTraces();
    EXPECT_NEAR(drawnMagnitude(1, 13), 32, 1e-9);
    press(Qt::CTRL | Qt::Key_P);
    press(Qt::CTRL | Qt::Key_P);

    // Hann leaves half of a tone in its bin, and a quarter in each neighbour.
    choose("window", "hann");
    awaitTraces();
    EXPECT_THAT(legend(), ElementsAre("b.npy", "c.npy", "a.npy, No window", "a.npy, Hann"));
    EXPECT_EQ(legend(PlotKind::Phase), legend());
    EXPECT_NEAR(drawnMagnitude(0, 9), 16, 1e-9);
    EXPECT_NEAR(drawnMagnitude(1, 14), 8, 1e-9);
    EXPECT_NEAR(drawnMagnitude(2, 5), 32, 1e-9);

    writeCosine("b.npy", 64, 20);
    EXPECT_TRUE(eventually([this] { return drawnMagnitude(0, 20) > 15; }));
}

TEST_F(Comparing, FilesThatFailAreNamedAndTheOthersShow) {
    launch();
    const QStringList runs = threeRuns();
    openTogether({writeFile("broken.npy", "\x93NUMPY"), runs[0], path("gone.npy"), runs[1]});
    EXPECT_THAT(legend(), ElementsAre("b.npy", "a.npy"));
    EXPECT_THAT(banner(), testing::AllOf(HasSubstr("“broken.npy” is not shown"), HasSubstr("“gone.npy” is not shown")));
    clickButton(find("banner"), "Remove");
    EXPECT_EQ(banner(), "");
    EXPECT_EQ(pins().entries().size(), 1U);
}

TEST_F(Comparing, TheListRenamesColoursHidesAndRemovesByKeyboard) {
    const QStringList runs = threeRuns();
    launch({{"file", runs[0].toStdString()}});
    const auto data = filesAsMime(runs.mid(1));
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, data.get(), Qt::LeftButton, Qt::NoModifier);
    QDropEvent release({5, 5}, Qt::CopyAction, data.get(), Qt::LeftButton, Qt::NoModifier);
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &release})
        QApplication::sendEvent(&find("trace-list"), event);
    awaitTraces();

    rename(*find("trace-current").findChild<QLineEdit*>(), "Dry");
    rename(control(1, "trace-label"), "Wet");
    EXPECT_THAT(legend(), ElementsAre("b.npy", "Wet", "Dry"));
    EXPECT_EQ(control(0, "trace-remove").nextInFocusChain(), &control(1, "trace-swatch"));

    QTest::keyClick(&control(1, "trace-swatch"), Qt::Key_Space);
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
        QTest::keyClick(QApplication::activePopupWidget(), key);
    EXPECT_EQ(layers().at(1).colour, 4);

    choose("compare", "difference");
    EXPECT_THAT(plansOfFigure(m_window->grid().figure(PlotKind::Magnitude)).front()->title, HasSubstr("minus Wet"));
    QTest::keyClick(&control(1, "trace-visible"), Qt::Key_Space);
    EXPECT_THAT(plansOfFigure(m_window->grid().figure(PlotKind::Magnitude)).front()->title, HasSubstr("minus b.npy"));
    choose("compare", "overlay");
    QTest::keyClick(&control(1, "trace-visible"), Qt::Key_Space);
    QTest::keyClick(&control(0, "trace-remove"), Qt::Key_Space);
    awaitTraces();
    EXPECT_THAT(legend(), ElementsAre("Wet", "Dry"));

    restoreWork("a.npy (pin)");
    awaitTraces();
    EXPECT_THAT(legend(), ElementsAre("b.npy", "Wet", "Dry"));
}

TEST_F(Comparing, AProjectAndRecentWorkKeepEveryPin) {
    launch();
    openTogether(threeRuns());
    choose("window", "none");
    for (const char* window : {"hann", "hamming"}) {
        awaitTraces();
        trigger("pin");
        choose("window", window);
    }
    awaitTraces();
    pins().rename(pins().entries().at(2).id, "Plain");
    pins().setColour(pins().entries().at(2).id, 7);
    pins().setVisible(pins().entries().at(0).id, false);
    trigger("save-project");
    answerFileDialog(path("work.fftx"));
    closeWindow();
    writeCosine("a.npy", 64, 20);

    for (const bool isFromProject : {true, false}) {
        launch();
        isFromProject ? dropFile(path("work.fftx")) : restoreWork("a.npy (pin)");
        awaitTraces();
        EXPECT_THAT(legend(), ElementsAre("c.npy", "Plain", "a.npy, Hann", "a.npy, Hamming"));
        EXPECT_EQ(layers().at(1).colour, 7);
        EXPECT_EQ(pins().entries().size(), 4U);
        EXPECT_NEAR(drawnMagnitude(0, 13), 0.54 * 32, 1e-9);
        EXPECT_NEAR(drawnMagnitude(1, 5), 32, 1e-9);
        EXPECT_NEAR(drawnMagnitude(2, 5), 16, 1e-9);
        closeWindow();
    }
}

TEST_F(Comparing, EveryChannelOfEveryTraceHasItsOwnColour) {
    const QByteArray table = "time (s),x,y\n0,1,2\n1,3,1\n2,0,5\n3,2,2\n";
    launch();
    openTogether({writeFile("a.csv", table), writeFile("b.csv", table), writeFile("c.csv", table)});
    EXPECT_THAT(legend(), ElementsAre("b.csv, x", "b.csv, y", "c.csv, x", "c.csv, y", "a.csv, x", "a.csv, y"));
    std::set<int> colours;
    for (const Layer& layer : layers())
        colours.insert(layer.colour);
    EXPECT_EQ(colours.size(), 6U);
    EXPECT_EQ(layers(PlotKind::Input).at(1).colour, layers().back().colour);
}

TEST_F(Comparing, AGeneratorsRateIsNotForcedOnAFile) {
    launch({{"generate", "tone"}, {"shape", "64"}, {"rate", "8000"}});
    pins().addFiles({writeFile("a.csv", "time (s),x\n0,1\n0.5,3\n1,0\n1.5,2\n").toStdString()});
    awaitTraces();
    EXPECT_EQ(pins().outcome().value().result.resolved.outputAxes.at(0).step, 0.5);
}

TEST_F(Comparing, PinsStayWithinTheirMemory) {
    launch();
    pins().setMemoryBudget(1500); // A run takes 64 × 8 + 33 × 16 bytes.
    openTogether(threeRuns());
    EXPECT_THAT(legend(), ElementsAre("b.npy", "a.npy"));
    EXPECT_THAT(banner(), testing::AllOf(HasSubstr("c.npy"), HasSubstr("Remove a trace")));
    trigger("pin");
    EXPECT_EQ(pins().entries().size(), 2U);

    pins().setVisible(pins().entries().front().id, false);
    clickButton(find("banner"), "Try again");
    awaitTraces();
    EXPECT_THAT(legend(), ElementsAre("c.npy", "a.npy"));
}

TEST_F(Comparing, ConsentCoversTheCodeOfEveryPin) {
    launch();
    const auto withCode = [](const char* code) {
        return settingsFromTexts({{"generate", "impulse"}, {"shape", "16"}, {"backend", "fftw"}, {"pre", code}});
    };
    saveProject(path("work.fftx").toStdString(),
                {withCode(""),
                 {},
                 {{withCode("v *= 2;")}, {withCode("")}, {.settings = withCode("v *= 3;"), .isVisible = false}}});
    dropFile(path("work.fftx"));
    auto& dialog = find<QDialog>("code-consent");
    EXPECT_EQ(dialog.findChildren<QPlainTextEdit*>().size(), 2);
    clickButton(dialog, "Open without it");
    ASSERT_EQ(pins().stored().size(), 1U);
    EXPECT_FALSE(pins().stored().front().runsCode());
}

TEST_F(Comparing, ThePlotCommandRepeatsFilesAndNames) {
    launch();
    openTogether(threeRuns());
    rename(control(1, "trace-label"), "It's --wet");
    trigger("copy-plot-command");
    QProcess shell;
    shell.setWorkingDirectory(path(""));
    shell.start("/bin/sh", {"-c", QApplication::clipboard()->text()});
    ASSERT_TRUE(shell.waitForFinished(120000));
    ASSERT_EQ(shell.exitCode(), 0) << shell.readAllStandardError().toStdString();
    closeWindow();

    launch({{"file", path("figure.png").toStdString()}});
    awaitTraces();
    EXPECT_THAT(legend(), ElementsAre("b.npy", "It's --wet", "a.npy"));
}

} // namespace
} // namespace fftx
