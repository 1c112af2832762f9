#include "formats/FileTest.h"
#include "formats/Save.h"
#include "pipeline/Assignment.h"
#include "pipeline/ComputedResult.h"
#include "products/Measurement.h"
#include "support/Program.h"

#include <sndfile.h>

namespace fftx {
namespace {

class HighCounts : public FileTest {
protected:
    /// A tone of amplitude 20 at a quarter of the sample rate, which whole numbers hold exactly.
    template <class Count>
    static std::vector<Count> toneOn(Count offset) {
        std::vector<Count> counts;
        for (int cycle = 0; cycle < 16; ++cycle)
            counts.insert(counts.end(), {offset + 20, offset, offset - 20, offset});
        return counts;
    }

    template <class Count>
    std::string saved(std::vector<Count> counts, const Shape& shape = {64}) const {
        saveNpy(pathOf("counts.npy"), Array::wrap(counts.data(), shape));
        return pathOf("counts.npy");
    }

    static Result transformed(const std::string& path, SettingTexts texts = {}) {
        texts.emplace_back("backend", "fftw");
        return computeResult(*makeLocalPipeline(), Loader().job(settingsFor(path, texts)), {}).result;
    }

    static double amplitudeAt(const Result& result, const Shape& bin) {
        return measuredLevels(result, {Scale::Amplitude}).value(bin).real();
    }
};

TEST_F(HighCounts, KeepTheirToneAboveTheRoundOffFloor) {
    const auto expectTone = [&](auto offset) {
        const ProgramResult result = runProgram({"spectrum", saved(toneOn(offset)), "--backend", "fftw", "--json"});
        ASSERT_EQ(result.status, 0) << result.err;
        ASSERT_FALSE(result.json()["peaks"].empty()) << offset;
        EXPECT_NEAR(result.json()["peaks"][0]["frequency"], 0.25, 1e-4) << offset;
        EXPECT_NEAR(result.json()["peaks"][0]["value"], 20, 0.1) << offset;
    };
    expectTone(std::int32_t{-2'000'000'000});
    expectTone(std::uint32_t{4'000'000'000});
    expectTone(std::int64_t{100'000'000'000'000});
}

TEST_F(HighCounts, NarrowIntegersStaySingle) {
    EXPECT_EQ(transformed(saved(std::vector<std::int16_t>(64, 7))).output.dtype(), DType::Complex64);
}

TEST_F(HighCounts, BeyondDoubleAreDetrendedAsWholeNumbers) {
    std::vector<std::uint64_t> counts = toneOn(std::uint64_t{18'000'000'000'000'000'001U});
    for (const std::uint64_t count : toneOn(std::uint64_t{1} << 60))
        counts.push_back(count);
    const Result result = transformed(saved(counts, {2, 64}), {{"axes", "1"}, {"detrend", "mean"}});
    for (const Index row : {0, 1}) {
        EXPECT_NEAR(amplitudeAt(result, {row, 16}), 20, 1e-12);
        EXPECT_NEAR(amplitudeAt(result, {row, 0}), 0, 1e-12);
    }
}

TEST_F(HighCounts, OfAudioAndRadioKeepAllTheirBits) {
    const std::vector<int> counts = toneOn(2'000'000'000);
    SF_INFO info{0, 8000, 1, SF_FORMAT_WAV | SF_FORMAT_PCM_32};
    SNDFILE* file = sf_open(pathOf("a.wav").c_str(), SFM_WRITE, &info);
    sf_writef_int(file, counts.data(), std::ssize(counts));
    sf_close(file);
    EXPECT_NEAR(amplitudeAt(transformed(pathOf("a.wav")), {16}) * 0x1p31, 20, 1e-5);
    EXPECT_EQ(loadFile(write("a.cs32", bytesOf(counts))).data.values.value({0}) * 0x1p31,
              std::complex<double>(2'000'000'020, 2'000'000'000));
}

TEST_F(HighCounts, AreNotRoundedForADeviceWithoutDouble) {
    const HardwareChoice single{.hasDouble = false};
    Job job = Loader().job(settingsFor(saved(toneOn(2'000'000'000))));
    EXPECT_EQ(hardwareForDouble(job, single).backend, Backend::Fftw);
    EXPECT_THAT(hardwareForDouble(job, single).notice, HasSubstr("Using FFTW"));
    const Job asked = Loader().job(settingsFor(saved(toneOn(1000)), {{"precision", "double"}}));
    EXPECT_EQ(hardwareForDouble(asked, single).backend, Backend::Fftw);

    job.device.backend = Backend::ClFft;
    EXPECT_THAT(refusalOf([&] { hardwareForDouble(job, single); }), HasSubstr("single cannot hold"));
    job.transform.precision = Precision::Single;
    EXPECT_EQ(hardwareForDouble(job, single).backend, Backend::ClFft);

    const Job small = Loader().job(settingsFor(saved(toneOn(1000)), {{"backend", "clfft"}}));
    EXPECT_EQ(hardwareForDouble(small, single).backend, Backend::ClFft);
}

} // namespace
} // namespace fftx
