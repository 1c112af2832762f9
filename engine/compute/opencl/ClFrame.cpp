#include "compute/opencl/ClCompute.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"

#include <fmt/format.h>

namespace fftx {
namespace {

constexpr const char* frameKernelText =
#include "Frame.cl.inc"
    ;

/// See Frame.cl for the members.
cl_int8 shownAxisArgument(const Layout& layout, const Section& section, int axis, Span span, int mostCells) {
    if (axis < 0)
        return {{0, 1, 1, 1, 0, 0, 0, 1}};
    const ShownAxis& shown = section.axes.at(axis);
    if (span.begin < 0 || span.size() < 1 || span.end > shown.length || mostCells < 1)
        throw Error(ErrorCode::Usage, "The frame lies outside the array.");
    const auto narrow = [](Index value) { return static_cast<cl_int>(value); };
    return {{narrow(span.begin), narrow(span.size()), narrow(std::min<Index>(span.size(), mostCells)),
             narrow(shown.length), narrow(shown.rotation), narrow(layout.strides[axis]), shown.transformed ? 1 : 0,
             narrow(layout.shape[axis])}};
}

cl_int4 sectionOffsets(const Layout& layout, const Section& section) {
    Index direct = layout.offset;
    Index mirrored = layout.offset;
    bool isMissing = false;
    for (int axis = 0; axis < layout.rank(); ++axis) {
        const ShownAxis& shown = section.axes.at(axis);
        if (shown.length != layout.shape[axis] &&
            (axis != section.halvedAxis || shown.length / 2 + 1 != layout.shape[axis]))
            throw Error(ErrorCode::Usage, "The frame was requested for an array of another shape.");
        if (axis == section.xAxis || axis == section.yAxis)
            continue;
        const Index index = (shown.position + shown.rotation) % shown.length;
        isMissing = isMissing || index >= layout.shape[axis];
        direct += index * layout.strides[axis];
        mirrored += (shown.transformed ? (shown.length - index) % shown.length : index) * layout.strides[axis];
    }
    return {{static_cast<cl_int>(direct), static_cast<cl_int>(mirrored), isMissing ? 1 : 0, 0}};
}

} // namespace

Frame ClCompute::reduce(const Memory& memory, const Storage& storage, const FrameRequest& request) {
    const Section& section = request.section;
    const bool isTrace = section.yAxis < 0;
    const bool hasCompanion = isTrace || request.quantity == Quantity::Phase;
    const Precision precision = precisionOf(storage.dtype);
    const cl_int4 offsets = sectionOffsets(storage.layout, section);
    const cl_int8 x = shownAxisArgument(storage.layout, section, section.xAxis, request.x, request.width);
    const cl_int8 y = shownAxisArgument(storage.layout, section, section.yAxis, request.y, request.height);
    const Shape shape{y.s[2], x.s[2]};
    const Index cellCount = elementCount(shape);

    const Array cells = m_pinned->take(realType(precision), {hasCompanion ? 2 * cellCount : cellCount});
    const Index bytes = cells.size() * elementBytes(cells.dtype());
    if (!m_frameCells || m_frameCells->bytes() < bytes)
        m_frameCells = allocate(bytes);
    ClKernel reducer = kernel("reduce", [&](const GroupLimits& limits) {
        Index items = limits.items;
        while (isTrace && items > 1 && !limits.holds(items * (2 * elementBytes(cells.dtype()) + 4)))
            items /= 2;
        return KernelText{fmt::format("{}{}#define QUANTITY {}\n#define IS_TRACE {:d}\n{}",
                                      clPrecisionPrelude(precision), clLoader(storage),
                                      static_cast<int>(request.quantity), isTrace, frameKernelText),
                          items};
    });
    launch(reducer, isTrace ? cellCount : reducer.groupsFor(cellCount), handle(memory.values), handle(memory.imaginary),
           x, y, offsets, handle(m_frameCells));
    checkCl(m_queue.enqueueReadBuffer(handle(m_frameCells), CL_TRUE, 0, bytes, cells.base()), "Downloading a frame");

    Layout plane = Layout::packed(shape);
    Frame frame{request.x, request.y, cells.viewed(plane), {}};
    plane.offset = cellCount;
    if (hasCompanion)
        frame.companion = cells.viewed(plane);
    return frame;
}

} // namespace fftx
