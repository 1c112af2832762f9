#include "WindowTest.h"

#include "backends/Registry.h"
#include "canvas/ChartView.h"
#include "panels/SpeedPanel.h"
#include "panels/StripTexts.h"

#include <QComboBox>
#include <QTreeWidget>

namespace fftx {

using testing::HasSubstr;

/// One small transform throughout, since every new plan is a compile.
class SpeedInWindow : public WindowTest {
protected:
    void launchOn(const std::string& backend, SettingTexts more = {}, RunState end = RunState::Done) {
        more.insert(
            more.end(),
            {{"backend", backend}, {"generate", "noise"}, {"shape", "16"}, {"type", "c2c"}, {"memory-limit", "2"}});
        launch(more);
        awaitState(end);
    }

    const std::optional<Diagnosis>& diagnosis() { return find<SpeedPanel>().diagnosis(); }
    [[nodiscard]] bool getsDiagnosis() {
        return eventually([this] { return diagnosis().has_value(); });
    }
    std::string descriptionOf(const QString& name) { return find(name).accessibleDescription().toStdString(); }
};

TEST_F(SpeedInWindow, KernelsAreTimedOnlyWhileThePanelIsOpenAndFollowTheSettings) {
    launchOn("clfft");
    ASSERT_TRUE(eventually([this] { return !runner().isBusy(); }));
    EXPECT_FALSE(diagnosis());

    click("result-details");
    click("why-this-time");
    ASSERT_TRUE(getsDiagnosis());
    EXPECT_THAT(label("speed-conclusion"), testing::StartsWith("One kernel"));
    EXPECT_THAT(descriptionOf("launch-timeline"), HasSubstr("fft_fwd, 1 group of"));
    EXPECT_THAT(label("launch-sum"), HasSubstr(label("result-time")));
    EXPECT_EQ(label("result-bandwidth-detail"), "256 B in and out");
    EXPECT_EQ(label("result-copies"), "") << "The device is a processor.";
    EXPECT_EQ(descriptionOf("memory-bar"), "data as loaded: 64 B\ninput: 128 B\noutput: 128 B");

    choose("backend", "fftw");
    EXPECT_EQ(descriptionOf("launch-timeline"), "") << "Those were another transform's kernels.";
    ASSERT_TRUE(getsDiagnosis());
    EXPECT_THAT(label("speed-conclusion"), HasSubstr("FFTW does not use OpenCL"));
    EXPECT_EQ(banner(), "");
}

TEST_F(SpeedInWindow, ACancelledProfileWaitsForTheNextRun) {
    launchOn("fftw");
    auto hold = runner().scheduler().holdMeasurements();
    click("result-details");
    click("why-this-time");
    EXPECT_THAT(label("speed-conclusion"), HasSubstr("Timing each kernel"));
    runner().cancel();
    EXPECT_THAT(label("speed-conclusion"), HasSubstr("stopped"));
    hold.reset();
    trigger("run-again");
    EXPECT_TRUE(getsDiagnosis());
}

TEST_F(SpeedInWindow, FindTheFastestComparesWithClFftUntilItIsUndone) {
    launchOn("clfft");
    const std::string before = label("result-time");
    click("find-fastest");
    EXPECT_EQ(settings().device.backend, Backend::Auto);
    awaitState(RunState::Done);
    EXPECT_FALSE(find("find-fastest").isVisible());
    EXPECT_TRUE(find("result-gain").isVisible());
    EXPECT_THAT(label("result-gain"), testing::ContainsRegex("faster|gain"));
    EXPECT_THAT(find("result-gain").toolTip().toStdString(), HasSubstr("clFFT took " + before));
    // FFTW does 16 points in far less time than a launch takes.
    EXPECT_THAT(label("result-gain-detail"), testing::ContainsRegex("^FFTW is [0-9.]+× faster"));

    press(QKeySequence::Undo);
    awaitState(RunState::Done);
    EXPECT_TRUE(find("find-fastest").isVisible());
    EXPECT_FALSE(find("result-gain").isVisible());
}

TEST_F(SpeedInWindow, FindTheFastestDropsAGivenTuningUntilItIsUndone) {
    launchOn("clfft", {{"tuning", "clfft"}});
    click("find-fastest");
    EXPECT_EQ(settings().device.backend, Backend::Auto);
    EXPECT_EQ(settings().device.tuning, "");
    awaitState(RunState::Done);
    EXPECT_EQ(outcome().result.job.device.tuning, "");
    EXPECT_TRUE(find("result-gain").isVisible());

    press(QKeySequence::Undo);
    EXPECT_EQ(settings().device.tuning, "clfft");
}

TEST_F(SpeedInWindow, ChoosingALibraryEndsAContradictionOfTuningAndTwiddles) {
    launchOn("auto", {{"tuning", "tiled"}, {"twiddles", "hardware"}}, RunState::Failed);
    EXPECT_THAT(banner(), HasSubstr("the tuning 'tiled' uses tables"));
    choose("backend", "tiled");
    awaitState(RunState::Done);
    EXPECT_EQ(settings().device.tuning, "");
    EXPECT_EQ(banner(), "");
}

TEST_F(SpeedInWindow, TheTwiddlesShownAreATuningsAndChoosingOthersDropsIt) {
    if (!isAvailable(Backend::VkFft))
        GTEST_SKIP() << "VkFFT is not in this build.";
    launchOn("vkfft", {{"tuning", "vkfft:hardware"}});
    EXPECT_THAT(find<QComboBox>("twiddles").currentText().toStdString(), HasSubstr("Hardware"));
    choose("twiddles", "table");
    awaitState(RunState::Done);
    EXPECT_EQ(settings().device.tuning, "");
    EXPECT_EQ(outcome().route.value().tuningId, "vkfft");
}

TEST(GainFigure, SaysWhereFftwBeatsTheWinner) {
    Outcome outcome{.route = RouteReport{.backend = Backend::VkFft}, .timing = TimingReport{.transform = {1, 0.1}}};
    const auto detailWith = [&](double fftwMs) {
        outcome.fftwTiming = FftwTimingReport{.transform = {fftwMs, 0.1}};
        return gainFigure(outcome, {3, 0.2}, "").detail.toStdString();
    };
    EXPECT_EQ(detailWith(2), "clFFT took 3.00 ms");
    EXPECT_EQ(detailWith(0.95), "clFFT took 3.00 ms") << "That is within the spread.";
    EXPECT_EQ(detailWith(0.25), "FFTW is 4.0× faster still");
    outcome.route->backend = Backend::ClFft;
    EXPECT_EQ(detailWith(0.25), "FFTW is 4.0× faster");
    outcome.result.resolved.spec.code.pre = "v *= 2;";
    EXPECT_EQ(detailWith(0.25), "clFFT leads in OpenCL") << "FFTW's time leaves the code out.";
}

TEST(GainFigure, ClaimsOnlyAGainBeyondTheSpread) {
    const auto gainOf = [](Backend winner, double milliseconds) {
        const Outcome outcome{.route = RouteReport{.backend = winner},
                              .timing = TimingReport{.transform = {milliseconds, 0.2}}};
        return gainFigure(outcome, {3, 0.2}, "").value.toStdString();
    };
    EXPECT_EQ(gainOf(Backend::VkFft, 0.5), "6.0× faster");
    EXPECT_EQ(gainOf(Backend::VkFft, 2.9), "no clear gain");
    EXPECT_EQ(gainOf(Backend::ClFft, 2), "no gain");
}

TEST(GainFigure, GivesNoRatioAgainstAnUnsteadyTime) {
    const Outcome outcome{.route = RouteReport{.backend = Backend::Tiled},
                          .timing = TimingReport{.transform = {0.5, 0.01}}};
    EXPECT_EQ(gainFigure(outcome, {6.7, 4.7}, "").value.toStdString(), "gain unsure");
}

TEST_F(SpeedInWindow, TheDevicesPageGivesLimitsAndPlacesTheTransformUnderTheRoofline) {
    launchOn("clfft");
    m_window->showPage("devices");
    for (const char* fact : {"Largest work group", "Local memory", "cl_khr_byte_addressable_store"})
        EXPECT_FALSE(find<QTreeWidget>("device-list").findItems(fact, Qt::MatchRecursive).isEmpty()) << fact;
    const auto& roofline = find<ChartView>("roofline");
    EXPECT_TRUE(roofline.shownChart().series.empty());

    click("measure-device");
    ASSERT_TRUE(eventually([this] { return !label("measure-note").starts_with("Measuring"); }));
    ASSERT_EQ(banner(), "");
    EXPECT_THAT(label("result-copy"), testing::EndsWith("GB/s"));
    const Chart chart = roofline.shownChart();
    const auto placed = std::ranges::find(chart.series, "clFFT", &ChartSeries::name);
    ASSERT_NE(placed, chart.series.end());
    EXPECT_DOUBLE_EQ(placed->points.at(0).x, 5.0 * 16 * 4 / 256);
    EXPECT_DOUBLE_EQ(placed->points.at(0).y, outcome().timing.value().gflops);
}

} // namespace fftx
