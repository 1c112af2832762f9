#include "core/Spec.h"
#include "pipeline/DiagnosisTexts.h"
#include "pipeline/Roofline.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

using testing::HasSubstr;

/// Times like those of clFFT on a large GPU, for four images of 1024 × 1024.
class Diagnosing : public testing::Test {
protected:
    Diagnosing() {
        timing.transform.medianMs = 0.312;
        timing.copy.medianMs = 0.026;
        profile.launches = {{.name = "fft_fwd", .ms = 0.06},
                            {.name = "transpose_gcn", .role = LaunchRole::Transpose, .ms = 0.06},
                            {.name = "fft_fwd", .ms = 0.06},
                            {.name = "fft_fwd", .ms = 0.06},
                            {.name = "transpose_gcn", .role = LaunchRole::Transpose, .ms = 0.06}};
        profile.memory = {.input = 32 << 20, .output = 32 << 20};
        profile.device = {.type = DeviceType::Gpu, .localMemoryBytes = 48 << 10, .cacheBytes = 4 << 20};
        profile.peakGflops = 50000;
    }

    Diagnosis diagnosis() const { return diagnose(normalized(spec), route, timing, profile); }

    void runAs(std::size_t launches, double totalMs) {
        profile.launches.assign(launches, {.name = "fft", .ms = totalMs / static_cast<double>(launches)});
        timing.transform.medianMs = totalMs;
    }

    void expectNoFloor(Bound bound, const std::string& words) const {
        const Diagnosis found = diagnosis();
        EXPECT_EQ(found.bound, bound);
        EXPECT_FALSE(found.floor);
        EXPECT_THAT(conclusionOf(found), testing::AllOf(HasSubstr(words), testing::Not(HasSubstr("over memory"))));
    }

    TransformSpec spec{.shape = {4, 1024, 1024}, .axes = {1, 2}};
    RouteReport route;
    TimingReport timing;
    ProfileReport profile;
};

TEST_F(Diagnosing, ALargeTransformOnAGpuIsHeldAgainstTwoPasses) {
    const Diagnosis found = diagnosis();
    EXPECT_NEAR(found.bandwidthGbs, 2 * 4 * 1024 * 1024 * 8 / 0.312e-3 / 1e9, 1e-9);
    EXPECT_NEAR(found.copies().value(), 12, 1e-12);
    EXPECT_TRUE(found.areCopiesAGuide());
    EXPECT_DOUBLE_EQ(found.floor.value().ms, 0.052);
    EXPECT_EQ(conclusionOf(found),
              "Five kernels, two of them transposes; two passes over memory would take about a sixth of the time.");
    EXPECT_EQ(describeLaunchSum(found), "5 launches take 300 µs, and the transform 312 µs.");
}

TEST_F(Diagnosing, ThePassesAreThoseThatLocalMemoryOrTheLibraryProvesEnough) {
    spec = {.shape = {1024, 4096}, .axes = {1}};
    EXPECT_EQ(diagnosis().floor.value().passes, 1);
    spec = {.shape = {512, 512, 512}};
    profile.peakGflops = 1e9;
    EXPECT_EQ(diagnosis().floor.value().passes, 3);
    spec = {.shape = {512, 8192}, .axes = {1}};
    runAs(1, 0.027);
    EXPECT_EQ(conclusionOf(diagnosis()),
              "One kernel; one pass over memory would take about as long, so there is little left to gain.");
}

TEST_F(Diagnosing, KernelsThatAreAsFewAsThePassesAreThemselvesSlow) {
    runAs(2, 0.468);
    EXPECT_EQ(conclusionOf(diagnosis()),
              "Two kernels; at the speed of memory, they would take about a ninth of the time.");
}

TEST_F(Diagnosing, AChirpZRouteIsLaidToThePrimeFactor) {
    route.route = Route::ChirpZ;
    EXPECT_THAT(conclusionOf(diagnosis()), HasSubstr("of the time. A large prime factor"));
}

TEST_F(Diagnosing, ASharePastAllSimpleFractionsIsAPercentage) {
    runAs(3, 0.052 / 0.7);
    EXPECT_THAT(conclusionOf(diagnosis()), HasSubstr("about 70% of the time"));
    runAs(3, 0.052 / 0.04);
    EXPECT_THAT(conclusionOf(diagnosis()), HasSubstr("about 4% of the time"));
}

TEST_F(Diagnosing, ACopyOfTheWholeInputTakesThePlaceOfThatOfANarrowSource) {
    profile.copy = Duration{.medianMs = 0.052};
    EXPECT_NEAR(diagnosis().copies().value(), 6, 1e-12);
    profile.copy = Duration();
    EXPECT_FALSE(diagnosis().copies());
    expectNoFloor(Bound::Unknown, "transposes.");
}

TEST_F(Diagnosing, DataThatMayFitTheCacheHasNoFloor) {
    profile.memory.input = 0;
    expectNoFloor(Bound::Cache, "transposes (40% of the kernels' time); the data may fit");
    profile.memory.input = 32 << 20;
    profile.device->cacheBytes = 96 << 20;
    expectNoFloor(Bound::Cache, "cache");
    EXPECT_FALSE(diagnosis().areCopiesAGuide());
}

TEST_F(Diagnosing, ATinyTransformHasNoFloor) {
    runAs(2, 0.006);
    expectNoFloor(Bound::Launching, "launching");
    timing.transform.medianMs = 0.2; // The same kernels behind a slow driver.
    expectNoFloor(Bound::Launching, "launching");
}

TEST_F(Diagnosing, AProcessorHasNoFloor) {
    profile.device->type = DeviceType::Cpu;
    expectNoFloor(Bound::Processor, "on a processor");
    EXPECT_FALSE(diagnosis().areCopiesAGuide());
}

TEST_F(Diagnosing, AStreamedBatchHasNoFloor) {
    route.route = Route::Streamed;
    profile.pieces = 4;
    timing.upload.medianMs = 2;
    timing.download.medianMs = 3;
    expectNoFloor(Bound::Transfers, "four pieces, whose upload and download add 5.00 ms");
}

TEST_F(Diagnosing, SlowArithmeticLeavesNoFloor) {
    profile.peakGflops = 1200;
    route.precision = Precision::Double;
    expectNoFloor(Bound::Arithmetic, "in double precision");
    profile.peakGflops = 0;
    expectNoFloor(Bound::Unknown, "transposes.");
    route.backend = Backend::Direct;
    expectNoFloor(Bound::Arithmetic, "N²");
}

TEST_F(Diagnosing, CustomCodeLeavesNoFloor) {
    spec.code.pre = "v *= 2;";
    expectNoFloor(Bound::CustomCode, "custom code");
}

TEST_F(Diagnosing, AFloorThatTheTransformBeatsIsNone) {
    runAs(2, 0.03);
    expectNoFloor(Bound::Unknown, "Two kernels.");
}

TEST_F(Diagnosing, LaunchesThatDoNotAddUpAreLeftAsMeasuredAndSaidToDisagree) {
    timing.transform.medianMs = 2;
    EXPECT_DOUBLE_EQ(diagnosis().launchesMs, 0.3);
    EXPECT_THAT(describeLaunchSum(diagnosis()), HasSubstr("disagree"));
    expectNoFloor(Bound::Unknown, "transposes.");
}

TEST(LaunchTexts, WorkSizesAreCountedInGroups) {
    EXPECT_EQ(describeWorkSize({.globalSize = {1024, 64, 1}, .localSize = {16, 16, 1}}), "64×4 groups of 16×16");
    EXPECT_EQ(describeWorkSize({.globalSize = {64}, .localSize = {64}}), "1 group of 64");
    EXPECT_EQ(describeWorkSize({.globalSize = {100}}), "100 items");
}

TEST(Roofline, PlacesATransformOfItsOwnDeviceUnderTheRoof) {
    const DeviceRates rates{.device = "A", .copyGbs = 100, .uploadGbs = 10, .downloadGbs = 10, .singleGflops = 1000};
    // 5 N log2 N operations on 16 N bytes: 5 for each byte, under a roof of 500 GFLOPS.
    TimedTransform transform{normalized({.shape = {65536}}), {.device = "A"}, {.gflops = 125}};
    transform.timing.transform.medianMs = 5 * 65536 * 16 / 125e6;
    const Chart chart = rooflineChart(rates, transform);
    const ChartPoint& ridge = chart.series.at(0).points.at(1);
    EXPECT_DOUBLE_EQ(ridge.x, 10);
    EXPECT_DOUBLE_EQ(ridge.y, 1000);
    EXPECT_EQ(chart.series.at(2).name, "clFFT");
    EXPECT_DOUBLE_EQ(chart.series.at(2).points.at(0).x, 5);
    EXPECT_DOUBLE_EQ(chart.series.at(2).points.at(0).y, 125);
    EXPECT_THAT(chart.subtitle, HasSubstr("25% of the roof"));

    transform.route.device = "B";
    EXPECT_EQ(rooflineChart(rates, transform).series.size(), 2U);
}

} // namespace
} // namespace fftx
