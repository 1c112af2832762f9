#include "pipeline/StreamedFilter.h"
#include "analysis/Accuracy.h"
#include "settings/SettingFields.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

class StreamedFilters : public testing::Test {
protected:
    static FilterJob residentJob(const Array& values, const SettingTexts& texts, const Array& operand = {}) {
        const Settings settings = settingsFromTexts(texts);
        return {{plainDataset(values), settings.prepare, settings.transform, {.backend = Backend::Fftw}},
                settings.filter,
                operand};
    }
    static FilterJob unread(FilterJob job) {
        job.job.data.source = std::make_shared<ArraySource>(std::exchange(job.job.data.values, {}));
        return job;
    }
    Array streamed(const FilterJob& job, const Progress& progress = {}) {
        const TransformSpec spec = filterGeometry(job).resolved.spec;
        const Array result = Array::zeros(spec.inputType(), spec.shape);
        const auto keep = [&](const Shape& start, const Array& block) {
            block.copyTo(ArraySource(result).read({start, block.shape()}, {}));
            ++blockCount;
        };
        blockCount = 0;
        filterInBlocks(unread(job), *pipeline, keep, progress);
        return result;
    }
    double distanceFromResident(const FilterJob& job) {
        return deviationOf(streamed(job), pipeline->filter(job, {.fetchesResult = true}).result).maxAbs;
    }
    static Array tones(Index length, const std::vector<double>& frequencies, double offset = 0) {
        Array values = Array::uninitialized(DType::Float64, {length});
        double* const samples = values.data<double>();
        for (Index n = 0; n < length; ++n) {
            samples[n] = offset;
            for (const double frequency : frequencies)
                samples[n] += std::cos(2 * std::numbers::pi * frequency * double(n) + 1);
        }
        return values;
    }

    std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
    int blockCount = 0;
};

TEST_F(StreamedFilters, ConvolutionIsTheDirectSumAtTheEndsAndTheSeams) {
    const Array kernel = seededNoise(DType::Float64, {6}, 2);
    const SettingTexts texts{{"kernel", "k.npy"}, {"boundary", "clamp"}};
    const Index hop = filterStreamingOf(unread(residentJob(tones(1 << 18, {}), texts, kernel))).cutting.hop();
    // The signal ends just before a seam, on it, within the margin after it, and beyond that.
    for (const Index length : {2 * hop - 1, 2 * hop, 2 * hop + 1, 2 * hop + 3, 2 * hop + 4}) {
        const Array values = seededNoise(DType::Float64, {length});
        const Array result = streamed(residentJob(values, texts, kernel));
        for (const Index first : {Index(0), hop - 6, length - 12}) {
            for (Index n = first; n < first + 12; ++n) {
                double sum = 0;
                for (Index k = 0; k < 6; ++k)
                    sum += kernel.at<double>({k}) * values.at<double>({std::clamp<Index>(n + 3 - k, 0, length - 1)});
                ASSERT_NEAR(result.at<double>({n}), sum, 1e-13) << n << " of " << length;
            }
        }
    }
}

TEST_F(StreamedFilters, ConvolutionEqualsTheResidentResult) {
    const Array pairs = seededNoise(DType::Float64, {300'001, 2});
    const Array complexRows = seededNoise(DType::Complex128, {2, 1, 270'000}, 3);
    for (const std::string boundary : {"zero", "clamp", "wrap"}) {
        SCOPED_TRACE(boundary);
        const SettingTexts texts{{"kernel", "k.npy"}, {"boundary", boundary}, {"axes", "0"}};
        EXPECT_LT(distanceFromResident(residentJob(pairs, texts, seededNoise(DType::Float64, {1000}, 4))), 1e-11);
        EXPECT_GT(blockCount, 1);
        const SettingTexts correlation{
            {"kernel", "k.npy"}, {"operation", "correlate"}, {"boundary", boundary}, {"axes", "2"}};
        EXPECT_LT(distanceFromResident(residentJob(complexRows, correlation, seededNoise(DType::Complex128, {8}, 5))),
                  1e-12);
    }
    EXPECT_LT(distanceFromResident(residentJob(pairs, {{"kernel", "gaussian:2"}, {"method", "direct"}, {"axes", "0"}})),
              1e-14);
}

TEST_F(StreamedFilters, ASmoothMaskEqualsTheResidentOne) {
    // Five channels do not fit in one call.
    const SettingTexts band{{"bandpass", "0.01,0.02"}, {"edge", "gaussian"}, {"axes", "0"}};
    EXPECT_LT(distanceFromResident(residentJob(seededNoise(DType::Float32, {400'000, 5}), band)), 2e-6);
    EXPECT_GT(blockCount, 1);
    const SettingTexts oneSide{{"notch", "-0.1,0.01"}, {"edge", "gaussian"}};
    EXPECT_LT(distanceFromResident(residentJob(seededNoise(DType::Complex128, {270'000}), oneSide)), 1e-12);
}

TEST_F(StreamedFilters, AnIdealEdgeIsAsSharpAsStatedAndLeavesNoSeams) {
    constexpr Index length = 930'000;
    const SettingTexts texts{{"lowpass", "0.1"}};
    const FilterStreaming streaming = filterStreamingOf(unread(residentJob(tones(length, {}), texts)));
    const double half = streaming.resolution.value() / 2;
    ASSERT_LT(half, 1e-4);
    const Index margin = streaming.cutting.margin;
    ASSERT_LT(streaming.cutting.hop(), length - margin);

    const Array result = streamed(residentJob(tones(length, {0.1 - half, 0.1 + half}), texts));
    const std::vector<Slice> inner{{margin, -margin}};
    EXPECT_LT(deviationOf(result.sliced(inner), tones(length, {0.1 - half}).sliced(inner)).maxAbs, 1e-5);
}

TEST_F(StreamedFilters, TonesAreKeptOrRemovedUpToTheLastSample) {
    constexpr Index length = 420'013;
    const Array values = tones(length, {0.01234, 0.20071}, 3);
    const Array low = streamed(residentJob(values, {{"lowpass", "0.1"}, {"boundary", "extend"}}));
    EXPECT_LT(deviationOf(low, tones(length, {0.01234}, 3)).maxAbs, 1e-3);
    const Array painted = streamed(residentJob(values, {{"strokes", "block,0.02,0:0.001"}, {"boundary", "extend"}}));
    EXPECT_LT(deviationOf(painted, tones(length, {0.20071})).maxAbs, 1e-3);
}

TEST_F(StreamedFilters, ResolveNarrowBandsOrSayWhyNot) {
    const auto streamingOf = [](const SettingTexts& texts, const Shape& shape = {Index(1) << 40}) {
        double zero = 0;
        const Array vast(DType::Float64, {shape, Shape(shape.size())}, &zero);
        return filterStreamingOf(unread(residentJob(vast, texts)));
    };
    using testing::HasSubstr;
    EXPECT_LE(streamingOf({{"notch", "0.1,1e-4"}}).resolution.value(), 1e-4 / 8);
    EXPECT_LE(streamingOf({{"highpass", "1e-6"}}).resolution.value(), 1e-6);
    EXPECT_THAT(streamingOf({{"notch", "0.1,1e-8"}}).obstacle, HasSubstr("1e-08 cycles/sample wide"));
    EXPECT_THAT(streamingOf({{"keep", "5"}}).obstacle, HasSubstr("'strongest' needs the whole spectrum"));
    EXPECT_THAT(streamingOf({{"lowpass", "0.1"}, {"window", "hann"}}).obstacle, HasSubstr("a window"));
    EXPECT_THAT(streamingOf({{"lowpass", "0.1"}}, {1 << 20, 1 << 20}).obstacle, HasSubstr("more than one axis"));
}

TEST_F(StreamedFilters, ReportProgressAndStopBetweenBlocks) {
    std::stop_source stop;
    const auto stopOnceBegun = [&](const std::string&, double fraction) {
        if (fraction > 0)
            stop.request_stop();
    };
    const FilterJob job = residentJob(Array::zeros(DType::Float32, {1 << 20}), {{"kernel", "box:3"}});
    EXPECT_EQ(errorCodeOf([&] { streamed(job, {stop.get_token(), stopOnceBegun}); }), ErrorCode::Cancelled);
    EXPECT_EQ(blockCount, 1);
}

} // namespace
} // namespace fftx
