#include "LessonClaims.h"
#include "paint/FigurePage.h"
#include "products/ProductStore.h"
#include "scene/WorkingParts.h"
#include "settings/SettingFields.h"

#include <numbers>
#include <set>

namespace fftx {
namespace {

Figure figureOfStep(const Settings& settings) {
    return {.result = lessonResult(settings), .view = settings.view};
}

/// The array that the step's first plot draws last.
Array drawnArrayOf(const Settings& settings) {
    return ProductStore().answer({plansOfFigure(figureOfStep(settings)).front()->diagram->products.back()}).values;
}

std::complex<double> centreOfMassOf(const Settings& settings) {
    return WoundSignal(drawnArrayOf(settings)).centre;
}

template <class Mark>
std::vector<Mark> marksDrawnFor(const Settings& settings) {
    const FigurePage page(figureOfStep(settings), {.size = {1200, 640}, .dpi = 96, .fontPoints = 9}, 1);
    std::vector<Mark> marks;
    for (const DiagramMark& mark : page.panels().front().picture.diagram->marks) {
        if (const Mark* wanted = std::get_if<Mark>(&mark))
            marks.push_back(*wanted);
    }
    return marks;
}

/// Each has one twiddle.
std::ptrdiff_t butterfliesDrawnFor(const Settings& settings) {
    return std::ranges::count(marksDrawnFor<DiagramText>(settings), QString("W"), &DiagramText::text);
}

TEST(BinLesson, TheLoopsPileUpOnlyNearTheTonesFrequency) {
    const LessonStep& step = lessonStep("What a bin", 1);
    EXPECT_NEAR(std::abs(centreOfMassOf(withSlider(step, 3))), 0.5, 1e-6);
    for (const double frequency : {0.0, 1.5, 2.0, 4.5, 7.3, 10.0})
        EXPECT_LT(std::abs(centreOfMassOf(withSlider(step, frequency))), 0.15) << frequency;
}

TEST(BinLesson, TheCentreOfMassIsHalfTheAmplitudeTowardsThePhase) {
    const LessonStep& step = lessonStep("What a bin", 2);
    EXPECT_LT(std::abs(centreOfMassOf(withSlider(step, -120)) - std::polar(0.5, -2 * std::numbers::pi / 3)), 1e-6);
    EXPECT_LT(std::abs(centreOfMassOf(withSlider(step, 0.4, 1)) - std::polar(0.2, std::numbers::pi / 4)), 1e-6);
    Settings bothWays = step.settings;
    settingField("type").set(bothWays, "c2c");
    EXPECT_NEAR(magnitudeRow(lessonResult(bothWays).output).at(128 - 3) / 128, 0.5, 1e-6);
}

TEST(BinLesson, EachBinPicksOutItsOwnTone) {
    const LessonStep& step = lessonStep("What a bin", 3);
    const Array bins = lessonResult(step.settings).output;
    for (int bin = 0; bin <= 10; ++bin) {
        const std::complex<double> centre = centreOfMassOf(withSlider(step, bin));
        EXPECT_NEAR(std::abs(centre), bin == 3 ? 0.5 : bin == 7 ? 0.3 : 0, 1e-6);
        EXPECT_LT(std::abs(128.0 * centre - bins.value({bin})), 1e-4);
    }
}

TEST(BinLesson, OnlyRowsTwoAndFourteenDoNotCancel) {
    const Array values = drawnArrayOf(lessonStep("What a bin", 4).settings);
    const WoundSignal outputs(values);
    ASSERT_EQ(outputs.points.size(), 16U);
    for (std::size_t row = 0; row < 16; ++row)
        EXPECT_NEAR(std::abs(outputs.points[row]), row == 2 || row == 14 ? 8 : 0, 1e-5);
}

TEST(PhasorLesson, EachToneIsOneArrow) {
    const Array one = drawnArrayOf(withSlider(lessonStep("Phasors", 1), 60, 1));
    ASSERT_THAT(PhasorSum(one).cycles, testing::ElementsAre(2));
    EXPECT_LT(std::abs(PhasorSum(one).arrows[0] - std::polar(1.0, std::numbers::pi / 3)), 1e-6);
    const Array two = drawnArrayOf(lessonStep("Phasors", 2).settings);
    ASSERT_THAT(PhasorSum(two).cycles, testing::ElementsAre(1, 5));
    EXPECT_NEAR(std::abs(PhasorSum(two).arrows[1]), 0.35, 1e-6);
}

TEST(PhasorLesson, ASquareWaveTakesOddArrowsThatShortenInProportion) {
    for (const std::size_t count : {1, 5}) {
        const Array values = drawnArrayOf(withSlider(lessonStep("Phasors", 3), static_cast<double>(count)));
        const PhasorSum sum(values);
        ASSERT_EQ(sum.arrows.size(), count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto odd = static_cast<double>(2 * i + 1);
            EXPECT_EQ(sum.cycles[i], odd);
            EXPECT_NEAR(odd * std::abs(sum.arrows[i] / sum.arrows[0]), 1, 0.03);
        }
    }
}

TEST(PhasorLesson, OnePairDrawsAnEllipseAndMoreApproachTheCurve) {
    const LessonStep& step = lessonStep("Phasors", 4);
    EXPECT_THAT(PhasorSum(drawnArrayOf(withSlider(step, 1))).cycles, testing::ElementsAre(0, 1, -1));
    const Array curve = lessonResult(step.settings).input;
    double miss = HUGE_VAL;
    for (const double pairs : {1, 5, 20, 40}) {
        const Array values = drawnArrayOf(withSlider(step, pairs));
        const ComplexValues drawn = PhasorSum(values).curve;
        double worst = 0;
        for (Index n = 0; n < curve.size(); ++n)
            worst = std::max(worst, std::abs(drawn[n * (std::ssize(drawn) - 1) / curve.size()] - curve.value({n})));
        EXPECT_LT(worst, miss);
        miss = worst;
    }
    EXPECT_LT(miss, 0.04);
}

TEST(FftLesson, TheTableHasEightHandsAndItsHalvesAgreeOrAreOpposite) {
    const std::vector<DiagramArrow> hands = marksDrawnFor<DiagramArrow>(lessonStep("How the FFT", 1).settings);
    ASSERT_GE(hands.size(), 64U);
    const auto eighthsOf = [&](int cell) { return std::lround(hands[cell].line.angle() / 45) % 8; };
    std::set<long> different;
    for (int cell = 0; cell < 32; ++cell) {
        EXPECT_EQ((8 - eighthsOf(cell)) % 8, cell / 8 * (cell % 8) % 8) << "They turn clockwise.";
        EXPECT_EQ(eighthsOf(cell + 32), (eighthsOf(cell) + 4L * (cell % 2)) % 8);
        different.insert(eighthsOf(cell));
    }
    EXPECT_EQ(different.size(), 8U);
}

TEST(FftLesson, TwoSamplesGiveTheirSumAndDifference) {
    const Array values = drawnArrayOf(withSlider(lessonStep("How the FFT", 2), -9));
    const ComplexValues nodes = complexValuesOf(values);
    EXPECT_THAT(std::vector(nodes.begin(), nodes.end()), testing::ElementsAre(-9.0, 3.0, -6.0, -12.0));
}

TEST(FftLesson, TheSamplesAreBitReversedAndThreeStagesGiveTheTransform) {
    const Settings& settings = lessonStep("How the FFT", 3).settings;
    const Array values = drawnArrayOf(settings);
    const ComplexValues nodes = complexValuesOf(values);
    ASSERT_EQ(nodes.size(), 4U * 8);
    EXPECT_THAT(std::vector(nodes.begin(), nodes.begin() + 8),
                testing::ElementsAre(1.0, 5.0, 3.0, 7.0, 2.0, 6.0, 4.0, 8.0));
    // The transform of the ramp 1, 2, ... 8.
    for (int k = 1; k < 8; ++k)
        EXPECT_LT(std::abs(nodes[24 + k] - std::complex(-4.0, 4 / std::tan(std::numbers::pi * k / 8))), 1e-12);
}

TEST(FftLesson, AnOutputHasOnePathFromEachSample) {
    const LessonStep& step = lessonStep("How the FFT", 4);
    EXPECT_EQ(butterfliesDrawnFor(step.settings), 12);
    // A tree with 8 leaves has 14 branches, and each sample has its wire through the bit reversal.
    for (const double output : {0, 7}) {
        EXPECT_EQ(std::ranges::count(marksDrawnFor<DiagramPath>(withSlider(step, output)), litColour,
                                     [](const DiagramPath& path) { return path.ink.colour; }),
                  14 + 8);
    }
}

TEST(FftLesson, SixteenPointsTake32ButterfliesAndThirtyTwoTake80) {
    Settings settings = lessonStep("How the FFT", 5).settings;
    EXPECT_EQ(butterfliesDrawnFor(settings), 32);
    settings.source.shape = {32};
    EXPECT_EQ(butterfliesDrawnFor(settings), 80);
}

} // namespace
} // namespace fftx
