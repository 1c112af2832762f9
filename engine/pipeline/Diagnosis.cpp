#include "pipeline/Diagnosis.h"

#include "compute/opencl/DeviceMerit.h"
#include "core/Spec.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// A GPU starts a kernel in some microseconds, and a CPU device, which wakes threads, in some tens of them.
constexpr double quickestLaunchMs = 0.005;
constexpr double slowestLaunchMs = 0.05;

/// GPU drivers report only the first level of cache. The last level of a large GPU is about this.
constexpr Index assumedCacheBytes = Index{48} << 20;

/// In one pass, a work group can finish only as many points as its local memory holds.
int fewestPasses(const TransformSpec& spec, const DeviceInfo& device, Index launchCount) {
    const Index pointBytes = std::min(elementBytes(spec.inputType()), elementBytes(spec.outputType()));
    const Index tilePoints = std::max<Index>(device.localMemoryBytes / pointBytes, 2);
    int passes = 1;
    // A library that needs fewer launches, by using registers too, has proved that fewer passes do.
    for (Index left = pointCount(spec); left > tilePoints && passes < launchCount; left = (left - 1) / tilePoints + 1)
        ++passes;
    return passes;
}

bool isBoundByLaunching(const Diagnosis& diagnosis) {
    const auto count = static_cast<double>(diagnosis.launchCount);
    // Long kernels on a device that seems idle point to a disturbed timing instead.
    const bool areShort =
        diagnosis.totalMs() < slowestLaunchMs * count || diagnosis.launchesMs < quickestLaunchMs * count;
    return diagnosis.totalMs() < quickestLaunchMs * count ||
           (areShort && diagnosis.launchesMs < diagnosis.totalMs() / 2);
}

Bound boundOf(const TransformSpec& spec, const Diagnosis& diagnosis, const MemoryFloor& floor) {
    const ProfileReport& profile = diagnosis.profile;
    if (diagnosis.route.route == Route::Streamed)
        return Bound::Transfers;
    if (isBoundByLaunching(diagnosis))
        return Bound::Launching;
    if (diagnosis.route.backend == Backend::Direct)
        return Bound::Arithmetic;
    if (!isRealGpu(*profile.device))
        return Bound::Processor;
    if (!spec.code.empty())
        return Bound::CustomCode;
    if (profile.memory.input + profile.memory.output <= std::max(profile.device->cacheBytes, assumedCacheBytes))
        return Bound::Cache;
    if (!diagnosis.copyMs || profile.peakGflops <= 0 || diagnosis.timesDisagree())
        return Bound::Unknown;
    // The peak counts multiply-adds, and an FFT is mostly plain additions, so it can reach about half.
    if (nominalFlops(spec) / (profile.peakGflops / 2) / 1e6 > floor.ms)
        return Bound::Arithmetic;
    // Well under the floor, a cache has helped or the driver's copy is slow.
    return diagnosis.totalMs() < 0.85 * floor.ms ? Bound::Unknown : Bound::Memory;
}

} // namespace

bool Diagnosis::areCopiesAGuide() const {
    const bool isOnProcessor = route.backend == Backend::Fftw || (profile.device && !isRealGpu(*profile.device));
    return copyMs && !isOnProcessor && bound != Bound::Cache;
}

bool Diagnosis::timesDisagree() const {
    const double allowedMs = std::min(launchesMs, totalMs()) / 3 + slowestLaunchMs * static_cast<double>(launchCount);
    return launchCount > 0 && std::abs(launchesMs - totalMs()) > allowedMs;
}

Diagnosis diagnose(const TransformSpec& spec, const RouteReport& route, const TimingReport& timing,
                   const ProfileReport& profile) {
    Diagnosis diagnosis{route, timing, profile};
    for (const Launch& launch : profile.launches) {
        diagnosis.launchCount += launch.count;
        diagnosis.launchesMs += launch.ms;
    }
    diagnosis.movedBytes = inputBytes(spec) + outputBytes(spec);
    if (!std::isfinite(diagnosis.totalMs()) || diagnosis.totalMs() <= 0)
        return diagnosis;
    diagnosis.bandwidthGbs = static_cast<double>(diagnosis.movedBytes) / diagnosis.totalMs() / 1e6;
    if (const double copyMs = profile.copy.value_or(timing.copy).medianMs; copyMs > 0)
        diagnosis.copyMs = copyMs;
    if (!profile.device || diagnosis.launchCount == 0)
        return diagnosis;

    const int passes = fewestPasses(spec, *profile.device, diagnosis.launchCount);
    const MemoryFloor floor{passes, passes * diagnosis.copyMs.value_or(0)};
    diagnosis.bound = boundOf(spec, diagnosis, floor);
    if (diagnosis.bound == Bound::Memory)
        diagnosis.floor = floor;
    return diagnosis;
}

} // namespace fftx
