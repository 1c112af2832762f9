"""Answers that owe nothing to an FFT library."""

import numpy as np

PI = 4 * np.arctan(np.longdouble(1))


def noise(shape, dtype, seed=1):
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "c":
        return (random.uniform(-1, 1, shape) + 1j * random.uniform(-1, 1, shape)).astype(dtype)
    return random.uniform(-1, 1, shape).astype(dtype)


def dft(x, axes, sign=-1):
    """Plain sums in long double, with no scale."""
    x = np.asarray(x, np.clongdouble)
    for axis in axes:
        n = x.shape[axis]
        matrix = np.exp(sign * 2j * PI * (np.outer(np.arange(n), np.arange(n)) % n) / n)
        x = np.moveaxis(np.moveaxis(x, axis, -1) @ matrix, -1, axis)
    return x


def half_spectrum(x, axes):
    return dft(x, axes).take(range(x.shape[axes[-1]] // 2 + 1), axes[-1])


def real_from_half(x, axes, length):
    """With no scale. The last of the axes is the halved one."""
    x = np.moveaxis(dft(x, axes[:-1], +1), axes[-1], -1)
    whole = np.zeros((*x.shape[:-1], length), x.dtype)
    for k in range(length // 2 + 1):
        whole[..., k] = x[..., k] * (1 if 2 * k in (0, length) else 2)
    return np.moveaxis(dft(whole, [-1], +1).real, -1, axes[-1])


def assert_close(actual, expected):
    """Within the engine's limit for its coarsest route."""
    assert actual.shape == expected.shape
    limit = 6 * np.finfo(actual.dtype).eps * np.sqrt(max(1, np.log2(actual.size)))
    assert np.linalg.norm((actual - expected).ravel()) <= limit * np.linalg.norm(expected.ravel())
