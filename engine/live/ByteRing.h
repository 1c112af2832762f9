#pragma once

#include <fftexplorer/Array.h>

#include <deque>
#include <mutex>
#include <span>

namespace fftx {

/// Part of a stream of bytes, whose positions count from the stream's start. It never changes, and copies share it.
class ByteStretch {
public:
    Index begin() const { return m_begin; }
    /// It only rises from one stretch of a ring to the next, and so serves as the revision.
    Index end() const { return m_end; }

    /// Both throw unless the bytes lie inside the stretch.
    void copy(Index from, Index count, std::byte* target) const;
    std::string text(Index from, Index count) const;

private:
    friend class ByteRing;
    static constexpr Index chunkBytes = Index(1) << 20;

    Index m_begin = 0;
    Index m_end = 0;
    /// The first starts at `m_begin`.
    std::deque<std::shared_ptr<std::byte[]>> m_chunks;
};

/// The newest bytes of a stream. One thread writes, and never waits for those that read: they share whole chunks with
/// it, and copy from them outside the lock.
class ByteRing {
public:
    /// `start` is the position of the first byte that will be written.
    explicit ByteRing(Index capacity, Index start = 0);

    /// For the writer: where the next bytes go, and then how many of them it has put there.
    std::span<std::byte> room();
    void commit(Index count);

    ByteStretch held() const;
    /// Gives back the memory of bytes that nobody wants any more.
    void release(Index before);
    Index capacity() const { return m_capacity; }

private:
    void dropChunksBefore(Index position);

    Index m_capacity;
    mutable std::mutex m_mutex;
    ByteStretch m_held;
};

} // namespace fftx
