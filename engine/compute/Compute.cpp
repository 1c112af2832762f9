#include "compute/Compute.h"

#include "core/Layouts.h"

namespace fftx {

BufferPtr Compute::receive(const Array& array) {
    BufferPtr buffer = allocate(bufferBytes(receivedStorage(array)));
    upload(firstByte(array), *buffer, buffer->bytes());
    return buffer;
}

Array Compute::release(const BufferPtr& buffer, const Storage& storage) {
    const Array elements = Array::uninitialized(storage.dtype, {extentOf(storage.layout).end});
    download(*buffer, elements.base(), bufferBytes(storage));
    return elements.viewed(storage.layout);
}

Storage receivedStorage(const Array& array) {
    Storage storage{array.dtype(), array.layout()};
    storage.layout.offset -= extentOf(array.layout()).begin;
    return storage;
}

std::byte* firstByte(const Array& array) {
    return array.base() + extentOf(array.layout()).begin * elementBytes(array.dtype());
}

Index bufferBytes(const Storage& storage) {
    return extentOf(storage.layout).end * storage.unitBytes();
}

RemapKernel stagedRemap(Compute& home, const std::shared_ptr<Compute>& helper, const Remap& remap) {
    return [&home, helper, kernel = helper->compile(remap)](const Memory& from, const Memory& to, const Shape& origin) {
        const auto carry = [](Compute& source, const Buffer& buffer, Compute& target, Buffer& copy) {
            const Array bytes = Array::uninitialized(DType::UInt8, {buffer.bytes()});
            source.download(buffer, bytes.base(), buffer.bytes());
            target.upload(bytes.base(), copy, buffer.bytes());
        };
        const auto visiting = [&](const BufferPtr& buffer) {
            BufferPtr copy = buffer ? helper->allocate(buffer->bytes()) : nullptr;
            if (copy)
                carry(home, *buffer, *helper, *copy);
            return copy;
        };
        // The target travels both ways, to keep whatever lies between its elements.
        const Memory target{visiting(to.values), visiting(to.imaginary)};
        kernel({visiting(from.values), visiting(from.imaginary)}, target, origin);
        carry(*helper, *target.values, home, *to.values);
        if (to.imaginary)
            carry(*helper, *target.imaginary, home, *to.imaginary);
    };
}

Array remapped(Compute& compute, const Array& source, Remap remap) {
    remap.from = receivedStorage(source);
    const BufferPtr target = compute.allocate(bufferBytes(remap.to));
    compute.compile(remap)({compute.receive(source), {}}, {target, {}}, {});
    return compute.release(target, remap.to);
}

} // namespace fftx
