#include "formats/FileTest.h"
#include "formats/Save.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace fftx {
namespace {

using Gaps = FileTest;

TEST_F(Gaps, EmptyCellsAreCountedAndMended) {
    const std::string path = write("a.csv", "time,a,b\n0,,1\n1,2,NaN\n2,n/a,inf\n3,6,7\n");
    const LoadedSource kept = loadFile(path, {{"gaps", "keep"}});
    EXPECT_EQ(kept.info.gaps.missingValues, 4);
    EXPECT_THAT(kept.data.warnings, ElementsAre(AllOf(HasSubstr("4 of 8"), HasSubstr("--gaps"))));
    const LoadedSource mended = loadFile(path, {{"gaps", "interpolate"}});
    EXPECT_THAT(numbersOf(mended), Pointwise(DoubleNear(1e-12), std::vector<double>{2, 1, 2, 3, 4, 5, 6, 7}));
    EXPECT_THAT(mended.data.warnings, IsEmpty());
    EXPECT_THAT(numbersOf(loadFile(path, {{"gaps", "zero"}})), ElementsAre(0, 1, 2, 0, 0, 0, 6, 7));
}

TEST_F(Gaps, MissingRowsArePutBack) {
    const std::string path = write("a.csv", "time,a\n0,0\n0.1,1\n0.2,2\n0.5,5\n0.6,6\n");
    EXPECT_EQ(loadFile(path).info.gaps.missingRows, 2);
    EXPECT_EQ(loadFile(path).data.axes[0].step, 0.1);
    EXPECT_THAT(numbersOf(loadFile(path, {{"gaps", "interpolate"}})), Pointwise(DoubleNear(1e-12), countingTo(7)));
    EXPECT_THAT(numbersOf(loadFile(path, {{"gaps", "zero"}})), ElementsAre(0, 1, 2, 0, 0, 5, 6));
    EXPECT_THAT(numbersOf(loadFile(path, {{"gaps", "hold"}})), ElementsAre(0, 1, 2, 2, 2, 5, 6));
}

TEST_F(Gaps, UnevenStepsAreResampled) {
    std::mt19937 random(1);
    std::string text = "time,a\n0,0\n";
    for (int row = 1; row < 50; ++row) {
        const double time = row == 49 ? 49 : row + std::uniform_real_distribution(-0.4, 0.4)(random);
        text += fmt::format("{},{}\n", time / 100, time);
    }
    const std::string path = write("a.csv", text);
    EXPECT_TRUE(loadFile(path).info.gaps.uneven);
    EXPECT_THAT(loadFile(path).info.gaps.remedies, ElementsAre(GapRemedy::Fit, GapRemedy::Resample, GapRemedy::Hold));
    const LoadedSource even = loadFile(path, {{"gaps", "resample"}});
    EXPECT_THAT(numbersOf(even), Pointwise(DoubleNear(1e-9), countingTo(50)));
    EXPECT_DOUBLE_EQ(even.data.axes[0].step, 0.01);
}

TEST_F(Gaps, RoundedTimesAreEvenAndGiveTheTrueRate) {
    for (const auto& [rate, pattern] :
         {std::pair(44100.0, "{:.6f},{}\n"), {300.0, "{:.3f},{}\n"}, {128.0, "{:.2f},{}\n"}, {3e9, "{:.5e},{}\n"}}) {
        std::string text = "time,a\n";
        for (int row = 0; row < 5000; ++row)
            text += fmt::format(fmt::runtime(pattern), row / rate, row % 7);
        const LoadedSource source = loadFile(write("a.csv", text));
        EXPECT_THAT(source.data.warnings, IsEmpty()) << rate;
        EXPECT_DOUBLE_EQ(source.data.axes[0].step, 1 / rate);
    }
}

TEST_F(Gaps, BlanksInAnImageAreFilledFromTheirNeighbours) {
    const Array image = countingArray(DType::Float32, {3, 3});
    for (const Index blank : {1, 3, 4, 5})
        image.data<float>()[blank] = std::nanf("");
    saveNpy(pathOf("a.npy"), image);
    EXPECT_EQ(loadFile(pathOf("a.npy")).info.gaps.missingValues, 4);
    EXPECT_EQ(numbersOf(loadFile(pathOf("a.npy"), {{"gaps", "interpolate"}})), countingTo(9));
}

} // namespace
} // namespace fftx
