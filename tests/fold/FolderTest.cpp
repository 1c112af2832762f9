#include "fold/FoldCases.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

#include <random>

namespace fftx {
namespace {

Folder folderFor(const Job& job, const FoldRequest& request) {
    return Folder(planFold(job, resolveJob(job), request));
}

TEST(Folding, MatchesDirectSums) {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const Job job = randomFoldJob(seed);
        EXPECT_TRUE(matchesDirectSums(*foldedResultOf(job, {.columns = 1 + seed % 7}).fold, job)) << "seed " << seed;
    }
}

TEST(Folding, DoesNotDependOnHowTheSignalIsCut) {
    for (unsigned seed = 100; seed < 130; ++seed) {
        const Job job = randomFoldJob(seed);
        const SampleBlock samples = samplesOf(job.data.values.sliced(job.prepare.slice));
        Folder folder = folderFor(job, {.columns = 5});
        const int axis = folder.plan().timeAxis;
        std::mt19937 random(seed);
        for (Index at = 0, length = samples.numbers.shape()[axis]; at < length;) {
            const Index count = std::min<Index>(static_cast<Index>(random() % 50), length - at);
            folder.add(samples.part(axis, at, count));
            at += count;
        }
        EXPECT_TRUE(foldsAgree(folder.snapshot(), *foldedResultOf(job, {.columns = 5}).fold, 1e-6)) << "seed " << seed;
    }
}

TEST(Folding, DecodesStoredIntegers) {
    const Array bytes = Array::uninitialized(DType::UInt8, {2000});
    const Array values = Array::uninitialized(DType::Complex64, {1000});
    std::mt19937 random(1);
    for (Index i = 0; i < bytes.size(); ++i) {
        bytes.data<std::uint8_t>()[i] = static_cast<std::uint8_t>(random());
        reinterpret_cast<float*>(values.base())[i] = (bytes.data<std::uint8_t>()[i] - 127.5F) / 127.5F;
    }
    const Job job = jobOver(values, {{"segment", "32"}, {"window", "hann"}});
    Folder folder = folderFor(job, {.columns = 4});
    folder.addSegments(storedSamples(bytes, {DType::UInt8, 127.5, 127.5}, true, {1000}), true);
    const Fold fold = folder.snapshot();
    EXPECT_TRUE(matchesDirectSums(fold, job));
    EXPECT_LT(relativeError(fold.lowest, foldedResultOf(job, {.columns = 4}).fold->lowest), 1e-7);
}

TEST(Folding, KeepsLevelsWhoseSquaresLeaveTheType) {
    for (const auto& [dtype, size] : {std::pair(DType::Float32, 1e-25), std::pair(DType::Float32, 1e25),
                                      std::pair(DType::Float64, 1e-200), std::pair(DType::Float64, 1e200)}) {
        const Array values = seededNoise(DType::Float64, {300});
        for (double& value : std::span(values.data<double>(), 300))
            value *= size;
        const Job job = jobOver(values.copy(dtype), {{"segment", "16"}});
        EXPECT_TRUE(matchesDirectSums(*foldedResultOf(job, {.columns = 3}).fold, job)) << size;
    }
}

TEST(Folding, JoinsBlocksOfVeryDifferentSizes) {
    const Array values = seededNoise(DType::Float64, {400});
    constexpr std::array sizes{0.0, 1e-200, 1e-195, 1e-199};
    for (Index n = 0; n < values.size(); ++n)
        values.data<double>()[n] *= sizes.at(n / 100);
    const Job job = jobOver(values, {{"segment", "20"}});
    Folder folder = folderFor(job, {.columns = 3});
    for (Index first = 0; first < values.size(); first += 100)
        folder.add(samplesOf(values).part(0, first, 100));
    EXPECT_TRUE(matchesDirectSums(folder.snapshot(), job));
}

TEST(Folding, KeepsABurstOfOneSegmentAndASpikeOfOneSample) {
    const Array values = Array::zeros(DType::Int16, {9'000'011});
    auto* samples = values.data<std::int16_t>();
    const Index burst = Index{128} * 40'001;
    for (Index n = 0; n < 256; ++n)
        samples[burst + n] = static_cast<std::int16_t>(n % 2 == 1 ? 0 : n % 4 == 0 ? 100 : -100);
    samples[0] = -7;
    samples[values.size() - 1] = 9;
    const Result result = foldedResultOf(jobOver(values, {{"segment", "256"}}), {.columns = 100, .findsPeaks = false});
    const Fold& fold = *result.fold;
    ASSERT_THAT(fold.spectrogram.shape(), testing::ElementsAre(100, 129));
    const Axis times = fold.columnAxis(result.resolved);
    const Index column = std::llround((burst + 128 - times.origin) / times.step);
    EXPECT_NEAR(fold.spectrogram.at<float>({column, 64}), 100 * 128, 0.01);
    EXPECT_EQ(fold.spectrogram.at<float>({column + 2, 64}), 0);
    EXPECT_NEAR(fold.maximum.levels.at<double>({0, 64}), 100 * 128, 0.01);
    EXPECT_EQ(fold.highest.at<double>({column}), 100);
    EXPECT_EQ(fold.lowest.at<double>({column}), -100);
    EXPECT_EQ(fold.lowest.at<double>({0}), -7);
    EXPECT_EQ(fold.highest.at<double>({99}), 9);
}

TEST(Folding, LeavesOutAndCountsSegmentsWithMissingValues) {
    const Array values = Array::uninitialized(DType::Float32, {2, 800});
    std::fill_n(values.data<float>(), values.size(), 3);
    values.at<float>({1, 100}) = NAN;
    values.at<float>({1, 101}) = INFINITY;
    const Job job = jobOver(values, {{"segment", "16"}, {"axes", "1"}});
    const Fold fold = *foldedResultOf(job, {.columns = 99}).fold;
    EXPECT_THAT(fold.segments, testing::ElementsAre(99, 97));
    EXPECT_EQ(fold.nonFiniteSamples, 2);
    EXPECT_EQ(fold.skippedSegments, 2);
    EXPECT_DOUBLE_EQ(fold.mean.levels.at<double>({1, 0, 0}), 48);
    for (const Index column : {10, 11, 12, 13})
        EXPECT_EQ(std::isnan(fold.spectrogram.at<float>({1, column, 0})), column == 11 || column == 12) << column;
    EXPECT_EQ(fold.highest.at<double>({1, 12}), 3);
}

TEST(Folding, KeepsTheNewestColumnsOfAnEndlessSignal) {
    const Array block = Array::zeros(DType::Float32, {16});
    Folder folder = folderFor(jobOver(block, {{"segment", "8"}, {"overlap", "0"}}), {4, 2});
    const auto add = [&](float value) {
        std::fill_n(block.data<float>(), block.size(), value);
        folder.add(samplesOf(block));
    };
    const auto columnsOf = [](const Fold& fold) {
        return std::vector{fold.spectrogram.at<float>({0, 0}), fold.spectrogram.at<float>({1, 0}),
                           fold.spectrogram.at<float>({2, 0}), fold.spectrogram.at<float>({3, 0})};
    };
    EXPECT_TRUE(std::isnan(folder.snapshot().mean.levels.at<double>({0, 0})));
    for (const float value : {9, 8, 7, 6, 5, 4})
        add(value);
    const Fold first = folder.snapshot();

    folder.restartAverages();
    folder.skip(11);
    add(1);
    add(1);
    const Fold second = folder.snapshot();
    EXPECT_THAT(columnsOf(first), testing::ElementsAre(56, 48, 40, 32));
    EXPECT_EQ(first.firstColumn, 2);
    EXPECT_EQ(first.maximum.levels.at<double>({0, 0}), 72);
    EXPECT_THAT(columnsOf(second), testing::ElementsAre(32, testing::IsNan(), 8, 8));
    EXPECT_EQ(second.firstColumn, 5);
    EXPECT_EQ(second.maximum.levels.at<double>({0, 0}), 8);
    EXPECT_THAT(second.segments, testing::ElementsAre(3));
    EXPECT_EQ(errorCodeOf([&] { folder.add(samplesOf(Array::zeros(DType::Complex64, {16}))); }), ErrorCode::Usage);
}

TEST(Folding, SketchesTheWholeSignalFirstAndCanBeCancelled) {
    const Array values = Array::uninitialized(DType::Float32, {100'000});
    for (Index n = 0; n < values.size(); ++n)
        values.data<float>()[n] = n < 50'000 ? 1 : 2;
    Job job = jobOver(values, {{"segment", "16"}});
    job.data.source = std::make_shared<ArraySource>(std::exchange(job.data.values, {}));
    const FoldPlan plan = planFold(job, resolveJob(job), {.columns = 50});
    std::shared_ptr<const Fold> first;
    const auto whole = foldJob(job, plan, {}, [&](const auto& snapshot) { first = first ? first : snapshot; });
    ASSERT_TRUE(first);
    EXPECT_FALSE(first->isComplete);
    EXPECT_EQ(first->segmentsRead, 0);
    EXPECT_EQ(first->spectrogram.at<float>({0, 0}), 16);
    EXPECT_EQ(first->spectrogram.at<float>({49, 0}), 32);
    EXPECT_EQ(first->highest.at<double>({49}), 2);
    EXPECT_NEAR(first->mean.levels.at<double>({0, 0}), whole->mean.levels.at<double>({0, 0}), 0.5);
    EXPECT_TRUE(whole->isComplete);

    std::stop_source stop;
    EXPECT_EQ(
        errorCodeOf([&] { foldJob(job, plan, {}, [&](const auto&) { stop.request_stop(); }, {stop.get_token()}); }),
        ErrorCode::Cancelled);
}

} // namespace
} // namespace fftx
