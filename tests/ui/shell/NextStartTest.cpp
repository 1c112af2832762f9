#include "SittingTest.h"

#include <QComboBox>
#include <QDir>
#include <QRandomGenerator>

namespace fftx {

using testing::HasSubstr;

class NextStart : public SittingTest {
protected:
    void writePreferences(const QByteArray& text) {
        QDir().mkpath(path("preferences/fft-explorer"));
        writeFile("preferences/fft-explorer/window.ini", text);
    }
};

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
    EXPECT_THAT(recentWork(), testing::IsEmpty());
    EXPECT_EQ(settings().source.generator.name, "noise");
    trigger("theme-system");
}

} // namespace fftx
