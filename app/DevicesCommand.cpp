#include "Commands.h"
#include "core/Text.h"
#include "pipeline/DeviceFacts.h"
#include "worker/WorkerPipeline.h"

#include <fmt/format.h>

#include <map>

namespace fftx {
namespace {

bool isDefaultDevice(const DeviceInfo& device, const Inventory& inventory) {
    return inventory.advice.empty() && chooseDevice(inventory.devices).index == device.index;
}

/// By the device's index.
using MeasuredDevices = std::map<int, DeviceRates>;

/// Every usable device, or the one that the settings name. Of several, one that fails costs only a warning.
MeasuredDevices measureDevices(Pipeline& pipeline, const Inventory& inventory, DeviceSettings settings) {
    const bool isNamed = !settings.device.empty();
    MeasuredDevices measured;
    for (const DeviceInfo& device :
         isNamed ? std::vector{chooseDevice(inventory.devices, settings.device)} : inventory.devices) {
        settings.device = std::to_string(device.index);
        try {
            if (device.problem.empty())
                measured.emplace(device.index, pipeline.measureDevice(settings, consoleProgress()));
        } catch (const Error& error) {
            if (isNamed || error.code() == ErrorCode::Cancelled)
                throw;
            printWarnings({device.name + " could not be measured. " + error.what()});
        }
    }
    return measured;
}

Json measuredJson(const MeasuredDevices& measured, const DeviceInfo& device) {
    if (!measured.contains(device.index))
        return nullptr;
    const DeviceRates& rates = measured.at(device.index);
    return {{"copy_gbs", rates.copyGbs},
            {"upload_gbs", rates.uploadGbs},
            {"download_gbs", rates.downloadGbs},
            {"single_gflops", rates.singleGflops},
            {"double_gflops", rates.doubleGflops > 0 ? Json(rates.doubleGflops) : Json()},
            {"buffer_bytes", rates.bufferBytes}};
}

Json inventoryJson(const Inventory& inventory, const MeasuredDevices& measured) {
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
                                   {"problem", device.problem},
                                   {"opencl_c", device.languageVersion},
                                   {"clock_mhz", device.clockMHz},
                                   {"cache_bytes", device.cacheBytes},
                                   {"cache_line_bytes", device.cacheLineBytes},
                                   {"local_memory_bytes", device.localMemoryBytes},
                                   {"constant_memory_bytes", device.constantMemoryBytes},
                                   {"max_work_group_size", device.largestWorkGroup},
                                   {"max_work_item_sizes", device.largestWorkGroupSides},
                                   {"extensions", device.extensions},
                                   {"measured", measuredJson(measured, device)}});
    for (const BackendInfo& info : inventory.backends)
        json["backends"].push_back({{"name", nameOf(info.backend)},
                                    {"version", info.version},
                                    {"available", info.problem.empty()},
                                    {"problem", info.problem}});
    return json;
}

void printDeviceFacts(const std::vector<DeviceFact>& facts) {
    for (const auto& [name, value] : facts)
        printLine("     {:<20}{}", name, value);
}

/// In lines that fit a terminal.
std::vector<DeviceFact> extensionFacts(const DeviceInfo& device) {
    constexpr std::size_t longestLine = 75;
    std::vector<DeviceFact> lines;
    for (const std::string& extension : device.extensions) {
        if (lines.empty() || lines.back().value.size() + extension.size() >= longestLine)
            lines.push_back({lines.empty() ? "Extensions" : "", extension});
        else
            lines.back().value += " " + extension;
    }
    return lines;
}

void printInventory(const Inventory& inventory, const MeasuredDevices& measured) {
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
        printDeviceFacts(limitFacts(device));
        printDeviceFacts(extensionFacts(device));
        if (const auto found = measured.find(device.index); found != measured.end()) {
            printLine("     Measured, with buffers of {}:",
                      formatBytes(static_cast<double>(found->second.bufferBytes)));
            printDeviceFacts(rateFacts(found->second));
        }
    }
    printText("\nBack ends\n");
    for (const BackendInfo& info : inventory.backends)
        printLine("  {:<7} {}", nameOf(info.backend),
                  info.problem.empty() ? info.version : "unavailable: " + info.problem);
}

int listInventory(const Invocation& invocation) {
    SettingTexts texts(invocation.options.begin(), invocation.options.end());
    const bool measures = std::erase_if(texts, [](const auto& text) { return text.first == "measure"; }) > 0;
    const Settings settings = settingsFromTexts(texts);
    if (!measures && (invocation.has("device") || invocation.has("memory-limit")))
        throw Error(ErrorCode::Usage, "--device and --memory-limit only steer a measurement.", "Add --measure.");
    if (settings.device.remote.empty() && invocation.has("remote-program"))
        throw Error(ErrorCode::Usage, "--remote-program needs a host.", "Add --remote HOST.");
    const auto pipeline = makeWorkerPipeline();
    const Inventory inventory = pipeline->inventoryOf(settings.device, consoleProgress());
    for (const std::string& warning : {inventory.advice, inventory.emptyDrivers}) {
        if (!warning.empty())
            printWarnings({warning});
    }
    const MeasuredDevices measured =
        measures ? measureDevices(*pipeline, inventory, settings.device) : MeasuredDevices();
    if (invocation.json)
        printJson(inventoryJson(inventory, measured));
    else
        printInventory(inventory, measured);
    return ExitDone;
}

} // namespace

Command devicesCommand() {
    return {.name = "devices",
            .summary = "List OpenCL devices and back ends",
            .options = {{"measure", "", "Measure the peaks of copying, transfers and arithmetic"},
                        {"device", "INDEX|gpu|cpu|NAME", "Measure only this device"},
                        {"memory-limit", "MIB", "Measure within this much of the device's memory"},
                        {"remote", "HOST", "Those of that computer, through ssh"},
                        {"remote-program", "PATH", settingField("remote-program").help}},
            .run = listInventory};
}

} // namespace fftx
