#include "compute/GuardedAllocator.h"
#include "compute/host/HostCompute.h"
#include "support/Oracle.h"

namespace fftx {
namespace {

TEST(Guards, NoticeAWriteOnEitherSideOfABuffer) {
    for (const Index stray : {-1, 64}) {
        GuardedAllocator allocator(hostCompute(), true);
        const BufferPtr buffer = allocator.allocate(64);
        hostAddress(buffer)[63] = std::byte{1};
        EXPECT_EQ(errorCodeOf([&] { allocator.verifyFences(); }), std::nullopt);
        hostAddress(buffer)[stray] = std::byte{1};
        EXPECT_EQ(errorCodeOf([&] { allocator.verifyFences(); }), ErrorCode::Device);
    }
}

TEST(Guards, NoticeAWriteBetweenTheElementsOfAView) {
    GuardedAllocator allocator(hostCompute(), true);
    const Storage everyOther{DType::Float32, {{4}, {2}}};
    const Memory memory{allocator.allocate(bufferBytes(everyOther)), {}};
    hostAddress(memory.values)[8] = std::byte{1};
    EXPECT_EQ(errorCodeOf([&] { allocator.verifyGaps(memory, everyOther); }), std::nullopt);
    hostAddress(memory.values)[4] = std::byte{1};
    EXPECT_EQ(errorCodeOf([&] { allocator.verifyGaps(memory, everyOther); }), ErrorCode::Device);
}

} // namespace
} // namespace fftx
