#include "backends/fftw/Fftw.h"
#include "bench/SelfTestCase.h"
#include "compute/opencl/ClCompute.h"
#include "core/Lengths.h"
#include "core/Spec.h"
#include "jobs/Preparation.h"
#include "pipeline/Assignment.h"
#include "plan/Runner.h"
#include "plan/TransformChecks.h"

#include <algorithm>
#include <set>

namespace fftx {
namespace {

/// FFTW with the limits of a device library, so that every route can be tried without compiling a kernel.
class FussyLibrary final : public Library {
public:
    Backend backend() const override { return Backend::Fftw; }
    const std::shared_ptr<Compute>& compute() const override { return m_fftw->compute(); }
    std::string lengthProblem(Index length, Kind kind, bool, Precision) const override {
        return largestPrimeFactor(length) > 13 || (kind != Kind::C2C && length > 100) ? "is refused" : "";
    }
    bool accepts(const Pass& pass) const override {
        return pass.batch.size() <= 1 && std::ranges::min(pass.inLayout().strides) > 0 &&
               std::ranges::min(pass.outLayout().strides) > 0 && m_fftw->accepts(pass);
    }
    Index scratchBytes(const Pass&) const override { return 0; }
    std::unique_ptr<PassPlan> plan(const Pass& pass) override { return m_fftw->plan(pass); }

private:
    std::shared_ptr<Library> m_fftw = makeFftw(FftwPlanner::Estimate);
};

/// Runs the random jobs that are small enough for plain sums, and returns the routes that they took.
std::set<Route> routesOfRandomJobs(const std::shared_ptr<Library>& library, std::uint64_t seeds) {
    std::set<Route> routes;
    Hardware hardware;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const Job job = selfTestJob(seed, {.backend = Backend::Fftw}, {.runsCustomCode = false});
        const Assignment assignment = assign(job, hardware, {});
        const TransformSpec& spec = assignment.request.spec;
        Index sumsPerElement = 0;
        for (const int axis : spec.axes)
            sumsPerElement += spec.shape[axis];
        if (elementCount(spec.shape) * sumsPerElement > 600'000)
            continue;
        SCOPED_TRACE(describeSelfTestJob(job));
        const auto runner = makeRunner(assignment.request, {library, {}});
        Upload upload;
        runner->run(assignment.resolved.source, Preparer().remapFor(job.prepare, assignment.resolved), upload, {});
        EXPECT_TRUE(meetsLimit(runner->output(), directDft(runner->input(), spec), spec,
                               runner->arrangement().recipe.isCoarse));
        routes.insert(runner->arrangement().route());
    }
    return routes;
}

TEST(Routes, AllGiveThePlainSums) {
    EXPECT_EQ(routesOfRandomJobs(std::make_shared<FussyLibrary>(), 250).size(), enumNames(Route{}).size());
}

TEST(Routes, TheReferenceLibraryGivesThePlainSums) {
    EXPECT_TRUE(routesOfRandomJobs(makeFftw(FftwPlanner::Estimate), 80).contains(Route::Native));
}

/// Runs on guarded buffers, with the output spread out by `steps`.
Route routeOnFftw(const TransformSpec& spec, const Array& input, const Shape& steps) {
    RunRequest request = plainRequest(spec, input);
    request.probe = {.guarded = true, .outputSteps = steps};
    const auto runner = makeRunner(request, {makeFftw(FftwPlanner::Estimate), {}});
    Upload upload;
    runner->run(input, {}, upload, {});
    EXPECT_TRUE(meetsLimit(runner->output(), directDft(input, spec), spec));
    return runner->arrangement().route();
}

// FFTW's planner would recurse for ever on several of these.
TEST(FftwRoutes, ReadBackwardsButNeverWriteSo) {
    const auto stepsOf = [](int signs) { return Shape{signs & 1 ? -1 : 1, signs & 2 ? -1 : 1, signs & 4 ? -1 : 1}; };
    for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R}) {
        const TransformSpec spec{.shape = {2, 3, 8}, .axes = {1, 2}, .kind = kind};
        const Array values = seededNoise(spec.inputType(), spec.inputShape());
        for (int signs = 0; signs < 64; ++signs) {
            SCOPED_TRACE(nameOf(kind) + " " + std::to_string(signs));
            std::vector<Slice> slices;
            for (const Index step : stepsOf(signs / 8))
                slices.push_back({{}, {}, step});
            const bool writesForwards = signs % 8 == 0;
            EXPECT_EQ(routeOnFftw(spec, values.sliced(slices), stepsOf(signs % 8)),
                      writesForwards && kind != Kind::C2R ? Route::Native : Route::Repacked);
        }
    }
}

TEST(FftwRoutes, NeverWorkInABackwardInput) {
    const auto fftw = makeFftw(FftwPlanner::Estimate);
    Pass pass{.axes = {{3, -5, 8}, {8, 1, 1}}, .mayDestroyInput = true};
    pass.kind = Kind::C2R;
    EXPECT_FALSE(fftw->accepts(pass));
    pass.axes[0].inStride = 5;
    EXPECT_TRUE(fftw->accepts(pass));
}

/// Plans for clFFT without compiling or allocating.
Index onlyLengthOfPasses(const Recipe& recipe) {
    std::set<Index> lengths;
    for (const Step& step : recipe.steps) {
        if (const auto* call = std::get_if<PassStep>(&step))
            lengths.insert(call->pass.pointCount());
    }
    return lengths.size() == 1 ? *lengths.begin() : 0;
}

class ClFftRoutes : public testing::Test {
protected:
    Recipe recipeOf(const TransformSpec& given, const Layout& input) const {
        const TransformSpec spec = normalized(given);
        return makeRecipe({spec, {spec.inputType(), input}, {spec.outputType(), Layout::packed(spec.outputShape())}},
                          *m_library);
    }
    Route routeOf(const TransformSpec& spec) const { return recipeOf(spec, Layout::packed(spec.inputShape())).route; }

private:
    std::shared_ptr<Library> m_library = makeLibrary({}, ClCompute::open(chooseDevice(listDevices())));
};

TEST_F(ClFftRoutes, AreTheFirstThatFit) {
    EXPECT_EQ(routeOf({.shape = {4, 1024, 1024}, .axes = {2, 1}}), Route::Native);
    EXPECT_EQ(routeOf({.shape = {3, 64, 64}, .axes = {1}}), Route::Looped);
    EXPECT_EQ(routeOf({.shape = {300, 64, 50}, .axes = {1}}), Route::Repacked);
    EXPECT_EQ(routeOf({.shape = {4, 4, 4, 4}}), Route::Split);
    EXPECT_EQ(routeOf({.shape = {309}, .kind = Kind::R2C}), Route::ChirpZ);
}

TEST_F(ClFftRoutes, NameTheFactorThatItLacks) {
    const Shape shape{168, 134, 40};
    EXPECT_NE(recipeOf({shape}, Layout::packed(shape)).reason.find("prime factor 67"), std::string::npos);
}

TEST_F(ClFftRoutes, ConvolveNoMorePointsThanHalfASpectrumNeeds) {
    const TransformSpec real{.shape = {43}, .kind = Kind::R2C}; // With 22 bins, it just fits 64 points.
    EXPECT_EQ(onlyLengthOfPasses(recipeOf(real, Layout::packed({43}))), 64);
    EXPECT_EQ(onlyLengthOfPasses(recipeOf({.shape = {43}}, Layout::packed({43}))), 128);
    expectCorrect(real);
    expectCorrect({.shape = {43}, .kind = Kind::C2R});
}

TEST(TiledRoutes, ConvolveOverLengthsBetweenThePowersOfTwo) {
    const TransformSpec spec{{8209}, {0}, Kind::R2C};
    const auto library = makeLibrary({Backend::Tiled}, ClCompute::open(chooseDevice(listDevices())));
    const Problem problem{spec, {DType::Float32, Layout::packed({8209})}, {DType::Complex64, Layout::packed({4105})}};
    EXPECT_EQ(onlyLengthOfPasses(makeRecipe(problem, *library)), 25 * 512);
    expectCorrect(spec, {.backend = Backend::Tiled});
}

TEST_F(ClFftRoutes, KeepLongStridedAxesFromItsAbort) {
    EXPECT_EQ(recipeOf({.shape = {1 << 25}}, {{1 << 25}, {2}}).route, Route::Repacked);
    EXPECT_EQ(recipeOf({.shape = {1 << 23}, .precision = Precision::Double}, {{1 << 23}, {2}}).route, Route::Repacked);
    // The first axis of a packed array is strided too.
    const Shape tall{1 << 23, 2};
    const Recipe recipe = recipeOf({.shape = tall, .precision = Precision::Double}, Layout::packed(tall));
    for (const Step& step : recipe.steps) {
        if (const auto* call = std::get_if<PassStep>(&step); call != nullptr && call->pass.pointCount() > 2) {
            EXPECT_EQ(call->pass.axes.front().inStride, 1);
        }
    }
    EXPECT_EQ(recipe.route, Route::Split);
}

TEST_F(ClFftRoutes, MakeRealAxesBeyondItsCapComplex) {
    EXPECT_EQ(routeOf({.shape = {1 << 24}, .kind = Kind::R2C}), Route::Native);
    EXPECT_EQ(routeOf({.shape = {1 << 25}, .kind = Kind::R2C}), Route::Split);
    EXPECT_EQ(routeOf({.shape = {1 << 23}, .kind = Kind::C2R, .precision = Precision::Double}), Route::Split);
}

TEST(VkFftRoutes, KeepItsOwnChirpZOffALongThirdDimension) {
    FFTX_SKIP_WITHOUT(Backend::VkFft);
    const auto library = makeLibrary({Backend::VkFft}, ClCompute::open(chooseDevice(listDevices())));
    const auto routeOf = [&](const Shape& shape) {
        const Storage packed{DType::Complex64, Layout::packed(shape)};
        return makeRecipe({{shape, {1, 2, 3}}, packed, packed}, *library).route;
    };
    EXPECT_EQ(routeOf({2, 1009, 10, 3}), Route::Split);
    EXPECT_EQ(routeOf({2, 1000, 10, 3}), Route::Native);
}

} // namespace
} // namespace fftx
