#include "PlottedClaims.h"

#include <numbers>

namespace fftx {
namespace {

auto cosineAt(double hertz, double degrees = 0) {
    return [=](double t) { return std::cos(2 * std::numbers::pi * (hertz * t + degrees / 360)); };
}

PlottedCurve inputCurveOf(const Settings& settings, const std::string& label = "") {
    return lessonCurve(settings, PlotKind::Input, label);
}

/// The largest gap between the reconstruction and the original wave.
double rebuildingErrorOf(const Settings& settings) {
    const PlottedCurve original = inputCurveOf(settings, "original wave");
    const PlottedCurve rebuilt = inputCurveOf(settings);
    double gap = 0;
    for (std::size_t i = 0; i < rebuilt.y.size(); ++i)
        gap = std::max(gap, std::abs(rebuilt.y[i] - original.y.at(i)));
    return gap;
}

TEST(SamplingClaims, TonesAndBins) {
    const PlottedCurve one = lessonCurve(lessonStep("Tones", 1).settings);
    EXPECT_EQ(inputCurveOf(lessonStep("Tones", 1).settings, "samples").x.size(), 64);
    EXPECT_LT(one.gapFrom([](double hertz) { return hertz == 5 ? 1 : 0; }), 1e-6);
    EXPECT_NEAR(lessonCurve(withSlider(lessonStep("Tones", 1), 0.3, 1)).at(5), 0.3, 1e-6);

    const LessonStep& phase = lessonStep("Tones", 2);
    EXPECT_LT(inputCurveOf(phase.settings).gapFrom([](double t) { return std::sin(6 * std::numbers::pi * t); }), 1e-6);
    for (const double degrees : {-175, -90, 0, 175}) {
        EXPECT_NEAR(lessonCurve(withSlider(phase, degrees), PlotKind::Phase).at(3), degrees, 1e-4);
        EXPECT_NEAR(lessonCurve(withSlider(phase, degrees)).at(3), 1, 1e-6);
    }
    for (const double second : {4, 14, 24}) {
        const auto both = [&](double hertz) { return hertz == 3 ? 1 : hertz == second ? 0.4 : 0; };
        EXPECT_LT(lessonCurve(withSlider(lessonStep("Tones", 3), second)).gapFrom(both), 1e-6);
    }
    const PlottedCurve noisy = lessonCurve(lessonStep("Tones", 4).settings);
    EXPECT_EQ(noisy.x.size(), 2049);
    EXPECT_GT(noisy.at(440), 5 * awayFrom(noisy, {440}).top());
}

TEST(SamplingClaims, ShiftAndPhase) {
    for (const double delay : {0, 3, 6}) {
        const Settings wrapped = withSlider(lessonStep("Shift", 1), delay);
        EXPECT_LT(lessonCurve(wrapped).gapFrom([](double) { return 1; }), 1e-12);
        EXPECT_NEAR(lessonCurve(wrapped, PlotKind::Phase).at(0.125), std::remainder(-45 * delay, 360), 1e-9);
        const PlottedCurve line = lessonCurve(withSlider(lessonStep("Shift", 2), delay), PlotKind::Phase);
        EXPECT_LT(line.gapFrom([&](double frequency) { return -360 * delay * frequency; }), 1e-9);
        EXPECT_NEAR(line.y.back(), -180 * delay, 1e-9);
    }
    const LessonStep& bell = lessonStep("Shift", 3);
    for (const double shift : {-10, 5, 10}) {
        const Settings moved = withSlider(bell, shift);
        const std::vector<PinnedTrace> pin{{lessonResult(bell.comparisonWith(moved)), "centred"}};
        const PlanPointer sizes = plottedPlan(lessonResult(moved), moved.view, PlotKind::Magnitude, pin);
        EXPECT_THAT(plottedCurve(sizes).y,
                    testing::Pointwise(testing::DoubleNear(1e-12), plottedCurve(sizes, "centred").y));
        const PlanPointer phases = plottedPlan(lessonResult(moved), moved.view, PlotKind::Phase, pin);
        for (const double frequency : {0.125, 0.25}) {
            EXPECT_NEAR(plottedCurve(phases).at(frequency), -360 * shift * frequency, 1e-6);
            EXPECT_NEAR(plottedCurve(phases, "centred").at(frequency), 0, 1e-6);
        }
    }
    const LessonStep& tone = lessonStep("Shift", 4);
    EXPECT_LT(awayFrom(lessonCurve(tone.settings), {6.0 / 64}, 1e-3).top(), 1e-14);
    EXPECT_GT(std::ranges::min(lessonCurve(withSlider(tone, 0.2)).y), 1e-5);
    EXPECT_NEAR(lessonCurve(withSlider(tone, 0.2), PlotKind::Phase).at(6.0 / 64), 45, 2);
}

TEST(SamplingClaims, SquareWavesAndGibbsRinging) {
    const PlottedCurve square = lessonCurve(lessonStep("Square", 1).settings);
    for (const int harmonic : {1, 2, 3, 4, 5})
        EXPECT_NEAR(square.at(2 * harmonic), harmonic % 2 == 1 ? 4 / (std::numbers::pi * harmonic) : 0, 1e-4);
    EXPECT_NEAR(lessonCurve(withSlider(lessonStep("Square", 1), 0.25)).at(4), 2 / std::numbers::pi, 1e-4);
    // Each term adds the same slope at an edge: 4/π times its 2π × 2 Hz.
    for (const double terms : {1, 16})
        EXPECT_NEAR(inputCurveOf(withSlider(lessonStep("Square", 2), terms)).y.at(1) * 16384, 16 * terms, 0.01 * terms);
    for (const double terms : {6, 15, 60})
        EXPECT_NEAR((inputCurveOf(withSlider(lessonStep("Square", 3), terms)).top() - 1) / 2, 0.09, 0.001) << terms;
    for (const double terms : {20, 30, 100}) {
        const PlottedCurve saw = inputCurveOf(withSlider(lessonStep("Square", 4), terms));
        const double ramp = 4 * std::fmod(saw.placeOfTop(), 0.5) - 1;
        EXPECT_NEAR((saw.top() - ramp) / 2, 0.09, 0.005) << terms;
    }
}

TEST(SamplingClaims, Aliasing) {
    for (const double hertz : {1, 31, 35, 63}) {
        const Settings tone = withSlider(lessonStep("Aliasing", 1), hertz);
        EXPECT_EQ(lessonCurve(tone).x.back(), 32);
        EXPECT_EQ(lessonCurve(tone).placeOfTop(), std::min(hertz, 64 - hertz));
    }
    EXPECT_EQ(lessonStep("Aliasing", 2).settings, withSlider(lessonStep("Aliasing", 2), 58));
    for (const double hertz : {40, 58, 63}) {
        const Settings fast = withSlider(lessonStep("Aliasing", 2), hertz);
        EXPECT_LT(inputCurveOf(fast, "original wave").gapFrom(cosineAt(hertz)), 1e-6);
        EXPECT_LT(inputCurveOf(fast, "rebuilt from sincs").gapFrom(cosineAt(64 - hertz)), 1e-6);
        EXPECT_LT(inputCurveOf(fast, "samples").gapFrom(cosineAt(64 - hertz)), 1e-6);
    }

    const Array chirp = lessonResult(withSlider(lessonStep("Aliasing", 3), 16000)).output;
    for (Index segment = 10; segment < chirp.shape().at(0); segment += 20) {
        const std::vector<double> sizes = magnitudeRow(chirp, segment);
        const double hertz = 16000 * static_cast<double>(32 * segment + 64) / 8000;
        EXPECT_NEAR(std::ranges::max_element(sizes) - sizes.begin(), std::abs(std::remainder(hertz, 8000)) / 62.5, 2);
    }

    // At a fineness of 2, the rings reach one cycle per pixel 64 pixels from the middle, and start again there.
    const std::vector<double> rings = realRow(lessonResult(withSlider(lessonStep("Aliasing", 4), 2)).input, 128);
    for (int offset = 0; offset < 20; ++offset)
        EXPECT_NEAR(rings[192 + offset], rings[128 + offset], 1e-5);
    // At 0.1, a row crosses just the 6 whole rings either side of the middle, and the middle itself.
    EXPECT_EQ(humpsOf(realRow(lessonResult(withSlider(lessonStep("Aliasing", 4), 0.1)).input, 128), 0.5), 13);
}

TEST(SamplingClaims, ReconstructionFromSamples) {
    const LessonStep& crude = lessonStep("Reconstruction", 1);
    for (Settings settings : everyChoiceOf(crude)) {
        crude.controls.at(1).setNumber(settings, 1);
        EXPECT_LT(rebuildingErrorOf(settings), 0.2);
        crude.controls.at(1).setNumber(settings, 12);
        EXPECT_GT(rebuildingErrorOf(settings), 0.55);
    }
    const PlottedCurve sinc = inputCurveOf(lessonStep("Reconstruction", 2).settings);
    for (int n = 0; n < 32; ++n)
        EXPECT_NEAR(sinc.at(n / 32.0), n == 16 ? 1 : 0, 1e-12);
    EXPECT_NEAR(sinc.at(16.5 / 32), 2 / std::numbers::pi, 1e-3);
    for (const double hertz : {3, 11, 15})
        EXPECT_LT(rebuildingErrorOf(withSlider(lessonStep("Reconstruction", 3), hertz)), 1e-6);

    const LessonStep& nyquist = lessonStep("Reconstruction", 4);
    EXPECT_LT(inputCurveOf(withSlider(nyquist, 0)).gapFrom(cosineAt(16)), 1e-6);
    EXPECT_LT(inputCurveOf(withSlider(nyquist, 90)).gapFrom([](double) { return 0; }), 1e-6);

    const LessonStep& pulse = lessonStep("Reconstruction", 5);
    EXPECT_LT(inputCurveOf(pulse.settings).top(), 0.9);
    EXPECT_LT(std::ranges::min(inputCurveOf(pulse.settings).y), -0.05);
    EXPECT_GT(lessonCurve(pulse.settings).y.back(), 0.5);
    EXPECT_LT(rebuildingErrorOf(withSlider(pulse, 1.5)), 1e-4);
}

TEST(SamplingClaims, LeakageAndWindows) {
    const LessonStep& whole = lessonStep("Leakage", 1);
    EXPECT_LT(lessonCurve(whole.settings).gapFrom([](double hertz) { return hertz == 4 ? 1 : 0; }), 1e-12);
    EXPECT_LT(inputCurveOf(whole.settings, "repeat").gapFrom(cosineAt(4)), 1e-12);
    const auto jumpOf = [](const Settings& settings) {
        const PlottedCurve repeat = inputCurveOf(settings, "repeat");
        return std::abs(repeat.y.at(1) - repeat.y.at(0));
    };
    const Settings& between = lessonStep("Leakage", 2).settings;
    EXPECT_NEAR(jumpOf(between), 2, 0.02);
    EXPECT_NEAR(lessonCurve(between).top(), -3.5, 0.5);
    EXPECT_NEAR(lessonCurve(between).at(20), 20 * std::log10(lessonCurve(withSlider(whole, 4.5)).at(20)), 1e-4);
    EXPECT_GT(std::ranges::min(lessonCurve(between).y), -60);

    const LessonStep& hann = lessonStep("Leakage", 3);
    for (const double cycles : {6.1, 6.5, 6.9}) {
        const Settings windowed = withSlider(hann, cycles, 1);
        const PlottedCurve plain = lessonCurve(hann.comparisonWith(windowed));
        EXPECT_LT(jumpOf(windowed), 1e-3);
        EXPECT_LT(lessonCurve(windowed).at(cycles + 20) - plain.at(cycles + 20), -45);
        EXPECT_GT(lessonCurve(windowed).at(6) + lessonCurve(windowed).at(7), plain.at(6) + plain.at(7));
    }
    const LessonStep& weak = lessonStep("Leakage", 4);
    for (const double hertz : {14, 30, 40}) {
        const Settings windowed = withSlider(weak, hertz);
        EXPECT_NEAR(lessonCurve(windowed).at(hertz), -70, 0.3);
        EXPECT_LT(lessonCurve(windowed).at(hertz + 4), -85);
        EXPECT_GT(lessonCurve(weak.comparisonWith(windowed)).at(hertz + 4), -45);
        Settings milder = everyChoiceOf(weak, 1).front();
        weak.controls.at(0).setNumber(milder, hertz);
        const PlottedCurve withHann = lessonCurve(milder);
        EXPECT_EQ(withHann.at(hertz) > withHann.at(hertz - 2), hertz >= 30) << hertz;
        EXPECT_GT(lessonCurve(windowed).at(hertz), lessonCurve(windowed).at(hertz - 3) + 15);
    }
    for (const double cycles : {10.0, 10.25, 10.5, 10.8})
        EXPECT_NEAR(lessonCurve(withSlider(lessonStep("Leakage", 5), cycles)).top(), 0, 0.02);
    EXPECT_LT(lessonCurve(lessonStep("Leakage", 5).pinned.value()).top(), -3.5);
}

TEST(SamplingClaims, PaddingIsNotResolution) {
    const PlottedCurve plain = lessonCurve(lessonStep("Padding", 1).settings);
    const PlottedCurve padded = lessonCurve(lessonStep("Padding", 2).settings);
    EXPECT_EQ(plain.x.at(1), 1);
    EXPECT_EQ(plain.placeOfTop(), 10);
    EXPECT_NEAR(padded.placeOfTop(), 10.4, 0.04);
    EXPECT_LT(plain.gapFrom([&](double hertz) { return padded.at(hertz); }), 1e-6);
    // A Hann window's peak is two bins wide at half its height.
    EXPECT_NEAR(peakWidthOf(padded), 2, 0.07);

    const LessonStep& pair = lessonStep("Padding", 3);
    for (const Settings& settings : everyChoiceOf(pair, 1))
        EXPECT_EQ(humpsOf(lessonCurve(settings).y, 0.9), 1);
    EXPECT_EQ(humpsOf(lessonCurve(withSlider(pair, 12)).y, 0.9), 1);
    EXPECT_EQ(humpsOf(lessonCurve(withSlider(pair, 12.5)).y, 0.9), 2);
    const auto peaksOf = [&](double second, int degrees) {
        Settings settings = pair.settings;
        settingField("generate")
            .set(settings,
                 "tone:frequency=10+tone:frequency=" + std::to_string(second) + ",phase=" + std::to_string(degrees));
        return humpsOf(lessonCurve(settings).y, 0.9);
    };
    for (int degrees = 0; degrees < 180; degrees += 45) {
        EXPECT_EQ(peaksOf(12.25, degrees), 2);
        EXPECT_EQ(peaksOf(12.25, degrees - 180), 2);
    }
    EXPECT_EQ(peaksOf(11, 0), 2);
    EXPECT_EQ(peaksOf(11, 180), 1);

    const LessonStep& longer = lessonStep("Padding", 4);
    EXPECT_EQ(humpsOf(lessonCurve(longer.pinned.value()).y, 0.5), 1);
    EXPECT_NEAR(lessonCurve(longer.pinned.value()).top(), lessonCurve(pair.settings).top(), 1e-5);
    EXPECT_EQ(humpsOf(lessonCurve(longer.settings).y, 0.5), 2);
    EXPECT_NEAR(peakWidthOf(lessonCurve(longer.settings)), 2 * 2.0 / 8, 0.04);
    EXPECT_NEAR(peakWidthOf(lessonCurve(everyChoiceOf(longer).back())), 2 * 2.0 / 16, 0.04);
}

} // namespace
} // namespace fftx
