#include "WindowTest.h"

#include "documents/Project.h"
#include "support/Program.h"

#include <QDialog>
#include <QPlainTextEdit>

namespace fftx {
namespace {

class PinnedProject : public WindowTest {
protected:
    static Settings impulse() {
        return settingsFromTexts({{"generate", "impulse"}, {"shape", "16"}, {"type", "c2c"}, {"backend", "fftw"}});
    }

    void dropProjectPinning(const Settings& pinned) {
        saveProject(path("work.fftx").toStdString(), {impulse(), {}, {{pinned}}});
        dropFile(path("work.fftx"));
    }

    double pinnedMagnitudeAt(Index bin) {
        EXPECT_TRUE(eventually([this] { return !m_window->grid().figure().pinned.empty(); }));
        return std::abs(m_window->grid().figure().pinned.at(0).result.output.value({bin}));
    }
};

} // namespace

TEST_F(PinnedProject, KeepsItsSpectrumAndTimingWhenTheScopeOverwritesItsFile) {
    launch({{"file", writeCosine("scope.npy", 64, 5).toStdString()}, {"backend", "fftw"}, {"rate", "8"}});
    awaitPicture();
    press(Qt::CTRL | Qt::Key_P);
    awaitState(RunState::Done);
    const double milliseconds = outcome().timing.value().transform.medianMs;
    writeCosine("scope.npy", 64, 9);
    const Settings saved = settings();
    press(QKeySequence::Save);
    answerFileDialog(path("work"));
    closeWindow();

    launch({{"file", path("work.fftx").toStdString()}});
    awaitPicture();
    EXPECT_NEAR(pinnedMagnitudeAt(5), 32, 1e-4);
    EXPECT_NEAR(std::abs(outcome().result.output.value({9})), 32, 1e-4);
    EXPECT_EQ(settings(), saved);
    const Outcome& pinned = workspace().pin().outcome().value();
    EXPECT_EQ(pinned.timing.value().transform.medianMs, milliseconds);
    EXPECT_EQ(pinned.result.resolved.outputAxes.at(0).step, 8.0 / 64);
    EXPECT_TRUE(eventually([this] { return QString::fromStdString(label("result-pinned")).contains("× "); }));
    EXPECT_EQ(banner(), "");

    const ProgramResult plotted = runProgram({"plot", path("work.fftx").toStdString(), "--compare", "difference",
                                              "--linear", "-o", path("change.tif").toStdString()});
    ASSERT_EQ(plotted.err, "");
    const Array change = readArray(path("change.tif"));
    const auto at = [&](Index bin) { return change.value(change.rank() == 1 ? Shape{bin} : Shape{0, bin}).real(); };
    EXPECT_NEAR(at(5), -32, 1e-4);
    EXPECT_NEAR(at(9), 32, 1e-4);
}

TEST_F(PinnedProject, OutlastsEditsAndACancelWhileItIsRestored) {
    launch();
    awaitPicture();
    Settings pinned = impulse();
    pinned.transform.norm = Norm::Ortho;
    workspace().pin().add({pinned});
    workspace().runner().cancel();
    EXPECT_EQ(workspace().pin().stored().at(0).settings, pinned);
    choose("window", "hann");
    EXPECT_NEAR(pinnedMagnitudeAt(1), 0.25, 1e-6);
}

TEST_F(PinnedProject, AMissingFileCostsOnlyThePin) {
    launch();
    dropProjectPinning(settingsFromTexts({{"file", path("gone.npy").toStdString()}, {"backend", "fftw"}}));
    ASSERT_TRUE(eventually([this] { return !banner().empty(); }));
    EXPECT_THAT(banner(), testing::AllOf(testing::HasSubstr("pinned"), testing::HasSubstr("gone.npy")));
    EXPECT_EQ(settings(), impulse());
    EXPECT_FALSE(workspace().pin().outcome());

    writeCosine("gone.npy", 64, 5);
    clickButton(find("banner"), "Try again");
    EXPECT_NEAR(pinnedMagnitudeAt(5), 32, 1e-4);
    EXPECT_THAT(banner(), testing::HasSubstr("recomputed"));
    EXPECT_THAT(label("result-pinned-detail"), testing::HasSubstr("recomputed"));
}

TEST_F(PinnedProject, ItsCodeRunsOnlyWithConsent) {
    launch();
    Settings pinned = impulse();
    pinned.transform.pre = "v *= 3;";
    const auto answer = [&](const QString& button) {
        dropProjectPinning(pinned);
        auto& dialog = find<QDialog>("code-consent");
        EXPECT_EQ(dialog.findChild<QPlainTextEdit*>()->toPlainText(), "v *= 3;");
        clickButton(dialog, button);
        EXPECT_TRUE(eventually([this] { return !m_window->findChild<QDialog*>("code-consent"); }));
    };
    answer("Open without it");
    EXPECT_FALSE(workspace().pin().isOn());
    answer("Run the code");
    EXPECT_NEAR(pinnedMagnitudeAt(1), 3, 1e-6);
}

} // namespace fftx
