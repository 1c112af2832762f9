import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.fft
import scipy.signal
import scipy_suite
from oracle import assert_close, dft, noise

import fftexplorer as fx


@pytest.fixture
def _backend():
    with scipy.fft.set_backend(fx.scipy_backend):
        yield


def test_scipys_own_tests_pass(tmp_path):
    command = [sys.executable, "-m", "pytest", "--quiet", "-p", "scipy_suite", "--pyargs", *scipy_suite.MODULES]
    # Some of them ask for the same bits from any layout, which only FFTW gives.
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parent), "FFT_EXPLORER_NO_OPENCL": "off"}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 600


@pytest.mark.usefixtures("_backend")
def test_it_serves_scipy_signal():
    x, taps = noise(50, "f"), noise(7, "f", 2)
    assert_close(scipy.signal.fftconvolve(x, taps), np.convolve(x.astype("g"), taps))
    assert {plan.type for plan in fx.cached_plans()} == {"r2c", "c2r"}


@pytest.mark.usefixtures("_backend")
def test_it_declines_the_rest():
    assert scipy.fft.dct([1.0, 1.0]) == pytest.approx([4, 0])
    with pytest.raises(NotImplementedError, match="plan"):
        scipy.fft.fft([1.0], plan=object())

    class Foreign:
        __dlpack__ = None

        def __array__(self, dtype=None, copy=None):
            return np.ones(4)

    assert scipy.fft.fft(Foreign())[0] == 4
    assert fx.cached_plans() == []


@pytest.mark.usefixtures("_backend")
def test_the_result_is_in_c_order_as_scipys_is():
    x = np.asfortranarray(noise((4, 6), "F"))
    result = scipy.fft.fft(x=x, axis=0, overwrite_x=True, workers=-1)
    assert result.flags.c_contiguous
    assert_close(result, dft(x, [0]))


def test_scipy_still_takes_the_rest_under_a_global_backend(run_python):
    script = """
        import scipy.fft
        scipy.fft.set_global_backend(fx.scipy_backend)
        print(round(scipy.fft.dct([1, 1])[0]), scipy.fft.fft([1, 1])[0].real, len(fx.cached_plans()))
    """
    assert run_python(script) == "4 2.0 1"
