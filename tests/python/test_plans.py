import gc
import sys
import threading
import weakref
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
    monkeypatch.setattr(_cache, "MOST_HOST_BYTES", 120 * 2500)
    for length in (2000, 2500, 3000, 10000):
        assert fx.fft(np.ones(length, complex), backend="fftw")[0] == pytest.approx(length)
    assert kept_lengths() == [3000, 2500]


@pytest.mark.parametrize("backend", ["fftw", "direct"])
def test_the_input_is_let_go_without_a_garbage_collection(backend):
    x = np.ones(8, "F")
    held = weakref.ref(x)
    gc.disable()
    try:
        fx.fft(x, backend=backend)
        for thread in set(threading.enumerate()) - {threading.current_thread()}:
            thread.join()
        del x
        assert held() is None
    finally:
        gc.enable()


def test_a_child_of_a_pyopencl_program_is_refused_and_does_not_hang(run_python):
    script = """
        import os, pyopencl
        pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
        if os.fork() == 0:
            try:
                fx.fft([1, 2], device=0)
            except fx.Error as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
    """
    assert "spawn" in run_python(script)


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
