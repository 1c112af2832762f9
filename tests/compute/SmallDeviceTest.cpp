#include "compute/StrictDriver.h"
#include "compute/host/HostCompute.h"
#include "compute/opencl/ClCompute.h"
#include "core/Layouts.h"
#include "filter/Operators.h"
#include "fold/FoldCases.h"
#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"
#include "plan/TransformChecks.h"
#include "settings/SettingFields.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

/// The list of devices is made before any StrictDriver, as it must keep the true limits for other tests.
class SmallDevice : public testing::Test {
protected:
    std::shared_ptr<ClCompute> open() const { return ClCompute::open(m_device); }

    static std::optional<ErrorCode> refusalOf(const TransformSpec& spec, Backend backend) {
        return errorCodeOf(
            [&] { Transform(spec, {.backend = backend}).run(seededNoise(spec.inputType(), spec.inputShape())); });
    }

private:
    DeviceInfo m_device = chooseDevice(listDevices());
};

class HelperKernels : public SmallDevice, public testing::WithParamInterface<StrictDriver::Rules> {
protected:
    StrictDriver m_driver{GetParam()};
    std::shared_ptr<ClCompute> m_compute = open();
};

INSTANTIATE_TEST_SUITE_P(OnSmallDevices, HelperKernels,
                         testing::Values(StrictDriver::Rules{.kernelItems = 48, .localBytes = 4096},
                                         StrictDriver::Rules{.sideItems = 128, .localBytes = 1024},
                                         StrictDriver::Rules{.items = 1}));

TEST_P(HelperKernels, Transpose) {
    const Array source = seededNoise(DType::Complex64, {37, 70}, 1, Order::F);
    EXPECT_EQ(
        relativeError(remapped(*m_compute, source, {.to = {source.dtype(), Layout::packed(source.shape())}}), source),
        0);
}

TEST_P(HelperKernels, ReduceATrace) {
    const Array trace = seededNoise(DType::Complex64, {901});
    const FrameRequest request{{{{901, 0, true}}, 0, -1, -1}, Quantity::Real, {3, 890}, {}, 3, 1};
    const Frame onDevice = m_compute->reduce({m_compute->receive(trace), {}}, receivedStorage(trace), request);
    const Frame onHost = renderFrame(trace, request);
    EXPECT_EQ(relativeError(onDevice.values, onHost.values), 0);
    EXPECT_EQ(relativeError(onDevice.companion, onHost.companion), 0);
}

TEST_P(HelperKernels, Fold) {
    const Job job = jobOver(seededNoise(DType::Complex64, {900}), {{"segment", "100"}, {"detrend", "linear"}});
    EXPECT_TRUE(foldKernelsAgree(m_compute, job, 7));
}

TEST_P(HelperKernels, Correlate) {
    const auto correlated = [](Compute& compute, Operators& operators, const Array& data, const Array& taps) {
        const Tensor from{compute.receive(data), Stack::of(data)};
        const Storage storage = receivedStorage(data);
        const Tensor to{compute.allocate(bufferBytes(storage)), from.stack};
        operators.correlate(from, {compute.receive(taps), Stack::of(taps)}, to, {0, 1, 9}, Boundary::Wrap, {});
        operators.subtract(to, from, to);
        return compute.release(to.buffer, storage);
    };
    const auto onDevice = makeClOperators(m_compute, DType::Float32);
    for (const auto& [rows, tapRows] : {std::pair<Index, Index>{1, 1}, {21, 18}}) {
        const Array data = seededNoise(DType::Float32, {1, 1, rows, 300});
        const Array taps = seededNoise(DType::Float32, {1, 1, tapRows, 40}, 2);
        EXPECT_LT(relativeError(correlated(*m_compute, *onDevice, data, taps),
                                correlated(*hostCompute(), *makeHostOperators(DType::Float32), data, taps)),
                  2e-6);
    }
}

TEST_P(HelperKernels, RunTheDirectDft) {
    expectCorrect({.shape = {19, 37}, .axes = {1}}, {.backend = Backend::Direct});
}

TEST_F(SmallDevice, AnOrdinaryOneKeepsGroupsOf256) {
    const StrictDriver driver({.items = 256, .localBytes = 32768});
    expectCorrect({.shape = {19, 37}, .axes = {1}}, {.backend = Backend::Direct});
    EXPECT_EQ(driver.mostItems, 256U);
}

TEST_F(SmallDevice, ClFftTakesOneAxisAtATime) {
    const StrictDriver driver({.items = 64});
    // clFFT itself would abort on 11 points, and transpose 32 x 64 with 256 items.
    EXPECT_EQ(expectCorrect({.shape = {11}}), Route::ChirpZ);
    EXPECT_EQ(expectCorrect({.shape = {32, 64}}), Route::Split);
}

TEST_F(SmallDevice, ClFftRefusesWhatWouldAbort) {
    {
        const StrictDriver driver({.items = 32});
        EXPECT_EQ(refusalOf({.shape = {16}}, Backend::ClFft), ErrorCode::Unsupported);
    }
    const StrictDriver driver({.localBytes = 16384});
    EXPECT_EQ(refusalOf({.shape = {4096}}, Backend::ClFft), ErrorCode::Unsupported);
}

TEST_F(SmallDevice, VkFftGetsNothingThatWouldHangItsPlanner) {
    if (const std::string why = whyUnavailable(Backend::VkFft); !why.empty())
        GTEST_SKIP() << why;
    for (const StrictDriver::Rules& rules :
         {StrictDriver::Rules{.items = 1}, StrictDriver::Rules{.localBytes = 1024}}) {
        const StrictDriver driver(rules);
        EXPECT_EQ(refusalOf({.shape = {30}}, Backend::VkFft), ErrorCode::Unsupported);
    }
    const StrictDriver driver({.items = 32, .localBytes = 4096});
    EXPECT_EQ(expectCorrect({.shape = {143, 17}, .axes = {0}}, {.backend = Backend::VkFft}), Route::ChirpZ);
}

TEST_F(SmallDevice, LibrariesPlanAgainForAKernelsOwnLimit) {
    const StrictDriver driver({.kernelItems = 64});
    expectCorrect({.shape = {10, 9}, .axes = {1}});
    EXPECT_EQ(refusalOf({.shape = {10, 13}, .axes = {1}}, Backend::ClFft), ErrorCode::Unsupported);
    if (whyUnavailable(Backend::VkFft).empty())
        expectCorrect({.shape = {2, 1024}, .axes = {1}}, {.backend = Backend::VkFft});
}

TEST_F(SmallDevice, ABatchStreamsIfOnlyTheLibrarysScratchIsTooLarge) {
    {
        // The samples take 33 KiB and their spectra 34 KiB, but clFFT makes every row complex.
        const StrictDriver driver({.largestAllocationBytes = 40 << 10});
        EXPECT_EQ(expectCorrect({.shape = {256, 33}, .axes = {1}, .kind = Kind::R2C}), Route::Streamed);
    }
    // 257 KiB of data, which VkFFT pads to more than twice that.
    const StrictDriver driver({.localBytes = 4096, .largestAllocationBytes = 300 << 10});
    if (whyUnavailable(Backend::VkFft).empty()) {
        EXPECT_EQ(expectCorrect({.shape = {128, 257}, .axes = {1}}, {.backend = Backend::VkFft}), Route::Streamed);
    }
}

TEST_F(SmallDevice, AFilterNamesTheScratchThatIsTooLarge) {
    const StrictDriver driver({.largestAllocationBytes = 40 << 10});
    const Settings settings =
        settingsFromTexts({{"kernel", "box:3"}, {"method", "fft"}, {"axes", "1"}, {"boundary", "wrap"}});
    const FilterJob job{{plainDataset(seededNoise(DType::Float32, {256, 33})),
                         settings.prepare,
                         settings.transform,
                         {.backend = Backend::ClFft}},
                        settings.filter,
                        {}};
    EXPECT_THAT([&] { makeLocalPipeline()->filter(job, {.fetchesResult = true}); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("a scratch buffer of 66")));
}

} // namespace
} // namespace fftx
