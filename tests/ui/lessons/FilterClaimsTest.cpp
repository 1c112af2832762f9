#include "LessonClaims.h"
#include "core/Layouts.h"
#include "formats/FilterFiles.h"
#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"
#include "settings/SettingFields.h"
#include "signal/Generators.h"
#include "ui/shell/WindowTest.h"

#include <numbers>
#include <numeric>

namespace fftx {
namespace {

/// The step's data, or what another generator draws at its shape.
Array lessonPicture(Settings settings, const std::optional<GeneratorSpec>& generator = {}) {
    settings.source.generator = generator.value_or(settings.source.generator);
    return lessonJob(settings).data.values;
}

Array lessonFiltered(const Settings& settings) {
    const FilterJob chosen = filterJobOf(lessonJob(settings), settings);
    const FilterJob job = loadFilterJob(chosen.job, chosen.settings);
    return makeLocalPipeline()->filter(job, {.fetchesResult = true}).result;
}

double innerProductOf(const Array& first, const Array& second, double firstOffset = 0, double secondOffset = 0) {
    double sum = 0;
    Shape position(first.rank());
    do {
        sum += (first.value(position).real() - firstOffset) * (second.value(position).real() - secondOffset);
    } while (advance(position, first.shape()));
    return sum;
}

double meanOfPicture(const Array& values) {
    return innerProductOf(values, Array::zeros(DType::Float32, values.shape()), 0, -1) / double(values.size());
}

/// Pearson's correlation.
double likenessOf(const Array& first, const Array& second) {
    const double a = meanOfPicture(first);
    const double b = meanOfPicture(second);
    return innerProductOf(first, second, a, b) /
           std::sqrt(innerProductOf(first, first, a, a) * innerProductOf(second, second, b, b));
}

/// Each pixel less the one to its left.
Array outlinesOf(const Array& picture) {
    Array steps = Array::zeros(DType::Float64, picture.shape());
    Shape position(2);
    do {
        if (position[1] > 0)
            steps.at<double>(position) =
                (picture.value(position) - picture.value({position[0], position[1] - 1})).real();
    } while (advance(position, picture.shape()));
    return steps;
}

Settings withLessonChoice(const LessonStep& step, std::size_t choice, std::size_t control = 0) {
    Settings settings = step.settings;
    settingField(step.controls.at(control).setting).set(settings, step.controls[control].choices.at(choice).second);
    return settings;
}

std::vector<double> filteredRow(const Settings& settings) {
    return realRow(lessonFiltered(settings));
}

Index placeOfGreatest(std::span<const double> values) {
    return std::max_element(values.begin(), values.end()) - values.begin();
}

double greatestSize(std::span<const double> values) {
    return std::max(std::ranges::max(values), -std::ranges::min(values));
}

/// How often the values rise through a level.
int risesThrough(const std::vector<double>& values, double level) {
    int count = 0;
    for (std::size_t n = 1; n < values.size(); ++n)
        count += values[n - 1] < level && values[n] >= level ? 1 : 0;
    return count;
}

double worstGapFrom(const std::vector<double>& values, const std::function<double(double)>& expected) {
    double worst = 0;
    for (std::size_t n = 0; n < values.size(); ++n)
        worst = std::max(worst, std::abs(values[n] - expected(double(n))));
    return worst;
}

} // namespace

TEST(LessonClaims, MagnitudeAgainstPhase) {
    const auto settingsOf = [](int step) { return lessonStep("Magnitude", step).settings; };
    const Array face = outlinesOf(lessonPicture(settingsOf(1)));
    const Array house = outlinesOf(lessonPicture(settingsOf(3), settingsOf(3).filter.phaseGenerator));
    EXPECT_LT(std::abs(likenessOf(outlinesOf(lessonFiltered(settingsOf(1))), face)), 0.1);
    EXPECT_GT(likenessOf(outlinesOf(lessonFiltered(settingsOf(2))), face), 0.5);
    EXPECT_EQ(placeOfGreatest(filteredRow(settingsOf(1))), 0) << "which the page draws in the middle";
    const Array swapped = outlinesOf(lessonFiltered(settingsOf(3)));
    EXPECT_GT(likenessOf(swapped, house), 4 * std::abs(likenessOf(swapped, face)));
    EXPECT_LT(std::abs(likenessOf(swapped, face)), 0.1);

    const Array whole = lessonPicture(settingsOf(4));
    const Array kept = lessonFiltered(settingsOf(4));
    EXPECT_EQ(whole.size(), 65536);
    EXPECT_NEAR(double(settingsOf(4).filter.keep.value()) / double(whole.size()), 0.02, 0.001);
    EXPECT_GT(innerProductOf(kept, kept) / innerProductOf(whole, whole), 0.98);
}

TEST(LessonClaims, FilteringAndRinging) {
    const auto step = [](int number) -> const LessonStep& { return lessonStep("Filtering", number); };
    const std::vector<double> ringing = filteredRow(step(1).settings);
    const std::vector<double> faster = filteredRow(withSlider(step(1), 75));
    EXPECT_NEAR(std::ranges::max(ringing), 1.09, 0.01);
    EXPECT_NEAR(std::ranges::max(faster), 1.09, 0.01);
    for (const double cutoff : {25, 28, 41})
        EXPECT_NEAR(std::ranges::max(filteredRow(withSlider(step(1), cutoff))), 1.09, 0.015);
    EXPECT_GT(risesThrough(faster, 1), 2 * risesThrough(ringing, 1));

    Settings impulse = step(2).settings;
    impulse.source.generator = {"impulse"};
    const auto dirichlet = [](double n) {
        const double angle = std::numbers::pi * n / 1024;
        return (n == 0 ? 61 : std::sin(61 * angle) / std::sin(angle)) / 1024;
    };
    EXPECT_LT(worstGapFrom(filteredRow(impulse), dirichlet), 1e-6);

    for (const double cutoff : {10, 45}) {
        const std::vector<double> smooth = filteredRow(withSlider(step(3), cutoff));
        EXPECT_LT(std::ranges::max(smooth), 1 + 1e-5);
        EXPECT_GT(std::ranges::min(smooth), -1e-5);
    }

    for (const Index cycles : {3, 12}) {
        for (const Index turned : {0, 1}) {
            Settings stripes = withSlider(step(4), double(cycles));
            step(4).controls[1].setNumber(stripes, 90 * double(turned));
            const Array bins = lessonResult(stripes).output;
            // Each dot holds half of the amplitude, and the window keeps half along each axis.
            for (const Index bin : {cycles, 64 - cycles})
                EXPECT_NEAR(std::abs(bins.value({bin * turned, bin * (1 - turned)})), 64.0 * 64 / 8, 0.01);
            EXPECT_LT(std::abs(bins.value({0, 0})), 0.01);
        }
    }
    EXPECT_GT(std::ranges::max(realRow(lessonFiltered(step(5).settings), 128)), 1.05);

    const Array face = lessonPicture(step(5).settings);
    EXPECT_EQ(step(6).controls[0].numberIn(step(6).settings), 16);
    EXPECT_GT(likenessOf(lessonFiltered(step(6).settings), face), 0.995);
    EXPECT_LT(likenessOf(lessonFiltered(withSlider(step(6), 22)), face), 0.9);
}

TEST(LessonClaims, TheConvolutionTheorem) {
    const auto settingsOf = [](int step) { return lessonStep("The convolution", step).settings; };
    const std::vector<double> pulse = realRow(lessonPicture(settingsOf(1)));
    const std::vector<double> averaged = filteredRow(settingsOf(1));
    for (std::size_t n = 10; n + 10 < pulse.size(); ++n)
        EXPECT_NEAR(averaged[n], std::accumulate(&pulse[n - 10], &pulse[n + 10] + 1, 0.0) / 21, 1e-6);

    const std::vector<double> swept = filteredRow(settingsOf(2));
    const auto heightAt = [&](int hertz, int reach) {
        return greatestSize(std::span(swept).subspan(hertz * 1000 / 160 - reach, 2 * std::size_t(reach)));
    };
    for (const int hertz : {50, 100, 150})
        EXPECT_LT(heightAt(hertz, 10), 0.05) << hertz;
    EXPECT_NEAR(heightAt(75, 8), 1 / (1.5 * std::numbers::pi), 0.02);

    const auto sharpnessAt = [](double sigma) {
        return greatestSize(
            realRow(outlinesOf(lessonFiltered(withSlider(lessonStep("The convolution", 3), sigma))), 128));
    };
    for (const double sigma : {2, 12})
        EXPECT_NEAR(sharpnessAt(sigma) * sigma * std::sqrt(2 * std::numbers::pi), 1, 0.05);

    const LessonStep& methods = lessonStep("The convolution", 4);
    EXPECT_EQ(methods.settings.filter.kernel.value().size, 21);
    EXPECT_LT(relativeGap(lessonFiltered(withLessonChoice(methods, 0)), lessonFiltered(withLessonChoice(methods, 1))),
              1e-5);

    EXPECT_GT(filteredRow(settingsOf(5)).front(), 0.4);
    EXPECT_NEAR(filteredRow(withLessonChoice(lessonStep("The convolution", 5), 1)).front(), 0, 1e-6);
}

TEST(LessonClaims, Correlation) {
    const auto step = [](int number) -> const LessonStep& { return lessonStep("Correlation", number); };
    for (const int number : {1, 2}) {
        for (const double place : {step(number).controls[0].minimum, 700.0, step(number).controls[0].maximum}) {
            std::vector<double> match = filteredRow(withSlider(step(number), place));
            const double peak = std::ranges::max(match);
            EXPECT_NEAR(double(placeOfGreatest(match)), place, 1);
            EXPECT_LT(peak, step(number).settings.view.inputRange.at(1));
            std::fill_n(match.begin() + Index(place) - 8, 17, 0);
            EXPECT_LT(greatestSize(match), 0.65 * peak);
        }
    }
    const Array noisy = lessonPicture(step(2).settings);
    EXPECT_GT(innerProductOf(noisy, noisy) / double(noisy.size()), 4 * 0.5) << "the chirp's power is a half";

    for (const double delay : {50, 300, 700}) {
        const std::vector<double> lags = filteredRow(withSlider(step(3), delay));
        EXPECT_EQ(placeOfGreatest(lags), 1024);
        EXPECT_EQ(1 + placeOfGreatest(std::span(lags).subspan(1025)), delay);
        EXPECT_EQ(1024 - placeOfGreatest(std::span(lags).first(1024)), delay);
    }

    const std::vector<Shape> centres[] = {{{32, 32}, {96, 80}}, {{40, 96}, {80, 40}}};
    for (const std::size_t shape : {0, 1}) {
        Settings settings = withLessonChoice(step(4), shape);
        step(4).controls[1].setNumber(settings, step(4).controls[1].maximum);
        const Array match = lessonFiltered(settings);
        for (std::size_t i = 0; i < 2; ++i) {
            EXPECT_GT(match.value(centres[shape][i]).real(), 1.5);
            EXPECT_LT(match.value(centres[1 - shape][i]).real(), 1);
        }
    }
}

TEST(LessonClaims, Deconvolution) {
    const auto step = [](int number) -> const LessonStep& { return lessonStep("Deconvolution", number); };
    // The variances of Gaussians add: 8.5² = 7.5² + 4².
    const auto sharp = [](double n) {
        return std::exp(-std::pow(n - 120, 2) / 32) + std::exp(-std::pow(n - 136, 2) / 32);
    };
    const auto errorOf = [&](const Settings& settings) { return worstGapFrom(filteredRow(settings), sharp); };
    const std::vector<double> hump = realRow(lessonPicture(step(1).settings));
    EXPECT_EQ(placeOfGreatest(hump), 128);
    EXPECT_LT(errorOf(step(1).settings), 0.1);
    EXPECT_NEAR(double(placeOfGreatest(filteredRow(withSlider(step(1), 1)))), 128, 1);

    const auto clean = [&](double n) { return hump[std::size_t(n)]; };
    EXPECT_LT(worstGapFrom(realRow(lessonPicture(step(2).settings)), clean), 0.003);
    const double cap = 1 / (2 * std::sqrt(step(2).settings.filter.noiseRatio.value()));
    EXPECT_GT(cap, 1000);
    EXPECT_NEAR(20 * std::log10(cap), 64, 0.1);
    const auto ripplesOf = [](const Settings& settings) {
        const std::vector<double> values = filteredRow(settings);
        return greatestSize(std::span(values).first(80));
    };
    EXPECT_GT(ripplesOf(step(2).settings), 0.25);
    EXPECT_LT(ripplesOf(step(3).settings), 0.05);
    EXPECT_LT(errorOf(step(3).settings), errorOf(withSlider(step(3), -7)));
    EXPECT_LT(errorOf(step(3).settings), errorOf(withSlider(step(3), -1)));

    for (const double hertz : {8, 15, 16, 17, 24}) {
        const auto tone = [=](double n) { return std::cos(2 * std::numbers::pi * hertz * n / 240); };
        const auto averaged = [&](double n) {
            double sum = 0;
            for (int k = -7; k <= 7; ++k)
                sum += tone(n + k) / 15;
            return sum;
        };
        const Settings settings = withSlider(step(4), hertz);
        EXPECT_LT(worstGapFrom(realRow(lessonPicture(settings)), averaged), 1e-6);
        EXPECT_LT(worstGapFrom(filteredRow(settings), [&](double n) { return hertz == 16 ? 0 : tone(n); }), 0.005);
    }

    const Array word = lessonPicture(
        step(5).settings,
        parseGenerator(
            "formula((abs(128*y+18)<3)*((abs(n-36)<11)+(abs(n-63)<11)+(abs(n-90)<11))+(abs(128*y)<3)*((abs(n-36)<6)+"
            "(abs(n-63)<6))+(abs(128*y-2.5)<18)*((abs(n-28)<3)+(abs(n-55)<3)+(abs(n-90)<3)))"));
    const auto likenessAt = [&](double exponent, double noise) {
        Settings settings = withSlider(step(5), exponent);
        step(5).controls[1].setNumber(settings, noise);
        return likenessOf(lessonFiltered(settings), word);
    };
    EXPECT_GT(likenessAt(-12, 0), 0.99) << "the input is the word's exact blur";
    const double best = likenessOf(lessonFiltered(step(5).settings), word);
    EXPECT_GT(best, likenessAt(-1, 0.002) + 0.2);
    EXPECT_GT(best, likenessAt(-8, 0.002) + 0.2);
    EXPECT_GT(likenessAt(-5, 0.002), likenessAt(-3, 0.002));
    EXPECT_LT(likenessAt(-5, 0.02), likenessAt(-3, 0.02));
}

} // namespace fftx
