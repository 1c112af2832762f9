#include "pipeline/Hardware.h"

#include "compute/host/HostCompute.h"
#include "compute/opencl/ClCompute.h"
#include "core/Memory.h"
#include "core/Parallel.h"

namespace fftx {
namespace {

/// Why there is no default device; unset if there is one.
std::optional<Error> defaultDeviceProblem() {
    try {
        chooseDevice(listDevices());
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

} // namespace

Inventory Hardware::inventory() {
    const std::optional<Error> problem = defaultDeviceProblem();
    Inventory inventory{
        listDevices(), {}, hostCompute()->limits().name, problem ? problem->what() : "", emptyDriversNotice()};
    inventory.memoryBytes = hostMemoryBytes();
    inventory.cores = coreCount();
    for (std::size_t i = 0; i < enumNames(Backend{}).size(); ++i) {
        BackendInfo info{static_cast<Backend>(i), {}, {}};
        try {
            info.version = libraryVersion(info.backend);
        } catch (const Error& error) {
            info.problem = error.what();
        }
        if (problem && usesOpenCl(info.backend))
            info.problem = problem->problem();
        inventory.backends.push_back(info);
    }
    return inventory;
}

HardwareChoice Hardware::place(const DeviceSettings& settings, bool hasCustomCode) {
    HardwareChoice chosen{.backend = settings.backend.value_or(Backend::ClFft)};
    if (!usesOpenCl(chosen.backend) && !hasCustomCode && (chosen.backend == Backend::Fftw || settings.device.empty()))
        return chosen;
    if (const std::optional<Error> problem = settings.device.empty() ? defaultDeviceProblem() : std::nullopt) {
        if (hasCustomCode)
            throw Error(ErrorCode::Unsupported, "Custom code needs OpenCL. " + problem->problem(), problem->advice());
        if (!settings.backend)
            return {.backend = Backend::Fftw,
                    .notice = problem->problem() + " Using FFTW instead. " + problem->advice()};
    }
    const DeviceInfo info = chooseDevice(listDevices(), settings.device);
    std::shared_ptr<ClCompute>& device = m_devices[info.index];
    if (!device)
        device = ClCompute::open(info);
    chosen.device = device;
    chosen.hasDouble = info.hasDouble;
    return chosen;
}

Executor Hardware::executor(const Candidate& candidate, const HardwareChoice& chosen) {
    for (const OpenLibrary& open : m_libraries) {
        if (open.candidate == candidate && open.device == chosen.device)
            return {open.library, chosen.device};
    }
    m_libraries.push_back({candidate, chosen.device, makeLibrary(candidate, chosen.device)});
    return {m_libraries.back().library, chosen.device};
}

} // namespace fftx
