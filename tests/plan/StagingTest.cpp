#include "compute/Staging.h"

#include "core/Spec.h"
#include "plan/Recipe.h"
#include "plan/TransformChecks.h"

#include <algorithm>

namespace fftx {
namespace {

/// A device like cuFFT's, on which routes can be described but not run.
class StagingCompute final : public Compute {
public:
    const ComputeLimits& limits() const override { return m_limits; }
    BufferPtr allocate(Index) override { return {}; }
    BufferPtr part(const BufferPtr&, Index, Index) override { return {}; }
    void upload(const std::byte*, Buffer&, Index) override {}
    void download(const Buffer&, std::byte*, Index) override {}
    void copy(const Buffer&, Buffer&, Index) override {}
    void finish() override {}
    RemapKernel compile(const Remap&) override { return {}; }

private:
    ComputeLimits m_limits{.stagesThroughHost = true};
};

class StagingLibrary final : public Library {
public:
    Backend backend() const override { return Backend::CuFft; }
    const std::shared_ptr<Compute>& compute() const override { return m_compute; }
    std::string lengthProblem(Index length, Kind, bool, Precision) const override {
        return length == 17 ? "is refused" : "";
    }
    bool accepts(const Pass& pass) const override {
        return !pass.planarIn && (pass.kind != Kind::C2R || pass.mayDestroyInput);
    }
    Index scratchBytes(const Pass&) const override { return 0; }
    std::unique_ptr<PassPlan> plan(const Pass&) override { return {}; }

private:
    std::shared_ptr<Compute> m_compute = std::make_shared<StagingCompute>();
};

Index stagedStepCount(const TransformSpec& given, bool isPlanar = false) {
    const TransformSpec spec = normalized(given);
    const Recipe recipe = makeRecipe({spec,
                                      {spec.inputType(), Layout::packed(spec.inputShape()), isPlanar},
                                      {spec.outputType(), Layout::packed(spec.outputShape())}},
                                     StagingLibrary());
    const Index count = std::ranges::count_if(recipe.steps, [](const Step& step) {
        return std::visit([](const auto& known) { return known.description.ends_with("through the host)"); }, step);
    });
    EXPECT_EQ(recipe.isStaged, count > 0);
    return count;
}

TEST(Staging, SparesCopiesProjectionsAndScales) {
    EXPECT_EQ(stagedStepCount({.shape = {4, 6}, .kind = Kind::C2R}), 0);
    EXPECT_EQ(stagedStepCount({.shape = {4, 6}, .kind = Kind::C2R, .hermitianInput = true}), 0);
    EXPECT_EQ(stagedStepCount({.shape = {4, 6}, .direction = Direction::Inverse}), 0);
}

TEST(Staging, IsNamedInEachStepThatNeedsIt) {
    EXPECT_EQ(stagedStepCount({.shape = {4, 6}}, true), 1);
    EXPECT_EQ(stagedStepCount({.shape = {4, 6}, .code = {.post = "v *= 2;"}}), 1);
    EXPECT_EQ(stagedStepCount({.shape = {17}}), 3);
}

TEST(Staging, CuFftCopiesEveryLayoutOnItsDevice) {
    if (const std::string problem = whyUnavailable(Backend::CuFft); !problem.empty())
        GTEST_SKIP() << problem;
    for (const Precision precision : {Precision::Single, Precision::Double}) {
        for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R}) {
            const TransformSpec spec{
                .shape = {5, 6, 7, 8}, .axes = {0, 2, 3}, .kind = kind, .precision = precision, .norm = Norm::Ortho};
            for (const Order order : {Order::C, Order::F}) {
                const Array values = seededNoise(spec.inputType(), spec.inputShape(), 1, order);
                expectCorrect(spec, {.backend = Backend::CuFft}, values);
                expectCorrect(spec, {.backend = Backend::CuFft}, values.sliced({{}, {{}, {}, -1}}));
            }
        }
    }
}

} // namespace
} // namespace fftx
