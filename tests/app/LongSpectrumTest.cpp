#include "app/CommandTest.h"
#include "fold/FoldCases.h"
#include "formats/Load.h"
#include "formats/SpectrumTable.h"
#include "pipeline/SegmentLevels.h"
#include "support/Oracle.h"

#include <fstream>
#include <numbers>

namespace fftx {
namespace {

using testing::HasSubstr;

class LongSpectrum : public CommandTest {
protected:
    /// Just long enough to be folded: a tone at 20.3 bins of 64 in noise, twice as strong in a second channel.
    static Array recording(const Shape& shape, int timeAxis) {
        Array values = seededNoise(DType::Float32, shape);
        const Index stride = values.layout().strides[timeAxis];
        const Index across = values.layout().strides[1 - timeAxis];
        for (Index n = 0; n < shape[timeAxis]; ++n) {
            for (Index channel = 0; channel < shape[1 - timeAxis]; ++channel)
                values.data<float>()[n * stride + channel * across] +=
                    static_cast<float>(static_cast<double>(1 + channel) *
                                       std::cos(2 * std::numbers::pi * 20.3 * static_cast<double>(n) / 64));
        }
        return values;
    }
    /// With the noise that one bin collects through Hann.
    static double readingOf(double amplitude) { return std::sqrt(amplitude * amplitude + 4 * 1.5 / 64 / 12); }
    Array saved(const std::string& name) const { return Loader().load({{path(name)}}).data.values; }
};

TEST_F(LongSpectrum, GivesTheNumbersOfTheResidentTransform) {
    saveNpy(path("a.npy"), recording({2, 530'000}, 1));
    const std::string data = " a.npy --backend fftw --segment 64 --window hann --axes 1";
    ASSERT_EQ(shell("fx transform --no-check -o bins.npy" + data).status, 0);
    const ProgramResult result = shell("fx spectrum --scale raw --spectrogram --json -o all.npy" + data);
    ASSERT_EQ(result.status, 0) << result.err;
    const Array bins = saved("bins.npy").copy(DType::Complex128);
    for (std::complex<double>& bin : std::span(bins.data<std::complex<double>>(), bins.size()))
        bin = std::abs(bin);
    ASSERT_EQ(saved("all.npy").shape(), bins.shape());
    EXPECT_LT(relativeError(saved("all.npy"), bins), 1e-6);
    EXPECT_EQ(result.json()["segments"], 16'561);

    const nlohmann::json mean = shell("fx spectrum --json" + data).json();
    EXPECT_NEAR(mean["peaks"][0]["frequency"].get<double>(), 20.3 / 64, 1e-5);
    EXPECT_NEAR(mean["peaks"][0]["value"].get<double>(), readingOf(2), 3e-3);
    const nlohmann::json held = shell("fx spectrum --json --average max" + data).json();
    EXPECT_EQ(held["average"], "max");
    EXPECT_GT(held["peaks"][0]["value"].get<double>(), 2.1);
}

TEST_F(LongSpectrum, WritesTheSameTableInPiecesAsWhole) {
    for (const int axis : {0, 1}) {
        Job job = jobOver(recording(axis == 0 ? Shape{90, 2} : Shape{2, 90}, axis),
                          {{"segment", "8"}, {"axes", std::to_string(axis)}, {"type", axis == 0 ? "r2c" : "c2c"}});
        job.data.channelAxis = 1 - axis;
        job.data.channelUnits = {"V", "A"};
        const LevelOptions options{Scale::Psd, false};
        saveSpectrumCsv(path("whole.csv"), foldedResultOf(job, {.columns = 21}), options);
        const Result result = foldedResultOf(job);
        saveSpectrumCsv(path("pieces.csv"), result, options, [&](const BlockVisitor& visit) {
            forEachSegmentLevels(*makeLocalPipeline(), result, options, visit, {}, 40);
        });
        EXPECT_EQ(std::ranges::count(contents("whole.csv"), '\n'), 1 + 2 * 21 * (axis == 0 ? 5 : 8));
        EXPECT_EQ(contents("pieces.csv"), contents("whole.csv"));
    }
}

TEST_F(LongSpectrum, BridgesAMissingValueOrSaysWhatItLeftOut) {
    const Array values = recording({1, 1'100'000}, 1);
    values.data<float>()[900'000] = NAN;
    saveNpy(path("a.npy"), values.viewed(Layout::packed({values.size()})));
    const std::string command = "fx spectrum a.npy --backend fftw --segment 64 --window hann --json";
    const ProgramResult bridged = shell(command);
    EXPECT_EQ(bridged.status, 0) << bridged.err;
    EXPECT_TRUE(bridged.json().contains("gaps"));
    const ProgramResult kept = shell(command + " --gaps keep");
    EXPECT_EQ(kept.status, 3);
    EXPECT_EQ(kept.json()["skipped_segments"], 2);
    EXPECT_THAT(kept.err, HasSubstr("2 segments"));
    for (const ProgramResult& result : {bridged, kept})
        EXPECT_NEAR(result.json()["peaks"][0]["value"].get<double>(), readingOf(1), 1e-3);
}

TEST_F(LongSpectrum, StopsOnASignalAndLeavesNoFile) {
    std::ofstream(path("a.cs16"), std::ios::binary).seekp((Index{1} << 42) - 1) << '\0';
    const ProgramResult result =
        shell(R"("$0" spectrum a.cs16 --backend fftw --segment 4096 -o out.npy & )"
              // It catches SIGTERM, bit 15 of this mask, only while it reads.
              R"(while grep -q '^State:.[^Z]' /proc/$!/status && ! grep -q '^SigCgt:.*[4-7c-f]...$' /proc/$!/status; )"
              R"(do sleep 0.01; done; kill $!; wait $!)");
    EXPECT_NE(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("Cancelled"));
    EXPECT_EQ(shell("ls").out, "a.cs16\n");
}

} // namespace
} // namespace fftx
