#include "core/SplitMix.h"
#include "signal/GeneratorDefinition.h"

namespace fftx {
namespace {

void addNoiseStream(std::span<double> values, std::uint64_t stream, Index serial, double level) {
    // 24 bits are exact in single precision: both precisions get the same values, and none rounds up to 0.5.
    for (double& value : values)
        value += level * (double(std::int64_t(splitMix(stream, serial++) >> 40)) * 0x1p-24 - 0.5);
}

} // namespace

void addNoise(const SignalRun& run, double seed, double level) {
    const auto state = std::uint64_t(std::int64_t(seed));
    addNoiseStream(run.real, splitMix(state, 0), run.serial, level);
    addNoiseStream(run.imaginary, splitMix(state, 1), run.serial, level);
}

GeneratorDefinition noiseGenerator() {
    return {{"noise", "Noise", "White noise, uniform in [-0.5, 0.5)", {1024, 1024}},
            [](double) {
                return std::vector{seedParameter(), complexParameter()};
            },
            [](const SignalCanvas& canvas) -> SignalPainter {
                return [seed = canvas["seed"]](const SignalRun& run) { addNoise(run, seed, 1); };
            }};
}

} // namespace fftx
