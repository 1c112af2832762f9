#include "Commands.h"
#include "core/Text.h"
#include "worker/WorkerPipeline.h"

#include <fmt/format.h>

namespace fftx {
namespace {

bool isDefaultDevice(const DeviceInfo& device, const Inventory& inventory) {
    return inventory.advice.empty() && chooseDevice(inventory.devices).index == device.index;
}

Json inventoryJson(const Inventory& inventory) {
    Json json{{"devices", Json::array()}, {"backends", Json::array()}, {"processor", inventory.processor}};
    if (!inventory.host.empty())
        json["host"] = inventory.host;
    for (const DeviceInfo& device : inventory.devices)
        json["devices"].push_back({{"index", device.index},
                                   {"name", device.name},
                                   {"vendor", device.vendor},
                                   {"platform", device.platform},
                                   {"driver", device.driver},
                                   {"opencl", device.openClVersion},
                                   {"type", nameOf(device.type)},
                                   {"compute_units", device.computeUnits},
                                   {"memory_bytes", device.memoryBytes},
                                   {"max_allocation_bytes", device.largestAllocationBytes},
                                   {"double", device.hasDouble},
                                   {"default", isDefaultDevice(device, inventory)},
                                   {"usable", device.problem.empty()},
                                   {"problem", device.problem}});
    for (const BackendInfo& info : inventory.backends)
        json["backends"].push_back({{"name", nameOf(info.backend)},
                                    {"version", info.version},
                                    {"available", info.problem.empty()},
                                    {"problem", info.problem}});
    return json;
}

void printInventory(const Inventory& inventory) {
    printLine("OpenCL devices{}", inventory.devices.empty() ? ": none" : "");
    for (const DeviceInfo& device : inventory.devices) {
        printLine("  {}  {}{}", device.index, device.name,
                  inventory.devices.size() > 1 && isDefaultDevice(device, inventory) ? " (default)" : "");
        printLine("     {}, driver {}", device.platform, device.driver);
        printLine("     {}, {} compute units, {} (at most {} in one buffer), {}", nameOf(device.type),
                  device.computeUnits, formatBytes(static_cast<double>(device.memoryBytes)),
                  formatBytes(static_cast<double>(device.largestAllocationBytes)),
                  device.hasDouble ? "single and double" : "single only");
        if (!device.problem.empty())
            printLine("     Unusable: {}", device.problem);
    }
    printText("\nBack ends\n");
    for (const BackendInfo& info : inventory.backends)
        printLine("  {:<7} {}", nameOf(info.backend),
                  info.problem.empty() ? info.version : "unavailable: " + info.problem);
}

int listInventory(const Invocation& invocation) {
    const Settings settings = settingsFromTexts({invocation.options.begin(), invocation.options.end()});
    if (settings.device.remote.empty() && invocation.has("remote-program"))
        throw Error(ErrorCode::Usage, "--remote-program needs a host.", "Add --remote HOST.");
    const Inventory inventory = makeWorkerPipeline()->inventoryOf(settings.device, consoleProgress());
    for (const std::string& warning : {inventory.advice, inventory.emptyDrivers}) {
        if (!warning.empty())
            printWarnings({warning});
    }
    if (invocation.json)
        printJson(inventoryJson(inventory));
    else
        printInventory(inventory);
    return ExitDone;
}

} // namespace

Command devicesCommand() {
    return {.name = "devices",
            .summary = "List OpenCL devices and back ends",
            .options = {{"remote", "HOST", "Those of that computer, through ssh"},
                        {"remote-program", "PATH", settingField("remote-program").help}},
            .run = listInventory};
}

} // namespace fftx
