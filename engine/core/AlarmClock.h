#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace fftx {

/// Whatever acts after a lapse of time sets an alarm on one of these, so that a test can supply the time.
class AlarmClock {
public:
    using Seconds = std::chrono::duration<double>;
    /// Letting go of it calls the alarm off.
    using Alarm = std::shared_ptr<void>;

    virtual ~AlarmClock() = default;

    [[nodiscard]] virtual Alarm setAlarm(Seconds delay, std::function<void()> ring) = 0;
};

/// Real time. Each alarm rings on a thread of its own, and calling it off waits for a ring that has begun.
AlarmClock& threadClock();

} // namespace fftx
