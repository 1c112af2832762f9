#include "FilterCases.h"
#include "analysis/SectionLine.h"
#include "filter/Mask.h"

#include <numbers>

namespace fftx {
namespace {

using BinChange = std::function<std::complex<double>(std::complex<double> bin, const Shape& position)>;

Array fullSpectrum(const Array& data) {
    return directDft(data, {.shape = data.shape(), .precision = Precision::Double});
}

/// By plain sums over the full spectrum. The result is real only if the change keeps the spectrum Hermitian.
Array throughSpectrum(const Array& data, const BinChange& change) {
    const Array bins = fullSpectrum(data);
    return directDft(tabulated(data.shape(), [&](const Shape& at) { return change(bins.value(at), at); }),
                     {.shape = data.shape(), .direction = Direction::Inverse, .precision = Precision::Double});
}

/// In cycles per sample.
double binFrequency(const Array& data, const Shape& position, int axis) {
    const Index length = data.shape()[axis];
    return double(2 * position[axis] < length ? position[axis] : position[axis] - length) / double(length);
}

/// Sinusoids of amplitude, cycles along y and cycles along x, on 16 by 20 samples.
Array planeWaves(const std::vector<std::array<double, 3>>& waves) {
    return tabulated({16, 20},
                     [&](const Shape& at) {
                         double sum = 0;
                         for (const auto& [amplitude, y, x] : waves)
                             sum +=
                                 amplitude *
                                 std::cos(2 * std::numbers::pi * (y * double(at[0]) / 16 + x * double(at[1]) / 20) + y);
                         return sum;
                     })
        .copy(DType::Float32);
}

class SpectrumFilterTest : public FilterCases {
protected:
    void expectRadialGain(const Array& data, const SettingTexts& texts, const std::function<double(double)>& gain) {
        const Array expected = throughSpectrum(data, [&](std::complex<double> bin, const Shape& at) {
            double radius = 0;
            for (int axis = 0; axis < data.rank(); ++axis)
                radius = std::hypot(radius, binFrequency(data, at, axis));
            return bin * gain(radius);
        });
        EXPECT_LT(relativeError(filtered(data, texts), expected), 2e-6) << testing::PrintToString(texts);
    }

    /// Two-sided, in the order of the array.
    Array gainOf(const FilterJob& job) {
        const Stack stack = filterGeometry(job).grid.stack;
        Section section = plainSection(stack.shape(), 3, 2);
        section.axes[2].transformed = section.axes[3].transformed = true;
        section.halvedAxis = 3;
        return m_pipeline
            ->answer({{{product::Filtered{{std::make_shared<FilterJob>(job)}, FilterStage::Gain}},
                       wholeRequest(section, Quantity::MeanReal)}})
            .frames[0]
            .values;
    }
};

TEST_P(SpectrumFilterTest, RingsFollowTheirFormulas) {
    for (const Array& data : {seededNoise(DType::Float32, {16, 20}), seededNoise(DType::Float32, {3, 4, 5}),
                              seededNoise(DType::Complex128, {7, 9})}) {
        expectRadialGain(data, {{"lowpass", "0.25"}}, [](double f) { return f <= 0.25 + 1e-12; });
        expectRadialGain(data, {{"highpass", "0.25"}}, [](double f) { return f > 0.25 + 1e-12; });
        expectRadialGain(data, {{"bandpass", "0.11,0.31"}}, [](double f) { return f > 0.11 && f < 0.31; });
        expectRadialGain(data, {{"bandpass", "0.11,0.31"}, {"invert", "true"}},
                         [](double f) { return f < 0.11 || f > 0.31; });
        expectRadialGain(data, {{"lowpass", "0.2"}, {"edge", "gaussian"}},
                         [](double f) { return std::pow(0.5, f * f / 0.08); });
        expectRadialGain(data, {{"highpass", "0.2"}, {"edge", "butterworth"}, {"edge-order", "3"}},
                         [](double f) { return 1 / std::sqrt(1 + std::pow(0.2 / f, 6)); });
    }
}

TEST_P(SpectrumFilterTest, SmoothEdgesPassHalfThePowerAtTheirHandles) {
    const Array wave = planeWaves({{1, 0, 4}});
    const SettingTexts shapes{{"lowpass", "0.2"},      {"highpass", "0.2"},     {"bandpass", "0.2,0.4"},
                              {"bandstop", "0.1,0.2"}, {"notch", "0,0.25,0.1"}, {"wedge", "10,20"}};
    for (const std::string edge : {"gaussian", "butterworth"}) {
        for (const auto& shape : shapes)
            EXPECT_LT(relativeError(filtered(wave, {shape, {"edge", edge}}), planeWaves({{std::sqrt(0.5), 0, 4}})),
                      2e-6)
                << edge << " " << shape.first;
    }
}

TEST_P(SpectrumFilterTest, CutOffsAreInTheDataOwnUnit) {
    FilterJob job = jobFor(planeWaves({{1, 0, 4}, {1, 4, 0}}), {{"lowpass", "1"}});
    // The waves have 0.4 and 2.5 cycles in a micrometre.
    job.job.data.axes = {{.step = 0.1, .unit = "µm"}, {.step = 0.5, .unit = "µm"}};
    EXPECT_LT(relativeError(run(job).result, planeWaves({{1, 0, 4}})), 2e-6);
    EXPECT_TRUE(run(job).report.warnings.empty());
    job.settings.shapes.lowpass = 100;
    EXPECT_THAT(run(job).report.warnings, testing::ElementsAre(testing::HasSubstr("1/µm")));
}

TEST_P(SpectrumFilterTest, NotchesWedgesAndStrokesPickOutWavesFromEitherTwin) {
    const Array data = planeWaves({{1, 4, 5}, {2, -4, 5}, {3, 0, 2}});
    const Array rest = planeWaves({{2, -4, 5}, {3, 0, 2}});
    for (const SettingTexts& texts :
         std::vector<SettingTexts>{{{"notch", "0.25,0.25,0.05"}},
                                   {{"notch", "-0.25,-0.25,0.05"}},
                                   {{"wedge", "45,20"}, {"invert", "true"}},
                                   {{"strokes", "block,0.02,0:-0.25,-0.4:-0.25,-0.1"}},
                                   {{"invert", "true"}, {"strokes", "pass,0.03,0.5:0.25,-0.25:-0.1"}}})
        EXPECT_LT(relativeError(filtered(data, texts), rest), 2e-6) << testing::PrintToString(texts);
}

TEST_P(SpectrumFilterTest, AnyMaskIsHermitianEvenAtNyquist) {
    const Array data = seededNoise(DType::Float32, {16, 20});
    const FilterJob job =
        jobFor(data, {{"wedge", "30,70"},
                      {"notch", "0.2,0.5,0.2;-0.5,0.1,0.3"},
                      {"edge", "gaussian"},
                      {"strokes", "block,0.1,1:-0.5,-0.5:0.3,-0.45:0.1,0;pass,0.07,0.3:0.5,0.2:0.1,0.5"}});
    const Array gain = gainOf(job);
    // The complex sums would show any asymmetry as an imaginary part.
    const Array expected =
        throughSpectrum(data, [&](std::complex<double> bin, const Shape& at) { return bin * gain.value(at); });
    EXPECT_LT(relativeError(run(job).result, expected), 2e-6);
}

TEST_P(SpectrumFilterTest, NothingBeyondNyquistTouchesItsAlias) {
    const Array data = planeWaves({{1, 0, 4}, {1, 7, 0}, {1, 0, 9}});
    for (const auto& beyond : SettingTexts{{"notch", "0,0.8,0.05"},
                                           {"notch", "0,1.2,0.05"},
                                           {"notch", "0.5625,0,0.05"},
                                           {"notch", "0.6,0.55,0.05;0,0.55,0.02"},
                                           {"bandstop", "0.75,0.85"},
                                           {"strokes", "block,0.03,0:0.8:0.55"}}) {
        for (const DType dtype : {DType::Float32, DType::Complex128}) {
            const FilterAnswer answer = run(jobFor(data.copy(dtype), {beyond}));
            EXPECT_LT(relativeError(answer.result, data), 2e-6) << beyond.second;
            EXPECT_EQ(answer.report.warnings.size(), beyond.first == "strokes" ? 0U : 1U) << beyond.second;
        }
    }
    for (const std::string notch : {"0.5,0.01", "-0.5,0.01"})
        EXPECT_LT(
            relativeError(filtered(planeWaves({{1, 0, 4}, {1, 0, 10}}).copy(DType::Complex128), {{"notch", notch}}),
                          planeWaves({{1, 0, 4}})),
            2e-6);
}

TEST_P(SpectrumFilterTest, AMovedMaskHasTheSameGains) {
    const Array data = seededNoise(DType::Float32, {16, 20});
    const auto expectKept = [&](const SettingTexts& texts, double stepY, double stepX) {
        const FilterJob before = jobFor(data, texts);
        FilterJob after = before;
        after.job.data.axes = {{.step = stepY, .unit = "µm"}, {.step = stepX, .unit = "µm"}};
        moveMask(after.settings, filterGeometry(before).grid, filterGeometry(after).grid);
        EXPECT_LT(relativeError(gainOf(after), gainOf(before)), 2e-6) << testing::PrintToString(texts);
    };
    expectKept({{"lowpass", "0.4"}, {"bandstop", "0.1,0.2"}, {"notch", "0.3,0.1,0.1"}, {"edge", "gaussian"}}, 0.3, 0.3);
    expectKept({{"strokes", "block,0.1,0.7:0.1,0.2:-0.3,0.3"}, {"wedge", "70,63"}}, 0.3, 2);
}

TEST_P(SpectrumFilterTest, SumsBeyondSinglePrecisionAreDoneInDouble) {
    const Array data = planeWaves({{1e37, 1, 1}, {1e37, 0, 8}});
    EXPECT_LT(relativeError(filtered(data, {{"lowpass", "0.2"}}), planeWaves({{1e37, 1, 1}})), 2e-6);
    EXPECT_EQ(errorCodeOf([&] { filtered(data, {{"lowpass", "0.2"}, {"precision", "single"}}); }), ErrorCode::BadData);
}

TEST_P(SpectrumFilterTest, ComplexDataIsPaintedOnOneSideOnly) {
    const auto tone = [](double amplitude) {
        return tabulated({7, 9}, [=](const Shape& at) {
            const double angle = 2 * std::numbers::pi * 2 * double(at[1]) / 9;
            return std::polar(1.0, angle) + std::polar(amplitude, -angle);
        });
    };
    EXPECT_LT(relativeError(filtered(tone(1), {{"strokes", "block,0.05,0:-0.22"}}), tone(0)), 1e-14);
}

TEST_P(SpectrumFilterTest, GrowingAndUndoingStrokesEqualsPaintingAfresh) {
    // Large enough that only parts of the mask are uploaded.
    const Array data = seededNoise(DType::Float32, {256, 200});
    for (const std::string strokes :
         {"block,0.02,0.5:0.1,0.1", "block,0.02,0.5:0.1,0.1:0.12,0.2",
          "block,0.02,0.5:0.1,0.1:0.12,0.2:0.4,0.2;pass,0.03,1:0.2,0.2", "block,0.02,0.5:0.1,0.1"}) {
        FilterJob job = jobFor(data, {{"lowpass", "0.45"}, {"strokes", strokes}});
        const Array continued = run(job).result;
        job.job.device.backend = Backend::Fftw;
        EXPECT_LT(relativeError(continued, makeLocalPipeline()->filter(job, {.fetchesResult = true}).result), 1e-5)
            << strokes;
    }
}

TEST_P(SpectrumFilterTest, TheStrongestCoefficientsStayInPairs) {
    // One wave lies in the column that stores both of its twins, and one is constant.
    const Array data = planeWaves({{4, 3, 0}, {3, 2, 7}, {1, 0, 0}, {0.5, -5, 1}});
    const FilterAnswer three = run(jobFor(data, {{"keep", "3"}}));
    EXPECT_LT(relativeError(three.result, planeWaves({{4, 3, 0}, {3, 2, 7}})), 2e-6);
    const KeptShare share = three.report.kept.value_or(KeptShare{});
    EXPECT_EQ(share.kept, 4);
    EXPECT_EQ(share.total, 320);
    EXPECT_NEAR(share.energy, 12.5 / 13.625, 1e-6);
    EXPECT_NEAR(share.error, relativeError(three.result, data), 1e-6);
    EXPECT_LT(relativeError(filtered(data, {{"keep", "5"}}), planeWaves({{4, 3, 0}, {3, 2, 7}, {1, 0, 0}})), 2e-6);
    EXPECT_LT(relativeError(filtered(data, {{"keep", "100000"}}), data), 2e-6);
}

TEST_P(SpectrumFilterTest, MagnitudeAndPhaseComeApart) {
    const Array data = seededNoise(DType::Float32, {16, 20});
    const Array other = seededNoise(DType::Float32, {16, 20}, 2);
    const Array lent = fullSpectrum(other);
    const auto expectRule = [&](const std::string& operation, const BinChange& change) {
        EXPECT_LT(relativeError(filtered(data, {{"operation", operation}}, other), throughSpectrum(data, change)), 5e-6)
            << operation;
    };
    expectRule("magnitude", [](std::complex<double> bin, const Shape&) { return std::abs(bin); });
    expectRule("phase", [](std::complex<double> bin, const Shape&) { return bin / std::abs(bin); });
    expectRule("swap", [&](std::complex<double> bin, const Shape& at) {
        return std::polar(std::abs(bin), std::arg(lent.value(at)));
    });
}

TEST_P(SpectrumFilterTest, RoundOffHasNoPhaseToAmplify) {
    EXPECT_LT(
        relativeError(filtered(planeWaves({{7, 2, 3}}), {{"operation", "phase"}}), planeWaves({{2.0 / 320, 2, 3}})),
        2e-6);
}

TEST_P(SpectrumFilterTest, ChannelsAreFilteredApartWhateverTheLayout) {
    const Array colour = seededNoise(DType::Float32, {16, 20, 3}, 3, Order::F);
    for (const auto& setting : SettingTexts{{"keep", "30"}, {"lowpass", "0.2"}}) {
        FilterJob job = jobFor(colour, {setting});
        job.job.data.channelAxis = 2;
        const Array result = run(job).result;
        for (Index channel = 0; channel < 3; ++channel) {
            const std::vector<Slice> one{{}, {}, {channel, channel + 1}};
            EXPECT_LT(relativeError(result.sliced(one), filtered(colour.sliced(one), {setting})), 2e-6);
        }
    }
}

TEST_P(SpectrumFilterTest, TroubleIsNamed) {
    const Array data = seededNoise(DType::Float32, {16, 20});
    const auto codeOf = [&](const Array& values, const SettingTexts& texts) {
        return errorCodeOf([&] { filtered(values, texts); });
    };
    EXPECT_EQ(codeOf(data, {{"lowpass", "0.1"}, {"keep", "3"}}), ErrorCode::Usage);
    EXPECT_EQ(codeOf(data, {{"operation", "swap"}}), ErrorCode::Usage);
    EXPECT_EQ(codeOf(data, {{"axes", "1"}, {"wedge", "0,20"}}), ErrorCode::Usage);
    EXPECT_EQ(codeOf(seededNoise(DType::Float32, {2, 2, 2, 2}), {{"lowpass", "0.1"}}), ErrorCode::Usage);
    EXPECT_THAT(run(jobFor(data, {{"operation", "swap"}}, seededNoise(DType::Float32, {10, 30}))).report.warnings,
                testing::ElementsAre(testing::HasSubstr("cropped or padded")));
    const Array spoilt = data.copy(DType::Float32);
    spoilt.at<float>({1, 1}) = NAN;
    EXPECT_TRUE(run(jobFor(spoilt, {{"keep", "3"}})).report.hasNonFiniteInput);
}

INSTANTIATE_TEST_SUITE_P(Filter, SpectrumFilterTest, testing::Values(Backend::Fftw, Backend::Direct), filterCaseName);
INSTANTIATE_TEST_SUITE_P(LargeFilter, SpectrumFilterTest, testing::Values(Backend::ClFft, Backend::VkFft),
                         filterCaseName);

} // namespace
} // namespace fftx
