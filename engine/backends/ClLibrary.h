#pragma once

#include "backends/Library.h"
#include "compute/opencl/ClCompute.h"

namespace fftx {

/// What the libraries on OpenCL devices share.
class ClLibrary : public Library {
public:
    explicit ClLibrary(const std::shared_ptr<ClCompute>& device) : m_compute(device) {}

    const std::shared_ptr<Compute>& compute() const override { return m_compute; }

protected:
    ClCompute& device() const { return static_cast<ClCompute&>(*m_compute); }

    /// Calls `plan`, in which the library compiles its kernels, with `preamble` before each. Where the driver would
    /// refuse to launch one, it is called again for smaller limits. Throws ErrorCode::Device, with the log, if a kernel
    /// does not compile, and ErrorCode::Unsupported if none fits.
    void buildKernels(const std::function<void(const GroupLimits&)>& plan, std::string_view preamble = {}) const;
    /// ErrorCode::Unsupported for `work`, such as "an axis of 4096 points", within these limits.
    Error tooSmallFor(const std::string& work, const GroupLimits& limits) const;

private:
    std::shared_ptr<Compute> m_compute;
};

/// clFFT and VkFFT both print numbers into kernel text in the C locale of the moment, and neither may plan on two
/// threads at once. This holds one lock for them and gives the calling thread the "C" locale meanwhile.
class KernelGeneration {
public:
    KernelGeneration();
    KernelGeneration(const KernelGeneration&) = delete;
    KernelGeneration& operator=(const KernelGeneration&) = delete;
    ~KernelGeneration();

private:
    struct Locales;
    std::unique_lock<std::mutex> m_lock;
    std::unique_ptr<Locales> m_locales;
};

} // namespace fftx
