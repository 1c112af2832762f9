#include "analysis/Accuracy.h"
#include "analysis/UnevenBatch.h"
#include "core/Spec.h"
#include "pipeline/Pipeline.h"
#include "plan/Reference.h"
#include "plan/Timing.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

#include <limits>

namespace fftx {
namespace {

Job fftwJobOn(const Array& values) {
    return {.data = plainDataset(values), .device = {.backend = Backend::Fftw}};
}

TEST(HonestNumbers, TheLimitGrowsWithTheLogarithmOfOneTransform) {
    const double epsilon = std::numeric_limits<float>::epsilon();
    EXPECT_DOUBLE_EQ(errorLimit(normalized({.shape = {9, 256, 256}, .axes = {1, 2}}), false), 8 * epsilon);
    EXPECT_DOUBLE_EQ(errorLimit(normalized({.shape = {1}}), false), 2 * epsilon);
    EXPECT_DOUBLE_EQ(errorLimit(normalized({.shape = {16}, .precision = Precision::Double}), true),
                     12 * std::numeric_limits<double>::epsilon());
}

TEST(HonestNumbers, TheReportedErrorIsTheTrueOne) {
    const Job job = fftwJobOn(seededNoise(DType::Complex64, {24, 35}));
    const auto pipeline = makeLocalPipeline();
    const double trueError =
        relativeError(pipeline->fetch(job, Stage::Output), directDft(job.data.values, {.shape = {24, 35}}));
    const ErrorReport report = pipeline->check(job);
    EXPECT_GT(trueError, 1e-8);
    EXPECT_NEAR(report.relativeL2, trueError, trueError * 1e-4);
    EXPECT_TRUE(report.pass);
}

TEST(HonestNumbers, OneWrongBinFails) {
    const TransformSpec spec = normalized({.shape = {64}});
    const Array input = seededNoise(DType::Complex64, {64});
    const Array output = directDft(input, spec).copy(DType::Complex64);
    const Reference reference(spec, input, nullptr, {});
    EXPECT_TRUE(reference.judge(output, false).pass);
    output.at<std::complex<float>>({5}) += 0.001F;
    const ErrorReport report = reference.judge(output, false);
    EXPECT_FALSE(report.pass);
    EXPECT_NEAR(report.maxAbs, 0.001, 1e-6);
}

TEST(HonestNumbers, TheErrorOfDoublesWhoseSquaresLeaveTheirRangeIsMeasured) {
    for (const double size : {1e-300, 1e300}) {
        const Array expected = Array::zeros(DType::Float64, {2});
        expected.at<double>({0}) = 4 * size;
        const Array actual = expected.copy(DType::Float64);
        actual.at<double>({1}) = size;
        EXPECT_DOUBLE_EQ(deviationOf(actual, expected).relativeL2, 0.25);
        EXPECT_DOUBLE_EQ(deviationOf(actual, expected).maxAbs, size);
    }
}

TEST(HonestNumbers, ZeroPassesAndNanNeverDoes) {
    EXPECT_TRUE(makeLocalPipeline()->check(fftwJobOn(Array::zeros(DType::Float32, {16}))).pass);
    const Array spoilt = seededNoise(DType::Float32, {16});
    spoilt.at<float>({2}) = spoilt.at<float>({3}) = std::numeric_limits<float>::quiet_NaN();
    spoilt.at<float>({9}) = std::numeric_limits<float>::infinity();
    const auto pipeline = makeLocalPipeline();
    EXPECT_THAT(pipeline->run(fftwJobOn(spoilt)).warnings, testing::Contains(testing::HasSubstr("2 NaN and 1 Inf")));
    EXPECT_FALSE(pipeline->check(fftwJobOn(spoilt)).pass);
}

TEST(HonestNumbers, ANanOnADeviceSpoilsOnlyItsOwnRow) {
    const Array rows = seededNoise(DType::Float32, {2, 9});
    const TransformSpec spec{.shape = {2, 9}, .axes = {1}, .kind = Kind::R2C};
    const Array expected = directDft(rows, spec).sliced({{1, 2}});
    rows.at<float>({0, 2}) = std::numeric_limits<float>::quiet_NaN();
    const Array actual =
        makeLocalPipeline()->fetch({.data = plainDataset(rows), .transform = {.axes = {1}}}, Stage::Output);
    EXPECT_TRUE(meetsLimit(actual.sliced({{1, 2}}), expected, spec));
}

TEST(HonestNumbers, AQuietRowKeepsItsDigitsBesideALoudOne) {
    const TransformSpec spec{.shape = {2, 9}, .axes = {1}, .kind = Kind::R2C};
    const auto pipeline = makeLocalPipeline();
    for (const float gain : {1.0F, 1e7F}) {
        const Job job{.data = plainDataset(seededNoise(DType::Float32, {2, 9})), .transform = {.axes = {1}}};
        job.data.values.at<float>({0, 2}) = gain;
        EXPECT_EQ(pipeline->run(job).route, gain == 1 ? Route::Native : Route::Split);
        EXPECT_TRUE(meetsLimit(pipeline->fetch(job, Stage::Output).sliced({{1, 2}}),
                               directDft(job.data.values, spec).sliced({{1, 2}}), spec));
    }
}

TEST(HonestNumbers, ABatchIsUnevenByThePeaksOfWholeTransforms) {
    const Array values = Array::zeros(DType::Complex64, {3, 2, 700}, Order::F);
    EXPECT_FALSE(isUnevenBatch(values, {0, 2}));
    values.at<std::complex<float>>({2, 0, 699}) = {0, -256};
    EXPECT_TRUE(isUnevenBatch(values, {0, 2}));
    values.at<std::complex<float>>({1, 1, 3}) = 1;
    EXPECT_FALSE(isUnevenBatch(values.sliced({{}, {}, {{}, {}, -1}}), {2, 0}));
    EXPECT_TRUE(isUnevenBatch(values, {2}));
    values.at<std::complex<float>>({0, 0, 0}) = 257;
    EXPECT_TRUE(isUnevenBatch(values, {0, 2}));
}

TEST(HonestNumbers, GflopsFollowTheMedianAndHalveForRealData) {
    Job job = fftwJobOn(seededNoise(DType::Float32, {3, 64}));
    job.transform.axes = {1};
    const TimingReport report = makeLocalPipeline()->time(job);
    EXPECT_DOUBLE_EQ(report.gflops, 2.5 * 64 * 6 * 3 / report.transform.medianMs / 1e6);
    const Duration duration = summarize({5, 1, 100, 2, 3}, 5);
    EXPECT_EQ(duration.medianMs, 3);
    EXPECT_EQ(duration.spreadMs, 3);
}

TEST(HonestNumbers, RepeatsInPlaceStayFinite) {
    const TransformSpec spec = normalized({.shape = {4096}});
    Transform transform(spec, {.backend = Backend::Fftw});
    Array values = seededNoise(DType::Complex64, spec.shape);
    const int repeats = safeRepeats(spec, 0.5);
    EXPECT_GT(repeats, 1);
    for (int run = 0; run < repeats; ++run)
        values = transform.run(values);
    EXPECT_TRUE(std::isfinite(std::abs(values.value({0}))));
}

TEST(HonestNumbers, TimingLeavesTheResultIntact) {
    Job job{.data = plainDataset(seededNoise(DType::Complex64, {8})), .device = {.backend = Backend::Direct}};
    job.transform.placement = Placement::InPlace;
    const auto pipeline = makeLocalPipeline();
    EXPECT_GT(pipeline->time(job).upload.runs, 0);
    EXPECT_TRUE(meetsLimit(pipeline->fetch(job, Stage::Output), directDft(job.data.values, {{8}}), {{8}}));
}

TEST(PipelineStages, ANewWindowDoesNotUploadTheDataAgain) {
    const Array values = seededNoise(DType::Complex64, {8});
    Job job{.data = plainDataset(values), .device = {.backend = Backend::Direct}};
    Job expected = fftwJobOn(values.copy(DType::Complex64));
    const auto pipeline = makeLocalPipeline();
    pipeline->run(job);
    values.at<std::complex<float>>({4}) = 1000; // Only another upload could see this.
    for (const WindowKind kind : {WindowKind::Hann, WindowKind::Hamming, WindowKind::Blackman}) {
        job.prepare.window.kind = expected.prepare.window.kind = kind;
        EXPECT_TRUE(meetsLimit(pipeline->fetch(job, Stage::Output),
                               directDft(makeLocalPipeline()->fetch(expected, Stage::Input), {{8}}), {{8}}));
    }
}

TEST(PipelineStages, AFetchedResultSurvivesTheNextJob) {
    const auto pipeline = makeLocalPipeline();
    const Job first = fftwJobOn(seededNoise(DType::Complex64, {8}));
    const Array kept = pipeline->fetch(first, Stage::Output);
    EXPECT_TRUE(pipeline->fetch(first, Stage::Output).isSameView(kept));
    pipeline->run(fftwJobOn(seededNoise(DType::Complex64, {8}, 2)));
    EXPECT_TRUE(meetsLimit(kept, directDft(first.data.values, {{8}}), {{8}}));
}

} // namespace
} // namespace fftx
