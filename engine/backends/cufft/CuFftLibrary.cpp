#include "backends/cufft/CuFft.h"
#include "backends/cufft/CudaCompute.h"
#include "compute/opencl/ClCompute.h"
#include "core/Layouts.h"
#include "core/Lengths.h"

#include <cufft.h>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

struct CuFftApi {
    std::string fileName = fmt::format("libcufft.so.{}", CUFFT_VER_MAJOR);
    void* library = loadCudaLibrary({fileName, FFTX_CUDA_LIBRARY_DIR "/" + fileName}, "Install the CUDA toolkit.");
    decltype(cufftGetVersion)* version = FFTX_CUDA_SYMBOL(library, cufftGetVersion);
    decltype(cufftCreate)* create = FFTX_CUDA_SYMBOL(library, cufftCreate);
    decltype(cufftDestroy)* destroy = FFTX_CUDA_SYMBOL(library, cufftDestroy);
    decltype(cufftMakePlanMany64)* plan = FFTX_CUDA_SYMBOL(library, cufftMakePlanMany64);
    /// Runs a plan of any type, unlike the six cufftExec functions.
    cufftResult (*execute)(cufftHandle, void*, void*,
                           int) = cudaSymbol<cufftResult(cufftHandle, void*, void*, int)>(library, "cufftXtExec");
};

const CuFftApi& cuFftApi() {
    CudaCompute::requireDriver();
    static const CuFftApi api;
    return api;
}

void checkCuFft(cufftResult result, std::string_view action) {
    if (result != CUFFT_SUCCESS)
        throw Error(result == CUFFT_ALLOC_FAILED ? ErrorCode::TooLarge : ErrorCode::Device,
                    fmt::format("{} failed (cuFFT status {}).", action, static_cast<int>(result)),
                    "Try a smaller shape or another library.");
}

/// The stored length of each transformed axis, as cuFFT's "embed" arrays give it; unset unless the strides nest.
std::optional<std::vector<long long>> embedding(const Pass& pass, const Layout& side) {
    std::vector<long long> stored;
    for (int axis = static_cast<int>(pass.batch.size()); axis < side.rank(); ++axis) {
        const Index stride = side.strides[axis];
        if (stride <= 0 || (!stored.empty() && side.strides[axis - 1] % stride != 0))
            return std::nullopt;
        stored.push_back(stored.empty() ? side.shape[axis] : side.strides[axis - 1] / stride);
        if (stored.back() < side.shape[axis])
            return std::nullopt;
    }
    return stored;
}

class CuFftPlan final : public PassPlan {
public:
    CuFftPlan(const CudaCompute& device, const Pass& pass)
        : m_device(device), m_direction(pass.direction == Direction::Forward ? CUFFT_FORWARD : CUFFT_INVERSE) {
        constexpr cufftType types[2][3] = {{CUFFT_C2C, CUFFT_R2C, CUFFT_C2R}, {CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D}};
        std::vector<long long> lengths;
        lengths.reserve(pass.axes.size());
        for (const Dim& axis : pass.axes)
            lengths.push_back(axis.length);
        std::vector<long long> in = embedding(pass, pass.inLayout()).value();
        std::vector<long long> out = embedding(pass, pass.outLayout()).value();
        const Dim batch = pass.singleBatch();
        std::size_t scratchBytes = 0;
        device.activate();
        checkCuFft(m_api.create(&m_plan.handle), "Starting cuFFT");
        m_plan.destroy = m_api.destroy;
        checkCuFft(m_api.plan(m_plan.handle, static_cast<int>(lengths.size()), lengths.data(), in.data(),
                              pass.axes.back().inStride, batch.inStride, out.data(), pass.axes.back().outStride,
                              batch.outStride, types[static_cast<int>(pass.precision)][static_cast<int>(pass.kind)],
                              batch.length, &scratchBytes),
                   "Planning with cuFFT");
    }

    void enqueue(const Memory& in, const Memory& out) override {
        m_device.activate();
        checkCuFft(m_api.execute(m_plan.handle, CudaCompute::address(in.values), CudaCompute::address(out.values),
                                 m_direction),
                   "Running cuFFT");
    }

private:
    struct Handle {
        cufftHandle handle = 0;
        decltype(cufftDestroy)* destroy = nullptr;

        ~Handle() {
            if (destroy != nullptr)
                destroy(handle);
        }
    };

    const CuFftApi& m_api = cuFftApi();
    const CudaCompute& m_device;
    int m_direction;
    Handle m_plan;
};

class CuFftLibrary final : public Library {
public:
    explicit CuFftLibrary(const std::string& deviceName) : m_compute(CudaCompute::open(deviceName)) { cuFftApi(); }

    Backend backend() const override { return Backend::CuFft; }
    const std::shared_ptr<Compute>& compute() const override { return m_compute; }
    bool pairsRealRows(Kind kind) const override { return kind != Kind::C2C; }
    std::string lengthProblem(Index, Kind, bool, Precision) const override { return {}; }

    bool accepts(const Pass& pass) const override {
        const Layout in = pass.inLayout();
        const Layout out = pass.outLayout();
        // Real transforms may overwrite their input: c2r always, and r2c unless it is packed.
        const bool keepsInput =
            pass.kind == Kind::C2C || (pass.kind == Kind::R2C && in.isPacked(Order::C) && out.isPacked(Order::C));
        // It may also use the gaps in its output as scratch.
        const bool ownsOutput = isDense(out) || (pass.inPlace && isDense(in));
        const Dim batch = pass.singleBatch();
        return !pass.planarIn && !pass.planarOut && pass.batch.size() <= 1 && batch.inStride > 0 && ownsOutput &&
               (keepsInput || pass.inPlace ||
                (pass.mayDestroyInput && in.isPacked(Order::C) && out.isPacked(Order::C))) &&
               embedding(pass, in) && embedding(pass, out);
    }

    /// It has kernels for primes up to 127, and its own chirp-z beyond.
    bool isCoarse(const Pass& pass) const override {
        return std::ranges::any_of(pass.axes, [](const Dim& axis) { return largestPrimeFactor(axis.length) > 127; });
    }
    Index scratchBytes(const Pass& pass) const override { return pass.complexBytes() * (isCoarse(pass) ? 8 : 1); }

    std::unique_ptr<PassPlan> plan(const Pass& pass) override {
        return std::make_unique<CuFftPlan>(static_cast<CudaCompute&>(*m_compute), pass);
    }

private:
    std::shared_ptr<Compute> m_compute;
};

} // namespace

std::shared_ptr<Library> makeCuFft(const std::shared_ptr<ClCompute>& device) {
    return std::make_shared<CuFftLibrary>(device ? device->info().name : "");
}

std::string cuFftVersion() {
    int version = 0;
    cuFftApi().version(&version);
    return fmt::format("{}.{}.{}", version / 1000, version % 1000 / 100, version % 100);
}

} // namespace fftx
