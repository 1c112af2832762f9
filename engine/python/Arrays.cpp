#include "python/Arrays.h"

#include "core/DTypes.h"

namespace fftx::python {
namespace {

DType engineTypeOf(const py::dtype& type) {
    for (std::size_t index = 0; index < std::tuple_size_v<ElementTypes>; ++index) {
        const auto dtype = static_cast<DType>(index);
        const char kind = visitDType(dtype, []<class T>(T) {
            return isComplexValue<T> ? 'c' : std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
        });
        if (kind == type.kind() && elementBytes(dtype) == type.itemsize() && type.attr("isnative").cast<bool>())
            return dtype;
    }
    throw Error(ErrorCode::Usage, "The engine has no type " + std::string(py::str(py::handle(type))) + ".");
}

} // namespace

Array viewOf(const py::array& values) {
    const DType dtype = engineTypeOf(values.dtype());
    Layout layout{{values.shape(), values.shape() + values.ndim()},
                  {values.strides(), values.strides() + values.ndim()}};
    const Index bytes = elementBytes(dtype);
    for (int axis = 0; axis < layout.rank(); ++axis) {
        Index& stride = layout.strides[axis];
        // NumPy leaves the stride of an axis of length 1 open.
        if (layout.shape[axis] > 1 && stride % bytes != 0)
            throw Error(ErrorCode::Usage, "The array's strides are not whole elements.");
        stride = layout.shape[axis] > 1 ? stride / bytes : 1;
    }
    return {dtype, std::move(layout), const_cast<void*>(values.data())};
}

py::array toNumPy(const Array& values) {
    const Index bytes = elementBytes(values.dtype());
    Shape strides = values.layout().strides;
    for (Index& stride : strides)
        stride *= bytes;
    auto kept = std::make_unique<std::shared_ptr<void>>(values.owner());
    const py::capsule owner(kept.get(), [](void* held) { delete static_cast<std::shared_ptr<void>*>(held); });
    std::ignore = kept.release();
    return {visitDType(values.dtype(), []<class T>(T) { return py::dtype::of<T>(); }), values.shape(), strides,
            values.base() + values.layout().offset * bytes, owner};
}

} // namespace fftx::python
