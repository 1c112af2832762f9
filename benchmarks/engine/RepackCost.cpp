#include "Benchmarks.h"
#include "core/Text.h"

#include <fmt/format.h>

namespace fftx {

void measureRepackCost(const DeviceSettings& device) {
    struct Case {
        const char* name;
        Shape shape;
        std::vector<int> axes;
        const char* slice;
        Order outputOrder = Order::C;
    };
    const std::vector<Case> cases{{"Reversed rows", {16, 1024, 1024}, {1, 2}, ":,:,::-1"},
                                  {"Every axis reversed", {16, 1024, 1024}, {1, 2}, "::-1,::-1,::-1"},
                                  {"Middle axis", {1024, 256, 64}, {1}, ""},
                                  {"Alternate axes", {64, 64, 64, 64}, {0, 2}, ""},
                                  {"Two batch axes, to F order", {256, 64, 1024}, {2}, "", Order::F}};
    const auto pipeline = makeLocalPipeline();
    fmt::print("| c2c single | Route | Time, ms | Native, ms | Copy, ms | Extra copies |\n|---|---|---|---|---|---|\n");
    for (const Case& entry : cases) {
        Job job = noiseJob(entry.shape, Kind::C2C, Precision::Single, device);
        job.transform.axes = entry.axes;
        job.prepare.slice = parseSlices(entry.slice);
        job.transform.outputOrder = entry.outputOrder;
        const Route route = pipeline->describe(job).route;
        const double milliseconds = pipeline->time(job).transform.medianMs;

        // The same transforms, packed one after another.
        Shape packed{elementCount(entry.shape)};
        for (const int axis : entry.axes) {
            packed.push_back(entry.shape[axis]);
            packed.front() /= entry.shape[axis];
        }
        const TimingReport native = pipeline->time(noiseJob(packed, Kind::C2C, Precision::Single, device));
        fmt::print("| {}, {} | {} | {:.3f} | {:.3f} | {:.3f} | {:.2f} |\n", entry.name, formatShape(entry.shape),
                   nameOf(route), milliseconds, native.transform.medianMs, native.copy.medianMs,
                   (milliseconds - native.transform.medianMs) / native.copy.medianMs);
    }
}

} // namespace fftx
