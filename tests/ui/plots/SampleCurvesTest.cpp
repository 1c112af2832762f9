#include "PlottedCurves.h"
#include "formats/Load.h"
#include "paint/CurvePainter.h"
#include "paint/ShownLevels.h"
#include "support/ComputedResults.h"

#include <QFile>
#include <QPainter>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

using testing::Contains;
using testing::HasSubstr;

double cosineOfTurns(double turns) {
    return std::cos(2 * std::numbers::pi * turns);
}

/// One second of 64 samples, unless the settings say otherwise.
Figure generatedFigure(const SettingTexts& texts) {
    SettingTexts all{{"shape", "64"}, {"rate", "64"}, {"precision", "double"}, {"backend", "fftw"}, {"view", "input"}};
    for (const auto& text : texts) {
        std::erase_if(all, [&](const auto& usual) { return usual.first == text.first; });
        all.insert(all.end(), text);
    }
    const Settings settings = settingsFromTexts(all);
    return {.result = computeResult(*makeLocalPipeline(), Loader().job(settings), {PlotKind::Input}).result,
            .view = settings.view};
}

PlanPointer generatedPlan(const SettingTexts& texts) {
    return plansOfFigure(generatedFigure(texts)).front();
}

PlanPointer measuredPlan(std::vector<double> values, const SettingTexts& texts) {
    const Dataset data = plainDataset(Array::wrap(values.data(), {std::ssize(values)}).copy(DType::Float64), "data");
    return plottedPlan(resultOf(data, texts), settingsFromTexts(texts).view, PlotKind::Input);
}

/// The first plot's curves alone, on white.
struct PaintedCurves {
    explicit PaintedCurves(const Figure& figure)
        : panel(FigurePage(figure, {.size = {600, 300}, .dpi = 96}, 1).panels().front()) {
        image.fill(Qt::white);
        QPainter painter(&image);
        paintCurves(painter, panel.picture, panel.geometry, lightTheme(), false);
    }

    /// The pixels of this colour within `reach` of a point of the data.
    int countNear(QPointF place, int colour, int reach) const {
        const QPoint centre = panel.geometry.pointOf(place).toPoint();
        int count = 0;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x)
                count += image.pixelColor(centre + QPoint(x, y)) == curveColour(lightTheme(), colour) ? 1 : 0;
        }
        return count;
    }

    FigurePage::Panel panel;
    QImage image{700, 400, QImage::Format_RGB32};
};

TEST(SampleCurves, TheOriginalWaveIsWindowedAndSlicedAsItsSamplesAre) {
    const auto tone = [](double t) { return cosineOfTurns(58.3 * t); };
    SettingTexts texts{{"generate", "tone:frequency=58.3"}, {"continuous", "true"}};
    const auto waveWith = [&](const SettingTexts& more) {
        SettingTexts all = texts;
        for (const auto& text : more)
            all.insert(all.end(), text);
        return plottedCurve(generatedPlan(all), "original wave");
    };
    EXPECT_GE(waveWith({}).x.size(), 16 * 64);
    EXPECT_LT(waveWith({}).gapFrom(tone), 1e-12);
    EXPECT_LT(waveWith({{"slice", "8:40"}}).gapFrom(tone), 1e-12);
    EXPECT_LT(waveWith({{"slice", "60:3:-2"}}).gapFrom(tone), 1e-12);
    EXPECT_LT(waveWith({{"window", "hann"}, {"input-plot", "window"}}).gapFrom(tone), 1e-12);
    EXPECT_LT(waveWith({{"window", "hann"}, {"pad", "128"}}).gapFrom([&](double t) {
        return tone(t) * (1 - cosineOfTurns(t)) / 2;
    }),
              1e-12);
}

TEST(SampleCurves, EveryContinuousGeneratorPassesThroughItsSamples) {
    for (const char* generator : {"tones", "chirp", "square", "sawtooth:terms=5", "grating", "gaussian", "zoneplate",
                                  "formula(sin(9*t)*x)+noise:gain=0"}) {
        const PlanPointer plan = generatedPlan({{"generate", generator},
                                                {"continuous", "true"},
                                                {"shape", "3x16"},
                                                {"axes", "1"},
                                                {"position", "2"},
                                                {"order", "F"}});
        ASSERT_EQ(plan->layers.size() % 2, 0) << generator;
        const PlottedCurve wave = plottedCurve(plan);
        const PlottedCurve samples = plottedCurve(plan, plan->layers.at(plan->layers.size() / 2 - 1).label);
        EXPECT_EQ(samples.gapFrom([&](double t) { return wave.at(t); }), 0) << generator;
    }
    const PlanPointer complex = generatedPlan({{"generate", "tone:frequency=3,complex=1"}, {"continuous", "true"}});
    EXPECT_LT(
        plottedCurve(complex, "imaginary, original wave").gapFrom([](double t) { return cosineOfTurns(3 * t - 0.25); }),
        1e-12);
}

TEST(SampleCurves, NoWaveIsInventedAndThePlotSaysWhy) {
    const std::vector<std::pair<SettingTexts, std::string>> cases{
        {{{"generate", "tone+noise"}}, "only at its samples"},
        {{{"generate", "pulse"}}, "only at its samples"},
        {{{"generate", "formula(mod(n,2))"}}, "only at its samples"},
        {{{"generate", "tone"}, {"detrend", "linear"}}, "moved off"},
        {{{"generate", "tone"}, {"roll", "3"}}, "moved off"},
        {{{"generate", "tone"}, {"segment", "16"}}, "whole signal"},
        {{{"generate", "tone:frequency=8195"}}, "too fast"},
        {{{"generate", "tone"}, {"shape", "300000"}}, "too many"}};
    for (auto [texts, reason] : cases) {
        texts.insert(texts.end(), {"continuous", "true"});
        const PlanPointer plan = generatedPlan(texts);
        EXPECT_EQ(plan->layers.size(), 1) << reason;
        EXPECT_THAT(plan->notes, Contains(HasSubstr(reason)));
    }
    EXPECT_THAT(measuredPlan({1, 2, 3}, {{"continuous", "true"}})->notes, Contains(HasSubstr("only at its samples")));
}

TEST(SampleCurves, ReconstructionsFollowTheirDefinitions) {
    for (const std::vector<double>& values : {std::vector<double>{3, -1, 4, 1, -5}, {2, 7, -1, 8, 2, -8}}) {
        const auto count = static_cast<double>(values.size());
        const auto rebuilt = [&](const char* method) {
            return plottedCurve(measuredPlan(values, {{"reconstruct", method}}));
        };
        const auto sumOf = [&](const auto& pulse) {
            return [&, pulse](double x) {
                double sum = 0;
                for (std::size_t n = 0; n < values.size(); ++n)
                    sum += values[n] * pulse(x - static_cast<double>(n));
                return sum;
            };
        };
        // A sinc and all its repeats, in closed form.
        const auto sincs = [&](double x) {
            const double angle = std::numbers::pi * x / count;
            const double below = values.size() % 2 == 0 ? std::tan(angle) : std::sin(angle);
            return x == 0 ? 1 : std::sin(count * angle) / (count * below);
        };
        EXPECT_EQ(rebuilt("hold").gapFrom(sumOf([](double x) { return x >= 0 && x < 1 ? 1.0 : 0.0; })), 0);
        EXPECT_LT(rebuilt("linear").gapFrom(sumOf([](double x) { return std::max(0.0, 1 - std::abs(x)); })), 1e-14);
        EXPECT_LT(rebuilt("sinc").gapFrom(sumOf(sincs)), 1e-12);
    }
    EXPECT_EQ(plottedCurve(measuredPlan({7}, {{"reconstruct", "sinc"}})).top(), 7);
    EXPECT_THAT(generatedPlan({{"generate", "impulse"}, {"shape", "1179648"}, {"reconstruct", "hold"}})->notes,
                Contains(HasSubstr("too many")));
}

TEST(SampleCurves, TheRepeatIsOfWhatWasTransformedAndJoinsItsEnd) {
    const PlanPointer plan =
        measuredPlan({9, 9, 4, 4, 4, 2, 9}, {{"slice", "2:6"}, {"window", "hann"}, {"repeat", "true"}});
    const PlottedCurve repeat = plottedCurve(plan, "repeat");
    EXPECT_THAT(plottedCurve(plan, "signal").y, testing::Pointwise(testing::DoubleNear(1e-12), {0, 2, 4, 1}));
    EXPECT_THAT(repeat.y, testing::Pointwise(testing::DoubleNear(1e-12), {1, 0, 2, 4}));
    EXPECT_THAT(repeat.x, testing::ElementsAre(5, 6, 7, 8));
    EXPECT_EQ(plan->guides.at(0).first, 4);
    EXPECT_GT(plan->x.home.high, 7);
}

TEST(SampleCurves, EachIsAColumnOfTheTable) {
    const QTemporaryDir folder;
    saveShownCurves(
        folder.filePath("a.csv").toStdString(),
        generatedFigure({{"generate", "tone"}, {"continuous", "true"}, {"reconstruct", "sinc"}, {"repeat", "true"}}));
    QFile file(folder.filePath("a.csv"));
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    const std::string headings = file.readLine().toStdString();
    for (const char* name : {"Value samples", "Value original wave", "Value rebuilt from sincs", "wave, repeat"})
        EXPECT_THAT(headings, HasSubstr(name));
}

TEST(InputLimits, FixTheRangesAndTheSpan) {
    const auto panelOf = [](const SettingTexts& texts) {
        return FigurePage(generatedFigure(texts), {}, 1).panels().front();
    };
    const auto trace = panelOf({{"generate", "tone"}, {"input-range", "-3,5"}, {"input-span", "0.25,0.5"}});
    EXPECT_EQ(trace.picture.range, (Interval{-3, 5}));
    EXPECT_EQ(trace.geometry.viewport.x, (Interval{16, 32}));
    const auto image = panelOf(
        {{"generate", "disc"}, {"shape", "32x32"}, {"rate", ""}, {"input-range", "-2,2"}, {"input-span", "4,12,8,20"}});
    EXPECT_EQ(image.picture.colourMap, "diverging");
    EXPECT_EQ(image.geometry.viewport.y, (Interval{8, 20}));
    EXPECT_EQ(panelOf({{"generate", "impulse"}, {"view", "phase"}, {"unwrap", "true"}, {"phase-range", "-90,10"}})
                  .picture.range,
              (Interval{-90, 10}));
}

TEST(ComparedCurves, APinIsShownAboutTheSameOriginAndWithoutItsRoundOff) {
    Figure figure = generatedFigure({{"generate", "gaussian:sigma=4,shift=3"}, {"view", "phase"}, {"unwrap", "true"}});
    // Stored data no longer knows that it was generated about its middle.
    figure.pinned = {{resultOf(signalOf("gaussian:sigma=3,shift=1", {64}, 64)), "stored"}};
    const Picture picture = FigurePage(figure, {}, 1).panels().front().picture;
    EXPECT_NEAR(plottedCurve(picture.plan, "stored").at(4), -360.0 * 4 / 64, 1e-6);
    EXPECT_TRUE(picture.curves.at(0).points.back().isHidden);
}

TEST(ComparedCurves, OneThatLiesUnderAnotherShowsAtEveryDot) {
    Figure figure =
        generatedFigure({{"generate", "impulse"}, {"view", "magnitude"}, {"linear", "true"}, {"range-high", "2"}});
    figure.pinned = {{figure.result, "same"}};
    const PaintedCurves painted(figure);
    for (int bin = 1; bin < 32; ++bin) {
        EXPECT_GE(painted.countNear({1.0 * bin, 1}, 0, 4), 12) << bin;
        EXPECT_GE(painted.countNear({1.0 * bin, 1}, 1, 5), 12) << bin;
    }
}

TEST(ComparedCurves, ALonePhaseHasAStemAndABoldDot) {
    const PaintedCurves painted(
        generatedFigure({{"generate", "tone:frequency=100,phase=120"}, {"shape", "1024"}, {"view", "phase"}}));
    EXPECT_GE(painted.countNear({100, 120}, 0, 4), 30);
    EXPECT_GE(painted.countNear({100, 60}, 0, 4), 9);
}

} // namespace
} // namespace fftx
