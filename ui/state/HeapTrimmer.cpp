#include "state/HeapTrimmer.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fftx {

HeapTrimmer::HeapTrimmer() {
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::seconds(10));
#ifdef __GLIBC__
    m_delay.callOnTimeout([this] { m_lane.start([](const Lane::Context&) { malloc_trim(0); }, {}); });
#endif
}

void HeapTrimmer::trimSoon() {
    if (!m_delay.isActive())
        m_delay.start();
}

} // namespace fftx
