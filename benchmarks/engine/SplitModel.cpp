#include "Benchmarks.h"
#include "backends/tiled/Tiled.h"
#include "bench/Presets.h"
#include "bench/RandomShapes.h"
#include "compute/opencl/ClCompute.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "plan/Runner.h"
#include "plan/Timing.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

struct SplitTimes {
    double readyMs = 0;
    double transformMs = 0;
};

SplitTimes timeSplit(const RunRequest& request, const Array& input, const std::shared_ptr<ClCompute>& device,
                     const std::string& split, Upload& upload) {
    const Stopwatch stopwatch;
    const auto runner = makeRunner(request, {makeLibrary({.backend = Backend::Tiled, .split = split}, device), {}});
    const double readyMs = stopwatch.milliseconds();
    runner->run(input, {}, upload, {});
    return {readyMs, runner->time(1, false, {}).transform.medianMs};
}

void compareSplits(const RandomShape& shape, const std::shared_ptr<ClCompute>& device) {
    constexpr std::size_t rivals = 12;
    TransformSpec spec = normalized(shape.spec);
    spec.hermitianInput = spec.kind == Kind::C2R;
    const Array input = Array::zeros(spec.inputType(), spec.inputShape());
    RunRequest request = plainRequest(spec, input);
    request.placement = shape.placement;
    const Recipe recipe = arrange(request, *makeLibrary({Backend::Tiled}, device)).recipe;
    if (recipe.route != Route::Native)
        return;
    Upload upload;
    const SplitTimes model = timeSplit(request, input, device, "", upload);
    std::pair best{model.transformMs, std::string("the model's")};
    for (const std::string& split : promisingSplits(std::get<PassStep>(recipe.steps.front()).pass, *device, rivals))
        best = std::min(best, {timeSplit(request, input, device, split, upload).transformMs, split});
    fmt::print("| {} {} {} | {:.0f} | {:.3f} | {:.2f} | {} |\n", nameOf(spec.kind), nameOf(spec.precision),
               formatShape(spec.shape), model.readyMs, model.transformMs, model.transformMs / best.first, best.second);
    std::fflush(stdout);
}

} // namespace

void measureSplitModel(const DeviceSettings& settings) {
    const auto device = ClCompute::open(chooseDevice(listDevices(), settings.device));
    fmt::print("| Case | Ready, ms | The model's split, ms | Over the best | The best |\n|---|--:|--:|--:|---|\n");
    for (const TransformSpec& spec : peerSpecs())
        compareSplits({spec}, device);
    for (const RandomShape& shape : randomShapes(SweepRequest().seed))
        compareSplits(shape, device);
}

} // namespace fftx
