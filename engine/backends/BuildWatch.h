#pragma once

#include "compute/opencl/ClCompute.h"

#include <optional>

namespace fftx {

/// While it lives, it stands between an FFT library on this thread and the OpenCL driver. It tells the library the
/// limits to plan for, puts a preamble before its kernels, and notes the first kernel that does not compile or that the
/// device cannot run. The libraries offer no hook for any of this, so BuildWatch.cpp defines three OpenCL functions,
/// which pass every call on to the next definition.
class BuildWatch {
public:
    /// A kernel that compiled but cannot be launched.
    struct Misfit {
        GroupLimits needed;
        /// What the driver allows this kernel.
        GroupLimits allowed;
    };

    BuildWatch(const ClCompute& device, const GroupLimits& limits, std::string_view preamble);
    BuildWatch(const BuildWatch&) = delete;
    BuildWatch& operator=(const BuildWatch&) = delete;
    ~BuildWatch();

    /// As compilerErrors() gives them; empty while everything has compiled.
    const std::string& errors() const { return m_errors; }
    const std::optional<Misfit>& misfit() const { return m_misfit; }
    bool hasFailed() const { return !m_errors.empty() || m_misfit; }

    // For the OpenCL functions.
    const GroupLimits& limits() const { return m_limits; }
    std::string_view preamble() const { return m_preamble; }
    void noteBuild(const cl::Program& program, cl_int status);

private:
    std::optional<Misfit> misfitOf(const cl::Kernel& kernel) const;

    const ClCompute& m_device;
    GroupLimits m_limits;
    std::string_view m_preamble;
    std::string m_errors;
    std::optional<Misfit> m_misfit;
};

} // namespace fftx
