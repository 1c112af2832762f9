#include "live/ByteRing.h"

#include <algorithm>
#include <cstring>

namespace fftx {

void ByteStretch::copy(Index from, Index count, std::byte* target) const {
    if (from < m_begin || count < 0 || from + count > m_end)
        throw std::out_of_range("The live input no longer holds these samples.");
    for (Index at = from - m_begin; count > 0;) {
        const Index piece = std::min(count, chunkBytes - at % chunkBytes);
        std::memcpy(target, m_chunks[at / chunkBytes].get() + at % chunkBytes, piece);
        target += piece;
        at += piece;
        count -= piece;
    }
}

std::string ByteStretch::text(Index from, Index count) const {
    std::string bytes(count, '\0');
    copy(from, count, reinterpret_cast<std::byte*>(bytes.data()));
    return bytes;
}

ByteRing::ByteRing(Index capacity, Index start) : m_capacity(capacity) {
    m_held.m_begin = m_held.m_end = start;
}

std::span<std::byte> ByteRing::room() {
    const std::lock_guard lock(m_mutex);
    const Index used = m_held.m_end - m_held.m_begin;
    if (used == std::ssize(m_held.m_chunks) * ByteStretch::chunkBytes)
        m_held.m_chunks.push_back(std::make_shared_for_overwrite<std::byte[]>(ByteStretch::chunkBytes));
    return std::span(m_held.m_chunks.back().get(), ByteStretch::chunkBytes).subspan(used % ByteStretch::chunkBytes);
}

void ByteRing::commit(Index count) {
    const std::lock_guard lock(m_mutex);
    m_held.m_end += count;
    dropChunksBefore(m_held.m_end - m_capacity);
}

ByteStretch ByteRing::held() const {
    const std::lock_guard lock(m_mutex);
    return m_held;
}

void ByteRing::release(Index before) {
    const std::lock_guard lock(m_mutex);
    dropChunksBefore(std::min(before, m_held.m_end));
}

void ByteRing::dropChunksBefore(Index position) {
    for (; m_held.m_begin + ByteStretch::chunkBytes <= position; m_held.m_begin += ByteStretch::chunkBytes)
        m_held.m_chunks.pop_front();
}

} // namespace fftx
