#include "plan/LaunchTiming.h"

#include "backends/LaunchWatch.h"

#include <algorithm>
#include <variant>

namespace fftx {
namespace {

/// A device that has been idle takes a while to raise its clocks. Returns the time of one transform.
double warmUpDevice(const TimedWork& work, const Progress& progress) {
    constexpr double warmUpMs = 20;
    const Stopwatch stopwatch;
    int runs = 0;
    do {
        progress.throwIfCancelled();
        work.restore();
        work.launch();
        work.finish();
        ++runs;
    } while (stopwatch.milliseconds() < warmUpMs);
    return stopwatch.milliseconds() / runs;
}

std::vector<Launch> watchSteps(LaunchWatch& watch, const Recipe& recipe,
                               const std::function<void(std::size_t)>& enqueueStep) {
    for (std::size_t index = 0; index < recipe.steps.size(); ++index) {
        const Step& step = recipe.steps[index];
        const bool isHelper = std::holds_alternative<RemapStep>(step);
        std::visit([&](const auto& known) { watch.beginStep(known.description, isHelper); }, step);
        const Index before = watch.seenCount();
        enqueueStep(index);
        if (watch.seenCount() == before && !isHelper)
            return {};
    }
    return watch.launches();
}

} // namespace

std::vector<Launch> timeLaunches(const Compute& compute, const Recipe& recipe, const TimedWork& work,
                                 const std::function<void(std::size_t)>& enqueueStep, const Progress& progress) {
    const auto* device = dynamic_cast<const ClCompute*>(&compute);
    if (device == nullptr)
        return {};
    const double transformMs = warmUpDevice(work, progress);
    std::vector<std::vector<Launch>> rounds(transformMs < 50 ? 9 : transformMs < 300 ? 5 : transformMs < 1000 ? 3 : 1);
    for (std::vector<Launch>& round : rounds) {
        progress.throwIfCancelled();
        work.restore();
        work.finish();
        LaunchWatch watch(*device);
        // As in the bursts that give the total, the timed transform finds the device at work and its caches filled.
        if (transformMs < 50 && work.longestBurst > 1) {
            work.launch();
            watch.forget();
        }
        round = watchSteps(watch, recipe, enqueueStep);
    }

    std::vector<Launch> launches = rounds.back();
    std::erase_if(rounds, [&](const std::vector<Launch>& round) { return round.size() != launches.size(); });
    std::vector<double> times(rounds.size());
    for (std::size_t row = 0; row < launches.size(); ++row) {
        std::ranges::transform(rounds, times.begin(), [&](const std::vector<Launch>& round) { return round[row].ms; });
        launches[row].ms = summarize(times, 0).medianMs;
    }
    return launches;
}

} // namespace fftx
