"""Where two PyOpenCL arrays lie, as buffers and layouts for the engine."""

from typing import NamedTuple, cast

import pyopencl as cl
from pyopencl.array import Array

Layout = tuple[tuple[int, ...], tuple[int, ...], int]
"""The shape, the strides and the offset, in elements."""


class Placement(NamedTuple):
    input: cl.Buffer
    output: cl.Buffer
    input_layout: Layout
    output_layout: Layout
    in_place: bool


class _Span(NamedTuple):
    """An array in its outermost buffer, in bytes."""

    buffer: cl.Buffer
    offset: int
    start: int
    """The last place before its elements at which a sub-buffer can start."""
    end: int


def place(
    queue: cl.CommandQueue, input: Array, output: Array, input_shape: tuple[int, ...], output_shape: tuple[int, ...]
) -> Placement:
    """Sub-buffers take up as much of each offset as they can, so that the frames of one stack share a plan."""
    source, target = _span_of(queue, input, input_shape), _span_of(queue, output, output_shape)
    in_place = source.buffer == target.buffer and source.start < target.end and target.start < source.end
    if in_place:
        start, end = min(source.start, target.start), max(source.end, target.end)
        source, target = source._replace(start=start, end=end), target._replace(start=start, end=end)
    first = _buffer_of(source)
    second = first if in_place else _buffer_of(target)
    layouts = _layout_of(input, input_shape, source), _layout_of(output, output_shape, target)
    return Placement(first, second, *layouts, in_place)


def _span_of(queue: cl.CommandQueue, array: Array, shape: tuple[int, ...]) -> _Span:
    if not isinstance(array.base_data, cl.MemoryObjectHolder):
        raise TypeError("The array must lie in a buffer. Shared virtual memory cannot be transformed.")
    buffer = cast(cl.Buffer, cl.Buffer.from_int_ptr(array.base_data.int_ptr))
    if buffer.context != queue.context:
        raise ValueError("The array belongs to another context than the queue.")
    reaches = [(length - 1) * stride for length, stride in zip(shape, array.strides, strict=True)]
    lowest = array.offset + sum(reach for reach in reaches if reach < 0)
    end = array.offset + sum(reach for reach in reaches if reach > 0) + array.dtype.itemsize
    if lowest < 0 or end > buffer.size:
        raise ValueError(f"The array reaches from byte {lowest} to {end} of a buffer of {buffer.size} bytes.")
    origin = buffer.offset
    if (parent := buffer.get_info(cl.mem_info.ASSOCIATED_MEMOBJECT)) is not None:
        buffer = cast(cl.Buffer, parent)
    alignment = queue.device.mem_base_addr_align // 8
    return _Span(buffer, origin + array.offset, (origin + lowest) // alignment * alignment, origin + end)


def _buffer_of(span: _Span) -> cl.Buffer:
    if span.start == 0 and span.end == span.buffer.size:
        return span.buffer
    return span.buffer.get_sub_region(span.start, span.end - span.start)


def _layout_of(array: Array, shape: tuple[int, ...], span: _Span) -> Layout:
    size = array.dtype.itemsize
    strides = [stride if length > 1 else size for length, stride in zip(shape, array.strides, strict=True)]
    if any(count % size for count in (span.offset, *strides)):
        raise ValueError(f"The array's offset and strides must be whole elements, of {size} bytes each.")
    return shape, tuple(stride // size for stride in strides), (span.offset - span.start) // size
