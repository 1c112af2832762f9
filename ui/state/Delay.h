#pragma once

#include "core/AlarmClock.h"

namespace fftx {

/// Calls a function on the GUI thread, once, a fixed time after the latest start().
class Delay {
public:
    Delay(std::chrono::milliseconds length, std::function<void()> then) : m_length(length), m_then(std::move(then)) {}
    Delay(const Delay&) = delete;
    Delay& operator=(const Delay&) = delete;

    void start();
    void stop() { m_alarm.reset(); }
    bool isActive() const { return m_alarm != nullptr; }

    /// Every delay that starts from now on follows this clock. Null is real time.
    static void useClock(AlarmClock* clock);

private:
    std::chrono::milliseconds m_length;
    std::function<void()> m_then;
    AlarmClock::Alarm m_alarm;
};

} // namespace fftx
