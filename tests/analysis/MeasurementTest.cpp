#include "products/Measurement.h"
#include "analysis/Profiles.h"
#include "analysis/SectionLine.h"
#include "analysis/Units.h"
#include "products/PartialSum.h"
#include "support/ComputedResults.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numbers>
#include <numeric>

namespace fftx {
namespace {

double levelAt(const Result& result, Scale scale, const Shape& bin) {
    return measuredLevels(result, {scale}).value(bin).real();
}

double sumOfLevels(const Array& levels) {
    const std::span values(levels.data<double>(), levels.size());
    return std::accumulate(values.begin(), values.end(), 0.0);
}

Section centredSection(const Result& result) {
    const Shape& shape = result.resolved.spec.shape;
    const int rank = static_cast<int>(shape.size());
    Section section{{}, rank - 1, rank - 2, rank - 1};
    for (const Index length : shape)
        section.axes.push_back({length, (length + 1) / 2, true});
    return section;
}

TEST(Levels, ASinusoidReadsItsAmplitudeWithAnyWindowNormAndPadding) {
    for (const std::string_view window : enumNames(WindowKind{})) {
        for (const char* norm : {"backward", "ortho", "forward"}) {
            SCOPED_TRACE(fmt::format("{} {}", window, norm));
            const Result result = resultOf(signalOf("tone:frequency=256,amplitude=3", {1024}, 1024),
                                           {{"window", std::string(window)}, {"norm", norm}, {"pad", "2048"}});
            // What is left is the leakage of the negative frequency, half the band away.
            EXPECT_NEAR(levelAt(result, Scale::Amplitude, {512}), 3, 1e-6);
            EXPECT_NEAR(levelAt(result, Scale::Rms, {512}), 3 / std::sqrt(2), 1e-6);
            EXPECT_NEAR(levelAt(result, Scale::Power, {512}), 4.5, 1e-5);
            EXPECT_NEAR(levelAt(result, Scale::Psd, {512}) * resolutionBandwidth(result, 0), 4.5, 1e-5);
        }
    }
}

TEST(Levels, DcAndNyquistAreNotDoubledButTheLastBinOfAnOddLengthIs) {
    const Result even = resultOf(signalOf("formula(2 + 5*cos(pi*n))", {16}));
    for (const Scale scale : {Scale::Amplitude, Scale::Rms}) {
        EXPECT_NEAR(levelAt(even, scale, {0}), 2, 1e-12);
        EXPECT_NEAR(levelAt(even, scale, {8}), 5, 1e-12);
    }
    EXPECT_NEAR(levelAt(resultOf(signalOf("tone:frequency=7", {15})), Scale::Amplitude, {7}), 1, 1e-12);
}

TEST(Levels, DensityIntegratesToTheMeanSquare) {
    for (const auto& [generator, shape] :
         {std::pair{"noise", Shape{999}}, {"noise", {1000}}, {"noise:complex=1", {64}}, {"noise", {12, 9}}}) {
        const Dataset data = signalOf(generator, shape, 250);
        const Array values = data.values.copy(DType::Complex128);
        double energy = 0;
        for (const std::complex<double> value : std::span(values.data<std::complex<double>>(), values.size()))
            energy += std::norm(value);
        const double binSize = 250 / static_cast<double>(values.size());
        EXPECT_NEAR(sumOfLevels(measuredLevels(resultOf(data), {Scale::Psd})) * binSize,
                    energy / static_cast<double>(values.size()), 1e-12);
    }
}

TEST(Levels, WelchMatchesDirectSums) {
    constexpr int length = 32, hop = 20, segments = 9, rate = 100;
    const Dataset data = signalOf("noise+tones:offset=1", {203}, rate);
    const Result result =
        resultOf(data, {{"segment", "32"}, {"overlap", "12"}, {"window", "hann"}, {"detrend", "mean"}});
    const Array mean = measuredLevels(result, {Scale::Psd});
    const Array each = measuredLevels(result, {Scale::Psd, false});
    ASSERT_EQ(each.shape(), (Shape{segments, 17}));
    for (int bin = 0; bin <= length / 2; ++bin) {
        double total = 0;
        for (int segment = 0; segment < segments; ++segment) {
            const double* x = &data.values.at<double>({Index{segment} * hop});
            const double offset = std::accumulate(x, x + length, 0.0) / length;
            std::complex<double> sum;
            for (int n = 0; n < length; ++n)
                sum += (x[n] - offset) * std::pow(std::sin(std::numbers::pi * n / length), 2) *
                       std::polar(1.0, -2 * std::numbers::pi * bin * n / length);
            const double density = std::norm(sum) / (rate * length * 0.375) * (bin % (length / 2) == 0 ? 1 : 2);
            EXPECT_NEAR(each.value({segment, bin}).real(), density, 1e-13);
            total += density;
        }
        EXPECT_NEAR(mean.value({0, bin}).real(), total / segments, 1e-13);
    }
    EXPECT_NEAR(resolutionBandwidth(result, 1), 1.5 * rate / length, 1e-12);
    EXPECT_EQ(levelUnit(result, Scale::Psd), "V²/Hz");
}

TEST(Profiles, AGaussiansRadialAverageAndProfilesAreGaussian) {
    constexpr double sigma = 2;
    const Result result = resultOf(signalOf("gaussian:sigma=2", {128, 128}));
    const auto expected = [](double frequency) {
        return 2 * std::numbers::pi * sigma * sigma * std::exp(-2 * std::pow(std::numbers::pi * sigma * frequency, 2));
    };
    const std::vector steps{1.0 / 128, 1.0 / 128};
    const Array rings = radialAverage(result.output, centredSection(result), steps, false);
    // A ring's bins lie up to half a bin from its radius.
    for (Index ring = 1; ring < 30; ++ring) {
        EXPECT_LT(rings.value({0, ring}).real(), expected((static_cast<double>(ring) - 0.5) / 128));
        EXPECT_GT(rings.value({0, ring}).real(), expected((static_cast<double>(ring) + 0.5) / 128));
    }
    for (const double degrees : {0, 45, 90, 135}) {
        const LineSampling samples = profileSampling(centredSection(result), steps, degrees);
        const Array line = lineProfile(result.output, centredSection(result), steps, degrees);
        for (Index i = 0; i < samples.count; ++i)
            EXPECT_NEAR(line.value({0, i}).real(), expected(samples.first + static_cast<double>(i) * samples.step),
                        1e-6);
    }
}

TEST(Profiles, SumsRunAlongTheirAxis) {
    const Array volume = signalOf("formula(n + 40*y + 300*z)", {3, 4, 5}).values;
    const Array sums = sumAlong(volume, plainSection(volume.shape(), 2, 1), 0, Quantity::Real);
    EXPECT_NEAR(sums.value({3, 2}).real(), 3 * (2 + 10), 1e-12);
}

TEST(Profiles, ADelayUnwrapsToAStraightLine) {
    const Result result = resultOf(signalOf("impulse:position=9", {64}));
    const Array phases = unwrappedPhase(result.output, plainSection({33}, 0), 0, 0);
    for (Index bin = 0; bin <= 32; ++bin)
        EXPECT_NEAR(phases.value({0, bin}).real(), -2 * std::numbers::pi * 9 * static_cast<double>(bin) / 64, 1e-12);
}

TEST(PartialSum, CountsHarmonicsAndNotTheGapsBetweenThem) {
    const Result result = resultOf(signalOf("square:frequency=3,terms=9+noise:gain=1e-9", {250}), {{"norm", "ortho"}});
    const Array rebuilt = partialSum(result, 2);
    for (Index n = 0; n < 250; ++n) {
        const double angle = 2 * std::numbers::pi * 3 * static_cast<double>(n) / 250;
        EXPECT_NEAR(rebuilt.value({n}).real(), 4 / std::numbers::pi * (std::sin(angle) + std::sin(3 * angle) / 3),
                    1e-8);
    }
}

TEST(PartialSum, AllTheTermsGiveTheInputBack) {
    for (const char* generator : {"noise", "noise:complex=1"}) {
        const Result result = resultOf(signalOf(generator, {7, 10}), {{"axes", "1,0"}});
        EXPECT_LT(std::abs(partialSum(result, 1000).value({3, 4}) - result.input.value({3, 4})), 1e-14);
    }
}

TEST(Units, QuantitiesTakeTheirPrefix) {
    EXPECT_EQ(formatQuantity(1090e6, "Hz"), "1.09 GHz");
    EXPECT_EQ(formatQuantity(999.99999, "Hz"), "1 kHz");
    EXPECT_EQ(formatPeriod(250, "Hz"), "4 ms");
    EXPECT_EQ(formatPeriod(0.04, "1/µm"), "25 µm");
    EXPECT_EQ(formatQuantity(7200, "s"), "7200 s");
    EXPECT_EQ(formatQuantity(12.5e6, "1/m"), "12.5 /µm");
    EXPECT_EQ(formatQuantity(2.5e8, "1/m"), "0.25 /nm");
    EXPECT_EQ(formatQuantity(0.002, "1/nm"), "2 /µm");
    EXPECT_EQ(formatQuantity(5000, "1/cm"), "0.5 /µm");
    EXPECT_EQ(formatQuantity(0.25, "1/Å"), "0.25 /Å");
    EXPECT_EQ(formatQuantity(8.5, "Å"), "8.5 Å");
    EXPECT_EQ(formatQuantity(2e-4, "cm"), "2 µm");
    EXPECT_EQ(formatQuantity(8e-8, "m"), "80 nm");
    EXPECT_EQ(formatQuantity(5e6, "m"), "5000 km");
    EXPECT_EQ(scaledUnit("1/m", 5e7).unit, "1/µm");
    EXPECT_DOUBLE_EQ(scaledUnit("1/m", 5e7).factor, 1e6);
    EXPECT_EQ(formatQuantity(7 * 86400, "s"), "7 days");
    EXPECT_EQ(formatPeriod(1, "1/year"), "1 year");
    EXPECT_EQ(formatQuantity(31.688e-9, "Hz", 4), "1 /year");
    EXPECT_EQ(formatPeriod(1 / 86400.0, "Hz"), "24 h");
}

} // namespace
} // namespace fftx
