#include "compute/PinnedTransfer.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

namespace fftx {
namespace {

/// Whether the device moves a block as late as it may, or at once. A block that is reused too early shows in one of
/// them.
class PinnedTransfers : public testing::TestWithParam<bool> {
protected:
    using Move = std::function<void(std::byte*, Index, Index)>;

    /// Two and a half blocks, so that the first half of the pinned memory is used again.
    static constexpr Index count = PinnedTransfer::pinnedBytes * 5 / 4 + 8;

    PinnedTransfers() { std::iota(m_source.begin(), m_source.end(), 1); }

    PinnedTransfer transferBy(const Move& move) {
        const auto finish = [this] {
            for (const auto& pending : m_pending)
                pending();
            m_pending.clear();
        };
        const auto start = [this, move, finish](std::byte* block, Index offset, Index size) {
            m_pending.emplace_back([=] { move(block, offset, size); });
            if (!GetParam())
                finish();
        };
        return {m_pinned.data(), start, finish};
    }

    const std::byte* source() const { return reinterpret_cast<const std::byte*>(m_source.data()); }
    std::byte* target() { return reinterpret_cast<std::byte*>(m_target.data()); }
    bool hasArrived() { return m_pending.empty() && std::memcmp(source(), target(), count) == 0; }

private:
    std::vector<std::uint64_t> m_source = std::vector<std::uint64_t>(count / 8);
    std::vector<std::uint64_t> m_target = std::vector<std::uint64_t>(count / 8);
    std::vector<std::byte> m_pinned = std::vector<std::byte>(PinnedTransfer::pinnedBytes);
    std::vector<std::function<void()>> m_pending;
};

TEST_P(PinnedTransfers, UploadEveryByte) {
    transferBy([&](std::byte* block, Index offset, Index size) {
        std::memcpy(target() + offset, block, size);
    }).upload(source(), count);
    EXPECT_TRUE(hasArrived());
}

TEST_P(PinnedTransfers, DownloadEveryByte) {
    transferBy([&](std::byte* block, Index offset, Index size) {
        std::memcpy(block, source() + offset, size);
    }).download(target(), count);
    EXPECT_TRUE(hasArrived());
}

INSTANTIATE_TEST_SUITE_P(, PinnedTransfers, testing::Bool(),
                         [](const auto& info) { return info.param ? "Late" : "AtOnce"; });

} // namespace
} // namespace fftx
