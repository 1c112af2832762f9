"""Transforms of PyOpenCL arrays, with the interface of gpyfft's FFT class.

from fftexplorer.opencl import FFT

transform = FFT(context, queue, data, result, axes=(2, 1))
(event,) = transform.enqueue()
"""

from __future__ import annotations

import contextlib
import functools
import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

try:
    import pyopencl as cl
    from pyopencl.array import Array
except ImportError as missing:
    raise ImportError("fftexplorer.opencl needs PyOpenCL. Install it with: pip install pyopencl") from missing

from . import _engine
from ._devices import prepare_for_opencl
from ._placement import Layout, Placement, place
from ._planning import default_libraries, first_that_works, on_device

__all__ = ["FFT"]

_PRECISIONS = {"f": "single", "F": "single", "d": "double", "D": "double"}
_MOST_PLACEMENTS = 32


class _Plans(NamedTuple):
    forward: _engine.QueueTransform
    inverse: _engine.QueueTransform


class FFT:
    """A transform of PyOpenCL arrays on your own queue. Making one compiles and tries it, which can take seconds.

    The input's type sets the precision. Real input means real to complex; complex input with `real=True` means complex
    to real, with the lengths of the output. The inverse is scaled by 1/N. The arrays may have any strides and offsets.

    Parameters
    ----------
    context, queue
        The queue must be in-order.
    input, output
        Also called `in_array` and `out_array`. With no output, the transform is in place. The two may share memory.
    axes
        The axes to transform; by default all, from the shortest stride to the longest. A real transform halves the
        **first** of them, as in gpyfft, where NumPy halves the last.
    real
        Complex to real. With seven or eight arguments in a row, the last ones are read in gpyfft's order.
    backend
        "auto", "tiled", "vkfft", "clfft", "direct" or a tuning. The default is the fastest.
    hermitian
        Promises that the input of complex to real is the spectrum of real data, which saves a pass that makes it so.
    fast_math, callbacks
        As in gpyfft, the first has no effect and the second does not work.

    Attributes
    ----------
    data, result
        The arrays.
    t_shape, batchsize
        The lengths of one transform, in the order of the axes, and how many transforms there are.
    backend, route
        The library with its tuning, and how the transform was fitted to it.
    """

    def __init__(
        self,
        context: cl.Context,
        queue: cl.CommandQueue,
        input: Array | None = None,
        output: Array | None = None,
        axes: int | Iterable[int] | None = None,
        real: bool = False,
        *after_fast_math: bool | None,
        backend: str | None = None,
        hermitian: bool = False,
        in_array: Array | None = None,
        out_array: Array | None = None,
        fast_math: bool = False,
        callbacks: None = None,
    ) -> None:
        if after_fast_math:  # gpyfft's order is fast_math, real, callbacks.
            real = bool(after_fast_math[0])
        if callbacks or any(after_fast_math[1:]):
            raise NotImplementedError("There are no callbacks. Enqueue your own kernel before or after the transform.")
        if (input is None) == (in_array is None) or (output is not None and out_array is not None):
            raise TypeError("FFT() takes one input array, and at most one output array.")
        if not isinstance(queue, cl.CommandQueue):
            raise TypeError(f"The queue must be a pyopencl.CommandQueue, not {type(queue).__name__}.")
        if context != queue.context:
            raise ValueError("The queue belongs to another context.")
        self.context = context
        self.queue = queue
        self.data = _checked(in_array if input is None else input)
        output = out_array if output is None else output
        self.result = None if output is None else _checked(output)
        target = self.data if self.result is None else self.result

        kind = _kind_of(self.data, self.result, real)
        chosen = _axes_of(self.data, axes)
        shape = tuple((target if kind == "c2r" else self.data).shape)
        self._shapes = _side_shapes(kind, shape, chosen[0], self.data, target)
        self.t_shape = tuple(shape[axis] for axis in chosen)
        self.batchsize = math.prod(shape) // math.prod(self.t_shape)

        prepare_for_opencl(on_callers_queue=True)
        spec = functools.partial(
            _engine.Spec, shape, chosen[::-1], kind, precision=_PRECISIONS[self.data.dtype.char], hermitian=hermitian
        )
        planner = _Planner(queue, spec(inverse=False), spec(inverse=True) if kind == "c2c" else None, backend, shape)
        self._plans_for = functools.lru_cache(_MOST_PLACEMENTS)(planner.plan)
        self._own = self._bound(self.data, target)
        self.backend = self._own.plans.forward.tuning or str(backend)
        self.route = self._own.plans.forward.route

    def enqueue(self, forward: bool = True, wait_for_events: Sequence[cl.Event] | None = None) -> tuple[cl.Event]:
        """Starts the transform after these events and the arrays' own, and returns one that marks its end.

        It does not wait. The event's profile holds no kernel, so time the transform between two queue.finish().
        A real transform has only one direction, and ignores `forward`.
        """
        return self.enqueue_arrays(None, None, forward, wait_for_events)

    def enqueue_arrays(
        self,
        data: Array | None = None,
        result: Array | None = None,
        forward: bool = True,
        wait_for_events: Sequence[cl.Event] | None = None,
    ) -> tuple[cl.Event]:
        """`enqueue` for other arrays of the same shapes, strides and types.

        Arrays that are aligned or overlap otherwise than any before them need a new plan, for which this waits.
        """
        bound = self._own
        source = self.data if data is None else data
        target = result if result is not None else source if self.result is None else self.result
        if source is not bound.source or target is not bound.target:
            bound = self._bound(_like(source, bound.source), _like(target, bound.target))
        awaited = [*source.events, *target.events, *(wait_for_events or ())]
        plan = bound.plans.forward if forward else bound.plans.inverse
        event = cl.Event.from_int_ptr(plan.enqueue(*bound.handles, [each.int_ptr for each in awaited]), retain=False)
        # Array.add_event() would wait once the list is long. This event follows all that were there.
        target.events[:] = [event]
        return (event,)

    def update_arrays(self, input_array: Array, output_array: Array | None) -> None:
        """Does nothing, as in gpyfft. Use `enqueue_arrays`."""

    def _bound(self, source: Array, target: Array) -> _Bound:
        placement = place(self.queue, source, target, *self._shapes)
        plans = self._plans_for(placement.input_layout, placement.output_layout, placement.in_place)
        return _Bound(source, target, placement, (placement.input.int_ptr, placement.output.int_ptr), plans)


class _Bound(NamedTuple):
    source: Array
    target: Array
    placement: Placement
    handles: tuple[int, int]
    plans: _Plans


class _Planner:
    """Plans both directions at once, so that neither waits later. Only the first plan is tuned."""

    def __init__(
        self,
        queue: cl.CommandQueue,
        forward: _engine.Spec,
        inverse: _engine.Spec | None,
        backend: str | None,
        shape: tuple[int, ...],
    ) -> None:
        self._queue = queue
        self._specs = forward, inverse
        self._libraries = default_libraries(math.prod(shape)) if backend is None else [backend]
        self._winner = ""

    def plan(self, input: Layout, output: Layout, in_place: bool) -> _Plans:
        def make(spec: _engine.Spec) -> _engine.QueueTransform:
            def attempt(library: str) -> _engine.QueueTransform:
                options = _engine.Options(library, in_place=in_place)
                return on_device(lambda: _engine.QueueTransform(self._queue.int_ptr, spec, input, output, options))

            # The winner may not suit another placement.
            with contextlib.suppress(ValueError, _engine.Error):
                if self._winner:
                    return attempt(self._winner)
            made = first_that_works(self._libraries, attempt)
            self._winner = made.tuning
            return made

        forward, inverse = self._specs
        first = make(forward)
        return _Plans(first, first if inverse is None else make(inverse))


def _checked(array: Any) -> Array:
    if not isinstance(array, Array):
        raise TypeError(f"FFT() takes PyOpenCL arrays, not {type(array).__name__}. See pyopencl.array.to_device.")
    if array.dtype.char not in _PRECISIONS or not array.dtype.isnative:
        raise TypeError(f"An array of {array.dtype} cannot be transformed. Use single or double precision.")
    if array.size == 0 or array.ndim == 0:
        raise ValueError(f"An array of shape {array.shape} has nothing to transform.")
    return array


def _like(array: Array, planned: Array) -> Array:
    given, wanted = ((each.shape, each.strides, each.dtype.name) for each in (_checked(array), planned))
    if given != wanted:
        raise ValueError(f"The transform was made for the shape, strides and type {wanted}, not {given}.")
    return array


def _kind_of(input: Array, output: Array | None, real: bool) -> str:
    kind = "r2c" if input.dtype.kind == "f" else "c2r" if real else "c2c"
    wanted = np.dtype(input.dtype.char.lower() if kind == "c2r" else input.dtype.char.upper())
    if output is None and kind != "c2c":
        raise ValueError(f"A real transform needs an output array of {wanted}. It may share the input's buffer.")
    if output is not None and output.dtype != wanted:
        hint = " The sixth argument is `real`: pass real=True for complex to real, and only then."
        is_other_kind = kind != "r2c" and output.dtype.kind != wanted.kind
        raise TypeError(f"The output must be {wanted}, not {output.dtype}.{hint if is_other_kind else ''}")
    return kind


def _axes_of(array: Array, given: Any) -> list[int]:
    if given is None and array.flags.c_contiguous:
        return list(reversed(range(array.ndim)))
    if given is None:
        return sorted(range(array.ndim), key=lambda axis: abs(array.strides[axis]))
    axes = [operator.index(axis) for axis in (given if np.iterable(given) else [given])]
    if not all(-array.ndim <= axis < array.ndim for axis in axes):
        raise ValueError(f"The axes {tuple(axes)} do not fit an array of {array.ndim} dimensions.")
    if not axes:
        raise ValueError("There is no axis to transform.")
    return [axis % array.ndim for axis in axes]


def _side_shapes(
    kind: str, shape: tuple[int, ...], halved: int, input: Array, output: Array
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The parts of the input and the output that are used. Complex to real may read half of a whole spectrum."""
    if kind == "c2c":
        if output.shape != shape:
            raise ValueError(f"The output has the shape {output.shape}, and the input {shape}.")
        return shape, shape
    half = tuple(length // 2 + 1 if axis == halved else length for axis, length in enumerate(shape))
    given = (output if kind == "r2c" else input).shape
    if given != half and (kind == "r2c" or given != shape):
        raise ValueError(
            f"Real data of shape {shape} has a spectrum of shape {half}, not {given}. "
            f"The first of the axes, here {halved}, is the halved one."
        )
    return (shape, half) if kind == "r2c" else (half, shape)
