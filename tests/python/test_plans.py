import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from oracle import assert_close, dft, noise

import fftexplorer as fx
from fftexplorer import _cache


def kept_lengths():
    return [plan.shape[0] for plan in fx.cached_plans()]


def test_the_plan_that_was_used_longest_ago_goes_first():
    for length in [*range(1, 65), 1, 65]:
        fx.fft(np.ones(length), backend="fftw")
    assert kept_lengths() == [65, 1, *range(64, 2, -1)]


def test_plans_stay_within_their_memory(monkeypatch):
    monkeypatch.setattr(_cache, "MOST_HOST_BYTES", 32 * 2500)
    for length in (1000, 1100, 1200, 5000):
        assert fx.fft(np.ones(length, complex), backend="fftw")[0] == pytest.approx(length)
    assert kept_lengths() == [1200, 1100]


@pytest.mark.parametrize(("backend", "lengths"), [("fftw", range(30, 110)), ("clfft", (8, 16))])
def test_threads_share_and_evict_plans(backend, lengths):
    inputs = [noise(length, "F", seed) for length in lengths for seed in range(4)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda x: fx.fft(x, backend=backend), inputs * 10))
    for result, expected in zip(results, [dft(x, [0]) for x in inputs] * 10, strict=True):
        assert_close(result, expected)


def test_other_threads_run_during_a_transform():
    x = np.ones(1 << 18, "G")
    fx.fft(x)
    plan = _cache.cache.latest_first()[0]
    steps = []
    # With switches off, this thread runs again before the other ends only if the engine lets go of the GIL.
    worker = threading.Thread(target=lambda: [(plan.transform.run(x), steps.append("done")) for _ in range(20)])
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        done_before = len(steps)
    finally:
        sys.setswitchinterval(interval)
    worker.join()
    assert done_before < len(steps) == 20


def test_forks_amid_transforms_in_other_threads(run_python):
    script = """
        import os, threading
        def plan_for_ever():
            while True:
                fx.clear_cache()
                fx.fft(np.ones(10007), backend="fftw")
        threading.Thread(target=plan_for_ever, daemon=True).start()
        for length in range(1, 40):
            if os.fork() == 0:
                os._exit(round(fx.fft(np.ones(length))[0].real))
            assert os.waitstatus_to_exitcode(os.wait()[1]) == length
        print("done")
    """
    assert run_python(script) == "done"


def test_a_transform_at_exit_works(run_python):
    script = "import atexit; atexit.register(lambda: print(fx.fft(np.ones(8, 'F'), backend='direct')[0].real))"
    assert run_python(script) == "8.0"


def test_ctrl_c_does_not_wait_for_planning(run_python):
    script = """
        import os, signal, threading
        from fftexplorer._planning import on_device
        interrupted = threading.Event()
        try:
            on_device(lambda: (os.kill(os.getpid(), signal.SIGINT), interrupted.wait()))
        except KeyboardInterrupt:
            interrupted.set()
            print(fx.fft(np.ones(8, "F"), backend="direct")[0].real)
    """
    assert run_python(script) == "8.0"
