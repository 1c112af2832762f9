#include "WindowTest.h"

#include "io/Project.h"

#include <QAction>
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
        saveProject(path("work.fftx").toStdString(), {impulse(), {}, pinned});
        dropFile(path("work.fftx"));
    }

    double pinnedMagnitudeAt(Index bin) {
        EXPECT_TRUE(eventually([this] { return m_window->grid().figure().pinned.has_value(); }));
        return std::abs(m_window->grid().figure().pinned.value().output.value({bin}));
    }
};

} // namespace

TEST_F(PinnedProject, ComesBackWithItsSpectrumAndATiming) {
    launch({{"file", writeCosine("before.npy", 64, 5).toStdString()}, {"backend", "fftw"}});
    awaitPicture();
    press(Qt::CTRL | Qt::Key_P);
    dropFile(writeCosine("after.npy", 64, 9));
    awaitPicture();
    const Settings saved = settings();
    press(QKeySequence::Save);
    answerFileDialog(path("work"));
    closeWindow();

    launch({{"file", path("work.fftx").toStdString()}});
    EXPECT_NEAR(pinnedMagnitudeAt(5), 32, 1e-4);
    EXPECT_NEAR(std::abs(outcome().result.output.value({9})), 32, 1e-4);
    EXPECT_EQ(settings(), saved);
    EXPECT_TRUE(find<QAction>("pin").isChecked());
    EXPECT_TRUE(eventually([this] { return QString::fromStdString(label("result-pinned")).contains("× "); }));
}

TEST_F(PinnedProject, OutlastsEditsAndACancelWhileItIsRestored) {
    launch();
    awaitPicture();
    Settings pinned = impulse();
    pinned.transform.norm = Norm::Ortho;
    workspace().pin().restore(pinned);
    workspace().runner().cancel();
    EXPECT_EQ(workspace().pin().settings(), pinned);
    choose("window", "hann");
    EXPECT_NEAR(pinnedMagnitudeAt(1), 0.25, 1e-6);
}

TEST_F(PinnedProject, AMissingFileCostsOnlyThePin) {
    launch();
    dropProjectPinning(settingsFromTexts({{"file", path("gone.npy").toStdString()}, {"backend", "fftw"}}));
    ASSERT_TRUE(eventually([this] { return !banner().empty(); }));
    EXPECT_THAT(banner(), testing::AllOf(testing::HasSubstr("pinned"), testing::HasSubstr("gone.npy")));
    EXPECT_EQ(settings(), impulse());
    EXPECT_FALSE(find<QAction>("pin").isChecked());

    writeCosine("gone.npy", 64, 5);
    clickButton(find("banner"), "Try again");
    EXPECT_NEAR(pinnedMagnitudeAt(5), 32, 1e-4);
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
