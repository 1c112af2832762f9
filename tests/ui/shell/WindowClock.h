#pragma once

#include "state/Delay.h"
#include "support/ManualClock.h"

namespace fftx {

/// While it exists, the window's delays end only when the test advances it.
class WindowClock : public ManualClock {
public:
    WindowClock() { Delay::useClock(this); }
    ~WindowClock() override { Delay::useClock(nullptr); }
};

} // namespace fftx
