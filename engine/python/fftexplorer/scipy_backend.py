"""A back end for scipy.fft, and so for scipy.signal and all else that calls it.

    with scipy.fft.set_backend(fftexplorer.scipy_backend):
        ...

It serves the complex, real and Hermitian transforms. It declines the rest, such as dct and fht, a call with a `plan`,
and the arrays of other libraries, which SciPy then handles itself. `overwrite_x` and `workers` have no effect.
"""

import functools
import operator
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._transform import SWAPPED_NORMS, Array, Job, hermitian_transform, transform

__ua_domain__ = "numpy.scipy.fft"

_FAMILIES = {
    "fft": ("c2c", False, transform),
    "ifft": ("c2c", True, transform),
    "rfft": ("r2c", False, transform),
    "irfft": ("c2r", True, transform),
    "hfft": ("c2r", True, hermitian_transform),
    "ihfft": ("r2c", False, hermitian_transform),
}
_FUNCTIONS = {family + rank: (*facts, rank) for family, facts in _FAMILIES.items() for rank in ("", "2", "n")}
_CORES = os.cpu_count() or 1
_ABSENT: Any = object()

_Integers = int | Sequence[int] | None


def __ua_function__(method: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if method.__name__ not in _FUNCTIONS or kwargs.get("plan") is not None:
        return _decline()
    kind, inverse, run, rank = _FUNCTIONS[method.__name__]
    try:
        x, lengths, axes, norm, workers = _named_nd(*args, **kwargs) if rank else _named_1d(*args, **kwargs)
        if hasattr(type(x), "__dlpack__") and not isinstance(x, np.ndarray):
            return _decline()
        array = np.asarray(x)
        if array.dtype.kind not in "iufc":
            array = array.astype(np.float64)
        if axes is _ABSENT:
            axes = (-2, -1) if rank == "2" else None
        job = _job_of(array, kind, inverse, lengths, axes, "backward" if norm is None else norm)
        if workers is not None and (operator.index(workers) == 0 or workers < -_CORES):
            raise ValueError(workers)
    except (TypeError, ValueError, IndexError):
        job = None
    if job is None:
        _raise_as_scipy_would(method, args, kwargs)
        return _decline()
    if not job.axes:
        return x
    # SciPy's result is in C order, and the same to the last bit for any order of the input.
    if not array.flags.c_contiguous and sorted(array.strides, key=abs, reverse=True) != list(array.strides):
        array = np.ascontiguousarray(array)
    return run(array, job)


@functools.cache
def _decline() -> Any:
    """set_global_backend() displaces SciPy's own back end, so that is first put among those tried after this one."""
    import scipy.fft

    scipy.fft.register_backend("scipy")
    return NotImplemented


def _named_1d(
    x: ArrayLike,
    n: int | None = None,
    axis: int = -1,
    norm: str | None = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
) -> tuple[ArrayLike, _Integers, _Integers, str | None, int | None]:
    if n == -1:  # Only `s` gives that a meaning.
        raise ValueError(n)
    return x, None if n is None else [n], [axis], norm, workers


def _named_nd(
    x: ArrayLike,
    s: _Integers = None,
    axes: _Integers = _ABSENT,
    norm: str | None = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
) -> tuple[ArrayLike, _Integers, _Integers, str | None, int | None]:
    return x, s, axes, norm, workers


def _integers(given: Any) -> list[int]:
    return [operator.index(value) for value in (given if np.iterable(given) else [given])]


def _job_of(array: Array, kind: str, inverse: bool, s: _Integers, named: _Integers, norm: str) -> Job:
    """Raises if SciPy would."""
    lengths = None if s is None else _integers(s)
    count = array.ndim if lengths is None else len(lengths)
    axes = [range(array.ndim)[axis] for axis in (range(-count, 0) if named is None else _integers(named))]
    whole = [array.shape[axis] for axis in axes]
    if lengths is None:
        lengths = [*whole[:-1], 2 * (whole[-1] - 1)] if kind == "c2r" else whole
    else:
        lengths = [own if length == -1 else length for length, own in zip(lengths, whole, strict=True)]
    if len(set(axes)) < len(axes) or min(lengths, default=1) < 1 or norm not in SWAPPED_NORMS:
        raise ValueError(axes, lengths, norm)
    if kind == "r2c" and (array.dtype.kind == "c" or not axes):
        raise TypeError(array.dtype, axes)
    if kind == "c2r" and not axes:
        raise ValueError(axes)
    return Job(kind, inverse, tuple(axes), tuple(lengths), norm)


def _raise_as_scipy_would(method: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    """Has SciPy word the error, also where this is the only back end and declining would hide the cause."""
    import scipy.fft

    with scipy.fft.set_backend("scipy", only=True):
        method(*args, **kwargs)
