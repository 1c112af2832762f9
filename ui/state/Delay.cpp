#include "state/Delay.h"

#include <QTimer>

namespace fftx {
namespace {

class EventLoopClock final : public AlarmClock {
public:
    Alarm setAlarm(Seconds delay, std::function<void()> ring) override {
        // Destroying the context calls the timer off, and unlike a QTimer it may be destroyed as it rings.
        auto context = std::make_shared<QObject>();
        QTimer::singleShot(std::chrono::round<std::chrono::milliseconds>(delay), context.get(), std::move(ring));
        return context;
    }
};

EventLoopClock eventLoopClock;
AlarmClock* clockOfDelays = &eventLoopClock;

} // namespace

void Delay::start() {
    m_alarm = clockOfDelays->setAlarm(m_length, [this] {
        stop();
        m_then();
    });
}

void Delay::useClock(AlarmClock* clock) {
    clockOfDelays = clock != nullptr ? clock : &eventLoopClock;
}

} // namespace fftx
