#include "pipeline/RateMeter.h"

#include "pipeline/RateKernels.h"
#include "plan/Timing.h"
#include "plan/Trial.h"

#include <algorithm>
#include <cstring>

namespace fftx {
namespace {

/// Enough to fill a GPU's units several times over.
Index groupsToFill(const ClCompute& device) {
    return Index{16} * std::max(1, device.info().computeUnits);
}

double measureGflops(ClCompute& device, Precision precision, const Progress& progress) {
    // The sums must stay exact in single precision.
    constexpr int mostRounds = 1 << 14;
    constexpr double longEnoughMs = 2;
    RateKernels kernels(device, precision, groupsToFill(device));
    kernels.multiplyAdd(1); // Drivers finish compiling in the first launch.
    device.finish();
    int rounds = 4;
    for (double ms = 0; ms < longEnoughMs && rounds < mostRounds;) {
        rounds *= 4;
        const Stopwatch stopwatch;
        kernels.multiplyAdd(rounds);
        device.finish();
        ms = stopwatch.milliseconds();
    }
    double operations = 0;
    const Duration time =
        measure({[&] { operations = kernels.multiplyAdd(rounds); }, [&] { device.finish(); }}, progress);
    if (!kernels.hasDone(rounds))
        throw Error(ErrorCode::Device,
                    "The kernel that measures arithmetic gave wrong values on " + withItsDriver(device.limits()) + ".",
                    "Run the self-test, or try another driver.");
    return operations / time.medianMs / 1e6;
}

/// Well beyond the caches, where the device has the room.
Index rateBufferBytes(const DeviceInfo& device, Index memoryLimitBytes) {
    constexpr Index mebibyte = Index{1} << 20;
    const Index wanted = std::clamp(device.cacheBytes, 256 * mebibyte, 512 * mebibyte);
    const Index room = std::min(
        {device.memoryBytes / 8, device.largestAllocationBytes, memoryLimitBytes > 0 ? memoryLimitBytes / 2 : wanted});
    return std::max<Index>(std::min(wanted, room) / 16, 1) * 16;
}

} // namespace

DeviceRates RateMeter::measureAll(ClCompute& device, Index memoryLimitBytes, const Progress& progress) {
    const std::string activity = "Measuring " + device.info().name;
    progress.report(activity, 0);
    const Index bytes = rateBufferBytes(device.info(), memoryLimitBytes);
    const Array host = Array::uninitialized(DType::UInt8, {bytes});
    std::memset(host.base(), 0x5A, bytes); // Pages that were never written are quick to read.
    const BufferPtr from = device.allocate(bytes);
    const BufferPtr to = device.allocate(bytes);
    const auto gbsOf = [&](double shareDone, const std::function<void()>& move) {
        progress.report(activity, shareDone);
        return static_cast<double>(bytes) / measure({move, [&] { device.finish(); }}, progress).medianMs / 1e6;
    };

    DeviceRates rates{.device = device.info().name, .bufferBytes = bytes};
    rates.uploadGbs = gbsOf(0, [&] { device.upload(host.base(), *from, bytes); });
    rates.downloadGbs = gbsOf(0.2, [&] { device.download(*from, host.base(), bytes); });
    // A CPU device's own copy uses one core.
    const double driverGbs = gbsOf(0.4, [&] { device.copy(*from, *to, bytes); });
    RateKernels kernels(device, Precision::Single, 1);
    rates.copyGbs = 2 * std::max(driverGbs, gbsOf(0.5, [&] { kernels.copy(from, to, bytes); }));
    // These are short, so a moment of other work could spoil one whole.
    for (const double shareDone : {0.7, 0.8, 0.9}) {
        progress.report(activity, shareDone);
        rates.singleGflops = std::max(rates.singleGflops, measureGflops(device, Precision::Single, progress));
        if (device.info().hasDouble)
            rates.doubleGflops = std::max(rates.doubleGflops, measureGflops(device, Precision::Double, progress));
    }
    return rates;
}

double RateMeter::peakGflops(ClCompute& device, Precision precision, const Progress& progress) {
    const std::pair<const ClCompute*, Precision> key(&device, precision);
    if (const auto known = m_gflops.find(key); known != m_gflops.end())
        return known->second;
    try {
        const double gflops = measureGflops(device, precision, progress);
        return m_gflops[key] = gflops;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Device)
            throw;
        return 0;
    }
}

} // namespace fftx
