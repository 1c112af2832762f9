#include "WindowTest.h"

#include <atomic>
#include <thread>

namespace fftx {
namespace {

/// What the test sees of the worker, and how it holds it up.
struct DeviceScript {
    std::atomic<int> runs = 0;
    std::atomic<int> stops = 0;
    std::atomic<int> checks = 0;
    std::atomic<bool> blocksRuns = false;
    std::atomic<bool> blocksChecks = false;
    std::atomic<bool> awaitsTuning = false;
    /// Runs then take no time, and so beat any preview.
    std::atomic<bool> isInstant = false;
    std::atomic<bool> refusesTiming = false;
};

/// FFTW posing as a device.
class ScriptedDevice : public Pipeline {
public:
    explicit ScriptedDevice(DeviceScript& script) : m_script(script) {}

    Inventory inventory(const Progress&) override { return {}; }
    RouteReport describe(const Job& job, const Progress&) override { return m_real->describe(onFftw(job)); }
    RouteReport run(const Job& job, const Progress& progress) override {
        ++m_script.runs;
        block(m_script.blocksRuns, progress);
        RouteReport route = m_script.isInstant ? RouteReport() : m_real->run(onFftw(job));
        route.awaitsTuning = m_script.awaitsTuning;
        route.tuning = route.awaitsTuning ? "untuned" : "tuned";
        return route;
    }
    Array fetch(const Job& job, Stage stage, const Progress&) override { return m_real->fetch(onFftw(job), stage); }
    Frame frame(const Job& job, Stage stage, const FrameRequest& request, const Progress&) override {
        return m_real->frame(onFftw(job), stage, request);
    }
    ErrorReport check(const Job& job, const Progress& progress) override {
        ++m_script.checks;
        block(m_script.blocksChecks, progress);
        return m_real->check(onFftw(job));
    }
    TimingReport time(const Job&, const Progress&) override {
        if (m_script.refusesTiming)
            throw Error(ErrorCode::TooLarge, "No room to time it.");
        return {};
    }
    FftwTimingReport timeFftw(const Job&, const Progress&) override { return {}; }
    RouteReport tune(const Job&, const Progress&) override {
        m_script.awaitsTuning = false;
        return {};
    }
    std::string kernelSource(const Job&, const Progress&) override { return {}; }

private:
    static Job onFftw(Job job) {
        job.device.backend = Backend::Fftw;
        return job;
    }

    void block(const std::atomic<bool>& isBlocked, const Progress& progress) {
        while (isBlocked && !progress.stop.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        m_script.stops += progress.stop.stop_requested() ? 1 : 0;
        progress.throwIfCancelled();
    }

    DeviceScript& m_script;
    std::unique_ptr<Pipeline> m_real = makeLocalPipeline();
};

class Running : public testing::Test {
protected:
    void TearDown() override {
        m_runner.reset();
        EXPECT_TRUE(Lane::waitForAll(std::chrono::minutes(1)));
    }

    void submit(const std::string& name = "backend", const std::string& text = "clfft") {
        settingField(name).set(m_settings, text);
        m_runner->submit(m_settings);
    }
    [[nodiscard]] bool reaches(RunState state) {
        return eventually([&] { return m_runner->state() == state; });
    }
    /// A run is held up as if it were compiling, and the preview is on screen.
    void startCompile() {
        m_script.blocksRuns = true;
        submit();
        ASSERT_TRUE(reaches(RunState::Previewing));
        ASSERT_TRUE(eventually([this] { return m_script.runs == 1; }));
    }

    DeviceScript m_script;
    Settings m_settings = settingsFromTexts({{"generate", "noise"}, {"shape", "32"}});
    std::unique_ptr<JobRunner> m_runner =
        std::make_unique<JobRunner>([this] { return std::make_unique<ScriptedDevice>(m_script); });
};

} // namespace

TEST_F(Running, ACompileThatIsStillNeededSurvivesNewerRequests) {
    ASSERT_NO_FATAL_FAILURE(startCompile());
    for (const char* window : {"hann", "hamming", "blackman"}) {
        submit("window", window);
        ASSERT_TRUE(reaches(RunState::Previewing));
    }
    QTest::qWait(1300); // Longer than obsolete work is given.
    m_script.blocksRuns = false;
    ASSERT_TRUE(reaches(RunState::Done));
    EXPECT_EQ(m_script.stops, 0);
    EXPECT_EQ(m_script.runs, 2) << "The requests in between are skipped.";
    EXPECT_EQ(m_script.checks, 1);
    EXPECT_EQ(m_runner->outcome().settings, m_settings);
}

TEST_F(Running, AnObsoleteCompileIsStoppedWithoutAMessage) {
    ASSERT_NO_FATAL_FAILURE(startCompile());
    submit("shape", "48");
    ASSERT_TRUE(eventually([this] { return m_script.stops == 1; }));
    m_script.blocksRuns = false;
    ASSERT_TRUE(reaches(RunState::Done));
    EXPECT_EQ(m_runner->outcome().result.output.shape(), Shape{25});
}

TEST_F(Running, ACancelKeepsThePreviewAndCanBeRetried) {
    ASSERT_NO_FATAL_FAILURE(startCompile());
    m_runner->cancel();
    ASSERT_TRUE(eventually([this] { return !m_runner->isBusy(); }));
    EXPECT_EQ(m_runner->state(), RunState::Cancelled);
    EXPECT_TRUE(m_runner->outcome().isPreview);
    m_script.blocksRuns = false;
    m_runner->retry();
    EXPECT_TRUE(reaches(RunState::Done));
}

TEST_F(Running, AMeasurementGivesWayToANewerRequest) {
    m_script.blocksChecks = true;
    submit();
    ASSERT_TRUE(eventually([this] { return m_script.checks == 1; }));
    submit("window", "hann");
    ASSERT_TRUE(eventually([this] { return m_script.checks == 2; }));
    EXPECT_EQ(m_script.stops, 1);
    EXPECT_TRUE(m_runner->isCurrent());
    EXPECT_FALSE(m_runner->outcome().isPreview);
}

TEST_F(Running, MeasurementsWaitWhileTheyAreHeld) {
    auto hold = m_runner->holdMeasurements();
    submit();
    ASSERT_TRUE(reaches(RunState::Measuring));
    QTest::qWait(400);
    EXPECT_EQ(m_script.checks, 0);
    hold.reset();
    EXPECT_TRUE(reaches(RunState::Done));
}

TEST_F(Running, AMeasurementThatFailsIsOnlyAWarning) {
    m_script.refusesTiming = true;
    submit();
    ASSERT_TRUE(reaches(RunState::Done));
    EXPECT_FALSE(m_runner->outcome().timing);
    EXPECT_TRUE(m_runner->outcome().error);
    EXPECT_THAT(m_runner->outcome().warnings, testing::ElementsAre(testing::HasSubstr("No room")));
}

TEST_F(Running, TuningFollowsThePictureAndRunsAgain) {
    std::vector<std::string> shown;
    QObject::connect(m_runner.get(), &JobRunner::resultChanged, [&] {
        if (const auto& route = m_runner->outcome().route)
            shown.push_back(route->tuning);
    });
    m_script.awaitsTuning = true;
    submit();
    ASSERT_TRUE(reaches(RunState::Done));
    EXPECT_EQ(shown.front(), "untuned");
    EXPECT_EQ(shown.back(), "tuned");
}

TEST_F(Running, AQuickDeviceSendsFramesAheadOfArraysAndNeedsNoPreview) {
    m_script.isInstant = true;
    m_settings.source.shape = {1 << 20};
    submit();
    ASSERT_TRUE(reaches(RunState::Done));

    const FrameRequest request{{{{1 << 20}}}, Quantity::Real, {0, 1 << 20}, {}, 100};
    m_runner->setFrameLister([&] { return std::vector<StageRequest>{{Stage::Input, request}}; });
    std::vector<std::string> events;
    QObject::connect(m_runner.get(), &JobRunner::frameReady, [&](const StageRequest&, const Frame& frame) {
        events.push_back("frame of " + std::to_string(frame.values.size()));
    });
    QObject::connect(m_runner.get(), &JobRunner::resultChanged, [&] {
        const Outcome& outcome = m_runner->outcome();
        events.emplace_back(outcome.isPreview ? "preview" : outcome.result.output.isNull() ? "no arrays" : "arrays");
    });
    submit("window", "hann");
    ASSERT_TRUE(reaches(RunState::Done));
    EXPECT_THAT(events, testing::ElementsAre("no arrays", "frame of 100", "arrays", "arrays"));
}

} // namespace fftx
