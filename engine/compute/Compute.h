#pragma once

#include "analysis/Frame.h"
#include "compute/Remap.h"

#include <functional>

namespace fftx {

struct ComputeLimits {
    std::string name;
    /// Its maker and version; empty for the host.
    std::string driver;
    bool isHost = false;
    /// Helper kernels run on the host, between a download and an upload.
    bool stagesThroughHost = false;
    /// Reducing a frame here beats downloading the array. Not so on a CPU device, where it would only add a compile.
    bool reducesFrames = false;
    bool hasDouble = true;
    Index memoryBytes = 0;
    Index largestAllocationBytes = 0;
    /// Kernels index with 32 bits.
    Index largestElementCount = (Index{1} << 31) - (1 << 16);
    /// part() starts only at multiples of this.
    Index offsetAlignmentBytes = 1;
};

/// A compiled Remap. `origin` is added to the indices that custom code sees; it may be empty.
using RemapKernel = std::function<void(const Memory& from, const Memory& to, const Shape& origin)>;

/// A place where arrays live: the host or a device, with one in-order queue. Transfers block; the rest may not.
class Compute {
public:
    virtual ~Compute() = default;

    virtual const ComputeLimits& limits() const = 0;

    virtual BufferPtr allocate(Index bytes) = 0;
    /// A range of another buffer, which it keeps alive.
    virtual BufferPtr part(const BufferPtr& buffer, Index offsetBytes, Index bytes) = 0;

    virtual void upload(const std::byte* bytes, Buffer& target, Index count) = 0;
    virtual void download(const Buffer& source, std::byte* bytes, Index count) = 0;
    virtual void copy(const Buffer& source, Buffer& target, Index count) = 0;
    virtual void finish() = 0;

    virtual RemapKernel compile(const Remap& remap) = 0;
    /// renderFrame() without moving the array. Only where the limits say `reducesFrames`.
    virtual Frame reduce(const Memory&, const Storage&, const FrameRequest&) {
        throw Error(ErrorCode::Unsupported, "Frames cannot be reduced on " + limits().name + ".");
    }

    /// A buffer, for reading only, with the elements of the array's extent. The host shares them instead of copying.
    virtual BufferPtr receive(const Array& array);
    /// The reverse, for interleaved storage. The host shares again, so the buffer must not be written while shared.
    virtual Array release(const BufferPtr& buffer, const Storage& storage);
};

/// How receive() lays the array out: with its own strides, counted from the start of its extent.
Storage receivedStorage(const Array& array);
/// The start of the array's extent.
std::byte* firstByte(const Array& array);
/// The size that each buffer of this storage needs.
Index bufferBytes(const Storage& storage);

/// A remap of buffers in `home` that runs in `helper`, with copies there and back.
RemapKernel stagedRemap(Compute& home, const std::shared_ptr<Compute>& helper, const Remap& remap);

/// Runs a remap of host arrays on any Compute, into a new array laid out as `remap.to`.
Array remapped(Compute& compute, const Array& source, Remap remap);

} // namespace fftx
