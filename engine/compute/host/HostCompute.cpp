#include "compute/host/HostCompute.h"

#include "core/Memory.h"
#include "core/Text.h"

#include <fstream>
#include <limits>

namespace fftx {
namespace {

struct HostBuffer final : Buffer {
    HostBuffer(std::byte* start, Index bytes, std::shared_ptr<void> keeper)
        : Buffer(bytes), address(start), owner(std::move(keeper)) {}

    std::byte* address;
    std::shared_ptr<void> owner;
};

std::byte* addressOf(const Buffer& buffer) {
    return static_cast<const HostBuffer&>(buffer).address;
}

std::string processorName() {
    std::ifstream description("/proc/cpuinfo");
    for (std::string line; std::getline(description, line);) {
        if (line.starts_with("model name"))
            return std::string(trimmed(line.substr(line.find(':') + 1)));
    }
    return "this computer's processor";
}

class HostCompute final : public Compute {
public:
    const ComputeLimits& limits() const override { return m_limits; }

    BufferPtr allocate(Index bytes) override {
        const std::shared_ptr<void> memory = allocateHostMemory(bytes);
        return std::make_shared<HostBuffer>(static_cast<std::byte*>(memory.get()), bytes, memory);
    }
    BufferPtr part(const BufferPtr& buffer, Index offsetBytes, Index bytes) override {
        return std::make_shared<HostBuffer>(addressOf(*buffer) + offsetBytes, bytes, buffer);
    }

    void upload(const std::byte* bytes, Buffer& target, Index count) override {
        copyBytes(bytes, addressOf(target), count);
    }
    void download(const Buffer& source, std::byte* bytes, Index count) override {
        copyBytes(addressOf(source), bytes, count);
    }
    void copy(const Buffer& source, Buffer& target, Index count) override { upload(addressOf(source), target, count); }
    void finish() override {}

    RemapKernel compile(const Remap& remap) override {
        return [remap](const Memory& from, const Memory& to, const Shape&) { runHostRemap(remap, from, to); };
    }

    BufferPtr receive(const Array& array) override {
        return std::make_shared<HostBuffer>(firstByte(array), bufferBytes(receivedStorage(array)),
                                            std::make_shared<Array>(array));
    }
    Array release(const BufferPtr& buffer, const Storage& storage) override {
        return {storage.dtype, storage.layout, addressOf(*buffer), buffer};
    }

private:
    ComputeLimits m_limits{.name = processorName(),
                           .isHost = true,
                           .memoryBytes = hostMemoryBytes(),
                           .largestAllocationBytes = hostMemoryBytes(),
                           .largestElementCount = std::numeric_limits<Index>::max()};
};

} // namespace

std::shared_ptr<Compute> hostCompute() {
    static const auto compute = std::make_shared<HostCompute>();
    return compute;
}

std::byte* hostAddress(const BufferPtr& buffer) {
    return buffer ? addressOf(*buffer) : nullptr;
}

} // namespace fftx
