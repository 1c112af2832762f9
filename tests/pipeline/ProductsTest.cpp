#include "core/Layouts.h"
#include "pipeline/ComputedResult.h"
#include "products/ProductStore.h"
#include "settings/SettingFields.h"
#include "signal/Windows.h"
#include "support/Oracle.h"

#include <gtest/gtest.h>

#include <numbers>

namespace fftx {
namespace {

Job productJob(const Array& values, const SettingTexts& texts) {
    const Settings settings = settingsFromTexts(texts);
    return {plainDataset(values), settings.prepare, settings.transform, {.backend = Backend::Fftw}};
}

Product levelsOf(const Result& result, Scale scale) {
    return {product::Levels{meaningOf(result), {scale, true, showsOneSide(result.resolved.spec)}},
            {stageOf(result, Stage::Output)}};
}

TEST(Products, APipelineGivesTheLevelsOfAToneWithNothingFetched) {
    const Array tone = Array::uninitialized(DType::Float64, {1024});
    for (Index i = 0; i < 1024; ++i)
        tone.at<double>({i}) = 0.5 + 3 * std::cos(2 * std::numbers::pi * 200 * static_cast<double>(i) / 1024);
    const Job job = productJob(tone, {{"window", "hann"}});
    const Result result{job, resolveJob(job)};
    const Product peaks{product::Peaks{meaningOf(result), {Scale::Rms}, 1}, {stageOf(result, Stage::Output)}};
    const Answers answers = makeLocalPipeline()->answer({{levelsOf(result, Scale::Amplitude)}, {peaks}});
    EXPECT_NEAR(answers.frames[0].values.value({0}).real(), 0.5, 1e-12);
    EXPECT_NEAR(answers.frames[0].values.value({200}).real(), 3, 1e-12);
    const auto found = std::get<product::Peaks>(peaks.kind).listOf(answers.frames[1].values);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_NEAR(found[0].frequency[0], 200.0 / 1024, 1e-6);
    EXPECT_NEAR(found[0].value, 3 / std::numbers::sqrt2, 1e-6);
}

TEST(Products, RescaledFramesAreThoseOfTheWholeProduct) {
    const Job job = productJob(seededNoise(DType::Complex64, {24, 40}), {{"window", "kaiser:5"}});
    const Result result = computeResult(*makeLocalPipeline(), job, {}).result;
    for (const Scale scale : {Scale::Amplitude, Scale::Rms, Scale::Power, Scale::Psd}) {
        for (const int yAxis : {-1, 0}) {
            for (const Quantity quantity : {Quantity::Magnitude, Quantity::Decibels}) {
                const FrameRequest request{plainSection({24, 40}, 1, yAxis), quantity, {3, 37},
                                           {0, yAxis < 0 ? 1 : 24},          7,        5};
                const ProductStore store;
                const std::optional<Frame> quick = store.answerIfReady({levelsOf(result, scale), request});
                ASSERT_TRUE(quick) << "It needs no array of levels.";
                const Frame whole = renderFrame(measuredLevels(result, {scale}), request);
                EXPECT_LT(relativeError(quick->values, whole.values), 1e-6);
                EXPECT_TRUE(yAxis == 0 || relativeError(quick->companion, whole.companion) < 1e-6);
            }
        }
    }
}

TEST(Products, EqualDescriptionsShareTheirValuesAndOthersDoNot) {
    const Array noise = seededNoise(DType::Float32, {256});
    const Result result = computeResult(*makeLocalPipeline(), productJob(noise, {{"segment", "32"}}), {}).result;
    ProductStore store;
    const Array first = store.answer({levelsOf(result, Scale::Psd)}).values;
    EXPECT_TRUE(store.answer({levelsOf(Result(result), Scale::Psd)}).values.isSameView(first));
    EXPECT_NE(levelsOf(result, Scale::Psd), levelsOf(result, Scale::Power));

    Result faster = result;
    faster.resolved.inputAxes.back().step /= 2;
    EXPECT_NEAR(store.answer({levelsOf(faster, Scale::Psd)}).values.value({0, 3}).real(),
                first.value({0, 3}).real() / 2, 1e-12);

    store.keepOnly({levelsOf(faster, Scale::Psd)});
    EXPECT_FALSE(store.answerIfReady({levelsOf(result, Scale::Psd)}));
    EXPECT_TRUE(store.answerIfReady({levelsOf(faster, Scale::Psd)}));
}

TEST(Products, TheGainOfALongWindowIsExact) {
    constexpr Index length = 100003;
    for (const char* name : {"hann", "flattop", "kaiser:3", "kaiser:30", "tukey:0.3", "tukey:0.00002"}) {
        const Job job = productJob(Array::zeros(DType::Complex128, {length}), {{"window", name}});
        long double weights = 0;
        long double squares = 0;
        for (const long double weight : windowWeights(job.prepare.window, length)) {
            weights += weight;
            squares += weight * weight;
        }
        const Result result{job, resolveJob(job)};
        EXPECT_NEAR(levelRule(result, {Scale::Amplitude}).gain * static_cast<double>(weights), 1, 1e-10) << name;
        EXPECT_NEAR(levelRule(result, {Scale::Psd}).gain * static_cast<double>(std::sqrt(squares)), 1, 1e-10) << name;
    }
}

} // namespace
} // namespace fftx
