#include "plan/Planes.h"

#include "core/DTypes.h"
#include "core/Layouts.h"

namespace fftx {
namespace {

/// A view of the real (0) or imaginary (1) parts, for as long as the array lives.
Array planeOf(const Array& values, Index part) {
    Layout layout = values.layout();
    for (Index& stride : layout.strides)
        stride *= 2;
    layout.offset = 2 * layout.offset + part;
    return {realType(precisionOf(values.dtype())), layout, values.base()};
}

} // namespace

void sendTo(Compute& compute, const Array& values, const Memory& memory, bool planar) {
    const Index bytes = bufferBytes({values.dtype(), values.layout(), planar});
    if (!planar)
        return compute.upload(values.base(), *memory.values, bytes);
    const Array whole = values.viewed(Layout::packed({extentOf(values.layout()).end}));
    for (const Index part : {0, 1}) {
        const Array plane = planeOf(whole, part).copy(realType(precisionOf(values.dtype())));
        compute.upload(plane.base(), part == 0 ? *memory.values : *memory.imaginary, bytes);
    }
}

Array fetchFrom(Compute& compute, const Memory& memory, const Storage& storage, Order order) {
    if (!storage.planar) {
        const Array array = compute.release(memory.values, storage);
        return array.layout().isPacked(order) ? array : array.copy(array.dtype(), order);
    }
    Array joined = Array::uninitialized(storage.dtype, storage.layout.shape, order);
    const Storage plane{realType(precisionOf(storage.dtype)), storage.layout};
    compute.release(memory.values, plane).copyTo(planeOf(joined, 0));
    compute.release(memory.imaginary, plane).copyTo(planeOf(joined, 1));
    return joined;
}

} // namespace fftx
