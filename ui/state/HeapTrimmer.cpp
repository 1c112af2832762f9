#include "state/HeapTrimmer.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fftx {

HeapTrimmer::HeapTrimmer() : m_delay(std::chrono::seconds(10), [this] { trim(); }) {
#ifdef __GLIBC__
    // Each thread would otherwise get a heap of its own, whose end is never given back.
    mallopt(M_ARENA_MAX, 1);
#endif
}

void HeapTrimmer::trim() {
#ifdef __GLIBC__
    m_lane.start([](const Lane::Context&) { malloc_trim(0); }, {});
#endif
}

void HeapTrimmer::trimSoon() {
    if (!m_delay.isActive())
        m_delay.start();
}

} // namespace fftx
