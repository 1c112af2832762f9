#pragma once

#include <fftexplorer/Array.h>

#include <cstddef>
#include <functional>

namespace fftx {

/// Moves a large array to or from a GPU through two halves of page-locked memory: one is copied while the other
/// travels.
struct PinnedTransfer {
    /// The size of the page-locked memory. Smaller transfers are left to the driver.
    static constexpr Index pinnedBytes = Index{32} << 20;

    std::byte* pinned = nullptr;
    /// Sets a block on its way between `block` and the device's buffer at `offset`, and need not wait for it.
    std::function<void(std::byte* block, Index offset, Index count)> start;
    /// Waits for all that was started.
    std::function<void()> finish;

    void upload(const std::byte* bytes, Index count) const;
    void download(std::byte* bytes, Index count) const;
};

} // namespace fftx
