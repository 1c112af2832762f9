#include "WindowTest.h"
#include "shell/Recovery.h"

#include <QComboBox>
#include <QDir>
#include <QRandomGenerator>

namespace fftx {

using testing::HasSubstr;

class NextStart : public WindowTest {
protected:
    void TearDown() override {
        WindowTest::TearDown();
        QDir(Recovery::folder()).removeRecursively();
    }

    static QFileInfoList recoveryFiles() { return QDir(Recovery::folder()).entryInfoList({"*.fftx"}); }

    /// Makes an edit, and leaves what a crash would: the window's file, with no living process behind it.
    Settings loseWork() {
        launch();
        choose("window", "hann");
        EXPECT_TRUE(eventually([] { return recoveryFiles().size() == 1; }));
        EXPECT_TRUE(QFile::copy(recoveryFiles().at(0).filePath(), Recovery::folder() + "/crashed.fftx"));
        Settings work = settings();
        closeWindow();
        return work;
    }

    void awaitOffer() {
        ASSERT_TRUE(eventually([this] { return !banner().empty(); }));
        EXPECT_THAT(banner(), HasSubstr("unsaved work"));
    }

    void writePreferences(const QByteArray& text) {
        QDir().mkpath(path("preferences/fft-explorer"));
        writeFile("preferences/fft-explorer/window.ini", text);
    }
};

TEST_F(NextStart, OffersLostWorkUntilItIsAnswered) {
    const Settings work = loseWork();
    launch();
    awaitOffer();
    closeWindow();

    launch();
    awaitOffer();
    clickButton(find("banner"), "Restore");
    awaitPicture();
    EXPECT_EQ(settings(), work);
    EXPECT_EQ(banner(), "");
    closeWindow();
    EXPECT_TRUE(recoveryFiles().isEmpty());
}

TEST_F(NextStart, PassesOverADamagedRecoveryFile) {
    loseWork();
    QFile damaged(Recovery::folder() + "/damaged.fftx");
    ASSERT_TRUE(damaged.open(QIODevice::WriteOnly));
    damaged.write("{\"form");
    damaged.close();
    launch();
    awaitOffer();
    clickButton(find("banner"), "Discard");
    closeWindow();
    EXPECT_EQ(recoveryFiles(), QFileInfoList{QFileInfo(damaged)});
}

TEST_F(NextStart, SavedWorkNeedsNoRecovery) {
    launch();
    choose("window", "hann");
    ASSERT_TRUE(eventually([] { return recoveryFiles().size() == 1; }));
    trigger("save-project");
    answerFileDialog(path("work.fftx"));
    EXPECT_TRUE(eventually([] { return recoveryFiles().isEmpty(); }));
}

TEST_F(NextStart, TwoCopiesKeepTheirOwnWorkAndShareRecentFiles) {
    launch();
    choose("window", "hann");
    ASSERT_TRUE(eventually([] { return recoveryFiles().size() == 1; }));
    std::unique_ptr<MainWindow> first = std::move(m_window);

    launch();
    dropFile(writeCosine("second.npy", 8, 1));
    ASSERT_TRUE(eventually([] { return recoveryFiles().size() == 2; }));
    EXPECT_EQ(banner(), "") << "The first copy's work is not lost.";
    m_window = std::move(first);
    ASSERT_TRUE(eventually([] { return recoveryFiles().size() == 1; }));
    dropFile(writeCosine("first.npy", 8, 1));
    closeWindow();
    EXPECT_EQ(Preferences().value("recent").toStringList(), (QStringList{path("first.npy"), path("second.npy")}));
}

TEST_F(NextStart, RemembersSizeAndLibrary) {
    launch({{"backend", ""}, {"generate", "impulse"}, {"shape", "16"}, {"type", "c2c"}});
    choose("backend", "fftw");
    m_window->resize(m_window->minimumSizeHint().width(), 500);
    closeWindow();

    m_window = std::make_unique<MainWindow>();
    EXPECT_EQ(m_window->height(), 500);
    EXPECT_EQ(settings().device.backend, Backend::Fftw);
    EXPECT_FALSE(workspace().store().history().canUndo());
}

TEST_F(NextStart, GivesUpARememberedDeviceThatIsGone) {
    writePreferences("[General]\ndevice=Unplugged card\n");
    launch({{"backend", ""}, {"generate", "impulse"}, {"shape", "16"}, {"type", "c2c"}});
    ASSERT_TRUE(eventually([this] { return settings().device.device.empty(); }));
    awaitPicture();
    EXPECT_THAT(banner(), HasSubstr("last time"));
}

TEST_F(NextStart, SurvivesDamagedPreferences) {
    QByteArray text = "[General]\ntheme=99\ntype-steps=x\ngeometry=@ByteArray(\\x1\\xd9)\nlibrary=abacus\n"
                      "previous={\nrecent=@Variant(\\0\n[";
    QRandomGenerator random(1);
    for (int count = 0; count < 500; ++count)
        text += static_cast<char>(random.bounded(256));
    writePreferences(text);
    launch();
    awaitPicture();
    trigger("restore");
    EXPECT_THAT(banner(), HasSubstr("damaged"));
    EXPECT_EQ(settings().source.generator.name, "noise");
    trigger("theme-system");
}

} // namespace fftx
