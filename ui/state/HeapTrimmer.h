#pragma once

#include "state/Delay.h"
#include "state/Lane.h"

namespace fftx {

/// Now and then, hands freed memory back to the system. glibc keeps the gaps that pictures leave between longer-lived
/// objects, which add up to hundreds of MiB in a long sitting.
class HeapTrimmer {
public:
    HeapTrimmer();

    /// Call it on any activity; an idle window then never wakes.
    void trimSoon();

private:
    void trim();

    Lane m_lane;
    Delay m_delay;
};

} // namespace fftx
