"""NumPy's Fourier transforms on OpenCL devices, and a window on their spectra.

    import fftexplorer as fx

    fx.rfft2(image)                          # numpy.fft.rfft2, on the GPU if there is one
    scipy.fft.set_backend(fx.scipy_backend)  # the same beneath SciPy
    fx.opencl.FFT(context, queue, array)     # gpyfft's class, for PyOpenCL arrays
    fx.measure(image)                        # the time and the error on a device
    fx.show(signal, rate=48000)              # the window

The transforms take NumPy's arguments, and two more:

backend
    "auto", "tiled", "vkfft", "clfft", "cufft", "fftw", "direct", or a tuning from `cached_plans()`. The default is the
    fastest OpenCL library on a GPU, and FFTW where there is none. A library that you name is never replaced.
device
    An OpenCL device: one of `devices()`, its index, "gpu", "cpu" or part of its name.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from numpy.fft import fftfreq, fftshift, ifftshift, rfftfreq

from . import _engine, scipy_backend
from ._cache import CachedPlan, cached_plans, clear_cache
from ._devices import Device, devices
from ._engine import Error
from ._measure import Measurement, measure
from ._numpy_api import fft, fft2, fftn, hfft, ifft, ifft2, ifftn, ihfft, irfft, irfft2, irfftn, rfft, rfft2, rfftn
from ._show import show

__version__ = _engine.version
__all__ = [
    "CachedPlan",
    "Device",
    "Error",
    "Measurement",
    "cached_plans",
    "clear_cache",
    "devices",
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "irfft",
    "irfft2",
    "irfftn",
    "measure",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
    "scipy_backend",
    "show",
]

if TYPE_CHECKING:
    from . import opencl as opencl
else:

    def __getattr__(name: str) -> ModuleType:
        # It needs PyOpenCL, which is optional.
        if name == "opencl":
            return importlib.import_module(".opencl", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
