#include "core/Parallel.h"

#include <algorithm>
#include <future>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace fftx {

int coreCount() {
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void parallelFor(Index count, Index elementsPerItem, const std::function<void(Index, Index)>& body) {
    constexpr Index elementsWorthAThread = 1 << 17;
    static const Index cores = coreCount();
    if (count <= 0)
        return;
    const Index parts = std::clamp<Index>(count * elementsPerItem / elementsWorthAThread, 1, std::min(cores, count));
    // The futures' destructors wait, so `body` outlives every thread even if one throws.
    std::vector<std::future<void>> others;
    for (Index part = 1; part < parts; ++part)
        others.push_back(
            std::async(std::launch::async, std::cref(body), count * part / parts, count * (part + 1) / parts));
    body(0, count / parts);
    for (auto& other : others)
        other.get();
}

} // namespace fftx
