#include "backends/LaunchWatch.h"
#include "pipeline/Pipeline.h"
#include "plan/ProfileReport.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

using testing::ElementsAre;
using testing::Field;

Job profiledJob(DType dtype, const Shape& shape, Backend backend) {
    return {.data = plainDataset(seededNoise(dtype, shape)),
            .transform = {.kind = Kind::C2C, .axes = {1}},
            .device = {.backend = backend}};
}

TEST(LaunchList, KeepsAFewInOrderAndMergesMany) {
    LaunchList list;
    const auto addPair = [&] {
        list.add({.name = "rows", .ms = 1});
        list.add({.name = "columns", .ms = 2});
    };
    addPair();
    addPair();
    EXPECT_EQ(list.rows().size(), 4U);
    for (int i = 2; i < 1000; ++i)
        addPair();
    ASSERT_THAT(list.rows(), ElementsAre(Field(&Launch::name, "rows"), Field(&Launch::name, "columns")));
    EXPECT_EQ(list.rows()[1].count, 1000);
    EXPECT_EQ(list.rows()[1].ms, 2000);
}

TEST(LaunchList, LosesNoTimeWhenAllDiffer) {
    LaunchList list;
    for (Index i = 1; i <= 500; ++i)
        list.add({.name = "rows", .globalSize = {i}, .ms = 1});
    ASSERT_EQ(list.rows().size(), LaunchList::mostRows);
    EXPECT_EQ(list.rows().back().name, "all others");
    EXPECT_EQ(list.rows().back().ms, 500 - (LaunchList::mostRows - 1));
}

TEST(LaunchWatch, SeesThousandsOfLaunchesOnItsDevicesQueueAndNoOthers) {
    const auto device = ClCompute::open(chooseDevice(listDevices()));
    const auto other = ClCompute::open(device->info());
    ClKernel kernel = device->kernel("countUp", [](const GroupLimits&) {
        return KernelText{"__kernel void countUp(__global int* n) { if (get_global_id(0) == 0) ++*n; }", 1};
    });
    int count = 0;
    const auto bytes = reinterpret_cast<std::byte*>(&count);
    const BufferPtr counter = device->allocate(sizeof count);
    const BufferPtr copy = device->allocate(sizeof count);
    device->upload(bytes, *counter, sizeof count);

    LaunchWatch watch(*device);
    other->copy(*counter, *copy, sizeof count);
    other->finish();
    for (int i = 0; i < 2500; ++i)
        device->launch(kernel, 3, ClCompute::handle(counter));
    device->copy(*counter, *copy, sizeof count);
    const std::vector<Launch> launches = watch.launches();

    ASSERT_THAT(launches, ElementsAre(Field(&Launch::name, "countUp"), Field(&Launch::role, LaunchRole::Copy)));
    EXPECT_EQ(launches[0].count, 2500);
    EXPECT_EQ(launches[0].globalSize, Shape{3});
    EXPECT_EQ(launches[0].localSize, Shape{1});
    EXPECT_GT(launches[0].ms, 0);
    EXPECT_EQ(launches[1].count, 1);
    device->download(*copy, bytes, sizeof count);
    EXPECT_EQ(count, 2500);
}

TEST(Profile, LeavesTheResultOfAnInPlaceTransformRight) {
    Job job = profiledJob(DType::Complex64, {3, 16}, Backend::ClFft);
    job.transform.placement = Placement::InPlace;
    const auto pipeline = makeLocalPipeline();
    const ProfileReport report = pipeline->profile(job);
    EXPECT_THAT(report.launches, ElementsAre(Field(&Launch::name, "fft_fwd")));
    EXPECT_EQ(report.memory.input, 0);
    EXPECT_LT(
        relativeError(pipeline->fetch(job, Stage::Output), directDft(job.data.values, {.shape = {3, 16}, .axes = {1}})),
        1e-6);
}

TEST(Profile, TellsTheRoutesHelpersFromTheLibrarysKernels) {
    Job job = profiledJob(DType::Complex64, {3, 16}, Backend::Direct);
    job.transform.post = "v *= 2;";
    EXPECT_THAT(
        makeLocalPipeline()->profile(job).launches,
        ElementsAre(testing::AllOf(Field(&Launch::name, "directDft"), Field(&Launch::role, LaunchRole::Transform)),
                    testing::AllOf(Field(&Launch::name, "remap"), Field(&Launch::role, LaunchRole::Helper))));
}

TEST(Profile, CountsEveryPieceOfAStreamedBatch) {
    Job job = profiledJob(DType::Complex64, {16384, 16}, Backend::ClFft);
    job.device.memoryLimitMiB = 1;
    const ProfileReport report = makeLocalPipeline()->profile(job);
    EXPECT_EQ(report.pieces, 4); // Of 2 MiB in and 2 MiB out.
    EXPECT_THAT(report.launches, ElementsAre(Field(&Launch::count, 4)));
    EXPECT_EQ(report.memory.total(), 1 << 20);
}

TEST(Profile, BreaksDownTheMemoryAndCopiesTheWholeInputOfANarrowSource) {
    const auto pipeline = makeLocalPipeline();
    const ProfileReport report = pipeline->profile(profiledJob(DType::Float32, {3, 16}, Backend::Fftw));
    EXPECT_TRUE(report.launches.empty());
    EXPECT_EQ(report.memory.source, 3 * 16 * 4);
    EXPECT_EQ(report.memory.input, 3 * 16 * 8);
    EXPECT_EQ(report.memory.output, 3 * 16 * 8);
    EXPECT_GT(report.copy.value().runs, 0);
    EXPECT_FALSE(pipeline->profile(profiledJob(DType::Complex64, {3, 16}, Backend::Fftw)).copy);
}

} // namespace
} // namespace fftx
