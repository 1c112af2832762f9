#include "pipeline/DeviceFacts.h"

#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {

std::vector<DeviceFact> limitFacts(const DeviceInfo& device) {
    const auto bytes = [](Index count) { return formatBytes(static_cast<double>(count)); };
    std::vector<DeviceFact> facts;
    const auto add = [&](bool isStated, const char* name, const std::string& value) {
        if (isStated)
            facts.push_back({name, value});
    };
    add(!device.languageVersion.empty(), "Language", device.languageVersion);
    add(device.clockMHz > 0, "Clock", fmt::format("{} MHz", device.clockMHz));
    add(device.cacheBytes > 0, "Cache",
        bytes(device.cacheBytes) + (device.cacheLineBytes > 0 ? ", in lines of " + bytes(device.cacheLineBytes) : ""));
    add(device.localMemoryBytes > 0, "Local memory", bytes(device.localMemoryBytes));
    add(device.constantMemoryBytes > 0, "Constant memory", bytes(device.constantMemoryBytes));
    add(device.largestWorkGroup > 0, "Largest work group", fmt::format("{} items", device.largestWorkGroup));
    add(!device.largestWorkGroupSides.empty(), "Its longest sides",
        fmt::format("{}", fmt::join(device.largestWorkGroupSides, " × ")));
    return facts;
}

std::vector<DeviceFact> rateFacts(const DeviceRates& rates) {
    const auto bandwidth = [](double gbs) { return formatFigure(gbs, 3) + " GB/s"; };
    const auto arithmetic = [](double gflops) {
        return gflops >= 1000 ? formatFigure(gflops / 1000, 3) + " TFLOPS" : formatFigure(gflops, 3) + " GFLOPS";
    };
    return {{"Copy", bandwidth(rates.copyGbs)},
            {"Upload", bandwidth(rates.uploadGbs)},
            {"Download", bandwidth(rates.downloadGbs)},
            {"Single precision", arithmetic(rates.singleGflops)},
            {"Double precision", rates.doubleGflops > 0 ? arithmetic(rates.doubleGflops) : "none"}};
}

} // namespace fftx
