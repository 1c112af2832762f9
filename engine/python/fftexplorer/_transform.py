"""Brings a NumPy array to a form that the engine takes, and runs it through a cached plan."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._cache import CachedPlan, Plan, cache
from ._devices import Device, DeviceChoice, choose_device, default_gpu, device_text
from ._planning import default_libraries, first_that_works, on_device

Array = NDArray[Any]

MOST_AXES = 8
PRECISIONS = {"f": "single", "F": "single", "g": "extended", "G": "extended"}
SWAPPED_NORMS = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


class Job(NamedTuple):
    kind: str
    inverse: bool
    axes: tuple[int, ...]
    """Not negative. One may be repeated, and is then transformed again. The last is the halved one."""
    lengths: tuple[int, ...]
    """Of the real side, for each of the axes."""
    norm: str
    backend: str | None = None
    device: DeviceChoice = None


def readable(array: Array) -> Array:
    """The array itself if the engine can read it as it lies, or else a copy that it can."""
    dtype = array.dtype
    if dtype.kind not in "biufc":
        raise TypeError(f"An array of {dtype} cannot be transformed: it does not hold numbers.")
    if dtype.char in "?e":
        return array.astype(np.float32 if dtype.char == "e" else np.float64)
    flags = array.flags
    if dtype.isnative and flags.aligned and (flags.forc or all(step % dtype.itemsize == 0 for step in array.strides)):
        return array
    return array.astype(dtype.newbyteorder("="))


def transform(array: Array, job: Job) -> Array:
    """NumPy's result, for arguments that have been checked."""
    array = readable(array)
    if len(job.axes) > 1 and (array.ndim > MOST_AXES or len(set(job.axes)) < len(job.axes)):
        return _axis_by_axis(array, job)

    shape = list(array.shape)
    for axis, length in zip(job.axes, job.lengths, strict=True):
        shape[axis] = length
    halved = shape.copy()
    halved[job.axes[-1]] = job.lengths[-1] // 2 + 1
    input_shape, output_shape = tuple(halved if job.kind == "c2r" else shape), halved if job.kind == "r2c" else shape
    if 0 in shape:
        real = array.dtype.char.lower() if array.dtype.kind in "fc" else "d"
        return np.empty(output_shape, real if job.kind == "c2r" else real.upper())
    if array.shape != input_shape:
        array = _resized(array, input_shape)

    if array.ndim > MOST_AXES:
        axis = job.axes[0]
        folded = array.reshape(math.prod(shape[:axis]), array.shape[axis], -1)
        return transform(folded, job._replace(axes=(1,))).reshape(output_shape)
    if array.ndim > 1 and array.flags.fnc:
        # The engine returns C order. As in NumPy, Fortran order is kept, which spares a transposition.
        return _run(array.T, shape[::-1], job._replace(axes=tuple(array.ndim - 1 - axis for axis in job.axes))).T
    return _run(array, shape, job)


def hermitian_transform(array: Array, job: Job) -> Array:
    """hfft for c2r and ihfft for r2c, which are the real transforms with the opposite sign."""
    job = job._replace(norm=SWAPPED_NORMS[job.norm])
    if job.kind == "c2r":
        return transform(readable(array).conj(), job)
    result = transform(array, job)
    np.conjugate(result, out=result)
    return result


def _axis_by_axis(array: Array, job: Job) -> Array:
    """In NumPy's order, which matters where a repeated axis has two lengths."""
    steps = [
        job._replace(kind="c2c", axes=(axis,), lengths=(n,)) for axis, n in zip(job.axes, job.lengths, strict=True)
    ]
    steps[-1] = steps[-1]._replace(kind=job.kind)
    for step in steps if job.kind == "c2r" else reversed(steps):
        array = transform(array, step)
    return array


def _resized(array: Array, shape: tuple[int, ...]) -> Array:
    array = array[tuple(slice(length) for length in shape)]
    if array.shape == shape:
        return array
    padded = np.zeros(shape, array.dtype, order="F" if array.flags.fnc else "C")
    padded[tuple(slice(length) for length in array.shape)] = array
    return padded


def _run(array: Array, shape: list[int], job: Job) -> Array:
    key = (job, array.shape, array.strides, array.dtype.char)
    plan = cache.take(key)
    if plan is None:
        plan, result = _first_run(key, array, tuple(shape), job)
        cache.add(plan)
        return result
    try:
        return plan.transform.run(array)
    except (_engine.Error, MemoryError):
        cache.remove(plan)
        raise
    finally:
        plan.is_busy = False


def _candidates(job: Job, precision: str, points: int) -> tuple[Device | None, list[str]]:
    """The device, and the libraries to try in turn."""
    if job.backend is None and job.device is None:
        gpu = default_gpu() if precision != "extended" else None
        if gpu is None or (precision == "double" and not gpu.double):
            return None, ["fftw"]
        return gpu, [*default_libraries(points), "fftw"]
    libraries = default_libraries(points) if job.backend is None else [str(job.backend).lower()]
    _engine.Options(libraries[0])  # A misspelt name is reported before any driver loads.
    if libraries == ["fftw"]:
        return None, libraries
    device = choose_device(job.device)
    if precision == "extended" or (precision == "double" and not device.double):
        raise _engine.Error(f'{device.name} has no {precision} precision. Cast the array, or use backend="fftw".')
    return device, libraries


def _first_run(key: Hashable, array: Array, shape: tuple[int, ...], job: Job) -> tuple[Plan, Array]:
    precision = PRECISIONS.get(array.dtype.char, "double")
    spec = _engine.Spec(shape, job.axes, job.kind, job.inverse, precision, job.norm)
    chosen, libraries = _candidates(job, precision, math.prod(shape))

    def attempt(library: str) -> tuple[Plan, Array]:
        device = None if library == "fftw" else chosen
        # A cast makes a copy anyway, which may as well become the output.
        in_place = device is None and job.kind == "c2c" and array.dtype.kind != "c"
        transform = _engine.Transform(spec, _engine.Options(library, device_text(device), in_place))

        def run() -> Array:
            return on_device(lambda: transform.run(array)) if device else transform.run(array)

        try:
            result = run()
        except MemoryError:
            if not cache.latest_first():
                raise
            cache.clear()
            result = run()
        tuning, route, size = transform.tuning or library, transform.route, transform.memory_bytes
        facts = CachedPlan(job.kind, job.inverse, shape, job.axes, precision, tuning, device, route, size)
        return Plan(key, transform, facts), result

    return first_that_works(libraries, attempt)
