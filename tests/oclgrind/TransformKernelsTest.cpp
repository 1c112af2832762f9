#include "backends/Registry.h"
#include "backends/direct/Direct.h"
#include "bench/SelfTest.h"
#include "bench/SelfTestCase.h"
#include "core/Spec.h"
#include "oclgrind/Oclgrind.h"
#include "pipeline/Pipeline.h"
#include "plan/Runner.h"
#include "plan/TransformChecks.h"
#include "tiled/SplitCases.h"

namespace fftx {
namespace {

using OclgrindTransforms = Oclgrind;

TEST_F(OclgrindTransforms, TheDirectDftOverPartsOfTiles) {
    const TransformSpec spec{.shape = {17, 19}, .axes = {1}};
    const Array input = seededNoise(DType::Complex64, spec.shape);
    const Storage storage = receivedStorage(input);
    ClCompute& device = *strictDevice();
    const Memory in{device.receive(input), {}};
    const Memory out{device.allocate(bufferBytes(storage)), {}};
    const auto library = makeDirectDft(strictDevice());
    const auto plan = library->plan({.axes = {{19, 1, 1}}, .batch = {{17, 19, 19}}});
    plan->enqueue(in, out);
    EXPECT_TRUE(meetsLimit(device.release(out.values, storage), directDft(input, spec), spec));
}

TEST_F(OclgrindTransforms, APrimeLengthThatClFftLacks) {
    EXPECT_EQ(expectCorrect({.shape = {17}}), Route::ChirpZ);
}

TEST_F(OclgrindTransforms, AStreamedBatchWithAShorterLastPiece) {
    EXPECT_EQ(expectCorrect({.shape = {37, 8}, .axes = {1}}, {.memoryLimitBytes = 2048}), Route::Streamed);
}

class OclgrindTiles : public Oclgrind, public testing::WithParamInterface<SplitCase> {};

TEST_P(OclgrindTiles, AgreeWithThePlainSums) {
    const TransformSpec spec = normalized(GetParam().spec());
    const Array input = seededNoise(spec.inputType(), spec.inputShape());
    RunRequest request = plainRequest(spec, input);
    request.placement = GetParam().placement;
    const auto runner =
        makeRunner(request, {makeLibrary({.backend = Backend::Tiled, .split = GetParam().split}, strictDevice()), {}});
    Upload upload;
    runner->run(input, {}, upload, {});
    EXPECT_TRUE(meetsLimit(runner->output(), directDft(input, spec), spec));
}

INSTANTIATE_TEST_SUITE_P(, OclgrindTiles, testing::ValuesIn(splitCases()),
                         [](const auto& info) { return info.param.name; });

INSTANTIATE_TEST_SUITE_P(
    BeyondLocalMemory, OclgrindTiles,
    testing::Values(SplitCase{
        "PairsBackwards", {1, 64, 130}, "1x5,1x13,8x1,8x1/1c/320w", Kind::C2R, Placement::InPlace, Precision::Double}),
    [](const auto& info) { return info.param.name; });

class OclgrindSelfTest : public Oclgrind, public testing::WithParamInterface<Backend> {};

TEST_P(OclgrindSelfTest, PassesOnItsFirstSmallCases) {
    if (const std::string problem = whyUnavailable(GetParam()); !problem.empty())
        GTEST_SKIP() << problem;
    // The simulator is many thousands of times slower than a GPU.
    constexpr Index mostElements = 100;
    const DeviceSettings device{.backend = GetParam()};
    const auto pipeline = makeLocalPipeline();
    int cases = 0;
    for (std::uint64_t seed = 1; cases < 6; ++seed) {
        if (elementCount(resolveJob(selfTestJob(seed, device, {true, true})).spec.shape) > mostElements)
            continue;
        runSelfTest(*pipeline, {device, 1, seed}, [&](const SelfTestResult& result) {
            ++cases;
            SCOPED_TRACE(testing::Message() << "Seed " << seed << ": " << result.description);
            EXPECT_EQ(nameOf(result.verdict), "passed") << result.problem;
            const std::vector<std::string> findings = takeFindings();
            EXPECT_TRUE(findings.empty()) << findings.front();
        });
    }
}

INSTANTIATE_TEST_SUITE_P(, OclgrindSelfTest,
                         testing::Values(Backend::ClFft, Backend::VkFft, Backend::Direct, Backend::Tiled),
                         [](const auto& info) { return nameOf(info.param); });

} // namespace
} // namespace fftx
