#include "backends/Registry.h"
#include "backends/tiled/Binaries.h"
#include "backends/tiled/Split.h"
#include "plan/TransformChecks.h"

#include <fftexplorer/Device.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace fftx {
namespace {

TEST(TuningId, NamesEachOption) {
    const Candidate vkFft{Backend::VkFft, Twiddles::Hardware, 128, 64};
    EXPECT_EQ(tuningIdOf(vkFft), "vkfft:hardware:128b:64w");
    EXPECT_EQ(parseTuningId(" VkFFT:Hardware:128b:64w\n"), vkFft);
    EXPECT_EQ(parseTuningId("clfft"), Candidate{Backend::ClFft});
    EXPECT_EQ(parseTuningId("tiled:4,4/1c/4w").split, "4,4/1c/4w");
    EXPECT_EQ(parseTuningId("4,4/1c/4w"), parseTuningId("tiled:4,4/1c/4w"));
    for (const char* text : {"", "auto", "fftw", "vkfft:3b", "vkfft:64w:64b", "clfft:hardware", "tiled:", "tiled:16"})
        EXPECT_EQ(errorCodeOf([&] { parseTuningId(text); }), ErrorCode::Usage) << text;
}

TEST(TuningId, IsRefusedForOtherLengthsAndForAnotherOrderOfThem) {
    const auto refusal = [](const TransformSpec& spec, Order order = Order::C) {
        return errorCodeOf([&] {
            Transform(spec, {.tuning = "tiled:3x4/1c/1w"})
                .run(seededNoise(spec.inputType(), spec.inputShape(), 1, order));
        });
    };
    EXPECT_EQ(refusal({.shape = {3, 4}}), std::nullopt);
    EXPECT_EQ(refusal({.shape = {4, 3}}, Order::F), std::nullopt);
    EXPECT_EQ(refusal({.shape = {3, 4}}, Order::F), ErrorCode::Usage);
    EXPECT_EQ(refusal({.shape = {4, 3}}), ErrorCode::Usage);
    EXPECT_EQ(refusal({.shape = {3, 8}}), ErrorCode::Usage);
    EXPECT_EQ(refusal({.shape = {12}}), ErrorCode::Usage);
}

TEST(TuningId, OfThePaddedLengthIsNotTakenForAPrimes) {
    const TransformSpec spec{.shape = {8209}, .kind = Kind::R2C};
    EXPECT_EQ(errorCodeOf([&] {
                  Transform(spec, {.tuning = "tiled:25/8c/8w+16,32/8c/128w"}).run(seededNoise(DType::Float32, {8209}));
              }),
              ErrorCode::Usage);
}

TEST(TuningId, NamesTheSplitThatTheCostModelChose) {
    Transform transform({.shape = {8}}, {.backend = Backend::Tiled});
    transform.run(seededNoise(DType::Complex64, {8}));
    EXPECT_EQ(tiled::parseSplit(parseTuningId(transform.tuning()).split).value().at(0).parts(),
              (tiled::PerAxis{8, 1, 1}));
}

TEST(TuningId, RepeatsWhatAutoChoseToTheLastBit) {
    const TransformSpec spec{.shape = {8}};
    const Array input = seededNoise(DType::Complex64, spec.shape);
    Transform tuned(spec, {.backend = Backend::Auto});
    EXPECT_EQ(errorCodeOf([&] { tuned.tuning(); }), ErrorCode::Usage);
    const Array first = tuned.run(input);
    Transform repeated(spec, {.backend = Backend::Fftw, .tuning = tuned.tuning()});
    EXPECT_EQ(relativeError(repeated.run(input), first), 0);
    EXPECT_EQ(repeated.tuning(), tuned.tuning());
    EXPECT_TRUE(meetsLimit(first, directDft(input, spec), spec, true));
}

/// Gives a test a cache of its own.
class KeptBinaries : public testing::Test {
protected:
    void SetUp() override {
        if (const char* before = std::getenv("FFT_EXPLORER_CACHE"))
            m_before = before;
        ASSERT_NE(mkdtemp(m_folder.data()), nullptr);
        setenv("FFT_EXPLORER_CACHE", m_folder.c_str(), 1);
    }
    void TearDown() override {
        setenv("FFT_EXPLORER_CACHE", m_before.c_str(), 1);
        std::filesystem::remove_all(m_folder);
    }

    std::string m_folder = testing::TempDir() + "binaries-XXXXXX";
    std::string m_before;
};

TEST_F(KeptBinaries, ServeLaterPlansUnlessTheyAreDamaged) {
    const std::shared_ptr<ClCompute> device = ClCompute::open(chooseDevice(listDevices()));
    const std::shared_ptr<Library> library = makeLibrary({Backend::Tiled}, device);
    const Pass pass{.axes = {{8}}};
    const std::string source = library->kernelSource(pass);
    library->plan(pass);
    EXPECT_FALSE(tiled::recallProgram(*device, source));
    library->keepLatestBinaries();
    EXPECT_TRUE(tiled::recallProgram(*device, source));
    EXPECT_FALSE(tiled::recallProgram(*device, source + " "));
    const std::filesystem::path entry = *std::filesystem::directory_iterator(m_folder);
    expectCorrect({.shape = {8}}, {.backend = Backend::Tiled});

    std::fstream(entry, std::ios::in | std::ios::out | std::ios::binary).seekp(100) << "damage";
    EXPECT_FALSE(tiled::recallProgram(*device, source));
    expectCorrect({.shape = {8}}, {.backend = Backend::Tiled});
}

} // namespace
} // namespace fftx
