#include "bench/Forecast.h"

#include "core/Spec.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

std::string paceKey(const BenchRow& row) {
    return row.backendName() + row.device;
}

/// Planning costs about the same at any size, and as much as making, moving and checking a few million values.
double effortOf(const BenchRow& row) {
    return 1 + static_cast<double>(elementCount(row.spec.shape)) / 4e6;
}

/// Floating-point operations.
double operationsOf(const BenchRow& row) {
    if (row.backend != Backend::Direct)
        return nominalFlops(row.spec);
    double terms = 0;
    for (const int axis : row.spec.axes)
        terms += static_cast<double>(row.spec.shape[axis]);
    return 8 * terms * static_cast<double>(elementCount(row.spec.shape));
}

} // namespace

void Forecast::expect(const BenchRow& row) {
    m_paces[paceKey(row)].effortLeft += effortOf(row);
}

void Forecast::learn(const BenchRow& row, double seconds) {
    Pace& pace = m_paces[paceKey(row)];
    pace.effortLeft -= effortOf(row);
    if (!row.timing)
        return;
    pace.effortDone += effortOf(row);
    pace.seconds += seconds;
    // A shorter time is mostly the launch, and says nothing about a larger case.
    if (row.milliseconds() >= 2 && operationsOf(row) > 0) {
        const double rate = row.milliseconds() / 1000 / operationsOf(row);
        pace.secondsPerOperation = std::min(rate, pace.secondsPerOperation.value_or(rate));
        double& deviceRate = m_deviceRates.try_emplace(row.device, rate).first->second;
        deviceRate = std::min(deviceRate, rate);
    }
}

std::optional<double> Forecast::secondsLeft() const {
    Pace whole;
    for (const auto& [key, pace] : m_paces) {
        whole.effortDone += pace.effortDone;
        whole.seconds += pace.seconds;
    }
    if (whole.effortDone == 0)
        return std::nullopt;
    double seconds = 0;
    for (const auto& [key, pace] : m_paces) {
        const Pace& known = pace.effortDone > 0 ? pace : whole;
        seconds += pace.effortLeft * known.seconds / known.effortDone;
    }
    return std::max(seconds, 0.0);
}

double Forecast::transformSeconds(const BenchRow& row) const {
    const auto pace = m_paces.find(paceKey(row));
    if (pace != m_paces.end() && pace->second.secondsPerOperation)
        return *pace->second.secondsPerOperation * operationsOf(row);
    // The direct DFT can take hours where an FFT takes a moment, so it is not tried just to find out. Waiting less for
    // memory, it may do twice as many operations a second.
    const auto device = m_deviceRates.find(row.device);
    return row.backend == Backend::Direct && device != m_deviceRates.end() ? device->second / 2 * operationsOf(row) : 0;
}

std::string formatTimeLeft(double seconds) {
    if (seconds <= 55)
        return fmt::format("about {:.0f} s left", 5 * std::max(1.0, std::ceil(seconds / 5)));
    return seconds < 5400 ? fmt::format("about {:.0f} min left", seconds / 60)
                          : fmt::format("about {:.1f} h left", seconds / 3600);
}

} // namespace fftx
