"""A preloaded stand-in has PoCL pose as a GPU, and spoils chosen kernels."""

import textwrap

import pytest

TRANSFORM = """
    import warnings
    with warnings.catch_warnings(record=True) as caught:
        result = fx.fft(np.exp(2j * np.pi * 3 * np.arange(16) / 16).astype("F") * np.ones(({rows}, 1), "F"))
    assert np.allclose(result, 16 * (np.arange(16) == 3), atol=1e-5)
    assert all(warning.filename == __file__ for warning in caught)
    print(fx.cached_plans()[0].backend, *(warning.message for warning in caught), sep="\\n")
"""


@pytest.fixture
def on_gpu(run_python, programs, tmp_path):
    def run(statements, **variables):
        # The stand-in looks for the loader among the libraries that the whole process sees.
        variables |= {"LD_PRELOAD": f"{programs}/SkippingDriver.so:libOpenCL.so.1", "FFTX_POSE_AS_GPU": 1}
        return run_python(statements, FFT_EXPLORER_CACHE=tmp_path, **variables).splitlines()

    return run


def test_without_a_gpu_it_is_fftw(run_python, tmp_path):
    assert run_python(TRANSFORM.format(rows=1), FFT_EXPLORER_NO_OPENCL="off") == "fftw"
    assert run_python(TRANSFORM.format(rows=1) + "    assert not fx.devices()", OCL_ICD_VENDORS=tmp_path) == "fftw"


@pytest.mark.parametrize(("rows", "tunings"), [(4, 0), (1 << 14, 1)])
def test_a_gpu_gets_opencl_and_only_large_arrays_are_tuned(on_gpu, tmp_path, rows, tunings):
    (backend,) = on_gpu(TRANSFORM.format(rows=rows))
    assert backend.startswith(("tiled", "vkfft", "clfft"))
    assert len(list(tmp_path.glob("tuning-*"))) == tunings


def test_long_double_stays_on_the_processor(on_gpu):
    assert on_gpu("fx.fft(np.ones(4, 'g')); print(fx.cached_plans()[0].backend)") == ["fftw"]


def test_a_library_that_fails_its_trial_gives_way(on_gpu):
    backend, warning = on_gpu(TRANSFORM.format(rows=4), FFTX_SKIPPED_KERNELS="c2c_")
    assert backend.startswith(("vkfft", "clfft"))
    assert "'tiled' failed" in warning
    assert "wrong values" in warning


def test_fftw_is_the_last_resort_but_a_named_library_is_never_replaced(on_gpu):
    named = """
    try:
        fx.fft(np.ones((4, 16), "F"), backend="clfft")
    except fx.Error as error:
        print(error)
    """
    lines = on_gpu(TRANSFORM.format(rows=4) + named, FFTX_SKIPPED_KERNELS="c2c_,VkFFT,fft_")
    assert lines[0] == "fftw"
    assert "Using backend='fftw'" in lines[1]
    assert "clFFT failed" in lines[2]
    assert "wrong values" in lines[2]


def test_a_forked_process_leaves_the_gpu_alone(on_gpu):
    child = """
        import os, sys
        sys.stdout.flush()
        if os.fork() == 0:
            print(fx.fft(np.ones((4, 16), "F"))[0, 0].real, fx.cached_plans()[0].backend)
            try:
                fx.fft(np.ones(4), backend="tiled")
            except fx.Error as error:
                print(error)
        else:
            assert os.wait()[1] == 0
    """
    lines = on_gpu(textwrap.dedent(TRANSFORM.format(rows=4)) + textwrap.dedent(child))
    assert lines[1] == "16.0 fftw"
    assert "spawn" in lines[2]
