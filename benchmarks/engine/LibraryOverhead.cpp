#include "Benchmarks.h"
#include "RawLibraries.h"
#include "bench/Presets.h"
#include "compute/opencl/ClCompute.h"
#include "core/Text.h"
#include "plan/Timing.h"

#include <fmt/format.h>
#include <sys/resource.h>

namespace fftx {
namespace {

struct Contest {
    double engineMs = 0;
    double rawMs = 0;
};

/// The two take turns, so that a drifting clock rate affects both.
Contest contest(Pipeline& pipeline, const Job& job) {
    const auto device = ClCompute::open(chooseDevice(listDevices(), job.device.device));
    const TransformSpec spec = resolveJob(job).spec;
    const BufferPtr input = device->receive(job.data.values);
    const BufferPtr output = device->allocate(elementCount(spec.outputShape()) * elementBytes(spec.outputType()));
    RawTransform raw{spec,
                     device->device(),
                     device->context(),
                     device->queue(),
                     ClCompute::handle(input),
                     ClCompute::handle(output)};
    constexpr int rounds = 3;
    std::vector<double> engineTimes, rawTimes;
    for (int round = 0; round < rounds; ++round) {
        engineTimes.push_back(pipeline.time(job).transform.medianMs);
        rawTimes.push_back(job.device.backend == Backend::VkFft ? rawVkFftMs(raw) : rawClFftMs(raw));
    }
    return {summarize(engineTimes, rounds).medianMs, summarize(rawTimes, rounds).medianMs};
}

double peakResidentBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

} // namespace

void measureLibraryOverhead(const DeviceSettings& device) {
    const auto pipeline = makeLocalPipeline();
    fmt::print("| Case | Engine, ms | Raw, ms | Ratio |\n|---|---|---|---|\n");
    for (const TransformSpec& peer : peerSpecs()) {
        const Job job = noiseJob(peer.shape, peer.kind, peer.precision, device);
        if (pipeline->describe(job).route != Route::Native)
            continue;
        const auto [engineMs, rawMs] = contest(*pipeline, job);
        fmt::print("| {} {} {} | {:.4f} | {:.4f} | {:.3f} |\n", nameOf(peer.kind), nameOf(peer.precision),
                   formatShape(peer.shape), engineMs, rawMs, engineMs / rawMs);
    }
}

void measureScaling(const DeviceSettings& device) {
    const auto pipeline = makeLocalPipeline();
    fmt::print("| c2c single | Engine, ms | Raw, ms | Device memory | Peak host memory |\n|---|---|---|---|---|\n");
    // In order of size, as the peak never falls.
    for (const Shape& shape : std::vector<Shape>{{1, 1'000'000}, {4, 1000, 1000}, {1, 10'000'000}, {40, 1000, 1000}}) {
        const Job job = noiseJob(shape, Kind::C2C, Precision::Single, device);
        const auto [engineMs, rawMs] = contest(*pipeline, job);
        fmt::print("| {} | {:.4f} | {:.4f} | {} | {} |\n", formatShape(shape), engineMs, rawMs,
                   formatBytes(static_cast<double>(pipeline->describe(job).memoryBytes)),
                   formatBytes(peakResidentBytes()));
    }
}

} // namespace fftx
