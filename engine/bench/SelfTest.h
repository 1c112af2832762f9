#pragma once

#include "core/Progress.h"
#include "settings/JobSettings.h"

namespace fftx {

class Pipeline;

struct SelfTestOptions {
    DeviceSettings device;
    int cases = 50;
    /// Case k has seed `seed + k`, so `--seed S --cases 1` repeats any one of them.
    std::uint64_t seed = 1;
};

enum class Verdict { Passed, Wrong, Crashed, Refused };
constexpr auto enumNames(Verdict) {
    return nameList("passed", "wrong", "crashed", "refused");
}

struct SelfTestResult {
    std::uint64_t seed = 0;
    /// "r2c double 6x35x8, axes 2,0, in place, sliced"
    std::string description;
    Verdict verdict = Verdict::Passed;
    Route route = Route::Native;
    double relativeL2 = 0;
    double limit = 0;
    /// For a failure: what went wrong, and the command that repeats it.
    std::string problem;
    std::string command;
};

/// Runs seeded random cases and hands over each result as it comes. Only cancellation, or a device or library that
/// is missing altogether, throws.
void runSelfTest(Pipeline& pipeline, const SelfTestOptions& options,
                 const std::function<void(const SelfTestResult&)>& onResult, const Progress& progress = {});

} // namespace fftx
