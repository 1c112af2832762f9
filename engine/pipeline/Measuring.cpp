#include "pipeline/Measuring.h"

#include <algorithm>

namespace fftx {

void measureJob(Pipeline& pipeline, const Job& job, std::vector<Measure> wanted, Measurements& taken,
                const Progress& progress) {
    std::ranges::sort(wanted);
    for (const Measure next : wanted) {
        switch (next) {
        case Measure::Tuning:
            if (job.device.backend == Backend::Auto)
                pipeline.tune(job, progress);
            break;
        case Measure::Route: taken.route = pipeline.run(job, progress); break;
        case Measure::Error: taken.error = pipeline.check(job, progress); break;
        case Measure::Timing: taken.timing = pipeline.time(job, progress); break;
        case Measure::Profile: taken.profile = pipeline.profile(job, progress); break;
        case Measure::FftwTiming: taken.fftwTiming = pipeline.timeFftw(job, progress); break;
        }
    }
}

} // namespace fftx
