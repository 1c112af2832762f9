#include "formats/containers/ArchiveTest.h"

namespace fftx {
namespace {

using ArrayChoice = ArchiveTest;

TEST_F(ArrayChoice, ASignalThatRisesIsStillTheSignal) {
    add("co2", {100}, [](double i) { return i + 0.3 * std::sin(i); });
    add("t", {100}, ramp(0.5));
    const LoadedSource read = load();
    EXPECT_EQ(read.info.variable, "co2");
    EXPECT_EQ(read.data.axes[0].step, 0.5);
    EXPECT_THAT(read.data.warnings, IsEmpty());
}

TEST_F(ArrayChoice, FlagsAndRenderingsNeverWin) {
    add<std::uint8_t>("view", {64, 64, 3}, ramp(0));
    add<std::int32_t>("qualityFlags", {40, 40}, ramp(0));
    add("thumbnail", {48, 48});
    add<float>("height", {32, 32});
    EXPECT_EQ(load().info.variable, "height");

    add<std::int8_t>("a", {500}, ramp(0));
    add("b", {500});
    EXPECT_EQ(load().info.variable, "b");
}

TEST_F(ArrayChoice, EightBitMeasurementsBeatWhatDescribesThem) {
    add<std::uint8_t>("frames", {20, 32, 48}, ramp(0));
    add("t", {20}, ramp(0.04));
    add("camera", {3, 3});
    const LoadedSource read = load();
    EXPECT_EQ(read.info.variable, "frames");
    EXPECT_DOUBLE_EQ(read.data.axes[0].step, 0.04);
}

TEST_F(ArrayChoice, CountsSwitchesAndTransformsLoseToTheSignal) {
    add("time", {500}, ramp(0.01));
    add("count", {500}, ramp(1));
    add("gate", {500}, [](double i) { return i > 100 ? 5 : 0; });
    add("station", {500}, ramp(0, 7));
    add("water_quality_index", {500});
    add<std::complex<double>>("Y", {512});
    EXPECT_EQ(load().info.variable, "water_quality_index");
}

TEST_F(ArrayChoice, PlainSignalsOfAnyShapeAndTypeWin) {
    const Formula square = [](double i) { return wobbleAt(i) > 0 ? 100 : 0; };
    add("t", {500}, ramp(0.01));
    add<std::int8_t>("ch1", {500}, square);
    EXPECT_EQ(load().info.variable, "ch1");

    add<std::complex<double>>("U", {500});
    add("window", {500});
    add("u", {500}, square);
    EXPECT_EQ(load().info.variable, "u");

    add("T", {500}, [](double i) { return std::sqrt(i); });
    add("t", {500}, ramp(0.01));
    const LoadedSource warming = load();
    EXPECT_EQ(warming.info.variable, "T");
    EXPECT_DOUBLE_EQ(warming.data.axes[0].step, 0.01);

    add("temperature", {500}, [](double i) { return std::sqrt(i); });
    add("voltage", {500});
    EXPECT_THAT(load().data.values.shape(), ElementsAre(500));
}

} // namespace
} // namespace fftx
