#include "Benchmarks.h"
#include "plan/Timing.h"

#include <fmt/format.h>

namespace fftx {

void measureFrameSpeed(const DeviceSettings& device) {
    constexpr Index side = 4096;
    constexpr int runs = 21;
    Job job = noiseJob({side, side}, Kind::R2C, Precision::Single, device);
    job.transform.axes = {0, 1};
    job.prepare.window.kind = WindowKind::Hamming;
    const ShownAxis centred{side, side / 2, true};
    const FrameRequest request{{{centred, centred}, 1, 0, 1}, Quantity::Decibels, {0, side}, {0, side}, 1024, 1024};

    const auto pipeline = makeLocalPipeline();
    const RouteReport route = pipeline->tune(job);
    pipeline->frame(job, Stage::Output, request);
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        job.prepare.window.kind = run % 2 == 0 ? WindowKind::Hann : WindowKind::Blackman;
        const Stopwatch stopwatch;
        pipeline->frame(job, Stage::Output, request);
        times.push_back(stopwatch.milliseconds());
    }
    const Duration whole = summarize(times, runs);
    const Duration frame = measure({[&] { pipeline->frame(job, Stage::Output, request); }});
    fmt::print("| Library | Window to frame, ms | Spread, ms | Reducing and fetching alone, ms |\n|---|---|---|---|\n"
               "| {} {} | {:.3f} | {:.3f} | {:.3f} |\n",
               displayName(route.backend), route.tuning, whole.medianMs, whole.spreadMs, frame.medianMs);
}

} // namespace fftx
