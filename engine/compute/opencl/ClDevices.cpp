#include "compute/opencl/Cl.h"
#include "compute/opencl/DeviceMerit.h"
#include "compute/opencl/DriverCures.h"
#include "core/Names.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {
namespace {

std::string whyUnusable(const cl::Device& device, const DeviceInfo& info) {
    if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE)
        return "The driver reports it as unavailable.";
    if (device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE)
        return "It has no compiler, and FFT kernels are generated at run time.";
    if (info.openClVersion.starts_with("OpenCL 1.0") || info.openClVersion.starts_with("OpenCL 1.1"))
        return "It needs OpenCL 1.2 or later.";
    return {};
}

/// 0 for not at all. One device's whole name may be part of another's.
int fitToChoice(const DeviceInfo& device, const std::string& choice) {
    if (choice == "gpu" || choice == "cpu")
        return nameOf(device.type) == choice ? 1 : 0;
    const auto isIn = [&](const std::string& text) { return lowercase(text).find(choice) != std::string::npos; };
    if (!choice.empty() && lowercase(device.name) == choice)
        return 3;
    // PoCL gives its short name only in its version.
    return isIn(device.name) || isIn(device.platform) ? 2 : choice == "pocl" && isIn(device.openClVersion) ? 1 : 0;
}

/// Why the user or the supervising process has switched OpenCL off; empty if neither has.
std::string whyOpenClIsOff() {
    const char* reason = std::getenv("FFT_EXPLORER_NO_OPENCL");
    return reason != nullptr ? reason : "";
}

struct LoadedDrivers {
    std::vector<cl::Device> devices;
    std::vector<std::string> emptyPlatforms;
};

const LoadedDrivers& loadedDrivers() {
    // Never destroyed: drivers may have unloaded by the time that static objects are.
    static const auto* const drivers = [] {
        auto* found = new LoadedDrivers;
        std::vector<cl::Platform> platforms;
        cl::Platform::get(&platforms); // Fails where there is no driver, which leaves the list empty.
        for (const cl::Platform& platform : platforms) {
            cureDriver(platform); // Before its devices start threads that may read the environment.
            std::vector<cl::Device> own;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &own);
            found->devices.insert(found->devices.end(), own.begin(), own.end());
            if (own.empty())
                found->emptyPlatforms.push_back(platform.getInfo<CL_PLATFORM_NAME>());
        }
        return found;
    }();
    return *drivers;
}

} // namespace

const std::vector<cl::Device>& clDevices() {
    return loadedDrivers().devices;
}

std::string emptyDriversNotice() {
    if (!whyOpenClIsOff().empty())
        return {};
    std::vector<std::string> sentences;
    for (const std::string& name : loadedDrivers().emptyPlatforms) {
        sentences.push_back(fmt::format("The driver {} offers no device.", trimmed(name)));
        if (name == "rusticl")
            sentences.emplace_back("Set RUSTICL_ENABLE=radeonsi for an AMD GPU, or iris for an Intel one.");
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

DeviceInfo describeDevice(const cl::Device& device) {
    const auto text = [](const std::string& raw) { return std::string(trimmed(raw)); };
    const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
    DeviceInfo info;
    info.name = text(device.getInfo<CL_DEVICE_NAME>());
    info.vendor = text(device.getInfo<CL_DEVICE_VENDOR>());
    info.platform = text(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>());
    info.driver = text(device.getInfo<CL_DRIVER_VERSION>());
    info.openClVersion = text(device.getInfo<CL_DEVICE_VERSION>());
    info.type = (type & CL_DEVICE_TYPE_GPU) != 0   ? DeviceType::Gpu
                : (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceType::Cpu
                                                   : DeviceType::Other;
    info.computeUnits = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    info.memoryBytes = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
    info.largestAllocationBytes = static_cast<Index>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
    info.localMemoryBytes = static_cast<Index>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
    info.hasDouble = device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
    info.problem = whyUnusable(device, info);
    info.languageVersion = text(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
    info.clockMHz = static_cast<int>(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>());
    info.cacheBytes = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>());
    info.cacheLineBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE>();
    info.constantMemoryBytes = static_cast<Index>(device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>());
    info.largestWorkGroup = static_cast<Index>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
    for (const std::size_t side : device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>())
        info.largestWorkGroupSides.push_back(static_cast<Index>(side));
    const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
    for (const std::string_view name : split(extensions, ' ')) {
        if (!trimmed(name).empty())
            info.extensions.emplace_back(trimmed(name));
    }
    std::ranges::sort(info.extensions);
    return info;
}

std::vector<DeviceInfo> listDevices() {
    static const std::vector<DeviceInfo> devices = [] {
        if (const std::string reason = whyOpenClIsOff(); !reason.empty())
            return std::vector{DeviceInfo{.name = "OpenCL", .problem = reason}};
        std::vector<DeviceInfo> described;
        for (const cl::Device& device : clDevices()) {
            described.push_back(describeDevice(device));
            described.back().index = static_cast<int>(described.size()) - 1;
        }
        return described;
    }();
    return devices;
}

DeviceInfo chooseDevice(const std::vector<DeviceInfo>& devices, const std::string& choice) {
    const std::string wanted = lowercase(trimmed(choice));
    // One or two digits are an index; "4090" is part of a name.
    const bool isIndex =
        !wanted.empty() && wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
    const DeviceInfo* best = nullptr;
    int bestFit = 0;
    for (const DeviceInfo& device : devices) {
        const int fit = isIndex ? int(device.index == parseIndex(wanted)) : fitToChoice(device, wanted);
        if (fit > bestFit || (fit > 0 && fit == bestFit && isBetterDevice(device, *best))) {
            best = &device;
            bestFit = fit;
        }
    }
    if (devices.empty())
        throw Error(ErrorCode::Unsupported, "There is no OpenCL device.",
                    "Install your GPU's OpenCL driver, or pocl-opencl-icd for the processor. FFTW needs none "
                    "(--backend fftw), except for custom code.");
    if (best == nullptr)
        throw Error(ErrorCode::Unsupported, fmt::format("No OpenCL device matches '{}'.", choice),
                    "'fft-explorer devices' lists them.");
    if (!best->problem.empty())
        throw Error(ErrorCode::Unsupported, fmt::format("{} cannot be used. {}", best->name, best->problem),
                    "Choose another device, or FFTW.");
    return *best;
}

} // namespace fftx
