#include "PlottedClaims.h"
#include "pipeline/Pipeline.h"

#include <numbers>

namespace fftx {
namespace {

/// The mean of noise's powers, and their standard deviation as a share of it.
struct NoiseSpread {
    double mean = 0;
    double scatter = 0;
};

NoiseSpread noiseSpreadOf(Settings settings, const std::vector<double>& tones = {}) {
    settings.view.linear = true;
    const PlottedCurve curve = awayFrom(awayFrom(lessonCurve(settings), {0, 1000}), tones, 40);
    const auto count = static_cast<double>(curve.y.size());
    NoiseSpread spread;
    for (const double power : curve.y)
        spread.mean += power / count;
    for (const double power : curve.y)
        spread.scatter += std::pow(power / spread.mean - 1, 2) / count;
    spread.scatter = std::sqrt(spread.scatter);
    return spread;
}

/// The magnitudes through time at one frequency, for 1000 samples a second.
std::vector<double> spectrogramRowOf(const Settings& settings, double hertz) {
    const Array output = lessonResult(settings).output;
    const Index bin = std::llround(hertz * static_cast<double>(settings.prepare.segment) / 1000);
    std::vector<double> sizes(output.shape().at(0));
    for (Index segment = 0; segment < std::ssize(sizes); ++segment)
        sizes[segment] = std::abs(output.value({segment, bin}));
    return sizes;
}

TEST(MeasuringClaims, TimeAgainstFrequency) {
    const std::vector<Settings> orders = everyChoiceOf(lessonStep("Time against", 1));
    const PlottedCurve notes = lessonCurve(orders.at(0));
    EXPECT_NEAR(notes.at(8), 0.5, 1e-6);
    EXPECT_NEAR(notes.at(24), 0.5, 1e-6);
    EXPECT_THAT(lessonCurve(orders.at(1)).y, testing::Pointwise(testing::DoubleNear(1e-6), notes.y));
    for (const double change : {0.6, 1.4}) {
        const Settings settings = withSlider(lessonStep("Time against", 2), change);
        const std::vector<double> low = spectrogramRowOf(settings, 8);
        const std::vector<double> high = spectrogramRowOf(settings, 24);
        const auto turn = std::mismatch(low.begin(), low.end(), high.begin(), std::greater()).first - low.begin();
        // The notes cross between that segment and the one before.
        EXPECT_NEAR(0.25 + 0.02 * (static_cast<double>(turn) - 0.5), change, 0.03);
    }

    const LessonStep& both = lessonStep("Time against", 3);
    EXPECT_EQ(both.settings.prepare.segment, 32);
    EXPECT_EQ(lessonStep("Time against", 4).settings, everyChoiceOf(both).at(3));
    for (const Settings& settings : everyChoiceOf(both)) {
        const Index length = settings.prepare.segment;
        const PlottedCurve mean = lessonCurve(settings);
        EXPECT_DOUBLE_EQ(mean.x.at(1), 1000.0 / static_cast<double>(length));
        const bool partsTones = mean.at(208) < std::min(mean.at(200), mean.at(216)) - 10;
        const bool partsClicks = humpsOf(spectrogramRowOf(settings, 440), 0.3) == 2;
        EXPECT_EQ(partsTones, length >= 256) << length;
        EXPECT_EQ(partsClicks, length <= 64) << length;
    }

    // Both are Gaussians, whose standard deviations multiply to 1/2π.
    for (const double milliseconds : {30, 60, 120}) {
        const PlottedCurve peak = lessonCurve(withSlider(lessonStep("Time against", 5), milliseconds));
        const double deviation = 1000 / (2 * std::numbers::pi * milliseconds);
        const auto bell = [&, top = peak.top()](double hertz) {
            return top * std::exp(-std::pow((hertz - 30) / deviation, 2) / 2);
        };
        EXPECT_LT(peak.gapFrom(bell), 1e-6);
    }
}

TEST(MeasuringClaims, NoiseAndAveraging) {
    for (const Settings& settings : everyChoiceOf(lessonStep("Noise", 1))) {
        EXPECT_NEAR(noiseSpreadOf(settings).scatter, 1, 0.15);
        EXPECT_LT(lessonCurve(settings).top(), settings.view.rangeHigh.value());
    }
    for (const Settings& settings : everyChoiceOf(lessonStep("Noise", 2))) {
        const double segments = static_cast<double>(settings.source.shape.at(0)) / 256;
        EXPECT_NEAR(noiseSpreadOf(settings).scatter * std::sqrt(segments), 1, 0.15);
        EXPECT_NEAR(noiseSpreadOf(settings).mean, 1e-3, 1e-4);
    }
    const PlottedCurve one = lessonCurve(lessonStep("Noise", 3).settings);
    const PlottedCurve many = lessonCurve(everyChoiceOf(lessonStep("Noise", 3)).back());
    EXPECT_GT(std::ranges::count_if(one.y, [&](double power) { return power > one.at(500); }), 2);
    EXPECT_GT(many.at(500), 1.5 * awayFrom(many, {500}).top());

    // The noise has 1 V² over 1000 Hz, the tone 1 V², and a Hann window's bin takes in 1.5 bins of noise.
    for (const int step : {4, 5}) {
        for (const Settings& settings : everyChoiceOf(lessonStep("Noise", step))) {
            const double bandwidth = 10 * std::log10(1.5 * 2000 / static_cast<double>(settings.prepare.segment));
            EXPECT_NEAR(10 * std::log10(noiseSpreadOf(settings, {500}).mean), step == 4 ? -30 : bandwidth - 30, 0.2);
            EXPECT_NEAR(lessonCurve(settings).at(500), step == 4 ? -bandwidth : 0, 0.3);
        }
    }
}

TEST(MeasuringClaims, FloatAgainstDouble) {
    EXPECT_LT(awayFrom(lessonCurve(lessonStep("Float", 1).settings), {43}).top(), -140);
    const LessonStep& both = lessonStep("Float", 2);
    for (const double amplitude : {0.01, 0.3, 1.0}) {
        const Settings settings = withSlider(both, amplitude);
        const double single = awayFrom(lessonCurve(both.comparisonWith(settings)), {43}).top();
        EXPECT_NEAR(single - 20 * std::log10(amplitude), -148, 8);
        EXPECT_LT(awayFrom(lessonCurve(settings), {43}).top() - single, -150);
    }
    EXPECT_EQ(std::numeric_limits<double>::digits - std::numeric_limits<float>::digits, 29);

    const LessonStep& weak = lessonStep("Float", 3);
    for (const double down : {60, 130, 160, 200, 240}) {
        const Settings settings = withSlider(weak, down);
        EXPECT_NEAR(lessonCurve(settings).at(120), -down, 0.1);
        const PlottedCurve single = lessonCurve(weak.comparisonWith(settings));
        EXPECT_EQ(single.at(120) > awayFrom(single, {43, 120}).top() + 6, down < 160) << down;
    }

    EXPECT_NEAR(awayFrom(lessonCurve(weak.settings), {43, 120}).top(), awayFrom(lessonCurve(both.settings), {43}).top(),
                12);

    const LessonStep& lengths = lessonStep("Float", 4);
    std::vector<Settings> all = everyChoiceOf(lengths);
    all.insert(all.begin(), lengths.pinned.value());
    double floorBefore = 0;
    for (const Settings& settings : all) {
        EXPECT_LT(makeLocalPipeline()->check(lessonJob(settings)).relativeL2, 3e-7);
        std::vector<double> levels = lessonCurve(settings).y;
        std::sort(levels.begin(), levels.end());
        EXPECT_LT(levels[levels.size() / 2], floorBefore);
        floorBefore = levels[levels.size() / 2];
    }
}

} // namespace
} // namespace fftx
