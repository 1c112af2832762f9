#include "bench/Advice.h"
#include "bench/Charts.h"
#include "bench/FakeDevice.h"
#include "bench/Forecast.h"
#include "bench/ResultsFile.h"
#include "plan/Hermitian.h"
#include "support/ManualClock.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <future>

namespace fftx {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> statusesOf(const BenchResults& results) {
    std::vector<std::string> names;
    names.reserve(results.rows.size());
    for (const BenchRow& row : results.rows)
        names.push_back(nameOf(row.status));
    return names;
}

Index lastLength(const Job& job) {
    return job.data.values.shape().back();
}

TEST(Sweep, EveryFailureBecomesARowAndTheRestGoOn) {
    FakeDevice device;
    const std::map<Index, std::pair<std::string, ErrorCode>> faults{{2, {"describe", ErrorCode::Unsupported}},
                                                                    {3, {"run", ErrorCode::Crashed}},
                                                                    {4, {"check", ErrorCode::TooLarge}},
                                                                    {5, {"time", ErrorCode::Device}},
                                                                    {6, {"timeFftw", ErrorCode::Crashed}}};
    device.onCall = [&](const std::string& call, const Job& job, const Progress&) {
        if (const auto fault = faults.find(lastLength(job)); fault != faults.end() && fault->second.first == call)
            throw Error(fault->second.second, "Broke in " + call + ".");
    };
    const BenchResults results = runSweep(device, sizesRequest({2, 3, 4, 5, 6, 7}));
    ASSERT_THAT(statusesOf(results), ElementsAre("unsupported", "crashed", "too-large", "failed", "ok", "ok"));
    EXPECT_EQ(results.rows[1].reason, "Broke in run.");
    EXPECT_EQ(results.rows[4].reason, "FFTW was not timed. Broke in timeFftw.");
    EXPECT_TRUE(results.rows[5].error && results.rows[5].fftw && results.isComplete());
}

TEST(Sweep, EachCaseHasTheWholeTimeLimitAndNoMore) {
    FakeDevice device;
    ManualClock clock;
    device.onCall = [&](const std::string& call, const Job& job, const Progress&) {
        if (call == "run")
            clock.advance(std::chrono::seconds(lastLength(job) == 9 ? 10 : 9));
    };
    SweepRequest request = sizesRequest({7, 8, 9, 10});
    request.timeoutSeconds = 9.5;
    const BenchResults results = runSweep(device, request, {}, {}, clock);
    ASSERT_THAT(statusesOf(results), ElementsAre("ok", "ok", "timed-out", "ok"));
    EXPECT_EQ(results.rows[2].reason, "Given up after 9.5 s.");
}

TEST(Sweep, AHungCaseIsGivenUpInRealTime) {
    FakeDevice device;
    device.onCall = [](const std::string&, const Job&, const Progress& progress) {
        std::promise<void> stopped;
        const std::stop_callback wake(progress.stop, [&] { stopped.set_value(); });
        stopped.get_future().wait();
    };
    SweepRequest request = sizesRequest({8});
    request.timeoutSeconds = 1e-3;
    EXPECT_THAT(statusesOf(runSweep(device, request)), ElementsAre("timed-out"));
}

TEST(Sweep, CancellingKeepsTheFinishedRowsOnly) {
    FakeDevice device;
    std::stop_source stop;
    device.onCall = [&](const std::string& call, const Job& job, const Progress&) {
        if (lastLength(job) == 9 && call == "check")
            stop.request_stop();
    };
    const BenchResults results = runSweep(device, sizesRequest({8, 9, 10}), {}, {stop.get_token(), {}});
    EXPECT_EQ(statusTally(results), "1 ok, 2 not run");
}

TEST(Sweep, TunesAutoFirstAndTimesFftwOnceForEachTransform) {
    FakeDevice device;
    SweepRequest request = sizesRequest({8}, {Backend::Auto, Backend::ClFft});
    EXPECT_TRUE(runSweep(device, request).rows[1].fftw);
    EXPECT_THAT(device.calls, ElementsAre("describe", "tune", "run", "check", "time", "timeFftw", "describe", "run",
                                          "check", "time"));
    device.calls.clear();
    request.timesFftw = false;
    EXPECT_TRUE(runSweep(device, request).rows[1].error);
    EXPECT_THAT(device.calls, Not(Contains("timeFftw")));
}

TEST(Sweep, TakesFftwsTimeFromItsRowIfItHasOne) {
    FakeDevice device;
    double fftwMs = 0; // No two measurements agree.
    device.milliseconds = [&](const TransformSpec&, Backend backend) {
        return backend == Backend::Fftw ? ++fftwMs : 4;
    };
    device.relativeError = [](const TransformSpec& spec, Backend backend) {
        return backend == Backend::Fftw && pointCount(spec) == 10 ? 1 : 1e-7;
    };
    std::vector<double> speedUps;
    const SweepListener listener{.onRow = [&](const BenchRow& row) {
        if (row.backend != Backend::Fftw)
            speedUps.push_back(row.speedUpOverFftw(false));
    }};
    const BenchResults results =
        runSweep(device, sizesRequest({8, 9, 10}, {Backend::ClFft, Backend::Fftw, Backend::VkFft}), listener);
    EXPECT_THAT(speedUps, ElementsAre(0.25, 0.25, 0.5, 0.5, testing::IsNan(), testing::IsNan()));
    EXPECT_EQ(results.rows.at(1).milliseconds(), 1);
    EXPECT_EQ(results.rows.at(4).milliseconds(), 2);
    EXPECT_EQ(results.rows.at(6).reason, "FFTW's row has no time to compare with.");
    EXPECT_EQ(fftwMs, 3);
}

TEST(Sweep, MarksWhatDoesNotFitWithoutRunningIt) {
    FakeDevice device;
    SweepRequest request{.preset = Preset::Volumes, .lengths = {100000}, .batches = {8}};
    EXPECT_THAT(statusesOf(runSweep(device, request)), ElementsAre("too-large", "too-large"));
    EXPECT_THAT(device.calls, ElementsAre());
    request.lengths = {4};
    request.settings.device.memoryLimitMiB = 1;
    EXPECT_THAT(statusesOf(runSweep(device, request)), ElementsAre("too-large", "too-large"));
    EXPECT_THAT(device.calls, Each("describe"));
}

TEST(Sweep, SkipsWhatASlowLibraryWouldTakeTooLongOver) {
    FakeDevice device;
    device.milliseconds = [](const TransformSpec& spec, Backend backend) {
        return backend == Backend::Direct ? static_cast<double>(pointCount(spec) * pointCount(spec)) : 1;
    };
    const BenchResults results = runSweep(device, sizesRequest({16, 31, 32}, {Backend::Direct, Backend::VkFft}));
    ASSERT_THAT(statusesOf(results), ElementsAre("ok", "ok", "ok", "ok", "skipped", "ok"));
    EXPECT_THAT(results.rows[4].reason, HasSubstr("about 1.02 s"));
}

TEST(Sweep, JudgesTheDirectDftByTheFftBeforeTryingIt) {
    FakeDevice device;
    device.milliseconds = [](const TransformSpec&, Backend) { return 20; };
    const std::vector backends{Backend::VkFft, Backend::Direct};
    EXPECT_THAT(statusesOf(runSweep(device, sizesRequest({64}, backends))), ElementsAre("ok", "ok"));
    EXPECT_THAT(statusesOf(runSweep(device, sizesRequest({4096}, backends))), ElementsAre("ok", "skipped"));
}

TEST(Sweep, GivesC2rTheSpectrumOfRealData) {
    FakeDevice device;
    device.onCall = [](const std::string&, const Job& job, const Progress&) {
        EXPECT_TRUE(isHermitian(job.data.values, resolveJob(job).spec));
        EXPECT_THAT(resolveJob(job).spec.shape, ElementsAre(2, 5, 5, 5));
    };
    const SweepRequest request{Preset::Volumes, {.transform = {.kind = Kind::C2R}}, {5}, {2}};
    EXPECT_THAT(statusesOf(runSweep(device, request)), ElementsAre("ok"));
}

TEST(Sweep, TimeLeftFollowsEachLibrarysOwnPace) {
    BenchRow quick{.spec = normalized({{8}}), .backend = Backend::Fftw};
    BenchRow slow{.spec = quick.spec};
    Forecast forecast;
    for (int i = 0; i < 4; ++i) {
        forecast.expect(quick);
        forecast.expect(slow);
    }
    EXPECT_FALSE(forecast.secondsLeft());
    quick.timing = slow.timing = TimingReport();
    forecast.learn(quick, 1);
    EXPECT_NEAR(forecast.secondsLeft().value(), 7, 1e-9);
    forecast.learn(slow, 20);
    EXPECT_NEAR(forecast.secondsLeft().value(), 63, 1e-9);
    EXPECT_EQ(formatTimeLeft(63), "about 1 min left");
}

TEST(BenchAdvice, NamesTheFastestSizeButNeverAWrongOrSmallerOne) {
    FakeDevice device;
    device.milliseconds = [](const TransformSpec& spec, Backend) {
        return std::map<Index, double>{{96, 0.1}, {101, 1.5}, {105, 0.5}, {108, 0.2}, {128, 0.6}}.at(pointCount(spec));
    };
    device.relativeError = [](const TransformSpec& spec, Backend) { return pointCount(spec) == 108 ? 0.9 : 1e-7; };
    const BenchResults results = runSweep(device, sizesRequest({101, 96, 105, 108, 128}));
    EXPECT_EQ(statusTally(results), "4 ok, 1 inaccurate");
    EXPECT_EQ(adviceFor(results).at(0),
              "clFFT: the fastest size at or above 101 is 105, at 500 µs, 3.00 times as fast.");
    for (const Chart& chart : benchCharts({&results, 1})) {
        for (const ChartSeries& series : chart.series)
            EXPECT_THAT(series.points, Each(Field(&ChartPoint::x, Not(108))));
    }
}

TEST(BenchAdvice, FindsWhereTheDeviceStaysAhead) {
    FakeDevice device;
    // FFTW takes N / 100 ms, and once stumbles. The device takes 1 ms, or 6 with transfers.
    device.milliseconds = [](const TransformSpec& spec, Backend backend) {
        return backend != Backend::Fftw ? 1 : pointCount(spec) == 32 ? 2 : static_cast<double>(pointCount(spec)) / 100;
    };
    device.transferMs = 5;
    EXPECT_THAT(adviceFor(runSweep(device, sizesRequest(parseSweepValues("16:2048:x2")))),
                Contains("clFFT overtakes FFTW at N = 128. With transfers, it overtakes FFTW at N = 1024."));
    EXPECT_THAT(
        adviceFor(runSweep(device, sizesRequest({128, 256, 512}))),
        Contains("clFFT is ahead of FFTW already at N = 128. With transfers, it is behind FFTW even at N = 512."));
}

TEST(BenchAdvice, RatiosAreAgainstCuFftOverTheCasesThatBothPassed) {
    FakeDevice device;
    device.milliseconds = [](const TransformSpec& spec, Backend backend) {
        return backend == Backend::CuFft ? 1
                                         : std::map<Index, double>{{2, 0.125}, {3, 2}, {4, 0.001}}.at(pointCount(spec));
    };
    device.relativeError = [](const TransformSpec& spec, Backend backend) {
        return backend == Backend::Auto && pointCount(spec) == 4 ? NAN : 1e-7;
    };
    BenchResults results = runSweep(device, sizesRequest({2, 3, 4}, {Backend::Auto, Backend::CuFft}));
    results.preset = Preset::Peers;
    EXPECT_THAT(
        adviceFor(results),
        ElementsAre("Fastest against cuFFT: geometric mean 2.000, worst 0.500 (c2c single 3), over 2 of 3 cases."));
    const Chart speeds = benchCharts({&results, 1}).at(0);
    EXPECT_THAT(speeds.y.categories, AllOf(Contains("Geometric mean"), Contains("c2c single 2")));
    EXPECT_THAT(speeds.series, Contains(AllOf(Field(&ChartSeries::name, "Copy of the input"),
                                              Field(&ChartSeries::points, Each(Field(&ChartPoint::x, 4))))));
}

TEST(BenchAdvice, LeavesStagedRoutesOutOfEveryRatio) {
    FakeDevice device;
    // The baseline is staged at 3 points, and the other library at 4.
    device.isStaged = [](const TransformSpec& spec, Backend backend) {
        return pointCount(spec) == (backend == Backend::CuFft ? 3 : backend == Backend::VkFft ? 4 : 0);
    };
    device.milliseconds = [&](const TransformSpec& spec, Backend backend) {
        return device.isStaged(spec, backend) ? 100 : backend == Backend::Fftw ? 8 : backend == Backend::CuFft ? 1 : 2;
    };
    BenchResults results = runSweep(device, sizesRequest({2, 3, 4}, {Backend::VkFft, Backend::CuFft}));
    EXPECT_EQ(statusTally(results), "6 ok");
    EXPECT_EQ(results.rows.at(2).speedUpOverFftw(false), 4);
    EXPECT_TRUE(std::isnan(results.rows.at(3).speedUpOverFftw(false)));
    EXPECT_THAT(adviceFor(results), Contains("VkFFT is ahead of FFTW already at N = 2, with or without transfers."));

    results.preset = Preset::Peers;
    results = parseBenchJson(benchJson(results).dump());
    EXPECT_THAT(
        adviceFor(results),
        ElementsAre(HasSubstr("In 2 of 6 cases the data is staged"),
                    "VkFFT against cuFFT: geometric mean 0.500, worst 0.500 (c2c single 2), over 1 of 2 cases."));
    EXPECT_THAT(benchCharts({&results, 1}).at(0).series,
                Contains(AllOf(Field(&ChartSeries::name, "VkFFT"),
                               Field(&ChartSeries::points, Each(Field(&ChartPoint::x, 0.5))))));
    EXPECT_THAT(benchCsv(results), AllOf(Not(HasSubstr(",50,")), Not(HasSubstr(",cufft,0.01,")), HasSubstr(",yes\n")));
}

TEST(BenchAdvice, WarnsOfUnsteadyTimes) {
    FakeDevice device;
    BenchResults results = runSweep(device, sizesRequest({8, 9}));
    EXPECT_THAT(adviceFor(results), Each(Not(HasSubstr("spread"))));
    results.rows[0].timing.value().transform.spreadMs = 0.3;
    EXPECT_THAT(adviceFor(results), Contains(HasSubstr("In 1 of 2 cases the spread")));
}

TEST(BenchAdvice, ReadsTheExponentOfTheDirectDft) {
    FakeDevice device;
    device.milliseconds = [](const TransformSpec& spec, Backend) { return std::pow(pointCount(spec), 2) / 1000; };
    const SweepRequest request{.preset = Preset::Scaling, .lengths = {8, 16, 32}, .backends = {Backend::Direct}};
    EXPECT_THAT(adviceFor(runSweep(device, request)), ElementsAre(HasSubstr("N to the power 2.0")));
}

TEST(BenchCharts, SizesAreColouredByLargestPrimeFactor) {
    FakeDevice device;
    const BenchResults results = runSweep(device, sizesRequest(parseSweepValues("125:131")));
    std::map<std::string, std::vector<double>> lengths;
    const Chart chart = benchCharts({&results, 1}).at(0);
    for (const ChartSeries& series : chart.series) {
        for (const ChartPoint& point : series.points)
            lengths[series.name].push_back(point.x);
    }
    EXPECT_EQ(
        lengths,
        (decltype(lengths){
            {"2", {128}}, {"3 or 5", {125}}, {"7 to 13", {126, 130}}, {"17 to 127", {127, 129}}, {"over 127", {131}}}));
}

TEST(BenchCharts, VolumesAreLogLogAgainstSideAndBatchBesideFftw) {
    FakeDevice device;
    const BenchResults results = runSweep(device, {Preset::Volumes, {}, {2, 4, 6}, {1, 3}});
    const std::vector<Chart> charts = benchCharts({&results, 1});
    ASSERT_EQ(charts.size(), 4U);
    EXPECT_THAT(charts, Each(AllOf(Field(&Chart::x, Field(&ChartAxis::isLog, true)),
                                   Field(&Chart::y, Field(&ChartAxis::isLog, true)))));
    EXPECT_THAT(charts[0].x.ticks, ElementsAre(2, 4, 6));
    EXPECT_THAT(charts[1].x.ticks, ElementsAre(1, 3));
    EXPECT_THAT(charts[0].series, Contains(Field(&ChartSeries::name, "FFTW, batch 3")));
}

} // namespace
} // namespace fftx
