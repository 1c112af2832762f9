#include "core/HostBlocks.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fftx {
namespace {

constexpr int largeBlockBytes = 1 << 20;
constexpr Index spareBytes = Index{32} << 20;

struct BlockDeleter {
    Index bytes = 0;

    /// Huge pages spare most of the page faults, which otherwise cost as much as the transform.
    bool hasHugePages() const { return bytes >= 4 << 20; }
    std::align_val_t alignment() const { return static_cast<std::align_val_t>(hasHugePages() ? 2 << 20 : 128); }
    void operator()(void* memory) const { ::operator delete(memory, alignment()); }
};
using OwnedBlock = std::unique_ptr<void, BlockDeleter>;

OwnedBlock freshBlock(Index bytes) {
    const BlockDeleter deleter{bytes};
    OwnedBlock block(::operator new(static_cast<std::size_t>(bytes), deleter.alignment(), std::nothrow), deleter);
#ifdef __linux__
    if (block && deleter.hasHugePages())
        madvise(block.get(), static_cast<std::size_t>(bytes), MADV_HUGEPAGE);
#endif
    return block;
}

/// Blocks move between lists, so that giving one back allocates nothing and cannot fail.
class SpareBlocks {
public:
    using List = std::list<OwnedBlock>;

    /// Empty if no block has this size.
    List take(Index bytes) {
        List taken;
        const std::lock_guard lock(m_mutex);
        if (const auto found = std::ranges::find(m_blocks, bytes, &sizeOf); found != m_blocks.end())
            taken.splice(taken.end(), m_blocks, found);
        return taken;
    }

    void keep(List& blocks) {
        List dropped;
        const std::lock_guard lock(m_mutex);
        m_blocks.splice(m_blocks.begin(), blocks);
        Index total = 0;
        const auto firstTooMany = std::ranges::find_if(
            m_blocks, [&](const OwnedBlock& block) { return (total += sizeOf(block)) > spareBytes; });
        dropped.splice(dropped.end(), m_blocks, firstTooMany, m_blocks.end());
    }

private:
    static Index sizeOf(const OwnedBlock& block) { return block.get_deleter().bytes; }

    std::mutex m_mutex;
    /// The latest first.
    List m_blocks;
};

} // namespace

std::shared_ptr<void> takeHostBlock(Index bytes) {
    if (bytes < largeBlockBytes || bytes > spareBytes / 2)
        return freshBlock(std::max<Index>(bytes, 1));
    // Never destroyed, as arrays in other statics may outlive it.
    static SpareBlocks& spares = *new SpareBlocks;
    // Pictures of nearly one size, as in a zoom, then fit each other's blocks.
    constexpr Index step = largeBlockBytes / 4;
    const Index rounded = (bytes + step - 1) / step * step;
    SpareBlocks::List taken = spares.take(rounded);
    if (taken.empty() && !taken.emplace_back(freshBlock(rounded)))
        return {};
    void* const memory = taken.front().get();
    return {memory, [taken = std::move(taken)](void*) mutable { spares.keep(taken); }};
}

void keepLargeBlocksOutOfTheHeap() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, largeBlockBytes);
    // With a fixed threshold, the heap's end would be given back after every frame.
    mallopt(M_TRIM_THRESHOLD, 8 * largeBlockBytes);
    // Each thread would otherwise get a heap of its own, whose end is never given back.
    mallopt(M_ARENA_MAX, 1);
#endif
}

} // namespace fftx
