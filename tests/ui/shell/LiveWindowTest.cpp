#include "documents/Project.h"
#include "paint/FigurePage.h"
#include "panels/LiveBar.h"
#include "support/FedPipe.h"
#include "support/SoundServer.h"
#include "ui/shell/WindowClock.h"
#include "ui/shell/WindowTest.h"

#include <QMenu>

#include <csignal>

namespace fftx {
namespace {

using testing::HasSubstr;

class LiveWindow : public WindowTest {
protected:
    LiveSession& live() { return workspace().live(); }

    void launchOnPipe(SettingTexts texts = {
                          {"raw-type", "f32"}, {"rate", "8000"}, {"segment", "256"}, {"peaks", "1"}}) {
        texts.emplace_back("file", "-");
        launch(texts);
        live().openPipe(m_pipe.takeOrigin(), settings().source);
    }

    /// Whether the plots come to label this as their strongest peak.
    bool showsPeak(const QString& frequency, const QString& level) {
        return eventually([&] {
            const std::vector<PeakRow> peaks = m_window->grid().peaks();
            return !peaks.empty() && peaks[0].frequency.startsWith(frequency) && peaks[0].level.startsWith(level);
        });
    }

    void awaitFrozen() {
        ASSERT_TRUE(eventually([&] { return live().isFrozen(); }));
        awaitPicture();
    }

    /// A tone at 1 kHz of this amplitude, and then a weak one at 2 kHz for longer than a freeze keeps.
    void hearBurst(double amplitude) {
        constexpr Index twelveSeconds = 96000;
        const Index before = live().state().counts.transformed;
        m_pipe.write(cosineBytes(0.125, amplitude, 2048) + cosineBytes(0.25, 0.01, twelveSeconds));
        ASSERT_TRUE(eventually([&] { return live().state().counts.transformed > before + twelveSeconds; }));
    }

    std::vector<std::string> traceLabels() {
        const PlanPointer plan = plansOfFigure(m_window->grid().figure(PlotKind::Magnitude)).front();
        std::vector<std::string> labels(plan->layers.size());
        std::ranges::transform(plan->layers, labels.begin(), &Layer::label);
        return labels;
    }

    /// At 1 kHz, in the table that this action saves.
    double savedLevel(const QString& action) {
        QFile table(path("levels.csv"));
        table.remove();
        trigger(action);
        answerFileDialog(table.fileName());
        awaitFiles();
        return table.open(QIODevice::ReadOnly) ? table.readAll().split('\n').at(33).split(',').at(1).toDouble() : NAN;
    }

    void append(const QString& name, const std::string& bytes) {
        QFile file(path(name));
        file.open(QIODevice::Append);
        file.write(bytes.data(), std::ssize(bytes));
    }

    FedPipe m_pipe;
};

TEST_F(LiveWindow, APipeIsShownFrozenSavedAndResumed) {
    launchOnPipe();
    m_pipe.write(cosineBytes(0.125, 0.5, 8192));
    EXPECT_TRUE(showsPeak("1", "-6.0"));
    EXPECT_THAT(m_window->grid().shownPlots(), testing::Contains(PlotKind::Spectrogram));
    EXPECT_EQ(label("live-dropped"), "none dropped");
    ASSERT_TRUE(eventually([&] { return live().state().counts.transformed == 8192; }));
    trigger("copy-command");
    EXPECT_THAT(banner(), HasSubstr("Freeze"));

    // Saving freezes first, so that the project has data.
    press(QKeySequence::Save);
    awaitFrozen();
    answerFileDialog(path("heard.fftx"));
    awaitFiles();
    EXPECT_EQ(outcome().result.job.data.shape(), Shape{8192});
    EXPECT_EQ(label("live-lamp"), "Frozen");

    // The writer is not held up meanwhile, though this is more than a pipe holds.
    m_pipe.write(cosineBytes(0.25, 0.25, 1 << 20));
    click("live-freeze");
    EXPECT_TRUE(showsPeak("2", "-12.0"));
    EXPECT_EQ(label("live-dropped"), "none dropped");

    closeWindow();
    launch({{"file", path("heard.fftx").toStdString()}});
    EXPECT_TRUE(showsPeak("1", "-6.0"));
    EXPECT_FALSE(find("live-bar").isVisible());
}

TEST_F(LiveWindow, FreezeKeepsTheHeldMaximumOnScreenInExportsAndInTheProject) {
    launchOnPipe();
    hearBurst(0.5);
    click("live-freeze");
    awaitFrozen();
    EXPECT_THAT(traceLabels(), testing::ElementsAre("held max", "current"));
    EXPECT_LT(savedLevel("save-levels"), 1e-6);
    EXPECT_NEAR(savedLevel("save-pinned-levels"), 0.5, 1e-5);

    press(QKeySequence::Save);
    answerFileDialog(path("heard.fftx"));
    closeWindow();
    launch({{"file", path("heard.fftx").toStdString()}});
    awaitPicture();
    choose("scale", "power");
    EXPECT_THAT(traceLabels(), testing::ElementsAre("held max", "current"));
    EXPECT_NEAR(savedLevel("save-pinned-levels"), 0.125, 1e-5);
}

TEST_F(LiveWindow, EachChannelKeepsItsOwnMaximum) {
    launchOnPipe({{"segment", "256"}, {"channel", "all"}});
    // As frames of two, this is a tone at 1 kHz in each channel.
    m_pipe.write(waveHeaderBytes(3, 32, 2, 8000) + cosineBytes(0.0625, 0.5, 8192));
    ASSERT_TRUE(eventually([&] { return live().canFreeze(); }));
    click("live-freeze");
    awaitFrozen();
    EXPECT_THAT(traceLabels(), testing::ElementsAre("held max, Left", "held max, Right", "Left", "Right"));
    EXPECT_NEAR(savedLevel("save-pinned-levels"), 0.5, 1e-5);
}

TEST_F(LiveWindow, TheHeldMaximumJoinsTheUsersOwnPin) {
    launchOnPipe();
    hearBurst(0.5);
    trigger("pin");
    awaitFrozen();
    ASSERT_TRUE(eventually([&] { return workspace().pin().traces().size() == 2; }));
    EXPECT_THAT(traceLabels(), testing::ElementsAre("pinned", "held max", "current"));
    EXPECT_NEAR(savedLevel("save-pinned-levels"), 0.5, 1e-5);

    // The next one replaces it unasked.
    click("live-freeze");
    ASSERT_TRUE(eventually([&] { return live().state().capture.has_value(); }));
    hearBurst(0.75);
    click("live-freeze");
    awaitFrozen();
    EXPECT_NEAR(savedLevel("save-pinned-levels"), 0.75, 1e-5);
    EXPECT_EQ(workspace().pin().entries().size(), 2U);
}

TEST_F(LiveWindow, AClosedPipeCostsOneMessageAndKeepsWhatWasSeen) {
    launchOnPipe();
    m_pipe.write(cosineBytes(0.125, 0.5, 8192));
    m_pipe.close();
    ASSERT_TRUE(eventually([&] { return live().state().ending.has_value(); }));
    EXPECT_THAT(banner(), HasSubstr("The input has ended"));
    EXPECT_EQ(workspace().notices().current().size(), 1U);
    EXPECT_TRUE(showsPeak("1", "-6.0"));

    workspace().notices().dismiss(Topic::Live);
    choose("segment", "1024");
    ASSERT_TRUE(eventually([&] {
        const auto& fold = m_window->grid().figure().result.fold;
        return fold && fold->mean.levels.size() == 513;
    }));
    EXPECT_EQ(banner(), "");

    trigger("pin");
    awaitFrozen();
    ASSERT_TRUE(eventually([&] { return workspace().pin().outcome().has_value(); }));
    EXPECT_EQ(workspace().pin().stored().at(0).settings.source.path, settings().source.path);
}

TEST_F(LiveWindow, AStalledPipeIsNotCalledLiveAndItsFrozenFileHoldsTheTuning) {
    WindowClock clock;
    launchOnPipe({{"raw-type", "cf32"}, {"rate", "8000"}, {"centre", "1e8"}});
    m_pipe.write(cosineBytes(0.125, 0.5, 8192));
    ASSERT_TRUE(eventually([&] { return live().state().counts.transformed == 4096; }));
    EXPECT_EQ(label("live-lamp"), "● Live");
    clock.advance(std::chrono::seconds(3));
    EXPECT_TRUE(eventually([&] { return label("live-lamp") == "Waiting"; }));
    m_pipe.write(cosineBytes(0.125, 0.5, 8192));
    EXPECT_TRUE(eventually([&] { return label("live-lamp") == "● Live"; }));

    click("live-freeze");
    awaitFrozen();
    EXPECT_EQ(workspace().draft().info.value().axes[0].centreFrequency, 1e8);
}

TEST_F(LiveWindow, OtherDataIsNotShownUnderTheNameOfASilentPipe) {
    launch({{"generate", "noise"}, {"shape", "16x12"}});
    awaitPicture();
    live().openPipe(m_pipe.takeOrigin(), {});
    EXPECT_THAT(m_window->grid().shownPlots(), testing::IsEmpty());
    press(QKeySequence::Undo);
    awaitPicture();
    EXPECT_THAT(m_window->grid().shownPlots(), testing::Contains(PlotKind::Magnitude));
}

TEST_F(LiveWindow, AMissingTypeIsAskedForAndAnEmptyPipeIsNoticed) {
    launchOnPipe({{"rate", "8000"}, {"peaks", "1"}});
    m_pipe.write(cosineBytes(0.125, 0.5, 100));
    ASSERT_TRUE(eventually([&] { return !banner().empty(); }));
    EXPECT_THAT(banner(), HasSubstr("“Sample type"));
    workspace().edit({}, [](Settings& settings) { settings.source.raw.type = "f32"; });
    m_pipe.close();
    ASSERT_TRUE(eventually([&] { return live().state().ending.has_value(); }));
    EXPECT_THAT(banner(), HasSubstr("before one whole segment"));
}

TEST_F(LiveWindow, FramesGiveALiveImageSpectrum) {
    launchOnPipe({{"raw-type", "u8"}, {"shape", "12x16"}});
    for (const char grey : {'\3', '\7'}) {
        m_pipe.write(std::string(192, grey));
        ASSERT_TRUE(eventually([&] {
            const Array& output = m_window->grid().figure().result.output;
            return !output.isNull() && std::abs(output.value({0, 0}).real() - 192 * grey) < 0.01;
        }));
    }
    m_window->showPage("filter");
    awaitFrozen();
    EXPECT_EQ(outcome().result.job.data.shape(), (Shape{12, 16}));
}

TEST_F(LiveWindow, FftwStandsInForADeviceThatCrashesAndNothingIsLost) {
    launchOnPipe({{"raw-type", "f32"}, {"rate", "8000"}, {"segment", "64"}, {"backend", "direct"}});
    m_pipe.write(cosineBytes(0.125, 0.5, 1024));
    ASSERT_TRUE(eventually([&] { return live().state().route.has_value(); }));
    m_pipe.write(cosineBytes(0.125, 0.5, 1024));
    ASSERT_TRUE(eventually([&] { return live().state().counts.transformed > 1800; }));
    EXPECT_NEAR(live().state().result.fold->mean.levels.value({0, 8}).real(), 8, 1e-4);

    kill(pid_t(runner().workerProcessId()), SIGKILL);
    m_pipe.write(cosineBytes(0.125, 0.5, 1024));
    ASSERT_TRUE(eventually([&] { return live().state().counts.transformed > 2800; }));
    EXPECT_EQ(live().state().counts.dropped, 0);
}

TEST_F(LiveWindow, TheMicrophoneIsOnOnlyWhenAskedAndUntilItIsUnplugged) {
    SoundServer server;
    server.play(1500, 0.25);
    launch({{"generate", "noise"}, {"shape", "16x12"}, {"peaks", "1"}});
    awaitPicture();
    const Settings before = settings();
    emit find<QMenu>("live-menu").aboutToShow();
    ASSERT_TRUE(eventually([&] { return m_window->findChild<QAction*>("live-audio") != nullptr; }));
    EXPECT_EQ(live().input(), nullptr);
    trigger("live-audio");
    EXPECT_TRUE(showsPeak("1.5", "-12.0"));
    EXPECT_THAT(label("live-name"), HasSubstr("Microphone"));
    EXPECT_EQ(live().lastStillSettings(), before);

    click("live-freeze");
    awaitFrozen();
    ASSERT_TRUE(eventually([&] { return live().input()->hasEnded(); }));
    press(QKeySequence::Undo);
    ASSERT_TRUE(eventually([&] { return live().state().ending.has_value(); }));
    EXPECT_FALSE(live().isOn());
    EXPECT_EQ(banner(), "");

    click("live-start");
    ASSERT_TRUE(eventually([&] { return live().isOn() && live().state().capture; }));
    server.unplug();
    ASSERT_TRUE(eventually([&] { return live().state().ending.has_value(); }));
    EXPECT_THAT(banner(), HasSubstr("\"Microphone\" was unplugged"));
    EXPECT_EQ(workspace().notices().current().size(), 1U);
    click("live-start");
    ASSERT_TRUE(eventually([&] { return live().input()->hasEnded(); }));
    click("live-freeze");
    awaitFrozen();
}

TEST_F(LiveWindow, AProjectThatNamesTheStandardInputOpensNone) {
    launch({{"file", writeFile("a.fftx", R"({"format": "fft-explorer project", "version": 2,
                                             "settings": {"file": "-", "raw-type": "u8"}})")
                         .toStdString()}});
    awaitState(RunState::Failed);
    EXPECT_THAT(banner(), HasSubstr("does not exist"));
    EXPECT_EQ(live().input(), nullptr);
}

TEST_F(LiveWindow, ARecordingIsFollowedWhileItGrowsAndShownWholeAfterwards) {
    append("take.wav", waveHeaderBytes(3, 32, 1, 8000, 0) + cosineBytes(0.125, 0.5, 4096));
    launch({{"file", path("take.wav").toStdString()}, {"peaks", "1"}, {"scale", "amplitude"}});
    awaitPicture();
    const Settings opened = settings();
    Index samples = 4096;
    WindowClock clock;
    ASSERT_TRUE(eventually([&] {
        append("take.wav", cosineBytes(0.25, 0.25, 4096));
        samples += 4096;
        QTest::qWait(1);
        clock.advance(std::chrono::milliseconds(250));
        return live().isShown();
    }));
    EXPECT_TRUE(showsPeak("2", "-12.0"));
    EXPECT_EQ(settings(), opened);
    EXPECT_EQ(find<QComboBox>("segment").currentText(), "Automatic: 512");

    ASSERT_TRUE(eventually([&] {
        clock.advance(std::chrono::seconds(4));
        return !live().isShown() && runner().isCurrent();
    }));
    EXPECT_EQ(outcome().result.job.data.shape(), Shape{samples});
}

TEST_F(LiveWindow, ALogIsReadAgainThoughItsWriterNeverPauses) {
    append("log.csv", "t,v\n0,1\n1,2\n2,3\n");
    launch({{"file", path("log.csv").toStdString()}});
    awaitPicture();
    int rows = 3;
    WindowClock clock;
    EXPECT_TRUE(eventually([&] {
        append("log.csv", std::to_string(rows++) + ",5\n");
        QTest::qWait(1);
        clock.advance(std::chrono::milliseconds(50));
        return outcome().result.job.data.shape()[0] > 3;
    }));
    EXPECT_FALSE(live().isShown());
}

} // namespace
} // namespace fftx
