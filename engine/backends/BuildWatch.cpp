#include "backends/BuildWatch.h"

#include "backends/ClWrappers.h"
#include "compute/opencl/ClSource.h"
#include "compute/opencl/DriverCures.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace fftx {
namespace {

thread_local BuildWatch* currentBuildWatch = nullptr;

} // namespace

BuildWatch::BuildWatch(const ClCompute& device, const GroupLimits& limits, std::string_view preamble)
    : m_device(device), m_limits(limits), m_preamble(preamble) {
    currentBuildWatch = this;
}

BuildWatch::~BuildWatch() {
    currentBuildWatch = nullptr;
}

void BuildWatch::noteBuild(const cl::Program& program, cl_int status) {
    if (status == CL_BUILD_PROGRAM_FAILURE)
        m_errors = compilerErrors(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device.device()), {});
    else if (status != CL_SUCCESS)
        m_errors = "\nThe compiler ended with status " + std::to_string(status) + ".";
    if (status != CL_SUCCESS)
        return;
    std::vector<cl::Kernel> kernels;
    cl::Program(program).createKernels(&kernels);
    for (const cl::Kernel& kernel : kernels) {
        if (!m_misfit)
            m_misfit = misfitOf(kernel);
    }
}

std::optional<BuildWatch::Misfit> BuildWatch::misfitOf(const cl::Kernel& kernel) const {
    const cl::Device& device = m_device.device();
    // Both libraries fix each kernel's work group in its text.
    const auto sides = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device);
    const std::vector<std::size_t> longestSides = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    const std::size_t items = sides[0] * sides[1] * sides[2];
    auto allowedItems = static_cast<std::size_t>(largestGroupOf(kernel, device));
    for (std::size_t axis = 0; axis < std::min(sides.size(), longestSides.size()); ++axis) {
        if (sides[axis] > longestSides[axis])
            allowedItems = std::min(allowedItems, longestSides[axis]);
    }
    const auto localBytes = static_cast<Index>(kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device));
    // From 32 KiB on, both libraries keep within the device's local memory, and rusticl overstates what they use.
    const bool fitsLocalMemory =
        localBytes <= m_device.groupLimits().localBytes || m_device.groupLimits().localBytes >= Index{32} * 1024;
    if (items <= allowedItems && fitsLocalMemory)
        return std::nullopt;
    return Misfit{{static_cast<Index>(items), localBytes},
                  {static_cast<Index>(allowedItems), m_device.groupLimits().localBytes}};
}

} // namespace fftx

#ifdef FFTX_CL_WRAPPER
namespace {

/// Takes the thread's watch, if it has one, so that calls by the driver and by the watch itself are left alone.
class PausedBuildWatch {
public:
    PausedBuildWatch() = default;
    PausedBuildWatch(const PausedBuildWatch&) = delete;
    PausedBuildWatch& operator=(const PausedBuildWatch&) = delete;
    ~PausedBuildWatch() { fftx::currentBuildWatch = m_watch; }

    explicit operator bool() const { return m_watch != nullptr; }
    fftx::BuildWatch* operator->() const { return m_watch; }

private:
    fftx::BuildWatch* m_watch = std::exchange(fftx::currentBuildWatch, nullptr);
};

} // namespace

FFTX_CL_WRAPPER cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, std::size_t size, void* value,
                                       std::size_t* sizeReturned) {
    static auto* const next = fftx::nextClFunction<decltype(clGetDeviceInfo)>("clGetDeviceInfo");
    const PausedBuildWatch watch;
    const cl_int status = next(device, name, size, value, sizeReturned);
    if (!watch || status != CL_SUCCESS || value == nullptr)
        return status;
    const auto items = static_cast<std::size_t>(watch->limits().items);
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        *static_cast<std::size_t*>(value) = items;
    if (name == CL_DEVICE_LOCAL_MEM_SIZE)
        *static_cast<cl_ulong*>(value) = watch->limits().localBytes;
    return status;
}

FFTX_CL_WRAPPER cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                                     const std::size_t* lengths, cl_int* status) {
    static auto* const next = fftx::nextClFunction<decltype(clCreateProgramWithSource)>("clCreateProgramWithSource");
    const PausedBuildWatch watch;
    if (!watch)
        return next(context, count, texts, lengths, status);
    std::string source(watch->preamble());
    for (cl_uint i = 0; i < count; ++i)
        source.append(texts[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(texts[i]));
    const char* whole = source.c_str();
    return next(context, 1, &whole, nullptr, status);
}

FFTX_CL_WRAPPER cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                                      const char* options, void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
    static auto* const next = fftx::nextClFunction<decltype(clBuildProgram)>("clBuildProgram");
    const PausedBuildWatch watch;
    if (!watch)
        return next(program, count, devices, options, notify, data);
    const std::string quiet = std::string(options != nullptr ? options : "") + " -w"; // PoCL counts warnings on stderr.
    if (!watch->hasFailed())
        watch->noteBuild(cl::Program(program, true), next(program, count, devices, quiet.c_str(), notify, data));
    // Any failure keeps the kernel out of clFFT's cache; this one also keeps clFFT from printing the log.
    return watch->hasFailed() ? CL_INVALID_OPERATION : CL_SUCCESS;
}
#endif
