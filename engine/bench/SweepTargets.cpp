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

std::vector<Backend> defaultBackends(const SweepRequest& request, const Inventory& inventory) {
    std::vector<Backend> backends = presetInfo(request.preset).backends;
    const bool comparesLibraries = !backends.empty();
    if (!comparesLibraries)
        backends = {Backend::ClFft};
    std::erase_if(backends, [&](Backend backend) {
        const auto info = std::ranges::find(inventory.backends, backend, &BackendInfo::backend);
        return info == inventory.backends.end() || !info->problem.empty() ||
               (backend == Backend::Fftw && !request.timesFftw);
    });
    return backends.empty() ? std::vector{Backend::Fftw} : backends;
}

} // namespace

std::vector<SweepTarget> sweepTargets(const SweepRequest& request, const Inventory& inventory) {
    const DeviceSettings& given = request.settings.device;
    std::vector<Backend> backends = request.backends;
    if (backends.empty() && given.backend)
        backends = {*given.backend};
    const bool isDefault = backends.empty();
    if (isDefault)
        backends = defaultBackends(request, inventory);

    const std::vector<DeviceInfo> devices = sweptDevices(request, inventory);
    std::vector<SweepTarget> targets;
    for (const Backend backend : backends) {
        const Twiddles twiddles = backend == Backend::VkFft ? given.twiddles : Twiddles::Table;
        const SweepTarget unplaced{{{}, backend, twiddles, given.memoryLimitMiB},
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
