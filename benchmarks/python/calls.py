"""What Python adds to the C++ library's calls, and its time from host to host against SciPy's and CuPy's.

Usage: python benchmarks/python/calls.py build/release/bin/engine-benchmark [BACKEND]
"""

import importlib.util
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import scipy.fft
from numpy.typing import NDArray

import fftexplorer as fx

ROUNDS = 11
CASES = {"64": ((64,), (0,)), "4x1024x1024": ((4, 1024, 1024), (1, 2))}

Timer = Callable[[], float]


def call_time(call: Callable[[], object], finish: Callable[[], object] = lambda: None) -> float:
    """In µs: as the engine times, the median of nine bursts of at least 4 ms."""

    def burst(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        finish()
        return time.perf_counter() - start

    burst(2)
    calls = 1
    while burst(calls) < 0.004:
        calls *= 2
    return statistics.median(burst(calls) * 1e6 / calls for _ in range(9))


def library_times(program: str, backend: str) -> Iterator[tuple[str, float]]:
    table = subprocess.run([program, "calls", backend], capture_output=True, text=True, check=True).stdout
    for row in table.splitlines()[2:]:
        name, microseconds = row.strip("| ").split(" | ")
        yield name, float(microseconds)


def queue_timer(x: NDArray[Any], axes: tuple[int, ...], backend: str) -> Timer:
    import pyopencl as cl
    import pyopencl.array

    from fftexplorer.opencl import FFT

    used = fx.cached_plans()[0].device
    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    context = cl.Context([device for device in devices if used and device.name.strip() == used.name][:1])
    queue = cl.CommandQueue(context)
    data = pyopencl.array.to_device(queue, x)
    transform = FFT(context, queue, data, pyopencl.array.empty_like(data), axes[::-1], backend=backend)
    return partial(call_time, transform.enqueue, queue.finish)


def timers_for(name: str, backend: str) -> Iterator[tuple[str, str, Timer]]:
    shape, axes = CASES[name]
    x = np.random.default_rng(1).standard_normal((*shape, 2), np.float32).view(np.complex64)[..., 0]
    ours = partial(fx.fft if len(axes) == 1 else fx.fft2, x, backend=backend)
    np.testing.assert_allclose(ours(), np.fft.fftn(x, axes=axes), atol=1e-5 * np.sqrt(x.size))
    yield f"host {name}", "Python", partial(call_time, ours)
    yield f"host {name}", "SciPy", partial(call_time, lambda: scipy.fft.fftn(x, axes=axes, workers=-1))
    if backend == "fftw":
        return
    yield f"queue {name}", "Python", queue_timer(x, axes, backend)
    if importlib.util.find_spec("cupy"):
        import cupy

        yield f"host {name}", "CuPy", partial(call_time, lambda: cupy.fft.fftn(cupy.asarray(x), axes=axes).get())


def main(program: str, backend: str = "auto") -> None:
    timers = [timer for name in CASES for timer in timers_for(name, backend)]
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):  # In turns, so that a busy spell costs all alike.
        for call, microseconds in library_times(program, backend):
            times[call]["C++"].append(microseconds)
        for call, column, timer in timers:
            times[call][column].append(timer())

    plan = fx.cached_plans()[0]
    print(f"{plan.backend} on {plan.device.name if plan.device else 'the processor'}, in µs\n")
    print("| Call | C++ | Python | Added | SciPy | CuPy |\n|---|--:|--:|--:|--:|--:|")
    for call, columns in times.items():
        medians = {column: statistics.median(values) for column, values in columns.items()}
        medians["Added"] = medians["Python"] - medians["C++"]
        cells = [f"{medians[key]:.1f}" if key in medians else "" for key in ("C++", "Python", "Added", "SciPy", "CuPy")]
        print("|", " | ".join([call, *cells]), "|")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
