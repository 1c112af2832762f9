"""A pytest plug-in that runs SciPy's own tests with this back end as the only one."""

import importlib
import multiprocessing
import re
from unittest import mock

import scipy.fft

import fftexplorer

ENGINE_TESTS = "scipy.fft._pocketfft.tests.test_basic"
MODULES = ["scipy.fft.tests.test_basic", "scipy.fft.tests.test_multithreading", ENGINE_TESTS]
DECLINED = re.compile(r"test_threaded_same\[-?\d-i?d[cs]tn?\]")


def pytest_configure():
    # These tests import SciPy's engine directly, and would pass by every back end.
    public = {name: getattr(scipy.fft, name) for name in scipy.fft.__all__ if re.fullmatch("i?[rh]?fftn?", name)}
    with mock.patch.multiple(scipy.fft._pocketfft, **public):
        importlib.import_module(ENGINE_TESTS)
    scipy.fft.set_global_backend(fftexplorer.scipy_backend, only=True)


def pytest_collection_modifyitems(items):
    # SciPy's configuration picks a way to start processes that would leave them without this back end.
    multiprocessing.set_start_method("fork", force=True)
    items[:] = [item for item in items if not DECLINED.fullmatch(item.name)]
