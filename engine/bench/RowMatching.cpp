#include "bench/RowMatching.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <tuple>

namespace fftx {
namespace {

/// All that decides the work, but for the device. A case's name may change from one version to the next.
auto measuredWorkOf(const BenchRow& row) {
    std::map<std::string, std::string> settings;
    for (const auto& [name, text] : row.settings) {
        if (std::ranges::count(nameList("norm", "complex", "pre", "post", "separate-kernels", "memory-limit"), name) >
            0)
            settings[name] = text;
    }
    return std::tuple(row.spec.shape, row.spec.axes, row.spec.kind, row.spec.direction, row.spec.precision, row.order,
                      row.outputOrder, row.placement, row.backend, row.twiddles, settings);
}

/// By the names that its rows have for them. A damaged file may not describe one.
std::map<std::string, DeviceInfo> devicesInRows(const BenchResults& results) {
    std::map<std::string, DeviceInfo> devices;
    for (const BenchRow& row : results.rows) {
        if (row.backend == Backend::Fftw || row.device.empty() || devices.contains(row.device))
            continue;
        const DeviceInfo* const known = results.deviceOf(row);
        devices[row.device] = known ? *known : DeviceInfo{.name = row.device};
    }
    return devices;
}

/// The new name of each old device. A driver may rename one, or number twins anew, and a card may have been swapped.
std::map<std::string, std::string> successorsOfDevices(const BenchResults& before, const BenchResults& after) {
    std::map<std::string, DeviceInfo> old = devicesInRows(before);
    std::map<std::string, DeviceInfo> current = devicesInRows(after);
    const bool areAlone = old.size() == 1 && current.size() == 1;
    std::map<std::string, std::string> successors;
    using Device = std::pair<const std::string, DeviceInfo>;
    const auto pairUp = [&](const std::function<bool(const Device&, const Device&)>& fit) {
        for (auto device = old.begin(); device != old.end();) {
            const auto found = std::ranges::find_if(current, [&](const Device& other) { return fit(*device, other); });
            if (found == current.end()) {
                ++device;
                continue;
            }
            successors[device->first] = found->first;
            current.erase(found);
            device = old.erase(device);
        }
    };
    pairUp([](const Device& a, const Device& b) { return a.first == b.first; });
    pairUp([](const Device& a, const Device& b) { return a.second.name == b.second.name; });
    pairUp([&](const Device& a, const Device& b) {
        const auto isOfType = [&](const Device& device) { return device.second.type == a.second.type; };
        return areAlone || (isOfType(b) && std::ranges::count_if(old, isOfType) == 1 &&
                            std::ranges::count_if(current, isOfType) == 1);
    });
    return successors;
}

} // namespace

std::vector<RowPair> matchRows(const BenchResults& before, const BenchResults& after) {
    std::map<decltype(measuredWorkOf(BenchRow())), std::deque<const BenchRow*>> waiting;
    for (const BenchRow& row : before.rows)
        waiting[measuredWorkOf(row)].push_back(&row);
    std::vector<RowPair> pairs(after.rows.size());
    std::set<const BenchRow*> taken;
    const auto pairUp = [&](const std::function<bool(const BenchRow&, const BenchRow&)>& fit) {
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const BenchRow& row = after.rows[i];
            pairs[i].after = &row;
            std::deque<const BenchRow*>& alike = waiting[measuredWorkOf(row)];
            const auto found = std::ranges::find_if(alike, [&](const BenchRow* old) { return fit(*old, row); });
            if (!pairs[i].before && found != alike.end()) {
                taken.insert(pairs[i].before = *found);
                alike.erase(found);
            }
        }
    };
    const std::map<std::string, std::string> successors = successorsOfDevices(before, after);
    pairUp([&](const BenchRow& old, const BenchRow& row) {
        const auto successor = successors.find(old.device);
        return row.backend == Backend::Fftw || (successor != successors.end() && successor->second == row.device);
    });
    // A library that has lost its driver has rows with no device.
    pairUp([](const BenchRow& old, const BenchRow& row) { return old.device.empty() || row.device.empty(); });
    for (const BenchRow& row : before.rows) {
        if (!taken.contains(&row))
            pairs.push_back({&row, nullptr});
    }
    return pairs;
}

} // namespace fftx
