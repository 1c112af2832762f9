#include "bench/SweepTargets.h"

#include "core/Text.h"

#include <algorithm>

namespace fftx {
namespace {

std::vector<DeviceInfo> sweptDevices(const SweepRequest& request, const Inventory& inventory) {
    const std::string& choice = request.settings.device.device;
    std::vector<DeviceInfo> usable = inventory.devices;
    std::erase_if(usable, [](const DeviceInfo& device) { return !device.problem.empty(); });
    if (request.onAllDevices || (choice.empty() && (usable.empty() || request.preset == Preset::Current)))
        return usable;
    return {chooseDevice(inventory.devices, choice)};
}

} // namespace

std::vector<Backend> sweptBackends(const SweepRequest& request, const Inventory& inventory) {
    if (!request.backends.empty())
        return request.backends;
    if (request.settings.device.backend)
        return {*request.settings.device.backend};
    std::vector<Backend> backends = presetInfo(request.preset).backends;
    if (backends.empty())
        backends = {Backend::ClFft};
    std::erase_if(backends, [&](Backend backend) {
        const auto info = std::ranges::find(inventory.backends, backend, &BackendInfo::backend);
        return info == inventory.backends.end() || !info->problem.empty() ||
               (backend == Backend::Fftw && !request.timesFftw);
    });
    return backends.empty() ? std::vector{Backend::Fftw} : backends;
}

std::vector<SweepTarget> sweepTargets(const SweepRequest& request, const Inventory& inventory) {
    const DeviceSettings& given = request.settings.device;
    const bool isDefault = request.backends.empty() && !given.backend;
    const std::vector<DeviceInfo> devices = sweptDevices(request, inventory);
    std::vector<SweepTarget> targets;
    for (const Backend backend : sweptBackends(request, inventory)) {
        const Twiddles twiddles = backend == Backend::VkFft ? given.twiddles : Twiddles::Table;
        const SweepTarget unplaced{{{}, backend, twiddles, given.memoryLimitMiB, given.remote, given.remoteProgram},
                                   backend == Backend::Fftw ? inventory.processor : "",
                                   backend == Backend::Fftw,
                                   isDefault};
        const std::size_t before = targets.size();
        for (const DeviceInfo& device : devices) {
            const bool isNvidia = lowercase(device.vendor).find("nvidia") != std::string::npos;
            if (backend == Backend::Fftw || (backend == Backend::CuFft && !isNvidia))
                continue;
            SweepTarget target = unplaced;
            target.settings.device = std::to_string(device.index);
            target.deviceName = distinctName(device, inventory);
            target.usesHostMemory = device.type == DeviceType::Cpu;
            targets.push_back(target);
            if (request.preset == Preset::Accuracy && backend == Backend::VkFft && twiddles == Twiddles::Table) {
                target.settings.twiddles = Twiddles::Hardware;
                targets.push_back(target);
            }
        }
        if (targets.size() == before && (backend == Backend::Fftw || !isDefault || devices.empty()))
            targets.push_back(unplaced);
    }
    return targets;
}

} // namespace fftx
