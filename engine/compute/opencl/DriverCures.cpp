#include "compute/opencl/DriverCures.h"

#include <cstdlib>

namespace fftx {
namespace {

constexpr const char* poclMethod = "POCL_WORK_GROUP_METHOD";

} // namespace

bool miscompilesBarriers(std::string_view platformVersion) {
    return platformVersion.find(" PoCL 7.") != std::string_view::npos;
}

void cureDriver(const cl::Platform& platform) {
    // PoCL has no build option for this. It reads the variable for each kernel, and keys its cache by it.
    if (!miscompilesBarriers(platform.getInfo<CL_PLATFORM_VERSION>()))
        return;
    if (const char* chosen = std::getenv(poclMethod); chosen != nullptr && *chosen != 0)
        return;
#ifdef _WIN32
    _putenv_s(poclMethod, "cbs");
#else
    setenv(poclMethod, "cbs", 1);
#endif
}

std::string refusedCure(std::string_view platformVersion) {
    const char* chosen = std::getenv(poclMethod);
    if (!miscompilesBarriers(platformVersion) || chosen == nullptr || std::string_view(chosen) == "cbs")
        return {};
    return std::string(" and your ") + poclMethod + "=" + chosen + " (best left unset)";
}

Index largestGroupOf(const cl::Kernel& kernel, const cl::Device& device) {
    std::size_t items = 0;
    const bool isKnown = kernel.getWorkGroupInfo(device, CL_KERNEL_WORK_GROUP_SIZE, &items) == CL_SUCCESS && items > 0;
    const std::string platform = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>();
    // These two launch larger groups than they admit to. Mesa 22 answers with the size of a subgroup.
    const bool isStockAnswer = (platform == "NVIDIA CUDA" && items == 256) || (platform == "rusticl" && items == 32);
    return static_cast<Index>(isKnown && !isStockAnswer ? items : device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
}

} // namespace fftx
