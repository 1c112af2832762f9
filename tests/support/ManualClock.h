#pragma once

#include "core/AlarmClock.h"

#include <map>

namespace fftx {

/// Stands still until the test moves it. For use from one thread.
class ManualClock : public AlarmClock {
public:
    Alarm setAlarm(Seconds delay, std::function<void()> ring) override {
        auto alarm = std::make_shared<Ring>(std::move(ring));
        m_alarms.emplace(m_now + std::chrono::round<Time>(delay), alarm);
        return alarm;
    }

    /// Rings the alarms that fall due, in order, including those that they set.
    void advance(std::chrono::milliseconds time) {
        const Time end = m_now + time;
        while (!m_alarms.empty() && m_alarms.begin()->first <= end) {
            const auto next = m_alarms.extract(m_alarms.begin());
            m_now = next.key();
            if (const auto ring = next.mapped().lock())
                (*ring)();
        }
        m_now = end;
    }

private:
    using Ring = std::function<void()>;
    using Time = std::chrono::nanoseconds;

    Time m_now{};
    std::multimap<Time, std::weak_ptr<Ring>> m_alarms;
};

} // namespace fftx
