import inspect
import math
import warnings

import numpy as np
import pytest
from oracle import assert_close, dft, half_spectrum, noise, real_from_half

import fftexplorer as fx

ONE_AXIS = ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]
SEVERAL_AXES = [name + rank for name in ONE_AXIS[:4] for rank in "2n"]


def random_view(random, dtype):
    """Reversed, strided, transposed or broadcast, amid NaNs."""
    shape = random.choice([1, 2, 3, 4, 5, 8, 17], random.integers(1, 5))
    steps = random.choice([1, 1, 2, -1, -3], len(shape))
    whole = np.full(shape * abs(steps) + 1, np.nan, dtype, order=random.choice(["C", "F"]))
    view = whole[(slice(1, None),) * len(shape)][tuple(slice(None, None, step) for step in steps)]
    view[...] = noise(view.shape, dtype, random.integers(1000))
    view = view.transpose(random.permutation(len(shape)))
    return np.broadcast_to(view[:1], view.shape) if random.random() < 0.15 else view


def resized(x, axes, lengths):
    for axis, length in zip(axes, lengths, strict=True):
        x = np.concatenate([x, np.zeros_like(x.take([0] * length, axis))], axis).take(range(length), axis)
    return x


def check_random_case(seed, **where):
    random = np.random.default_rng(seed)
    name = random.choice(["fftn", "ifftn", "rfftn", "irfftn"])
    precision = random.choice(["f", "d"] if where else ["f", "d", "g"])
    x = random_view(random, precision if name == "rfftn" or random.random() < 0.3 else precision.upper())
    axes = [int(axis) for axis in random.permutation(x.ndim)[: random.integers(1, x.ndim + 1)]]
    s = [int(random.choice([x.shape[axis], x.shape[axis], random.integers(1, 12)])) for axis in axes]
    norm = str(random.choice(["backward", "ortho", "forward"]))
    before = x.copy()

    actual = getattr(fx, name)(x, s, axes, norm, **where)

    if name == "irfftn":
        expected = real_from_half(resized(x, axes, [*s[:-1], s[-1] // 2 + 1]), axes, s[-1])
    elif name == "rfftn":
        expected = half_spectrum(resized(x, axes, s), axes)
    else:
        expected = dft(resized(x, axes, s), axes, +1 if name == "ifftn" else -1)
    power = 0.5 if norm == "ortho" else (norm == "backward") == name.startswith("i")
    assert actual.dtype.char == (precision if name == "irfftn" else precision.upper())
    assert_close(actual, expected / np.longdouble(math.prod(s)) ** power)
    np.testing.assert_array_equal(x, before)


@pytest.mark.parametrize("seed", range(400))
def test_any_view_gives_the_plain_sums(seed):
    check_random_case(seed)


@pytest.mark.parametrize(("backend", "seed"), [("direct", 0), ("direct", 1), ("tiled", 2), ("clfft", 3), (None, 4)])
def test_so_does_a_device(backend, seed):
    check_random_case(seed, backend=backend, device=fx.devices()[0])
    assert fx.cached_plans()[0].device == fx.devices()[0]
    assert fx.cached_plans()[0].backend.startswith(backend or "tiled")


def outcome(function, x, arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            return function(x, **arguments), {warning.category for warning in caught}
        except (TypeError, IndexError, ValueError) as error:
            return next(kind for kind in (TypeError, IndexError, ValueError) if isinstance(error, kind)), None


def assert_like_numpy(name, x, **arguments):
    (actual, ours), (expected, theirs) = (outcome(getattr(each, name), x, arguments) for each in (fx, np.fft))
    assert ours == theirs
    if isinstance(expected, type):
        assert actual is expected
    else:
        assert (type(actual), actual.dtype, actual.shape) == (type(expected), expected.dtype, expected.shape)
        limit = 20 * np.finfo(np.result_type(expected, 1.0)).eps * np.abs(expected).max(initial=0)
        np.testing.assert_allclose(actual, expected, rtol=0, atol=limit)


BLOCK = noise((3, 4, 5), "d")
FIELDS = np.zeros((4, 6), [("flag", "u1"), ("z", "c8"), ("more", "u1", 3)])
FIELDS["z"] = noise((4, 6), "F")
PADDED_FIELDS = FIELDS[["z"]].astype({"names": ["z"], "formats": ["c8"], "itemsize": 12})
INPUTS = {
    **{np.dtype(code).name + code: (BLOCK * 100).astype(int).astype(code) for code in "?bBhHiIlLqfdgFDG"},
    "swapped": BLOCK.astype(">f4"),
    "unaligned": FIELDS["z"],
    "part of an element apart": PADDED_FIELDS["z"],
    "lists": BLOCK.tolist(),
    "masked": np.ma.masked_less(BLOCK, 0),
    "fortran": np.asfortranarray(BLOCK),
    "overlapping": np.lib.stride_tricks.sliding_window_view(BLOCK.ravel(), 8),
    "ten axes": noise((2, 1, 2, 1, 2, 2, 1, 3, 2, 3), "f"),
    "no rows": np.zeros((0, 3, 4), "f"),
    "no columns": np.zeros((3, 0)),
    "one column": BLOCK[..., :1],
    "scalar": 1.0,
    "text": np.array([["a", "b"], ["c", "d"]]),
    "objects": BLOCK.astype(object),
}


@pytest.mark.parametrize("x", INPUTS)
@pytest.mark.parametrize("name", ONE_AXIS + SEVERAL_AXES)
def test_inputs_are_taken_as_by_numpy(name, x):
    assert_like_numpy(name, INPUTS[x])


@pytest.mark.parametrize("name", ONE_AXIS)
@pytest.mark.parametrize(
    "arguments",
    [{"n": n} for n in (1, 2, 7, 16, 0, -1, 4.0, "4", np.int8(3))]
    + [{"axis": axis} for axis in (0, -2, 3, -4, 1.0, None, np.int64(1))]
    + [{"norm": norm} for norm in ("ortho", "forward", "backward", "Ortho", 1)],
    ids=str,
)
def test_arguments_for_one_axis(name, arguments):
    assert_like_numpy(name, BLOCK, **arguments)
    assert_like_numpy(name, np.zeros((2, 0, 0)), **{"n": 3} | arguments)


@pytest.mark.parametrize("name", SEVERAL_AXES)
@pytest.mark.parametrize(
    ("s", "axes"),
    [
        (None, None),
        (None, ()),
        (None, (2, 0)),
        (None, (1, 1)),
        (None, (0, 3)),
        (None, 1),
        ((3, 6), None),
        ((2, 2, 2, 2), None),
        ((-1, -1), (0, 2)),
        ((None, 3), (0, 1)),
        ((3, None), (0, 1)),
        ((6, 3, 5), (0, 1, 0)),
        ((3,), (0, 1)),
        ((0, 4), (0, 1)),
        ((2.0, 4), (0, 1)),
        (np.array([2, 7]), np.array([1, 0])),
    ],
    ids=str,
)
def test_arguments_for_several_axes(name, s, axes):
    assert_like_numpy(name, BLOCK, s=s, axes=axes, norm="ortho")


@pytest.mark.parametrize("name", ONE_AXIS + SEVERAL_AXES)
def test_signatures_start_with_numpys(name):
    ours, theirs = (inspect.signature(getattr(each, name)).parameters.values() for each in (fx, np.fft))
    assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in theirs] + [
        ("backend", None),
        ("device", None),
    ]


def test_out_may_be_a_view_or_the_input():
    x = noise((4, 6), "D")
    expected = dft(x, [1])
    whole = np.zeros((4, 12), "F")
    out = whole[:, ::2]
    assert fx.fft(x, out=out) is out
    assert_close(out, expected)
    assert not whole[:, 1::2].any()
    assert_close(fx.fft(x, out=x), expected)
    for wrong in (np.zeros((4, 5), "D"), np.zeros((3, 6), "D"), np.zeros((4, 6))):
        assert_like_numpy("fft", x, out=wrong)


@pytest.mark.parametrize("name", ONE_AXIS + SEVERAL_AXES)
def test_half_precision_is_computed_in_single(name):
    """NumPy rounds its scale to half precision, so only its type is an answer."""
    x = BLOCK.astype("e")
    actual = getattr(fx, name)(x)
    assert actual.dtype == getattr(np.fft, name)(x).dtype
    assert_close(actual, getattr(np.fft, name)(x.astype("g")))


def test_fortran_order_is_kept():
    assert fx.rfft2(np.asfortranarray(BLOCK)).flags.f_contiguous


@pytest.mark.parametrize("backend", ["fftw", "direct"])
def test_a_cached_plan_reads_new_values_and_leaves_earlier_results(backend):
    x = np.zeros(8, "F")
    results = []
    for position in range(4):
        x[:] = np.arange(8) == position
        results.append(fx.fft(x, backend=backend))
    assert len(fx.cached_plans()) == 1
    assert_close(np.array(results), dft(np.eye(4, 8), [1]))


@pytest.mark.parametrize("backend", ["clfft", "tiled"])
def test_one_row_cannot_spoil_another(backend):
    x = noise((4, 8), "f")
    x[0, 3] = np.nan
    x[2] *= 1e20
    spectra = fx.rfft(x, backend=backend)
    assert_close(spectra[1::2], half_spectrum(x[1::2], [1]))
    assert_close(fx.irfft(spectra, backend=backend)[1::2], x[1::2])


def test_a_wrong_choice_is_named():
    with pytest.raises(ValueError, match="vkfft"):
        fx.fft(BLOCK, backend="fastest")
    with pytest.raises(fx.Error, match="No OpenCL device matches 'abacus'"):
        fx.fft(BLOCK, device="abacus")
    with pytest.raises(fx.Error, match="no extended precision"):
        fx.fft(BLOCK.astype("g"), backend="clfft")
    with pytest.raises(MemoryError):
        fx.fft(np.broadcast_to(np.complex64(1), (1 << 22, 1 << 22)))
