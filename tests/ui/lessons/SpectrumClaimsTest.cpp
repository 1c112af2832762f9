#include "LessonClaims.h"
#include "ui/shell/WindowTest.h"
#include "worker/WorkerPipeline.h"

#include <numbers>

namespace fftx {
namespace {

using Levels = std::vector<double>;
using std::numbers::pi;

/// The amplitude of each bin of a real trace. `windowGain` is the mean of the window.
Levels amplitudesOf(const Settings& settings, double windowGain = 1) {
    Levels levels = magnitudeRow(lessonResult(settings).output);
    for (double& level : levels)
        level *= 2 / (windowGain * static_cast<double>(settings.source.shape.at(0)));
    return levels;
}

double asDecibels(double amplitude) {
    return 20 * std::log10(amplitude);
}

Index strongestBin(const Levels& levels) {
    return std::ranges::max_element(levels) - levels.begin();
}

double strongestExcept(Levels levels, const Shape& bins) {
    for (const Index bin : bins)
        levels.at(bin) = 0;
    return std::ranges::max(levels);
}

int peaksAbove(const Levels& levels, double floor) {
    int count = 0;
    for (std::size_t bin = 1; bin + 1 < levels.size(); ++bin)
        count += levels[bin] > floor && levels[bin] > levels[bin - 1] && levels[bin] >= levels[bin + 1];
    return count;
}

/// In cycles per sample, along the last axis.
double firstZeroOf(const Result& result) {
    const Levels levels = magnitudeRow(result.output);
    const auto bin = std::ranges::adjacent_find(levels, std::less()) - levels.begin();
    return static_cast<double>(bin) / static_cast<double>(result.input.shape().back());
}

double degreesAt(const Result& result, Index bin) {
    return std::arg(result.output.value({bin})) * 180 / pi;
}

double crestOf(const Settings& settings) {
    return std::ranges::max(realRow(lessonResult(settings).input));
}

} // namespace

TEST(LessonClaims, TonesAndBins) {
    const Levels one = amplitudesOf(lessonStep("Tones", 1).settings);
    EXPECT_NEAR(one[5], 1, 1e-6);
    EXPECT_LT(strongestExcept(one, {5}), 1e-6);
    EXPECT_NEAR(degreesAt(lessonResult(lessonStep("Tones", 2).settings), 5), -90, 1e-4);
    EXPECT_NEAR(amplitudesOf(withSlider(lessonStep("Tones", 2), 33))[5], 1, 1e-6);

    const Levels two = amplitudesOf(lessonStep("Tones", 3).settings);
    EXPECT_NEAR(two[5], 1, 1e-6);
    EXPECT_NEAR(two[23], 0.4, 1e-6);
    const Levels noisy = amplitudesOf(lessonStep("Tones", 4).settings);
    EXPECT_EQ(noisy.size(), 2049);
    EXPECT_GT(noisy[440], 5 * strongestExcept(noisy, {440}));
}

TEST(LessonClaims, LeakageAndWindows) {
    EXPECT_LT(strongestExcept(amplitudesOf(lessonStep("Leakage", 1).settings), {10}), 1e-12);
    const Levels between = amplitudesOf(lessonStep("Leakage", 2).settings);
    EXPECT_NEAR(asDecibels(std::ranges::max(between)), -4, 0.4);
    EXPECT_GT(std::ranges::min(between), 1e-3);

    const LessonStep& hann = lessonStep("Leakage", 3);
    EXPECT_LT(asDecibels(amplitudesOf(hann.settings, 0.5)[31] / amplitudesOf(hann.pinned.value())[31]), -50);
    const LessonStep& weak = lessonStep("Leakage", 4);
    EXPECT_GT(amplitudesOf(weak.pinned.value())[28], 10 * 0.001);
    EXPECT_NEAR(asDecibels(amplitudesOf(weak.settings, 0.35875)[25]), -60, 0.2);
    for (const double frequency : {10.0, 10.25, 10.5, 10.8}) {
        const Levels flat = amplitudesOf(withSlider(lessonStep("Leakage", 5), frequency), 0.21557895);
        EXPECT_NEAR(asDecibels(std::ranges::max(flat)), 0, 0.02);
    }
}

TEST(LessonClaims, Aliasing) {
    EXPECT_EQ(strongestBin(amplitudesOf(withSlider(lessonStep("Aliasing", 1), 35))), 29);
    EXPECT_LT(relativeGap(lessonResult(lessonStep("Aliasing", 2).settings).input,
                          lessonResult(lessonStep("Aliasing", 1).settings).input),
              1e-6);

    const Array chirp = lessonResult(lessonStep("Aliasing", 3).settings).output;
    const Index segments = chirp.shape().at(0);
    EXPECT_NEAR(strongestBin(magnitudeRow(chirp, segments / 4)), 32, 1);
    EXPECT_NEAR(strongestBin(magnitudeRow(chirp, segments / 2)), 64, 1);
    EXPECT_NEAR(strongestBin(magnitudeRow(chirp, 3 * segments / 4)), 32, 1);

    // At a fineness of 2, the rings reach one cycle per pixel 64 pixels from the middle, and start again there.
    const Levels rings = realRow(lessonResult(withSlider(lessonStep("Aliasing", 4), 2)).input, 128);
    for (int offset = 0; offset < 20; ++offset)
        EXPECT_NEAR(rings[192 + offset], rings[128 + offset], 1e-5);
}

TEST(LessonClaims, PaddingIsNotResolution) {
    const Levels plain = amplitudesOf(lessonStep("Padding", 1).settings, 0.5);
    const Levels padded = amplitudesOf(lessonStep("Padding", 2).settings, 0.5);
    EXPECT_EQ(strongestBin(plain), 10);
    EXPECT_NEAR(static_cast<double>(strongestBin(padded)) / 16, 10.4, 0.04);
    for (std::size_t bin = 0; bin < plain.size(); ++bin)
        EXPECT_NEAR(padded[16 * bin], plain[bin], 1e-6);
    EXPECT_EQ(peaksAbove(amplitudesOf(lessonStep("Padding", 3).settings, 0.5), 0.2), 1);
    EXPECT_EQ(peaksAbove(amplitudesOf(withSlider(lessonStep("Padding", 3), 13), 0.5), 0.2), 2);
    EXPECT_EQ(peaksAbove(amplitudesOf(lessonStep("Padding", 4).settings, 0.5), 0.2), 2);
}

TEST(LessonClaims, SquareWavesAndGibbsRinging) {
    const Levels square = amplitudesOf(lessonStep("Square", 1).settings);
    for (const std::size_t harmonic : {1, 2, 3, 4, 5})
        EXPECT_NEAR(square[2 * harmonic], harmonic % 2 == 1 ? 4 / (pi * static_cast<double>(harmonic)) : 0, 1e-4);
    for (const double terms : {10, 30, 120})
        EXPECT_NEAR((crestOf(withSlider(lessonStep("Square", 3), terms)) - 1) / 2, 0.0895, 0.001);
    // The ramp has fallen by 1/121 of the jump at the crest.
    EXPECT_NEAR((crestOf(withSlider(lessonStep("Square", 4), 120)) - 1) / 2 + 0.5 / 121, 0.0895, 0.001);
}

TEST(LessonClaims, ShiftAndPhase) {
    const Result atZero = lessonResult(lessonStep("Shift", 1).settings);
    const Result delayed = lessonResult(lessonStep("Shift", 2).settings);
    for (Index bin = 0; bin <= 64; ++bin) {
        const double degrees = -720.0 * static_cast<double>(bin) / 64;
        EXPECT_LT(std::abs(atZero.output.value({bin}) - 1.0), 1e-6);
        EXPECT_LT(std::abs(delayed.output.value({bin}) - std::polar(1.0, degrees * pi / 180)), 1e-6);
    }
    const LessonStep& pulse = lessonStep("Shift", 3);
    for (const double shift : {-16, 3, 16})
        EXPECT_THAT(amplitudesOf(withSlider(pulse, shift)),
                    testing::Pointwise(testing::DoubleNear(1e-7), amplitudesOf(pulse.pinned.value())));
    EXPECT_LT(strongestExcept(amplitudesOf(lessonStep("Shift", 4).settings), {12}), 1e-6);
}

TEST(LessonClaims, AperturesAndDiffraction) {
    EXPECT_EQ(firstZeroOf(lessonResult(lessonStep("Apertures", 1).settings)), 1.0 / 16);
    EXPECT_EQ(firstZeroOf(lessonResult(withSlider(lessonStep("Apertures", 1), 8))), 1.0 / 8);
    EXPECT_EQ(firstZeroOf(lessonResult(lessonStep("Apertures", 2).settings)), 0.5 / 64);
    EXPECT_EQ(firstZeroOf(lessonResult(lessonStep("Apertures", 3).settings)), 1.0 / 32 / 8);
    for (const double diameter : {16, 32}) {
        const Result airy = lessonResult(withSlider(lessonStep("Apertures", 5), diameter));
        EXPECT_NEAR(firstZeroOf(airy), 1.22 / diameter, 0.5 / 1024);
    }
}

TEST(LessonClaims, ProjectionAndSlice) {
    const Result disc = lessonResult(lessonStep("Projection", 1).settings);
    const Result projection = lessonResult(lessonStep("Projection", 3).settings);
    for (const Result& result : {disc, projection}) {
        EXPECT_NEAR(magnitudeRow(result.output)[0], 800, 5);
        EXPECT_NEAR(firstZeroOf(result), 0.038, 0.6 / 512);
    }
    // The generators treat the rim differently: one shades it, and the other samples a square root.
    const Levels slice = magnitudeRow(disc.output);
    const Levels spectrum = magnitudeRow(projection.output);
    for (std::size_t bin = 0; bin < 64; ++bin)
        EXPECT_NEAR(spectrum[bin], slice[bin], 0.01 * 800);
}

TEST(LessonClaims, FloatAgainstDouble) {
    const double single = strongestExcept(amplitudesOf(lessonStep("Float", 1).settings), {443});
    EXPECT_LT(asDecibels(single), -140);
    EXPECT_LT(asDecibels(strongestExcept(amplitudesOf(lessonStep("Float", 2).settings), {443}) / single), -150);

    const LessonStep& weak = lessonStep("Float", 3);
    EXPECT_NEAR(asDecibels(amplitudesOf(weak.settings)[1000]), -200, 0.01);
    EXPECT_GT(strongestExcept(amplitudesOf(weak.pinned.value()), {443, 1000}), 10 * 1e-10);

    Settings settings = lessonStep("Float", 4).settings;
    for (const auto& [title, shape] : lessonStep("Float", 4).controls.at(0).choices) {
        settingField("shape").set(settings, shape);
        EXPECT_LT(makeLocalPipeline()->check(lessonJob(settings)).relativeL2, 3e-7) << shape;
    }
}

TEST(LessonClaims, SizeAndLayout) {
    const auto worker = makeWorkerPipeline();
    const auto routeOf = [&](int step) { return worker->describe(lessonJob(lessonStep("Why size", step).settings)); };
    EXPECT_EQ(routeOf(1).route, Route::Native);
    EXPECT_EQ(routeOf(2).route, Route::ChirpZ);
    EXPECT_GT(routeOf(2).memoryBytes, routeOf(1).memoryBytes);
    EXPECT_EQ(routeOf(1).inputLayout.strides.at(1), 1);
    EXPECT_EQ(routeOf(3).inputLayout.strides.at(0), 256);
}

TEST(LessonClaims, NSquaredAgainstNLogN) {
    const auto pointsOf = [](int step) {
        return static_cast<double>(lessonStep("N²", step).settings.source.shape.back());
    };
    EXPECT_EQ(std::pow(pointsOf(2) / pointsOf(1), 2), 16);
    EXPECT_NEAR(pointsOf(3) / std::log2(pointsOf(3)), 100, 5);
    EXPECT_NEAR(pointsOf(4) / std::log2(pointsOf(4)), 52000, 500);

    Settings settings = lessonStep("N²", 3).pinned.value();
    const Array definition = makeWorkerPipeline()->fetch(lessonJob(settings), Stage::Output);
    settings.device = {};
    EXPECT_LT(relativeGap(definition, lessonResult(settings).output), 2e-6);
}

} // namespace fftx
