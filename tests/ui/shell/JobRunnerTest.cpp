#include "WindowClock.h"
#include "WindowTest.h"
#include "state/FrameFeed.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace fftx {
namespace {

using std::chrono::milliseconds;
using std::chrono::minutes;

/// Counts the calls of one kind, and while it is closed holds them up.
class Turnstile {
public:
    void close() { setOpen(false); }
    void open() { setOpen(true); }
    void pass(const Progress& progress) {
        std::unique_lock lock(m_mutex);
        m_calls.push_back(progress.stop);
        m_changed.wait(lock, progress.stop, [this] { return m_isOpen; });
        progress.throwIfCancelled();
    }

    Index calls() const {
        const std::lock_guard lock(m_mutex);
        return std::ssize(m_calls);
    }
    /// The calls that were asked to stop, whether or not they have noticed yet.
    Index stops() const {
        const std::lock_guard lock(m_mutex);
        return std::ranges::count_if(m_calls, [](const std::stop_token& call) { return call.stop_requested(); });
    }

private:
    void setOpen(bool isOpen) {
        const std::lock_guard lock(m_mutex);
        m_isOpen = isOpen;
        m_changed.notify_all();
    }

    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    bool m_isOpen = true;
    std::vector<std::stop_token> m_calls;
};

/// What the test sees of the worker, and how it holds it up.
struct DeviceScript {
    Turnstile runs;
    Turnstile checks;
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
        m_script.runs.pass(progress);
        RouteReport route = m_script.isInstant ? RouteReport() : m_real->run(onFftw(job));
        route.awaitsTuning = m_script.awaitsTuning;
        route.tuning = route.awaitsTuning ? "untuned" : "tuned";
        return route;
    }
    Answers answer(const std::vector<Question>& questions, const Progress&) override {
        std::vector<Question> onFftw = questions;
        for (Question& question : onFftw)
            question.product = previewOf(question.product);
        return m_real->answer(onFftw);
    }
    ErrorReport check(const Job& job, const Progress& progress) override {
        m_script.checks.pass(progress);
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
    /// From then on, nothing happens until the test acts or advances the clock.
    [[nodiscard]] bool fallsIdle() {
        return eventually([this] { return !m_runner->isBusy(); });
    }
    [[nodiscard]] bool finishes() {
        const bool isIdle = fallsIdle();
        m_clock.advance(minutes(1));
        return isIdle && reaches(RunState::Done);
    }
    /// A run is held up as if it were compiling, and the preview is on screen.
    void startCompile() {
        m_script.runs.close();
        submit();
        ASSERT_TRUE(reaches(RunState::Previewing));
        ASSERT_TRUE(eventually([this] { return m_script.runs.calls() == 1; }));
    }

    WindowClock m_clock;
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
    m_clock.advance(minutes(1));
    EXPECT_EQ(m_script.runs.stops(), 0);
    m_script.runs.open();
    ASSERT_TRUE(finishes());
    EXPECT_EQ(m_script.runs.calls(), 2) << "The requests in between are skipped.";
    EXPECT_EQ(m_script.checks.calls(), 1);
    EXPECT_EQ(m_runner->outcome().settings, m_settings);
}

TEST_F(Running, AnObsoleteCompileIsStoppedAfterASecondWithoutAMessage) {
    ASSERT_NO_FATAL_FAILURE(startCompile());
    submit("shape", "48");
    ASSERT_TRUE(reaches(RunState::Previewing));
    m_clock.advance(milliseconds(999));
    EXPECT_EQ(m_script.runs.stops(), 0);
    m_clock.advance(milliseconds(1));
    EXPECT_EQ(m_script.runs.stops(), 1);
    m_script.runs.open();
    ASSERT_TRUE(finishes());
    EXPECT_EQ(m_runner->outcome().result.output.shape(), Shape{25});
}

TEST_F(Running, ACancelKeepsThePreviewAndCanBeRetried) {
    ASSERT_NO_FATAL_FAILURE(startCompile());
    m_runner->cancel();
    ASSERT_TRUE(fallsIdle());
    EXPECT_EQ(m_runner->state(), RunState::Cancelled);
    EXPECT_TRUE(m_runner->outcome().isPreview);
    m_script.runs.open();
    m_runner->retry();
    EXPECT_TRUE(finishes());
}

TEST_F(Running, AMeasurementGivesWayToANewerRequest) {
    m_script.checks.close();
    submit();
    m_clock.advance(minutes(1));
    ASSERT_TRUE(eventually([this] { return m_script.checks.calls() == 1; }));
    submit("window", "hann");
    ASSERT_TRUE(reaches(RunState::Previewing));
    m_clock.advance(minutes(1));
    ASSERT_EQ(m_script.checks.stops(), 1);
    ASSERT_TRUE(eventually([this] { return m_script.checks.calls() == 2; }));
    EXPECT_TRUE(m_runner->isCurrent());
    EXPECT_FALSE(m_runner->outcome().isPreview);
}

TEST_F(Running, MeasurementsWaitUntilTheSettingsRest) {
    for (const char* window : {"hann", "hamming"}) {
        submit("window", window);
        m_clock.advance(milliseconds(199));
        ASSERT_TRUE(fallsIdle());
        EXPECT_EQ(m_script.checks.calls(), 0);
    }
    m_clock.advance(milliseconds(1));
    ASSERT_TRUE(fallsIdle());
    EXPECT_EQ(m_script.checks.calls(), 1);
}

TEST_F(Running, MeasurementsWaitWhileTheyAreHeld) {
    auto hold = m_runner->scheduler().holdMeasurements();
    submit();
    ASSERT_TRUE(reaches(RunState::Measuring));
    m_clock.advance(minutes(1));
    ASSERT_TRUE(fallsIdle());
    EXPECT_EQ(m_script.checks.calls(), 0);
    hold.reset();
    EXPECT_TRUE(finishes());
}

TEST_F(Running, AMeasurementThatFailsIsOnlyAWarning) {
    m_script.refusesTiming = true;
    submit();
    ASSERT_TRUE(finishes());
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
    submit("backend", "auto");
    ASSERT_TRUE(finishes());
    EXPECT_EQ(shown.front(), "untuned");
    EXPECT_EQ(shown.back(), "tuned");
}

TEST_F(Running, AQuickDeviceSendsFramesAheadOfArraysAndNeedsNoPreview) {
    m_script.isInstant = true;
    m_settings.source.shape = {1 << 20};
    submit();
    ASSERT_TRUE(finishes());

    PlotGrid grid;
    grid.setView({.plots = {PlotKind::Input}});
    grid.show();
    const FrameFeed feed(m_runner->scheduler(), grid, FrameFeed::Previews::None);
    std::vector<std::string> events;
    QObject::connect(&feed, &FrameFeed::supplied, [&] {
        if (events.back() != "frames") // The range that they show can change the room for them.
            events.emplace_back("frames");
    });
    QObject::connect(m_runner.get(), &JobRunner::resultChanged, [&] {
        const Outcome& outcome = m_runner->outcome();
        events.emplace_back(outcome.isPreview ? "preview" : outcome.result.output.isNull() ? "no arrays" : "arrays");
        grid.setResult(outcome.result);
    });
    submit("window", "hann");
    ASSERT_TRUE(eventually([&] { return grid.isSettled(); }));
    EXPECT_THAT(events, testing::ElementsAre("no arrays", "frames"))
        << "A large result is fetched once the settings rest.";
    ASSERT_TRUE(finishes());
    EXPECT_THAT(events, testing::ElementsAre("no arrays", "frames", "arrays", "arrays"));
}

} // namespace fftx
