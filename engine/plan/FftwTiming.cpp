#include "plan/FftwTiming.h"

#include "backends/DiskCache.h"
#include "backends/fftw/Fftw.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {

FftwBest timeFftw(const FftwWork& work, const Progress& progress) {
    bool canBeBlocked = false;
    const auto timeWith = [&](FftwPlanner planner) {
        const std::unique_ptr<Runner> runner = makeRunner(work.request, {makeFftw(planner), work.codeDevice}, progress);
        canBeBlocked = std::ranges::any_of(runner->arrangement().recipe.steps, [](const Step& step) {
            const auto* call = std::get_if<PassStep>(&step);
            return call != nullptr && suitsBlockedFftw(call->pass);
        });
        Upload upload;
        runner->run(work.source, work.preparation, upload, progress);
        return runner->time(work.peak, true, progress);
    };
    FftwBest measured{timeWith(FftwPlanner::Measure), fmt::format("MEASURE, {} s limit", fftwMeasureSeconds)};
    keepFftwWisdom(work.request.spec.precision);
    if (!canBeBlocked)
        return measured;
    // Out of time, FFTW settles for a plan that is several times too slow, which would flatter every device.
    const FftwBest blocked{timeWith(FftwPlanner::Estimate),
                           "ESTIMATE on blocks of columns, faster than " + measured.planner};
    return blocked.timing.transform.medianMs < measured.timing.transform.medianMs ? blocked : measured;
}

} // namespace fftx
