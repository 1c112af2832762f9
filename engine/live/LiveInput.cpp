#include "live/LiveInput.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace fftx {

LiveInput::LiveInput(LiveOrigin origin, Index capacity)
    : m_origin(std::move(origin)), m_ring(capacity, m_origin.start), m_head(m_origin.head),
      m_thread([this](const std::stop_token& stop) {
          try {
              read(stop);
          } catch (const Error& error) {
              const std::lock_guard lock(m_mutex);
              m_failure = error;
          } catch (const std::bad_alloc&) {
              const std::lock_guard lock(m_mutex);
              m_failure = Error(ErrorCode::TooLarge, "There is no memory left for the live input.",
                                "Close other programs, and start it again.");
          }
          m_hasEnded = true;
      }) {}

std::string LiveInput::head() const {
    const std::lock_guard lock(m_mutex);
    return m_head;
}

std::optional<Error> LiveInput::failure() const {
    const std::lock_guard lock(m_mutex);
    return m_failure;
}

void LiveInput::read(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::duration<double> beat(0.01);
    const ByteReader reader = std::exchange(m_origin.open, {})();
    Clock::time_point due = Clock::now();
    for (Index position = m_origin.start; !stop.stop_requested();) {
        std::span<std::byte> room = m_ring.room();
        const double pace = m_origin.isRecording ? m_pace.load() : 0;
        // The header, which may tell the pace, is read at once.
        const double allowed = pace < 0 ? double(headBytes - position) : std::ceil(pace * beat.count());
        if (pace != 0)
            room = room.first(std::size_t(std::clamp(allowed, 0.0, double(room.size()))));
        if (room.empty() || (pace > 0 && Clock::now() < due)) {
            std::this_thread::sleep_for(beat);
            continue;
        }
        const std::optional<Index> count = reader(room);
        if (!count)
            return;
        if (const std::lock_guard lock(m_mutex); position == std::ssize(m_head) && position < headBytes)
            m_head.append(reinterpret_cast<const char*>(room.data()), std::min(*count, headBytes - position));
        m_ring.commit(*count);
        position += *count;
        if (pace > 0)
            due = std::max(due, Clock::now() - std::chrono::milliseconds(100)) +
                  std::chrono::duration_cast<Clock::duration>(
                      std::chrono::duration<double>(std::min(double(*count) / pace, 1.0)));
    }
}

} // namespace fftx
