#include "plan/Trial.h"
#include "backends/fftw/Fftw.h"
#include "compute/host/HostCompute.h"
#include "compute/opencl/ClCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "plan/Noise.h"
#include "plan/Runner.h"

#include <gtest/gtest.h>

#include <random>

namespace fftx {
namespace {

/// The host's memory and kernels, under the name of a driver that no trial has seen.
class UnknownDevice final : public Compute {
public:
    UnknownDevice() {
        m_limits.isHost = false;
        m_limits.driver = std::to_string(std::random_device()());
    }
    const ComputeLimits& limits() const override { return m_limits; }
    BufferPtr allocate(Index bytes) override { return m_host->allocate(bytes); }
    BufferPtr part(const BufferPtr& buffer, Index offset, Index bytes) override {
        return m_host->part(buffer, offset, bytes);
    }
    void upload(const std::byte* bytes, Buffer& target, Index count) override { m_host->upload(bytes, target, count); }
    void download(const Buffer& source, std::byte* bytes, Index count) override {
        m_host->download(source, bytes, count);
    }
    void copy(const Buffer& source, Buffer& target, Index count) override { m_host->copy(source, target, count); }
    void finish() override {}
    RemapKernel compile(const Remap& remap) override { return m_host->compile(remap); }

private:
    std::shared_ptr<Compute> m_host = hostCompute();
    ComputeLimits m_limits = m_host->limits();
};

/// FFTW on that device, with `spoil` applied to the first number of each output.
class SpoiltLibrary final : public Library {
public:
    explicit SpoiltLibrary(std::function<void(std::byte*)> spoil) : m_spoil(std::move(spoil)) {}

    Backend backend() const override { return Backend::Direct; }
    const std::shared_ptr<Compute>& compute() const override { return m_device; }
    std::string lengthProblem(Index, Kind, bool, Precision) const override { return {}; }
    bool accepts(const Pass& pass) const override { return m_fftw->accepts(pass); }
    Index scratchBytes(const Pass&) const override { return 0; }
    std::unique_ptr<PassPlan> plan(const Pass& pass) override {
        struct Plan final : PassPlan {
            std::unique_ptr<PassPlan> sound;
            std::function<void(std::byte*)> spoil;

            void enqueue(const Memory& in, const Memory& out) override {
                sound->enqueue(in, out);
                spoil(hostAddress(out.values));
            }
        };
        auto plan = std::make_unique<Plan>();
        plan->sound = m_fftw->plan(pass);
        plan->spoil = m_spoil;
        return plan;
    }

private:
    std::function<void(std::byte*)> m_spoil;
    std::shared_ptr<Compute> m_device = std::make_shared<UnknownDevice>();
    std::shared_ptr<Library> m_fftw = makeFftw(FftwPlanner::Estimate);
};

void prove(const RunRequest& request, const std::function<void(std::byte*)>& spoil) {
    Upload upload;
    makeRunner(request, {std::make_shared<SpoiltLibrary>(spoil), {}})->prove({}, upload, {});
}

RunRequest requestFor(const TransformSpec& given, DType dtype, const Layout& layout = {}) {
    const TransformSpec spec = normalized(given);
    return {.spec = spec, .source = {dtype, layout.shape.empty() ? Layout::packed(spec.inputShape()) : layout}};
}

TEST(Trial, FindsOneLostElementInAMillion) {
    const RunRequest request = requestFor({.shape = {1024, 1024}}, DType::Complex64);
    EXPECT_NO_THROW(prove(request, [](std::byte*) {}));
    EXPECT_THROW(prove(request, [](std::byte* out) { std::fill_n(out, 8, std::byte{}); }), WrongValues);
    EXPECT_THROW(prove(request, [](std::byte* out) { std::fill_n(out, 4, std::byte{0xFF}); }), WrongValues);
}

TEST(Trial, FindsSinglePrecisionInADoublePlan) {
    const auto round = [](std::byte* out) {
        auto& value = *reinterpret_cast<double*>(out);
        value = static_cast<float>(value);
    };
    EXPECT_THROW(prove(requestFor({.shape = {64}, .precision = Precision::Double}, DType::Complex128), round),
                 WrongValues);
}

TEST(Trial, PassesAHalfSpectrumOfIntegersOrOfOverlappingRows) {
    const TransformSpec spec{.shape = {6, 8}, .kind = Kind::C2R, .hermitianInput = true};
    int runs = 0;
    prove(requestFor(spec, DType::Int16), [&](std::byte*) { ++runs; });
    prove(requestFor(spec, DType::Complex64, {{6, 5}, {2, 1}}), [&](std::byte*) { ++runs; });
    EXPECT_EQ(runs, 2);
}

TEST(Trial, ProvesAProgramOnPlanarBuffersWithGaps) {
    const TransformSpec spec = normalized({.shape = {5, 12}});
    const Storage storage{DType::Complex64, {spec.shape, {-30, 2}, 123}, true};
    const auto proveWith = [&](const std::function<void(std::byte*)>& spoil) {
        const Executor executor{std::make_shared<SpoiltLibrary>(spoil), {}};
        const Problem problem{spec, storage, storage};
        provenProgram(problem, makeRecipe(problem, *executor.library), executor, {});
    };
    EXPECT_NO_THROW(proveWith([](std::byte*) {}));
    EXPECT_THROW(proveWith([](std::byte* out) { std::fill_n(out, 4, std::byte{}); }), WrongValues);
}

// A frame kernel that fails is replaced without a word, so only this would show a trial that is too strict.
TEST(Trial, EveryFrameKernelPassesOnAGpu) {
    const auto device = ClCompute::open(chooseDevice(listDevices()));
    if (!device->limits().reducesFrames)
        GTEST_SKIP() << "Frames are made on the host here.";
    for (const DType dtype : {DType::Float32, DType::Complex64, DType::Complex128}) {
        for (int quantity = 0; quantity <= static_cast<int>(Quantity::MeanReal); ++quantity) {
            for (const int yAxis : {-1, 0}) {
                const FrameRequest request{.section = {.yAxis = yAxis}, .quantity = static_cast<Quantity>(quantity)};
                if (dtype != DType::Complex128 || device->limits().hasDouble) {
                    EXPECT_TRUE(mayReduceFrame(*device, {dtype, {}, dtype == DType::Complex128}, request))
                        << quantity << yAxis;
                }
            }
        }
    }
}

TEST(Trial, NoiseIsSeededAndNeverSmall) {
    for (const DType dtype : {DType::UInt8, DType::Int16, DType::Float32, DType::Complex128}) {
        const Storage storage{dtype, Layout::packed({1000})};
        const Array noise = noiseIn(storage, 1);
        const Array same = noiseIn(storage, 1);
        const Array other = noiseIn(storage, 2);
        const double top = dtype <= DType::Int16 ? 100 : 1;
        int shared = 0;
        for (Index i = 0; i < 1000; ++i) {
            EXPECT_NEAR(std::abs(noise.value({i}).real()), 0.75 * top, 0.25 * top);
            EXPECT_EQ(noise.value({i}), same.value({i}));
            shared += noise.value({i}) == other.value({i}) ? 1 : 0;
        }
        EXPECT_LT(shared, 50);
    }
}

} // namespace
} // namespace fftx
