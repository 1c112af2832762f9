#pragma once

#include "compute/Compute.h"

namespace fftx {

/// Allocates for a plan. In a self-test it fences every buffer with guard bytes and fills it with them too; they read
/// as NaN, so a stray read spoils the result just as a stray write spoils a fence.
class GuardedAllocator {
public:
    static constexpr std::byte guardByte{0xFF};

    GuardedAllocator(std::shared_ptr<Compute> compute, bool guarded)
        : m_compute(std::move(compute)), m_guarded(guarded) {}

    BufferPtr allocate(Index bytes);
    /// Throws ErrorCode::Device if a fence of a live buffer has changed.
    void verifyFences() const;
    /// The same for the gaps between the elements of a view.
    void verifyGaps(const Memory& memory, const Storage& storage) const;
    /// A buffer's bytes.
    std::vector<std::byte> contents(const Buffer& buffer) const;

private:
    std::shared_ptr<Compute> m_compute;
    bool m_guarded;
    std::vector<std::weak_ptr<Buffer>> m_fenced;
};

} // namespace fftx
