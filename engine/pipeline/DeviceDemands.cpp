#include "pipeline/DeviceDemands.h"

#include "core/Backends.h"

#include <algorithm>

namespace fftx {

std::optional<Candidate> givenTuning(const DeviceSettings& settings) {
    if (settings.tuning.empty())
        return std::nullopt;
    Candidate candidate = parseTuningId(settings.tuning);
    const char* const advice = "Leave out one of the two. In the window, choosing a library drops the tuning.";
    if (settings.backend != Backend::Auto && settings.backend != candidate.backend)
        throw Error(ErrorCode::Usage,
                    "The tuning is one of " + displayName(candidate.backend) + ", but the library is " +
                        displayName(settings.backend.value_or(Backend::ClFft)) + ".",
                    advice);
    // Tables are the default, so they ask for nothing.
    if (settings.twiddles == Twiddles::Hardware && candidate.twiddles != Twiddles::Hardware)
        throw Error(ErrorCode::Usage,
                    "Hardware twiddles were asked for, but the tuning '" + settings.tuning + "' uses tables.", advice);
    return candidate;
}

Twiddles twiddlesOf(const DeviceSettings& settings) {
    return settings.tuning.empty() ? settings.twiddles : parseTuningId(settings.tuning).twiddles;
}

Index memoryLimitBytesOf(const DeviceSettings& settings) {
    // More than any device has, and few enough for the bytes not to overflow.
    constexpr Index mostMiB = Index{1} << 40;
    return std::min(settings.memoryLimitMiB, mostMiB) << 20;
}

} // namespace fftx
