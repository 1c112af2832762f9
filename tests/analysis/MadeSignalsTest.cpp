#include "settings/Animation.h"
#include "signal/Formula.h"
#include "signal/Handles.h"
#include "signal/Sound.h"
#include "support/ComputedResults.h"

#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

double sampleOf(const std::string& generator, const Shape& shape, const Shape& position) {
    return signalOf(generator, shape).values.value(position).real();
}

std::string refusalOf(const std::string& generator) {
    try {
        signalOf(generator, {8});
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Sums, AddTheirComponentsWithGains) {
    const Array sum =
        signalOf("grating:angle=0,frequency=2 + tone:frequency=1e+0,complex=1,gain=-2 + impulse:position=+3", {8})
            .values;
    for (Index n = 0; n < 8; ++n) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(n) / 8;
        const std::complex<double> expected =
            0.5 + std::cos(2 * angle) / 2 - 2.0 * std::polar(1.0, angle) + (n == 3 ? 1.0 : 0.0);
        EXPECT_LT(std::abs(sum.value({n}) - expected), 1e-14);
    }
}

TEST(Sums, SurviveTheirTextForm) {
    for (const char* text :
         {"tone:frequency=1e+15+noise",
          "formula(min(t,0.5)+(n>2 ? a : b)):a=2+trace()+aperture(0.1 0.5 0.5;-0.02 0 0 1 1):gain=2"})
        EXPECT_EQ(parseGenerator(formatGenerator(parseGenerator(text))), parseGenerator(text));
    EXPECT_EQ(parseGenerator("formula(t+x):a=2+trace()").added.at(0).text, "");
    EXPECT_THAT(refusalOf("tone+"), testing::HasSubstr("no generator"));
    EXPECT_THAT(refusalOf("formula(sin(t)"), testing::HasSubstr("brackets"));
    EXPECT_THAT(refusalOf("formula:sin(t)"), testing::HasSubstr("goes in brackets"));
    EXPECT_THAT(refusalOf("tone(10)"), testing::HasSubstr("frequency=10.5"));
}

TEST(Formulas, SeeTimeCoordinatesAndSliders) {
    EXPECT_DOUBLE_EQ(sampleOf("formula(a*t**2 + PI):a=8", {8}, {2}), 0.5 + std::numbers::pi);
    EXPECT_DOUBLE_EQ(sampleOf("formula(x + 10*y + 100*z)", {2, 4, 8}, {0, 3, 6}), 0.25 + 2.5 - 50);
    EXPECT_DOUBLE_EQ(sampleOf("formula(r)", {10, 10}, {8, 9}), 0.5);
    EXPECT_DOUBLE_EQ(sampleOf("formula(-t^2 + (n == 2) + (n >= 3) + mod(-1, 3) + sinc(0) + log(e))", {4}, {2}), 4.75);
    EXPECT_DOUBLE_EQ(signalOf("formula(t)", {100}, 50).values.value({75}).real(), 1.5);
}

TEST(Formulas, RefuseWhatWouldBeMisread) {
    EXPECT_THAT(refusalOf("formula(0,5*t)"), testing::HasSubstr("decimal point"));
    EXPECT_THAT(refusalOf("formula(n=0)"), testing::HasSubstr("=="));
    EXPECT_THAT(refusalOf("formula(sin(omega))"), testing::HasSubstr("omega"));
    EXPECT_THAT(refusalOf("formula(2t)"), testing::HasSubstr("products with *"));
    EXPECT_THROW(checkFormula(""), Error);
}

TEST(Drawings, LaterStrokesReplaceEarlierOnesAtAnyLength) {
    for (const Index length : {16, 4096}) {
        const Array trace = signalOf("trace(0.25 1 0.75 3;0.625 -1 0.5625 -1)", {length}).values;
        EXPECT_EQ(trace.value({length / 8}).real(), 0);
        EXPECT_EQ(trace.value({length / 2}).real(), 2);
        EXPECT_EQ(trace.value({length * 5 / 8}).real(), -1);
    }
    EXPECT_THAT(refusalOf("trace(0.5)"), testing::HasSubstr("not a stroke"));
}

TEST(Drawings, AStrokeCoversItsAreaAndANegativeOneErases) {
    const double area = resultOf(signalOf("aperture(0.1 0.2 0.2 0.5 0.6)", {200, 200})).output.value({0, 0}).real();
    EXPECT_NEAR(area, 20 * 100 + std::numbers::pi * 100, 3);
    EXPECT_EQ(sampleOf("aperture(0.5 0.5 0.5;-0.1 0.5 0.5)", {100, 100}, {50, 50}), 0);
    EXPECT_EQ(sampleOf("aperture(0.5 0.5 0.5;-0.1 0.5 0.5)", {100, 100}, {50, 60}), 1);
}

TEST(Handles, LandWhereTheyAreMoved) {
    for (const GeneratorInfo& info : generators()) {
        for (const Shape& shape : {Shape{512}, Shape{512, 512}}) {
            const std::vector<SignalHandle> handles = signalHandles({info.name}, shape);
            for (std::size_t i = 0; i < handles.size(); ++i) {
                GeneratorSpec spec{info.name};
                const std::complex<double> along = 3.0 * handles[i].direction;
                const std::complex<double> target =
                    handles[i].point +
                    along * std::complex(handles[i].factor < 0 ? -1.0 : 1.0, handles[i].angleKey.empty() ? 0.0 : 2.0);
                moveSignalHandle(spec, shape, handles[i], target, 0.01);
                // Angles are whole degrees.
                EXPECT_LE(std::abs(signalHandles(spec, shape).at(i).point - target),
                          0.01 + std::abs(target) * std::numbers::pi / 360)
                    << info.name << ' ' << handles[i].key;
            }
        }
    }
}

TEST(Handles, AGratingsLiesOnItsPeakAndASlitsOnItsEdge) {
    const std::complex<double> peak =
        signalHandles(parseGenerator("grating:frequency=5,angle=90"), {32, 32}).at(0).point;
    EXPECT_NEAR(std::abs(resultOf(signalOf("grating:frequency=5,angle=90", {32, 32}))
                             .output.value({std::llround(peak.imag()), std::llround(peak.real())})),
                256, 1e-9);
    const std::complex<double> edge = signalHandles(parseGenerator("slits:width=6,spacing=20"), {64}).at(0).point;
    EXPECT_EQ(sampleOf("slits:width=6,spacing=20", {64}, {32 + std::llround(edge.real())}), 0.5);
}

TEST(Animations, ReachParametersAndNumericSettings) {
    Settings settings = settingsFromTexts({{"generate", "square+tone"}, {"window", "kaiser"}});
    for (const char* text : {"2.frequency=10:10.3", "terms=1:5", "rebuild=0:10", "roll=0:100", "window-parameter=0:9"})
        applyAnimation(settings, parseAnimation(text, 4), 1.0 / 3);
    EXPECT_EQ(formatGenerator(settings.source.generator), "square:terms=2+tone:frequency=10.1");
    EXPECT_EQ(settings.view.terms, 3);
    EXPECT_EQ(settings.prepare.roll, Shape{33});
    EXPECT_EQ(settings.prepare.window.parameter, 3);
    EXPECT_THROW(applyAnimation(settings, {"3.gain"}, 0), Error);
    EXPECT_THROW(parseAnimation("frequency=1", 10), Error);
    EXPECT_EQ(numberedPath("a.b/sweep.png", 11), "a.b/sweep-0012.png");
}

TEST(Sounds, RecordingsKeepTheirRateAndLevel) {
    Dataset data = signalOf("formula(0.1*cos(2*pi*441*t))", {44100}, 44100);
    data.unit = "FS";
    const Sound sound = soundOf(data, 0);
    EXPECT_EQ(sound.rateHz, 44100);
    ASSERT_EQ(sound.samples.size(), 44100U);
    EXPECT_FLOAT_EQ(sound.samples[1000], 0.1F);
    EXPECT_EQ(sound.samples.front(), 0);
}

TEST(Sounds, ShortDataRepeatsAtASafeLevel) {
    const Sound sound = soundOf(signalOf("formula(n == 1 ? 0/0 : 1e6*cos(pi*n/2))", {64}), 0);
    EXPECT_FALSE(sound.hasOwnRate);
    ASSERT_EQ(sound.samples.size(), 12000U);
    EXPECT_FLOAT_EQ(std::ranges::max(sound.samples), 0.4F);
    EXPECT_NEAR(sound.samples[64 * 50 + 1], 0, 1e-9);
}

} // namespace
} // namespace fftx
