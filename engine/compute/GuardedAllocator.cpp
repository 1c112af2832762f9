#include "compute/GuardedAllocator.h"

#include "core/Layouts.h"

#include <algorithm>
#include <span>

namespace fftx {
namespace {

/// A multiple of every device's sub-buffer alignment.
constexpr Index fenceBytes = 4096;

void requireGuardBytes(std::span<const std::byte> bytes, const char* problem) {
    if (std::ranges::any_of(bytes, [](std::byte value) { return value != GuardedAllocator::guardByte; }))
        throw Error(ErrorCode::Device, problem);
}

} // namespace

BufferPtr GuardedAllocator::allocate(Index bytes) {
    if (!m_guarded)
        return m_compute->allocate(bytes);
    const BufferPtr whole = m_compute->allocate(bytes + 2 * fenceBytes);
    const std::vector<std::byte> filling(whole->bytes(), guardByte);
    m_compute->upload(filling.data(), *whole, whole->bytes());
    m_fenced.push_back(whole);
    return m_compute->part(whole, fenceBytes, bytes);
}

std::vector<std::byte> GuardedAllocator::contents(const Buffer& buffer) const {
    std::vector<std::byte> bytes(buffer.bytes());
    m_compute->download(buffer, bytes.data(), buffer.bytes());
    return bytes;
}

void GuardedAllocator::verifyFences() const {
    for (const auto& fenced : m_fenced) {
        if (const BufferPtr whole = fenced.lock()) {
            const std::vector<std::byte> bytes = contents(*whole);
            requireGuardBytes(std::span(bytes).first(fenceBytes), "A kernel wrote before the start of a buffer.");
            requireGuardBytes(std::span(bytes).last(fenceBytes), "A kernel wrote past the end of a buffer.");
        }
    }
}

void GuardedAllocator::verifyGaps(const Memory& memory, const Storage& storage) const {
    for (const BufferPtr& buffer : {memory.values, memory.imaginary}) {
        if (!buffer)
            continue;
        std::vector<std::byte> bytes = contents(*buffer);
        Shape position(storage.layout.shape.size());
        do {
            std::fill_n(bytes.begin() + storage.layout.offsetOf(position) * storage.unitBytes(), storage.unitBytes(),
                        guardByte);
        } while (advance(position, storage.layout.shape));
        requireGuardBytes(bytes, "A kernel wrote between the elements of the output view.");
    }
}

} // namespace fftx
