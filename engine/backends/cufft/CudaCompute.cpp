#include "backends/cufft/CudaCompute.h"

#include "backends/cufft/CudaCopy.h"
#include "compute/PinnedTransfer.h"
#include "compute/Staging.h"
#include "compute/host/HostCompute.h"
#include "core/DTypes.h"

#include <cuda.h>
#include <fmt/format.h>

#include <bit>
#include <map>

namespace fftx {
namespace {

struct CudaDriver {
    void* library = loadCudaLibrary({"libcuda.so.1"}, "cuFFT needs an NVIDIA GPU and its driver.");
    decltype(cuInit)* init = FFTX_CUDA_SYMBOL(library, cuInit);
    decltype(cuDriverGetVersion)* version = FFTX_CUDA_SYMBOL(library, cuDriverGetVersion);
    decltype(cuDeviceGetCount)* deviceCount = FFTX_CUDA_SYMBOL(library, cuDeviceGetCount);
    decltype(cuDeviceGetName)* deviceName = FFTX_CUDA_SYMBOL(library, cuDeviceGetName);
    decltype(cuDeviceTotalMem)* totalMemory = FFTX_CUDA_SYMBOL(library, cuDeviceTotalMem);
    decltype(cuDevicePrimaryCtxRetain)* retainContext = FFTX_CUDA_SYMBOL(library, cuDevicePrimaryCtxRetain);
    decltype(cuDevicePrimaryCtxRelease)* releaseContext = FFTX_CUDA_SYMBOL(library, cuDevicePrimaryCtxRelease);
    decltype(cuCtxSetCurrent)* setContext = FFTX_CUDA_SYMBOL(library, cuCtxSetCurrent);
    decltype(cuStreamSynchronize)* synchronize = FFTX_CUDA_SYMBOL(library, cuStreamSynchronize);
    decltype(cuMemAlloc)* allocate = FFTX_CUDA_SYMBOL(library, cuMemAlloc);
    decltype(cuMemFree)* free = FFTX_CUDA_SYMBOL(library, cuMemFree);
    decltype(cuMemcpyHtoD)* upload = FFTX_CUDA_SYMBOL(library, cuMemcpyHtoD);
    decltype(cuMemcpyDtoH)* download = FFTX_CUDA_SYMBOL(library, cuMemcpyDtoH);
    decltype(cuMemAllocHost)* allocatePinned = FFTX_CUDA_SYMBOL(library, cuMemAllocHost);
    decltype(cuMemFreeHost)* freePinned = FFTX_CUDA_SYMBOL(library, cuMemFreeHost);
    decltype(cuMemcpyHtoDAsync)* startUpload = FFTX_CUDA_SYMBOL(library, cuMemcpyHtoDAsync);
    decltype(cuMemcpyDtoHAsync)* startDownload = FFTX_CUDA_SYMBOL(library, cuMemcpyDtoHAsync);
    decltype(cuMemcpyDtoD)* copy = FFTX_CUDA_SYMBOL(library, cuMemcpyDtoD);
    decltype(cuModuleLoadData)* loadModule = FFTX_CUDA_SYMBOL(library, cuModuleLoadData);
    decltype(cuModuleUnload)* unloadModule = FFTX_CUDA_SYMBOL(library, cuModuleUnload);
    decltype(cuModuleGetFunction)* findKernel = FFTX_CUDA_SYMBOL(library, cuModuleGetFunction);
    decltype(cuLaunchKernel)* launch = FFTX_CUDA_SYMBOL(library, cuLaunchKernel);
};

const CudaDriver& cudaDriver() {
    static const CudaDriver driver;
    return driver;
}

void checkCuda(CUresult result, std::string_view action) {
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        throw Error(ErrorCode::TooLarge, fmt::format("{} failed: the GPU is out of memory.", action),
                    "Use a smaller shape.");
    if (result != CUDA_SUCCESS)
        throw Error(ErrorCode::Device, fmt::format("{} failed (CUDA status {}).", action, static_cast<int>(result)),
                    "Try another library.");
}

struct CudaBuffer final : Buffer {
    CudaBuffer(CUdeviceptr start, Index bytes, BufferPtr whole)
        : Buffer(bytes), pointer(start), parent(std::move(whole)) {}
    ~CudaBuffer() override {
        if (!parent)
            cudaDriver().free(pointer);
    }

    CUdeviceptr pointer;
    BufferPtr parent;
};

CUdeviceptr pointerOf(const Buffer& buffer) {
    return static_cast<const CudaBuffer&>(buffer).pointer;
}

struct UnloadCudaModule {
    void operator()(CUmodule module) const { cudaDriver().unloadModule(module); }
};
using CudaModule = std::unique_ptr<std::remove_pointer_t<CUmodule>, UnloadCudaModule>;

struct FreePinnedMemory {
    void operator()(std::byte* memory) const { cudaDriver().freePinned(memory); }
};

class CudaDevice final : public CudaCompute {
public:
    CudaDevice(CUdevice device, const std::string& name) : m_device(device) {
        std::size_t bytes = 0;
        checkCuda(m_driver.totalMemory(&bytes, device), "Reading the GPU's memory size");
        checkCuda(m_driver.retainContext(&m_context, device), "Opening " + name);
        int version = 0;
        m_driver.version(&version);
        m_limits = {.name = name,
                    .driver = fmt::format("for CUDA {}.{}", version / 1000, version % 1000 / 10),
                    .stagesThroughHost = true,
                    .memoryBytes = static_cast<Index>(bytes),
                    .largestAllocationBytes = static_cast<Index>(bytes),
                    .offsetAlignmentBytes = 16};
    }
    CudaDevice(const CudaDevice&) = delete;
    CudaDevice& operator=(const CudaDevice&) = delete;
    ~CudaDevice() override {
        m_driver.setContext(m_context);
        m_copyModules.clear();
        m_pinned.reset();
        m_driver.releaseContext(m_device);
    }

    void activate() const override { m_driver.setContext(m_context); }
    const ComputeLimits& limits() const override { return m_limits; }

    BufferPtr allocate(Index bytes) override {
        activate();
        CUdeviceptr pointer = 0;
        checkCuda(m_driver.allocate(&pointer, bytes), "Allocating device memory");
        return std::make_shared<CudaBuffer>(pointer, bytes, nullptr);
    }
    BufferPtr part(const BufferPtr& buffer, Index offsetBytes, Index bytes) override {
        return std::make_shared<CudaBuffer>(pointerOf(*buffer) + offsetBytes, bytes, buffer);
    }
    void upload(const std::byte* bytes, Buffer& target, Index count) override {
        activate();
        if (count < PinnedTransfer::pinnedBytes)
            return checkCuda(m_driver.upload(pointerOf(target), bytes, count), "Uploading");
        const auto start = [&](std::byte* block, Index offset, Index size) {
            checkCuda(m_driver.startUpload(pointerOf(target) + offset, block, size, nullptr), "Uploading");
        };
        PinnedTransfer{pinnedMemory(), start, [this] { finish(); }}.upload(bytes, count);
    }
    void download(const Buffer& source, std::byte* bytes, Index count) override {
        activate();
        if (count < PinnedTransfer::pinnedBytes)
            return checkCuda(m_driver.download(bytes, pointerOf(source), count), "Downloading");
        const auto start = [&](std::byte* block, Index offset, Index size) {
            checkCuda(m_driver.startDownload(block, pointerOf(source) + offset, size, nullptr), "Downloading");
        };
        PinnedTransfer{pinnedMemory(), start, [this] { finish(); }}.download(bytes, count);
    }
    void copy(const Buffer& source, Buffer& target, Index count) override {
        activate();
        checkCuda(m_driver.copy(pointerOf(target), pointerOf(source), count), "Copying on the device");
    }
    void finish() override {
        activate();
        checkCuda(m_driver.synchronize(nullptr), "Running on the device");
    }

    RemapKernel compile(const Remap& remap) override {
        if (!isPlainCopy(remap))
            return stagedRemap(*this, hostCompute(), remap);
        const Index unit = remap.to.unitBytes();
        return [this, kernel = copyKernel(precisionOf(remap.to.dtype)), shape = cudaCopyShapeOf(remap),
                fromStart = remap.from.layout.offset * unit,
                toStart = remap.to.layout.offset * unit](const Memory& from, const Memory& to, const Shape&) {
            launchCopy(kernel, pointerOf(*from.values) + fromStart, pointerOf(*to.values) + toStart, shape);
        };
    }

private:
    std::byte* pinnedMemory() {
        if (!m_pinned) {
            void* memory = nullptr;
            checkCuda(m_driver.allocatePinned(&memory, PinnedTransfer::pinnedBytes), "Allocating pinned memory");
            m_pinned.reset(static_cast<std::byte*>(memory));
        }
        return m_pinned.get();
    }

    CUfunction copyKernel(Precision precision) {
        activate();
        CudaModule& module = m_copyModules[precision];
        if (!module) {
            CUmodule loaded = nullptr;
            checkCuda(m_driver.loadModule(&loaded, cudaCopyPtx(precision).c_str()), "Compiling the copy kernel");
            module.reset(loaded);
        }
        CUfunction kernel = nullptr;
        checkCuda(m_driver.findKernel(&kernel, module.get(), "copy"), "Compiling the copy kernel");
        return kernel;
    }

    void launchCopy(CUfunction kernel, CUdeviceptr from, CUdeviceptr to, CudaCopyShape shape) const {
        constexpr unsigned threads = 256;
        const auto blocks = static_cast<unsigned>((shape.count + threads - 1) / threads);
        void* parameters[] = {&from, &to, &shape};
        activate();
        checkCuda(m_driver.launch(kernel, blocks, 1, 1, threads, 1, 1, 0, nullptr, parameters, nullptr),
                  "Copying on the device");
    }

    const CudaDriver& m_driver = cudaDriver();
    CUdevice m_device;
    CUcontext m_context = nullptr;
    ComputeLimits m_limits;
    std::map<Precision, CudaModule> m_copyModules;
    std::unique_ptr<std::byte, FreePinnedMemory> m_pinned;
};

} // namespace

void* loadCudaLibrary(const std::vector<std::string>& names, const std::string& advice) {
    for (const std::string& name : names) {
        if (void* library = dlopen(name.c_str(), RTLD_LAZY))
            return library;
    }
    throw Error(ErrorCode::Unsupported, names.front() + " was not found.", advice);
}

void CudaCompute::requireDriver() {
    if (cudaDriver().init(0) != CUDA_SUCCESS)
        throw Error(ErrorCode::Unsupported, "NVIDIA's driver found no usable GPU.", "Choose another library.");
}

std::shared_ptr<CudaCompute> CudaCompute::open(const std::string& deviceName) {
    requireDriver();
    int count = 0;
    checkCuda(cudaDriver().deviceCount(&count), "Listing CUDA devices");
    for (CUdevice device = 0; device < count; ++device) {
        char name[256] = {};
        checkCuda(cudaDriver().deviceName(name, sizeof name - 1, device), "Listing CUDA devices");
        if (deviceName.empty() || deviceName == name)
            return std::make_shared<CudaDevice>(device, name);
    }
    throw Error(ErrorCode::Unsupported, fmt::format("cuFFT cannot run on {}.", deviceName), "Choose an NVIDIA GPU.");
}

void* CudaCompute::address(const BufferPtr& buffer) {
    return std::bit_cast<void*>(pointerOf(*buffer));
}

} // namespace fftx
