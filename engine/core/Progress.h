#pragma once

#include <fftexplorer/Error.h>

#include <functional>
#include <stop_token>
#include <string>

namespace fftx {

/// How long work reports, and learns that it should stop.
struct Progress {
    std::stop_token stop;
    /// Called on the working thread with a phrase such as "Compiling for NVIDIA H100", and the share done or -1.
    std::function<void(const std::string& activity, double fraction)> listener;

    void throwIfCancelled() const {
        if (stop.stop_requested())
            throw Error(ErrorCode::Cancelled, "Cancelled.");
    }

    /// Also a cancellation point.
    void report(const std::string& activity, double fraction = -1) const {
        throwIfCancelled();
        if (listener)
            listener(activity, fraction);
    }
};

} // namespace fftx
