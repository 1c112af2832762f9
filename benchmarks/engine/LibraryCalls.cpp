#include "Benchmarks.h"
#include "compute/opencl/ClCompute.h"
#include "core/Backends.h"
#include "plan/Noise.h"
#include "plan/Timing.h"

#include <fftexplorer/OpenCL.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

void printCallTime(const std::string& name, const std::function<void()>& call, const std::function<void()>& finish) {
    fmt::print("| {} | {:.3f} |\n", name, 1000 * measure({call, finish}).medianMs);
}

} // namespace

void measureLibraryCalls(const DeviceSettings& device) {
    const TransformOptions options{.device = device.device, .backend = device.backend.value()};
    fmt::print("| Call | µs |\n|---|--:|\n");
    for (const TransformSpec& spec : {TransformSpec{{64}}, TransformSpec{{4, 1024, 1024}, {1, 2}}}) {
        const std::string name = fmt::format("{}", fmt::join(spec.shape, "x"));
        const Array input = noiseIn({DType::Complex64, Layout::packed(spec.shape)});
        Transform transform(spec, options);
        printCallTime(
            fmt::format("host {}", name), [&] { transform.run(input); }, [] {});
        if (!usesOpenCl(options.backend))
            continue;
        const std::shared_ptr<ClCompute> compute = ClCompute::open(chooseDevice(listDevices(), device.device));
        const BufferPtr in = compute->receive(input);
        const BufferPtr out = compute->allocate(in->bytes());
        QueueTransform queued(compute->queue()(), spec, input.layout(), input.layout(), options);
        printCallTime(
            fmt::format("queue {}", name),
            [&] { const cl::Event done(queued.enqueue({ClCompute::handle(in)()}, {ClCompute::handle(out)()})); },
            [&] { compute->finish(); });
    }
}

} // namespace fftx
