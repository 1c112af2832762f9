import json
import math
import pickle
import subprocess

import numpy as np
import pytest
from oracle import half_spectrum, noise

import fftexplorer as fx


def test_it_reports_what_the_program_does(programs, tmp_path):
    x = noise((3, 16), "f")
    np.save(tmp_path / "x.npy", x)
    command = [programs / "fft-explorer", "transform", tmp_path / "x.npy", "--axes", "1", "--json"]
    expected = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    actual = fx.measure(x, axes=1)

    assert list(actual) == list(expected)
    for key in ("shape", "output_shape", "axes", "type", "precision", "device", "backend", "route", "steps", "error"):
        assert actual[key] == expected[key]
    assert actual["backend"] == "clfft"
    assert actual["gflops"] == pytest.approx(2.5 * 48 * math.log2(16) / actual["time_ms"]["transform"] / 1e6)
    # clFFT's launches are seen only if it calls the module's wrappers of OpenCL.
    assert [kernel["name"] for kernel in actual["kernels"]] == ["fft_fwd"]
    assert "3 1D transforms of 16" in repr(actual)
    assert repr(pickle.loads(pickle.dumps(actual))) == repr(actual)


def test_the_error_is_that_of_the_present_values():
    x = np.empty(24, "f")
    for seed in (1, 2):
        x[:] = noise(24, "f", seed)
        exact = half_spectrum(x, [0])
        error = np.linalg.norm(fx.rfft(x, backend="fftw") - exact) / np.linalg.norm(exact)
        assert fx.measure(x, backend="fftw")["error"]["relative_l2"] == pytest.approx(float(error), rel=1e-3)


def test_keywords_are_the_programs_options():
    x = noise((6, 10), "D")
    result = fx.measure(
        x, (1, 0), backend="fftw", inverse=True, pad=(16, 8), slice=np.s_[::2, 1:], out_order="F", precision="single"
    )
    assert (result["shape"], result["axes"]) == ([8, 16], [1, 0])
    assert (result["direction"], result["precision"]) == ("inverse", "single")


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="Did you mean 'precision'"):
        fx.measure([1.0, 2.0], precison="single")
    with pytest.raises(TypeError, match="remote"):
        fx.measure([1.0, 2.0], remote="server")
    with pytest.raises(ValueError, match="no axis 1"):
        fx.measure([1.0, 2.0], axes=1)
    with pytest.raises(ValueError, match="no elements"):
        fx.measure([], backend="fftw")
    with pytest.warns(RuntimeWarning, match="1 NaN"):
        assert not fx.measure([1.0, np.nan], backend="fftw")["error"]["pass"]
