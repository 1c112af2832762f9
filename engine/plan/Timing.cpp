#include "plan/Timing.h"

#include "core/Spec.h"

#include <algorithm>
#include <cmath>

namespace fftx {

Duration summarize(std::vector<double> milliseconds, int runs) {
    std::ranges::sort(milliseconds);
    const auto quantile = [&](double share) {
        const double place = share * static_cast<double>(milliseconds.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(milliseconds[below], milliseconds[std::min(below + 1, milliseconds.size() - 1)],
                         place - std::floor(place));
    };
    return {quantile(0.5), quantile(0.75) - quantile(0.25), runs};
}

Duration measure(const TimedWork& work, const Progress& progress) {
    // Long enough that the finish's own latency, some microseconds, is lost in it.
    constexpr double burstMs = 4;
    const auto timeBurst = [&](int launches) {
        progress.throwIfCancelled();
        work.restore();
        work.finish();
        const Stopwatch stopwatch;
        for (int i = 0; i < launches; ++i)
            work.launch();
        work.finish();
        return stopwatch.milliseconds();
    };
    int launches = 1;
    double elapsed = timeBurst(launches);
    if (elapsed < 500) // A longer warm-up says enough.
        elapsed = timeBurst(launches);
    while (elapsed < burstMs && launches < work.longestBurst) {
        launches = std::min(work.longestBurst, launches * (elapsed < burstMs / 4 ? 4 : 2));
        elapsed = timeBurst(launches);
    }
    std::vector<double> samples(elapsed < 100 ? 9 : elapsed < 500 ? 5 : 3);
    for (double& sample : samples)
        sample = timeBurst(launches) / launches;
    return summarize(samples, static_cast<int>(samples.size()) * launches);
}

int safeRepeats(const TransformSpec& spec, double peak) {
    if (!spec.code.empty() || !std::isnormal(peak))
        return 1;
    // One run multiplies the largest value by at most N, and the typical one by sqrt(N), times the scale.
    const double pointBits = std::log2(static_cast<double>(pointCount(spec)));
    const double scaleBits = std::log2(static_cast<double>(normScale(spec)));
    const double bitsPerRun = std::max({1.0, std::abs(pointBits + scaleBits) + 1, std::abs(pointBits / 2 + scaleBits)});
    const double headroomBits = (spec.precision == Precision::Single ? 120 : 1000) - std::abs(std::log2(peak));
    return std::max(1, static_cast<int>(headroomBits / bitsPerRun));
}

} // namespace fftx
