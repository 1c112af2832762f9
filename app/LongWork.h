#pragma once

#include "Interruption.h"
#include "core/Progress.h"

#include <chrono>

namespace fftx {

/// For work that may take minutes. While it lives, a terminal shows how far that is, and Ctrl+C cancels it.
class LongWork {
public:
    LongWork() = default;
    LongWork(const LongWork&) = delete;
    LongWork& operator=(const LongWork&) = delete;
    ~LongWork();

    Progress progress();

private:
    using Clock = std::chrono::steady_clock;

    Interruption m_interruption;
    /// Short work shows nothing.
    Clock::time_point m_nextShown = Clock::now() + std::chrono::milliseconds(500);
    bool m_isShown = false;
};

} // namespace fftx
