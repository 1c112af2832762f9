#include "compute/PinnedTransfer.h"

#include "core/Memory.h"

#include <algorithm>

namespace fftx {
namespace {

constexpr Index pinnedBlockBytes = PinnedTransfer::pinnedBytes / 2;

} // namespace

void PinnedTransfer::upload(const std::byte* bytes, Index count) const {
    for (Index offset = 0; offset < count; offset += pinnedBlockBytes) {
        const Index size = std::min(pinnedBlockBytes, count - offset);
        std::byte* block = pinned + offset % pinnedBytes;
        copyBytes(bytes + offset, block, size);
        finish();
        start(block, offset, size);
    }
    finish();
}

void PinnedTransfer::download(std::byte* bytes, Index count) const {
    const auto request = [&](Index offset) {
        if (offset < count)
            start(pinned + offset % pinnedBytes, offset, std::min(pinnedBlockBytes, count - offset));
    };
    request(0);
    for (Index offset = 0; offset < count; offset += pinnedBlockBytes) {
        finish();
        request(offset + pinnedBlockBytes);
        copyBytes(pinned + offset % pinnedBytes, bytes + offset, std::min(pinnedBlockBytes, count - offset));
    }
}

} // namespace fftx
