#include "backends/Registry.h"
#include "core/Layouts.h"
#include "core/Names.h"
#include "fold/FoldCases.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/FoldCalls.h"
#include "support/Oracle.h"

#include "support/Program.h"
#include "worker/FaultFixture.h"

#include <filesystem>
#include <fstream>

namespace fftx {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// How the names of the libraries' kernels start.
const std::string clFftKernels = "fft_";
const std::string vkFftKernels = "VkFFT";

class BadDriver : public FaultFixture {
protected:
    BadDriver() {
        setVariable("LD_PRELOAD", modulePath("SkippingDriver"));
        setVariable("FFTX_LAUNCH_LOG", pathOf("launches"));
    }

    static Job unnamedJob() {
        Job job = impulseJob(Backend::ClFft);
        job.device = {};
        return job;
    }
    /// The library behind clFFT.
    static Backend secondChoice() { return isAvailable(Backend::VkFft) ? Backend::VkFft : Backend::Fftw; }
    static std::string driverVersion() { return chooseDevice(makeWorkerPipeline()->inventory().devices).driver; }

    /// Since the last call.
    int launchesOf(const std::string& start) const {
        int count = 0;
        std::ifstream log(pathOf("launches"));
        for (std::string name; std::getline(log, name);)
            count += name.starts_with(start) ? 1 : 0;
        std::filesystem::remove(pathOf("launches"));
        return count;
    }

    /// On the job of impulseJob().
    ProgramResult run(const std::string& command, std::vector<std::string> arguments) const {
        saveNpy(pathOf("in.npy"), impulseJob(Backend::Fftw).data.values);
        arguments.insert(arguments.begin(), {command, pathOf("in.npy"), "--axes", "1", "--json"});
        return runProgram(arguments);
    }
    Array savedArray() const { return Loader().load({.source = {.path = pathOf("out.npy")}}).data.values; }
};

TEST_F(BadDriver, APlanIsTriedOnceForEachDriver) {
    const Job job = impulseJob(Backend::ClFft);
    EXPECT_TRUE(givesTheAnswer(*makeWorkerPipeline(), job));
    EXPECT_EQ(launchesOf(clFftKernels), 2);
    EXPECT_TRUE(givesTheAnswer(*makeWorkerPipeline(), job));
    EXPECT_EQ(launchesOf(clFftKernels), 1);
    setVariable("POCL_EXTRA_BUILD_FLAGS", "-w");
    EXPECT_TRUE(givesTheAnswer(*makeWorkerPipeline(), job));
    EXPECT_EQ(launchesOf(clFftKernels), 2);
}

TEST_F(BadDriver, ALibraryThatSkipsWorkGivesWayAndIsNotTriedAgain) {
    setVariable("FFTX_SKIPPED_KERNELS", clFftKernels);
    for (const int trials : {1, 0}) {
        const ProgramResult result = run("transform", {"--no-check", "-o", pathOf("out.npy")});
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_TRUE(isImpulseSpectrum(savedArray()));
        EXPECT_EQ(result.json()["backend"], nameOf(secondChoice()));
        EXPECT_THAT(result.err, AllOf(HasSubstr("clFFT failed"), HasSubstr("wrong values"),
                                      HasSubstr("Using " + displayName(secondChoice()))));
        EXPECT_EQ(launchesOf(clFftKernels), trials);
    }
}

TEST_F(BadDriver, ALibraryThatPassesAfterAllIsTheDefaultAgain) {
    setVariable("FFTX_SKIPPED_KERNELS", clFftKernels);
    EXPECT_NE(makeWorkerPipeline()->run(unnamedJob()).backend, Backend::ClFft);
    setVariable("FFTX_SKIPPED_KERNELS", "");
    EXPECT_TRUE(givesTheAnswer(*makeWorkerPipeline(), impulseJob(Backend::ClFft)));
    EXPECT_EQ(makeWorkerPipeline()->run(unnamedJob()).backend, Backend::ClFft);
}

TEST_F(BadDriver, ANamedLibraryThatSkipsWorkIsAnErrorAndSavesNothing) {
    setVariable("FFTX_SKIPPED_KERNELS", clFftKernels);
    const ProgramResult result = run("spectrum", {"--backend", "clfft", "-o", pathOf("out.npy")});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr("wrong values"), HasSubstr(driverVersion())));
    EXPECT_FALSE(std::filesystem::exists(pathOf("out.npy")));
}

TEST_F(BadDriver, AFoldWhoseKernelsSkipWorkIsAnErrorOrGivesWay) {
    Job job = jobOver(seededNoise(DType::Float32, {4000}), {{"segment", "16"}, {"backend", "auto"}});
    const Fold expected = *foldedResultOf(job, {.columns = 4}).fold;
    for (const char* kernel : {"prepareRows", "sumRuns", "joinRuns", "poolColumns"}) {
        setVariable("FFTX_SKIPPED_KERNELS", kernel);
        job.device.backend = Backend::Direct;
        EXPECT_EQ(failureOf([&] { makeWorkerPipeline()->fold(job, {.columns = 4}); }), ErrorCode::Device) << kernel;
    }
    job.device = {.device = "0"};
    const FoldAnswer answer = makeWorkerPipeline()->fold(job, {.columns = 4});
    EXPECT_EQ(answer.route.backend, Backend::Fftw);
    EXPECT_THAT(answer.route.warnings, testing::Contains(HasSubstr("wrong values")));
    EXPECT_TRUE(foldsAgree(*answer.fold, expected, 1e-6));
}

TEST_F(BadDriver, DescribingAFailedLibraryDoesNotClearItsName) {
    setVariable("FFTX_SKIPPED_KERNELS", clFftKernels);
    makeWorkerPipeline()->run(unnamedJob());
    makeWorkerPipeline()->describe(impulseJob(Backend::ClFft));
    EXPECT_EQ(makeWorkerPipeline()->describe(unnamedJob()).backend, secondChoice());
}

TEST_F(BadDriver, ALostContextIsAnErrorAndTheNextJobHasTheDeviceAgain) {
    setVariable("FFTX_FATAL_KERNELS", clFftKernels);
    const auto worker = makeWorkerPipeline();
    EXPECT_EQ(failureOf([&] { worker->run(unnamedJob()); }), ErrorCode::Device);
    setVariable("FFTX_FATAL_KERNELS", "");
    EXPECT_EQ(worker->run(unnamedJob()).backend, Backend::ClFft);
}

TEST_F(BadDriver, ZerosOrNanInTheDataDoNotDecideATrial) {
    Job job = impulseJob(Backend::ClFft);
    job.data.values = Array::zeros(DType::Complex64, job.data.values.shape());
    setVariable("FFTX_SKIPPED_KERNELS", clFftKernels);
    EXPECT_EQ(failureOf([&] { makeWorkerPipeline()->run(job); }), ErrorCode::Device);
    setVariable("FFTX_SKIPPED_KERNELS", "");
    *job.data.values.data<std::complex<float>>() = NAN;
    job.prepare.detrend = Detrend::Linear;
    EXPECT_TRUE(makeWorkerPipeline()->run(job).hasNonFiniteInput);
}

TEST_F(BadDriver, AKernelThatDoesNotCompileGivesWayOrShowsItsLog) {
    setVariable("FFTX_BROKEN_KERNELS", clFftKernels + "," + vkFftKernels);
    const auto worker = makeWorkerPipeline();
    const RouteReport route = worker->run(unnamedJob());
    EXPECT_EQ(route.backend, Backend::Fftw);
    EXPECT_THAT(route.warnings, ElementsAre(AllOf(HasSubstr("clFFT failed"), HasSubstr("Using FFTW"))));
    EXPECT_TRUE(givesTheAnswer(*worker, unnamedJob()));

    const ProgramResult named = run("transform", {"--backend", "clfft"});
    EXPECT_EQ(named.status, 1);
    EXPECT_THAT(named.err, AllOf(HasSubstr("this compiler is broken"), HasSubstr(driverVersion())));
}

TEST_F(BadDriver, ThePreparationIsTriedTooWhenItsKernelChanges) {
    setVariable("FFTX_SKIPPED_KERNELS", "remap");
    const auto worker = makeWorkerPipeline();
    Job job = unnamedJob();
    EXPECT_EQ(worker->run(job).backend, Backend::ClFft);
    job.data.values = rolled(job.data.values, {0, 3});
    job.prepare.roll = {-3};
    EXPECT_EQ(worker->run(job).backend, Backend::Fftw);
    EXPECT_TRUE(givesTheAnswer(*worker, job));
}

TEST_F(BadDriver, AStreamedBatchIsTriedOnItsPiece) {
    setVariable("FFTX_SKIPPED_KERNELS", clFftKernels);
    Job job = impulseJob(Backend::ClFft, 16384);
    job.device.memoryLimitMiB = 1;
    const auto worker = makeWorkerPipeline();
    ASSERT_EQ(worker->describe(job).route, Route::Streamed);
    EXPECT_EQ(failureOf([&] { worker->run(job); }), ErrorCode::Device);
}

TEST_F(BadDriver, CustomCodeIsTriedThroughAKnownOneEvenBesideFftw) {
    Job job = impulseJob(Backend::Fftw);
    job.transform.pre = "v = v.x < 0 ? (float2)(NAN) : v;"; // Would ruin noise.
    setVariable("FFTX_SKIPPED_KERNELS", "remap");
    EXPECT_EQ(failureOf([&] { makeWorkerPipeline()->run(job); }), ErrorCode::Device);
    setVariable("FFTX_SKIPPED_KERNELS", "");
    EXPECT_TRUE(givesTheAnswer(*makeWorkerPipeline(), job));
}

TEST_F(BadDriver, AFrameThatTheDeviceGetsWrongIsMadeOnTheHost) {
    setVariable("FFTX_POSE_AS_GPU", "1");
    setVariable("FFTX_SKIPPED_KERNELS", "reduce");
    const FrameRequest lastRow{
        .section = {{{.length = 1024, .position = 1023}, {.length = 16}}, 1}, .x = {0, 16}, .width = 4};
    const Frame frame = makeWorkerPipeline()->frame(impulseJob(Backend::ClFft), Stage::Output, lastRow);
    for (Index cell = 0; cell < 4; ++cell)
        EXPECT_NEAR(frame.values.value({0, cell}).real(), 1024, 1e-3);
    EXPECT_EQ(launchesOf("reduce"), 1);
}

TEST_F(BadDriver, AFilterGivesWayForItsTransformsAndForItsOwnKernels) {
    for (const std::string& skipped : {clFftKernels, std::string("applyGain")}) {
        SCOPED_TRACE(skipped);
        setVariable("FFT_EXPLORER_CACHE", pathOf("cache-" + skipped));
        setVariable("FFTX_SKIPPED_KERNELS", skipped);
        const ProgramResult result =
            run("filter", {"--device", "0", "--lowpass", "0.001", "--boundary", "wrap", "-o", pathOf("out.npy")});
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_EQ(result.json()["backend"], nameOf(skipped == clFftKernels ? secondChoice() : Backend::Fftw));
        EXPECT_THAT(result.err, HasSubstr("wrong values"));
        const Array means = savedArray();
        for (const Index row : {0, 1023})
            EXPECT_NEAR(means.value({row, 15}).real(), static_cast<double>(row + 1) / 16, 1e-4);
    }
}

TEST_F(BadDriver, WithoutAGpuOnlyCommandsThatTimeOrNameSomethingCompile) {
    const auto backendOf = [&](const std::string& command, const std::vector<std::string>& arguments) {
        const ProgramResult result = run(command, arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_THAT(result.json()["warnings"], IsEmpty());
        return result.json()["backend"];
    };
    if (chooseDevice(makeWorkerPipeline()->inventory().devices).type != DeviceType::Cpu)
        GTEST_SKIP() << "This computer has a GPU.";
    EXPECT_EQ(backendOf("spectrum", {}), "fftw");
    EXPECT_EQ(backendOf("plot", {"-o", pathOf("figure.png")}), "fftw");
    EXPECT_EQ(backendOf("filter", {"--lowpass", "0.2"}), "fftw");
    EXPECT_EQ(launchesOf(""), 0);
    EXPECT_EQ(backendOf("spectrum", {"--device", "cpu"}), "clfft");
    EXPECT_EQ(backendOf("spectrum", {"--backend", "clfft"}), "clfft");
    EXPECT_EQ(backendOf("transform", {"--no-check"}), "clfft");
    setVariable("FFTX_POSE_AS_GPU", "1");
    EXPECT_EQ(backendOf("spectrum", {}), "clfft");
}

} // namespace
} // namespace fftx
