#include "LessonClaims.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

/// The magnitudes along the last axis of the pattern, in array order.
std::vector<double> patternOf(const Settings& settings) {
    return magnitudeRow(lessonResult(settings).output);
}

/// In cycles per sample.
double firstDarkFringe(const Settings& settings) {
    const std::vector<double> levels = patternOf(settings);
    return double(std::ranges::adjacent_find(levels, std::less()) - levels.begin()) /
           double(settings.source.shape.back());
}

/// What the plots of "Lenses and defocus" show at a frequency in cycles/mm.
class ShownAmplitudes {
public:
    explicit ShownAmplitudes(const Settings& settings)
        : m_levels(patternOf(settings)), m_binsPerUnit(double(m_levels.size()) * settings.source.steps.back()) {}

    double operator()(double frequency) const {
        const Index count = std::ssize(m_levels);
        return m_levels.at((std::llround(frequency * m_binsPerUnit) + count) % count) / double(count * count);
    }

private:
    std::vector<double> m_levels;
    double m_binsPerUnit;
};

TEST(OpticsClaims, SlitsGiveFringesAtTheReciprocalsOfWidthAndSpacing) {
    for (const double width : {4, 8, 16}) {
        const std::vector<double> levels = patternOf(withSlider(lessonStep("Apertures", 1), width));
        EXPECT_GT(levels.at(Index(128 / width)), 0.5 * levels[0]);
        EXPECT_LT(levels.at(Index(256 / width)), 1e-5 * levels[0]);
        EXPECT_LT(levels.at(Index(512 / width)), 1e-5 * levels[0]);
    }
    const LessonStep& pair = lessonStep("Apertures", 2);
    for (const double spacing : {16, 32}) {
        const std::vector<double> levels = patternOf(withSlider(pair, spacing));
        EXPECT_LT(levels.at(Index(128 / spacing)), 1e-5 * levels[0]);
        EXPECT_GT(levels.at(Index(256 / spacing)), 0.85 * levels[0]);
    }
    // The second fringe, at 1/8.
    EXPECT_GT(patternOf(withSlider(pair, 2, 1))[32], 100);
    EXPECT_LT(patternOf(withSlider(pair, 8, 1))[32], 1e-3);
}

TEST(OpticsClaims, AGratingsOrdersStayAndSharpen) {
    const std::vector<double> pair = patternOf(lessonStep("Apertures", 2).settings);
    for (const int count : {2, 4, 8}) {
        const Settings grating = withSlider(lessonStep("Apertures", 3), count);
        const std::vector<double> levels = patternOf(grating);
        for (const Index order : {0, 16, 32, 48})
            EXPECT_NEAR(levels[order], pair[order] * count / 2, 1e-2);
        EXPECT_EQ(firstDarkFringe(grating), 1.0 / 16 / count);
    }
}

TEST(OpticsClaims, AirysFirstDarkRing) {
    for (const int step : {4, 5}) {
        const LessonStep& airy = lessonStep("Apertures", step);
        for (const double diameter : {10, 16, 32})
            EXPECT_NEAR(firstDarkFringe(withSlider(airy, diameter)), 1.22 / diameter, 0.6 / 256);
    }
}

TEST(OpticsClaims, APrismMovesTheSpotAndKeepsItsShape) {
    const LessonStep& prism = lessonStep("Lenses", 1);
    const ShownAmplitudes plain(withSlider(prism, 0));
    EXPECT_NEAR(plain(0), 1, 0.01);
    EXPECT_LT(plain(1.22), 0.03) << "the first dark ring of a 1 mm hole";
    EXPECT_NEAR(std::asin(530e-6) * 180 / std::numbers::pi, 0.03, 0.001) << "1 cycle/mm, for a wavelength of 530 nm";
    for (const double turns : {-6, 3, 6}) {
        const ShownAmplitudes tilted(withSlider(prism, turns));
        for (const double offset : {-2.0, -0.5, 0.0, 0.5, 1.25})
            EXPECT_NEAR(tilted(turns + offset), plain(offset), 1e-5);
    }
}

TEST(OpticsClaims, ALensOfThreeTurnsFocuses) {
    const LessonStep& lens = lessonStep("Lenses", 2);
    const ShownAmplitudes focus(withSlider(lens, 3));
    EXPECT_NEAR(focus(0), 1, 0.01);
    EXPECT_LT(focus(8), 0.02);
    // By rays, the light is spread evenly out to 12 cycles/mm, which leaves it an amplitude of 1/(6 pi).
    for (const double turns : {0, 6}) {
        const ShownAmplitudes disc(withSlider(lens, turns));
        for (const double frequency : {2, 4, 6, 8})
            EXPECT_NEAR(disc(frequency), 1 / (6 * std::numbers::pi), 0.015);
        EXPECT_LT(disc(16), 0.02);
    }
}

TEST(OpticsClaims, TheCentreFallsAsTheSincOfTheDefocus) {
    const LessonStep& defocus = lessonStep("Lenses", 3);
    const ShownAmplitudes sharp(withSlider(defocus, 0));
    const ShownAmplitudes half(defocus.settings);
    EXPECT_NEAR(sharp(0), 1, 1e-3);
    EXPECT_NEAR(half(0), 0.64, 0.01);
    EXPECT_GT(half(1.25), sharp(1.25) + 0.2);
    EXPECT_LT(ShownAmplitudes(withSlider(defocus, 1))(0), 0.02);
}

TEST(OpticsClaims, APhaseGratingHasBesselOrders) {
    const LessonStep& ripple = lessonStep("Lenses", 4);
    for (const double radians : {0.0, 1.2, 2.4, 3.0}) {
        const ShownAmplitudes orders(withSlider(ripple, radians));
        for (int k = -4; k <= 4; ++k)
            EXPECT_NEAR(orders(4 * k), std::abs(std::cyl_bessel_j(std::abs(k), radians)), 1e-5);
    }
    EXPECT_LT(ShownAmplitudes(withSlider(ripple, 2.4))(0), 0.003);
    EXPECT_NEAR(std::abs(lessonResult(ripple.settings).input.value({128, 133})),
                std::abs(lessonResult(withSlider(ripple, 0)).input.value({128, 133})), 1e-5);
}

TEST(OpticsClaims, ABlazeSteersAllLightIntoOneOrder) {
    const LessonStep& blaze = lessonStep("Lenses", 5);
    const ShownAmplitudes half(blaze.settings);
    EXPECT_NEAR(half(0), 2 / std::numbers::pi, 0.002);
    EXPECT_NEAR(half(4), half(0), 1e-5);
    const ShownAmplitudes whole(withSlider(blaze, 1));
    for (int k = -4; k <= 4; ++k)
        EXPECT_NEAR(whole(4 * k), k == 1 ? 1 : 0, 1e-5);
}

} // namespace
} // namespace fftx
