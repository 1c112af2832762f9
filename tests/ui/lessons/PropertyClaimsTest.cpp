#include "LessonClaims.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"
#include "settings/SettingFields.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

using Trace = std::vector<double>;
using testing::DoubleNear;
using testing::Each;
using testing::Pointwise;
constexpr double fullTurn = 2 * std::numbers::pi;

Result stepResult(std::string_view title, int step) {
    return lessonResult(lessonStep(title, step).settings);
}

Result slidResult(std::string_view title, int step, double value, std::size_t control = 0) {
    return lessonResult(withSlider(lessonStep(title, step), value, control));
}

Result chosenResult(std::string_view title, int number, std::size_t choice) {
    const LessonStep& step = lessonStep(title, number);
    Settings settings = step.settings;
    settingField(step.controls.at(0).setting).set(settings, step.controls.at(0).choices.at(choice).second);
    return lessonResult(settings);
}

/// A signed bin, over the length.
std::complex<double> signedBin(const Result& result, Index bin) {
    const Index length = result.input.size();
    return result.output.value({(bin + length) % length}) / static_cast<double>(length);
}

/// `expected` takes the angle of one turn across the signal.
template <class Expected>
void expectSignal(const Result& result, const Expected& expected, double tolerance = 1e-5) {
    const Index length = result.input.size();
    for (Index n = 0; n < length; ++n) {
        const std::complex<double> value = expected(fullTurn * static_cast<double>(n) / static_cast<double>(length));
        ASSERT_LT(std::abs(result.input.value({n}) - value), tolerance) << n;
    }
}

TEST(LessonClaims, NegativeFrequencies) {
    for (const int cycles : {3, -3}) {
        const Result tone = slidResult("Negative", 1, cycles);
        expectSignal(tone, [&](double turn) { return std::polar(1.0, cycles * turn); });
        EXPECT_NEAR(std::abs(signedBin(tone, cycles)), 1, 1e-6);
        EXPECT_NEAR(std::abs(signedBin(tone, -cycles)), 0, 1e-6);
    }
    expectSignal(slidResult("Negative", 2, 0.5), [](double turn) { return std::cos(3 * turn); });
    const Result real = slidResult("Negative", 3, 70, 1);
    for (Index bin = 0; bin < 10; ++bin)
        EXPECT_LT(std::abs(signedBin(real, -bin) - std::conj(signedBin(real, bin))), 1e-6);

    const Result even = chosenResult("Negative", 4, 0);
    const Result odd = chosenResult("Negative", 4, 1);
    const Result sum = chosenResult("Negative", 4, 2);
    for (Index bin = 1; bin < 6; ++bin) {
        EXPECT_LT(std::abs(signedBin(even, bin).imag()), 1e-5 * std::abs(signedBin(even, bin)));
        EXPECT_LT(std::abs(signedBin(odd, bin).real()), 1e-5 * std::abs(signedBin(odd, bin)));
        EXPECT_LT(std::abs(signedBin(sum, bin) - signedBin(even, bin) - signedBin(odd, bin)), 1e-6);
    }
}

TEST(LessonClaims, BuildingASignal) {
    expectSignal(slidResult("Building", 1, 0.7), [](double turn) { return 0.7 * std::cos(3 * turn); });
    expectSignal(stepResult("Building", 2), [](double turn) { return std::sin(3 * turn); });
    expectSignal(slidResult("Building", 2, 45), [](double turn) { return std::cos(3 * turn + fullTurn / 8); });
    Settings raised = withSlider(lessonStep("Building", 3), 1.0 / 5);
    lessonStep("Building", 3).controls.at(1).setNumber(raised, 1.0 / 7);
    const auto square = [](double turn) {
        return std::sin(turn) + std::sin(3 * turn) / 3 + std::sin(5 * turn) / 5 + std::sin(7 * turn) / 7;
    };
    expectSignal(lessonResult(raised),
                 [&](double turn) { return square(turn) + (0.33 - 1.0 / 3) * std::sin(3 * turn); });
    expectSignal(stepResult("Building", 4), square, 0.01); // Its amplitudes have two decimals.
    const Result turned = slidResult("Building", 4, 90);
    EXPECT_THAT(magnitudeRow(turned.output),
                Pointwise(DoubleNear(1e-4), magnitudeRow(stepResult("Building", 4).output)));
    EXPECT_GT(std::ranges::max(realRow(turned.input)), 1.3);
    expectSignal(
        slidResult("Building", 5, 0),
        [](double turn) { return std::exp(-std::pow((turn / fullTurn * 256 - 128) / 18, 2) / 2); }, 1e-4);
}

TEST(LessonClaims, TransformPairs) {
    for (const Index width : {8, 16, 32}) {
        const Trace sinc = magnitudeRow(slidResult("Transform pairs", 1, static_cast<double>(width)).output);
        EXPECT_NEAR(sinc[0], static_cast<double>(width), 1e-4);
        EXPECT_EQ(std::ranges::adjacent_find(sinc, std::less()) - sinc.begin(), 512 / width);
        EXPECT_NEAR(sinc[512 / width], 0, 1e-4);
    }
    for (const Index width : {4, 8}) {
        const Trace pulse = magnitudeRow(slidResult("Transform pairs", 2, static_cast<double>(width)).output);
        const auto height = static_cast<double>(width);
        const Index edge = 256 / width;
        EXPECT_THAT(Trace(pulse.begin(), pulse.begin() + edge - 2), Each(DoubleNear(height, 0.04 * height)));
        EXPECT_THAT(Trace(pulse.begin() + edge + 3, pulse.begin() + 256), Each(DoubleNear(0, 0.04 * height)));
    }
    for (const double sigma : {2.0, 13.0}) {
        const Trace bell = magnitudeRow(slidResult("Transform pairs", 3, sigma).output);
        for (int bin = 0; bin < 128; ++bin)
            EXPECT_NEAR(bell[bin] / bell[0], std::exp(-std::pow(bin / 512.0 * fullTurn * sigma, 2) / 2), 1e-5);
    }
    for (const int choice : {0, 1, 2}) {
        const int apart = 512 / (8 << choice);
        const Trace comb = magnitudeRow(chosenResult("Transform pairs", 4, choice).output);
        for (int bin = 0; bin < 512; ++bin)
            ASSERT_NEAR(comb[bin], bin % apart == 0 ? apart : 0, 1e-4);
    }
    EXPECT_THAT(magnitudeRow(chosenResult("Transform pairs", 5, 0).output), Each(DoubleNear(1, 1e-6)));
    Trace constant = magnitudeRow(chosenResult("Transform pairs", 5, 1).output);
    constant[0] -= 512;
    EXPECT_THAT(constant, Each(DoubleNear(0, 1e-4)));
}

TEST(LessonClaims, Parseval) {
    const auto expectEnergy = [](int step, double slider, double expected, double tolerance = 1e-4) {
        const Settings settings = withSlider(lessonStep("Parseval", step), slider);
        const PlanPointer plan = planPlot(PlotKind::Magnitude, Scene(lessonResult(settings), settings.view));
        EXPECT_THAT(realRow(ProductStore().answer({plan->gauges.at(0).product}).values),
                    testing::ElementsAre(DoubleNear(expected, tolerance), DoubleNear(expected, tolerance)))
            << step;
    };
    expectEnergy(1, 1, 32);
    expectEnergy(1, 0.5, 8);
    EXPECT_NEAR(magnitudeRow(stepResult("Parseval", 1).output)[4], 4, 1e-5);
    for (const double degrees : {0, 77, 180})
        expectEnergy(2, degrees, 40);
    for (const double width : {1, 9, 21})
        expectEnergy(3, width, width);
    expectEnergy(4, 100, 64);
    EXPECT_NEAR(magnitudeRow(slidResult("Parseval", 4, 0).output)[1], 0, 1e-5);
    expectEnergy(4, 0, 12, 0.5);
    expectEnergy(4, 0, 64 * (1 - 0.81), 64 * 0.005);
}

TEST(LessonClaims, Modulation) {
    const Result bell = lessonResult(lessonStep("Modulation", 1).pinned.value());
    const Result moved = stepResult("Modulation", 1);
    for (Index bin = -10; bin <= 10; ++bin) {
        for (const Index carrier : {-30, 30})
            EXPECT_NEAR(std::abs(signedBin(moved, carrier + bin)), std::abs(signedBin(bell, bin)) / 2, 1e-6);
    }
    const auto expectLines = [](const Result& result, const auto& heightAt) {
        for (int offset = -36; offset <= 36; ++offset)
            ASSERT_NEAR(2 * std::abs(signedBin(result, 40 + offset)), heightAt(std::abs(offset)), 1e-3) << offset;
    };
    expectLines(slidResult("Modulation", 2, 7, 1), [](int hz) { return hz == 0 ? 1 : hz == 7 ? 0.6 / 2 : 0; });
    for (const double carrier : {0, 1})
        expectLines(slidResult("Modulation", 3, carrier), [&](int hz) {
            return hz == 0 ? carrier : hz == 4 ? 0.5 : 0;
        });
    for (const double index : {1.5, 4.0})
        expectLines(slidResult("Modulation", 4, index),
                    [&](int hz) { return hz % 4 == 0 ? std::abs(jn(hz / 4, index)) : 0; });
    // The phase is the integral of a frequency of 40 + 12 cos(4 turn).
    expectSignal(stepResult("Modulation", 4),
                 [](double turn) { return std::cos(40 * turn + 12 * std::sin(4 * turn) / 4); });
    EXPECT_LT(std::abs(signedBin(stepResult("Modulation", 5), 40)), 1e-4);
}

TEST(LessonClaims, ProjectionAndSlice) {
    const auto drawn = [](int step, double degrees, PlotKind kind) {
        const Settings settings = withSlider(lessonStep("Projection", step), degrees);
        const PlanPointer plan = planPlot(kind, Scene(lessonResult(settings), settings.view));
        std::vector<Trace> traces;
        for (const Layer& layer : plan->layers) {
            const Question whole{layer.source.product, wholeRequest(layer.source.section, layer.quantity)};
            traces.push_back(realRow(ProductStore().answer(whole).values));
        }
        return traces;
    };
    const Trace bars = drawn(1, 0, PlotKind::Projection).at(0);
    const Trace behind = drawn(1, 90, PlotKind::Projection).at(0);
    for (const Index place : {-8, -4, 0, 4, 8}) {
        EXPECT_NEAR(bars[std::ssize(bars) / 2 + place], place % 8 == 0 ? 12 : 0, 1e-6);
        EXPECT_NEAR(behind[std::ssize(behind) / 2 + place / 2], 3 * 3, 1e-6);
    }
    const Trace slice = drawn(2, 0, PlotKind::Profile).at(0);
    const auto middle = slice.begin() + std::ssize(slice) / 2;
    EXPECT_NEAR(static_cast<double>(std::max_element(middle + 12, slice.end()) - middle), 256.0 / 8, 1);
    // Between the axes, the slice takes bins that lie up to half a bin beside its line.
    for (const auto& [step, degrees] : {std::pair(3, 20), std::pair(3, -65), std::pair(4, 30), std::pair(4, 80)}) {
        const std::vector<Trace> both = drawn(step, degrees, PlotKind::Profile);
        EXPECT_THAT(both.at(1), Pointwise(DoubleNear(0.04 * std::ranges::max(both.at(0))), both.at(0)));
    }
}

} // namespace
} // namespace fftx
