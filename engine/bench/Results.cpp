#include "bench/Results.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {

double BenchRow::milliseconds(bool withTransfers) const {
    if (!timing)
        return NAN;
    return timing->transform.medianMs + (withTransfers ? timing->upload.medianMs + timing->download.medianMs : 0);
}

double BenchRow::fftwMilliseconds() const {
    return fftw ? fftw->transform.medianMs : NAN;
}

double BenchRow::speedUpOverFftw(bool withTransfers) const {
    return isStaged ? NAN : fftwMilliseconds() / milliseconds(withTransfers);
}

void BenchRow::takeFftwTime(const BenchRow& fftwRow, int threads) {
    if (fftwRow.countsInRatios() && fftwRow.spec.precision == spec.precision) {
        fftw = {fftwRow.timing->transform, threads, "as in FFTW's own row"};
        return;
    }
    fftw.reset();
    reason += std::string(reason.empty() ? "" : " ") + "FFTW's row has no time to compare with.";
}

std::string BenchRow::backendName() const {
    const bool namesTwiddles = twiddles == Twiddles::Hardware && backend != Backend::Auto;
    return displayName(backend) + (namesTwiddles ? " (hardware twiddles)" : "");
}

std::string distinctName(const DeviceInfo& device, const Inventory& inventory) {
    const bool hasTwin = std::ranges::count(inventory.devices, device.name, &DeviceInfo::name) > 1;
    return hasTwin ? device.name + " #" + std::to_string(device.index) : device.name;
}

const DeviceInfo* BenchResults::deviceOf(const BenchRow& row) const {
    for (const DeviceInfo& device : inventory.devices) {
        if (row.backend != Backend::Fftw && row.device == distinctName(device, inventory))
            return &device;
    }
    return nullptr;
}

const BenchRow* Contender::comparable(const std::string& label) const {
    const auto found = std::ranges::find(rows, label, &BenchRow::label);
    return found != rows.end() && (*found)->countsInRatios() ? *found : nullptr;
}

bool spanSeveralDevices(const std::vector<BenchRow>& rows) {
    std::set<std::string> devices;
    for (const BenchRow& row : rows) {
        if (row.backend != Backend::Fftw && !row.device.empty())
            devices.insert(row.device);
    }
    return devices.size() > 1;
}

std::vector<Contender> contendersOf(std::span<const BenchResults> runs) {
    std::vector<Contender> contenders;
    for (const BenchResults& results : runs) {
        const bool namesDevices = spanSeveralDevices(results.rows);
        for (const BenchRow& row : results.rows) {
            std::string name = row.backendName();
            if (namesDevices && row.backend != Backend::Fftw && !row.device.empty())
                name += " on " + row.device;
            if (runs.size() > 1)
                name += ", " + results.originName();
            const auto known = std::ranges::find_if(
                contenders, [&](const Contender& other) { return other.results == &results && other.name == name; });
            (known != contenders.end() ? *known : contenders.emplace_back(Contender{name, &results, {}}))
                .rows.push_back(&row);
        }
    }
    return contenders;
}

} // namespace fftx
