#include "core/AlarmClock.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace fftx {
namespace {

class ThreadClock final : public AlarmClock {
public:
    Alarm setAlarm(Seconds delay, std::function<void()> ring) override {
        constexpr Seconds longest(1e8); // Much more would overflow a count of nanoseconds.
        return std::make_shared<std::jthread>(
            [delay = std::min(delay, longest), ring = std::move(ring)](const std::stop_token& calledOff) {
                std::mutex mutex;
                std::unique_lock lock(mutex);
                std::condition_variable_any().wait_for(lock, calledOff, delay, [] { return false; });
                if (!calledOff.stop_requested())
                    ring();
            });
    }
};

} // namespace

AlarmClock& threadClock() {
    static ThreadClock clock;
    return clock;
}

} // namespace fftx
