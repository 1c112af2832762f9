"""numpy.fft's functions, with the arguments and exceptions of NumPy 2."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._devices import DeviceChoice
from ._planning import warn_caller
from ._transform import SWAPPED_NORMS, Array, Job, hermitian_transform, transform

Norm = Literal["backward", "ortho", "forward"] | None
Length = int | np.integer[Any]
Complex = NDArray[np.complexfloating[Any, Any]]
Real = NDArray[np.floating[Any]]

AxisError = getattr(np, "exceptions", np).AxisError


def _axis_of(array: Array, axis: int) -> int:
    axis = operator.index(axis)
    if not -array.ndim <= axis < array.ndim:
        raise AxisError(axis, array.ndim)
    return axis % array.ndim


def _length_of(array: Array, axis: int, given: Length | None, is_half: bool) -> int:
    if given is None:
        given = 2 * (array.shape[axis] - 1) if is_half else array.shape[axis]
    if given < 1:
        raise ValueError(f"Invalid number of FFT data points ({given}) specified.")
    return operator.index(given)


def _norm_of(norm: Norm) -> str:
    if norm is None:
        return "backward"
    if not isinstance(norm, str) or norm not in SWAPPED_NORMS:
        raise ValueError(f'Invalid norm value {norm}; should be "backward", "ortho" or "forward".')
    return norm


def _result_of(array: Array, job: Job, out: Array | None, hermitian: bool = False) -> Array:
    if job.kind == "r2c" and array.dtype.kind == "c":
        raise TypeError("A real transform would drop the imaginary part of this array. Pass its .real, or use fft.")
    result = hermitian_transform(array, job) if hermitian else transform(array, job)
    if out is None:
        is_half_precision = job.kind == "c2r" and array.dtype.char == "e" and len(job.axes) == 1
        return result.astype(np.float16) if is_half_precision else result
    if not isinstance(out, np.ndarray):
        raise TypeError("return arrays must be of ArrayType")
    if out.ndim != result.ndim or any(out.shape[axis] != result.shape[axis] for axis in job.axes):
        raise ValueError("output array has wrong shape.")
    np.copyto(out, result, casting="same_kind")
    return out


def _along_axis(
    kind: str,
    inverse: bool,
    a: ArrayLike,
    n: Length | None,
    axis: int,
    norm: Norm,
    out: Array | None,
    backend: str | None,
    device: DeviceChoice,
    hermitian: bool = False,
) -> Array:
    array = np.asarray(a)
    axis = _axis_of(array, axis)
    job = Job(kind, inverse, (axis,), (_length_of(array, axis, n, kind == "c2r"),), _norm_of(norm), backend, device)
    return _result_of(array, job, out, hermitian)


def _along_axes(
    kind: str,
    inverse: bool,
    a: ArrayLike,
    s: Sequence[Length | None] | None,
    axes: Sequence[int] | None,
    norm: Norm,
    out: Array | None,
    backend: str | None,
    device: DeviceChoice,
) -> Array:
    array = np.asarray(a)
    if axes is None and s is not None:
        warn_caller("NumPy 2.0 deprecates `s` without `axes`. Pass the last len(s) axes.", DeprecationWarning)
        axes = range(-len(s), 0)
    if s is not None and None in list(s):
        warn_caller("NumPy 2.0 deprecates None in `s`. Pass the length, or -1 for the input's.", DeprecationWarning)
    chosen = tuple(range(array.ndim)) if axes is None else tuple([_axis_of(array, axis) for axis in axes])
    given = [None] * len(chosen) if s is None else s
    if len(given) != len(chosen):
        raise ValueError("Shape and axes have different lengths.")
    if not chosen:
        if kind != "c2c":
            raise IndexError("A real transform needs at least one axis.")
        return array
    last = len(chosen) - 1
    lengths = [
        _length_of(array, axis, array.shape[axis] if given[i] == -1 else given[i], kind == "c2r" and i == last)
        for i, axis in enumerate(chosen)
    ]
    return _result_of(array, Job(kind, inverse, chosen, tuple(lengths), _norm_of(norm), backend, device), out)


def fft(
    a: ArrayLike,
    n: Length | None = None,
    axis: int = -1,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The DFT along one axis, which is first cut or padded with zeros to `n` points.

    As numpy.fft.fft. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axis("c2c", False, a, n, axis, norm, out, backend, device)


def ifft(
    a: ArrayLike,
    n: Length | None = None,
    axis: int = -1,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The inverse DFT along one axis, which is first cut or padded with zeros to `n` points.

    As numpy.fft.ifft. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axis("c2c", True, a, n, axis, norm, out, backend, device)


def rfft(
    a: ArrayLike,
    n: Length | None = None,
    axis: int = -1,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The DFT of `n` real points along one axis: its n // 2 + 1 bins from zero to the Nyquist frequency.

    As numpy.fft.rfft. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axis("r2c", False, a, n, axis, norm, out, backend, device)


def irfft(
    a: ArrayLike,
    n: Length | None = None,
    axis: int = -1,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Real:
    """The inverse of rfft. From m bins it makes `n` real points, by default 2 (m - 1).

    As numpy.fft.irfft. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axis("c2r", True, a, n, axis, norm, out, backend, device)


def hfft(
    a: ArrayLike,
    n: Length | None = None,
    axis: int = -1,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Real:
    """The real spectrum of a Hermitian signal, from its first m samples: `n` points, by default 2 (m - 1).

    As numpy.fft.hfft. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axis("c2r", True, a, n, axis, norm, out, backend, device, hermitian=True)


def ihfft(
    a: ArrayLike,
    n: Length | None = None,
    axis: int = -1,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The inverse of hfft.

    As numpy.fft.ihfft. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axis("r2c", False, a, n, axis, norm, out, backend, device, hermitian=True)


def fft2(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The DFT over two axes, which are first cut or padded with zeros to the lengths `s`.

    As numpy.fft.fft2. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("c2c", False, a, s, axes, norm, out, backend, device)


def ifft2(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The inverse DFT over two axes, which are first cut or padded with zeros to the lengths `s`.

    As numpy.fft.ifft2. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("c2c", True, a, s, axes, norm, out, backend, device)


def rfft2(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The DFT of real data over two axes. The last of them is halved.

    As numpy.fft.rfft2. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("r2c", False, a, s, axes, norm, out, backend, device)


def irfft2(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Real:
    """The inverse of rfft2. `s` gives the lengths of the result; an odd last one needs it.

    As numpy.fft.irfft2. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("c2r", True, a, s, axes, norm, out, backend, device)


def fftn(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The DFT over `axes`, by default all, which are first cut or padded with zeros to the lengths `s`.

    As numpy.fft.fftn. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("c2c", False, a, s, axes, norm, out, backend, device)


def ifftn(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The inverse DFT over `axes`, by default all, which are first cut or padded with zeros to the lengths `s`.

    As numpy.fft.ifftn. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("c2c", True, a, s, axes, norm, out, backend, device)


def rfftn(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Complex:
    """The DFT of real data over `axes`, by default all. The last of them is halved.

    As numpy.fft.rfftn. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("r2c", False, a, s, axes, norm, out, backend, device)


def irfftn(
    a: ArrayLike,
    s: Sequence[Length] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = None,
    out: Array | None = None,
    *,
    backend: str | None = None,
    device: DeviceChoice = None,
) -> Real:
    """The inverse of rfftn. `s` gives the lengths of the result; an odd last one needs it.

    As numpy.fft.irfftn. help(fftexplorer) describes `backend` and `device`.
    """
    return _along_axes("c2r", True, a, s, axes, norm, out, backend, device)
