#include "core/Memory.h"

#include "core/HostBlocks.h"
#include "core/Parallel.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <limits>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace fftx {
namespace {

constexpr const char* smallerJobAdvice = "Use a smaller shape, a slice or single precision.";

Index queryHostMemory() {
    Index bytes = std::numeric_limits<Index>::max() / 2;
#if __has_include(<sys/resource.h>)
    bytes = static_cast<Index>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0 && limit.rlim_cur < static_cast<rlim_t>(bytes))
            bytes = static_cast<Index>(limit.rlim_cur);
    }
#endif
    if (Index containerLimit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> containerLimit)
        bytes = std::min(bytes, containerLimit);
    return bytes;
}

/// The sum of these entries, in a file of names and numbers. Zero if it has none.
Index sumOfEntries(const char* path, std::initializer_list<std::string_view> names) {
    std::ifstream file(path);
    Index sum = 0;
    for (std::string word; file >> word;) {
        if (Index value = 0; std::ranges::count(names, word) > 0 && file >> value)
            sum += value;
    }
    return sum;
}

Error noMemoryFor(Index bytes) {
    return {ErrorCode::TooLarge,
            fmt::format("There is no memory left for another {}.", formatBytes(static_cast<double>(bytes))),
            smallerJobAdvice};
}

} // namespace

Index hostMemoryBytes() {
    static const Index bytes = queryHostMemory();
    return bytes;
}

Index freeHostMemoryBytes() {
    Index bytes = hostMemoryBytes();
    if (const Index kibibytes = sumOfEntries("/proc/meminfo", {"MemAvailable:", "SwapFree:"}); kibibytes > 0)
        bytes = std::min(bytes, kibibytes * 1024);
    if (Index containerLimit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> containerLimit)
        bytes = std::min(bytes, containerLimit - sumOfEntries("/sys/fs/cgroup/memory.stat", {"anon", "shmem"}));
    return std::max<Index>(bytes, 0);
}

void requireFreeHostMemory(Index bytes) {
    if (bytes >= Index{64} << 20 && bytes > freeHostMemoryBytes())
        throw noMemoryFor(bytes);
}

void requireHostMemory(double bytes, const std::string& subject) {
    const auto available = static_cast<double>(hostMemoryBytes());
    if (bytes > available)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("{} needs {} of memory, but only {} is available.", subject, formatBytes(bytes),
                                formatBytes(available)),
                    smallerJobAdvice);
}

std::shared_ptr<void> allocateHostMemory(Index bytes) {
    requireFreeHostMemory(bytes);
    std::shared_ptr<void> memory = takeHostBlock(bytes);
    if (!memory)
        throw noMemoryFor(bytes);
    return memory;
}

void copyBytes(const std::byte* from, std::byte* to, Index count) {
    constexpr Index block = 16;
    parallelFor((count + block - 1) / block, 1, [&](Index begin, Index end) {
        std::memcpy(to + begin * block, from + begin * block, std::min(end * block, count) - begin * block);
    });
}

} // namespace fftx
