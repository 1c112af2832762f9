"""The OpenCL devices, and which of them this process may use."""

import os
import sys
from dataclasses import dataclass

from . import _engine


@dataclass(frozen=True)
class Device:
    """An OpenCL device. Pass it as `device=`."""

    index: int
    name: str
    vendor: str
    platform: str
    driver: str
    type: str
    """What the driver calls it: "gpu", "cpu" or "other"."""
    memory_bytes: int
    double: bool
    """Whether it has double precision."""
    is_gpu: bool
    """A GPU or an accelerator, and not software that poses as one."""
    problem: str
    """Why it cannot be used; empty if it can."""


DeviceChoice = Device | int | str | None

_devices: list[Device] | None = None
_drivers_are_inherited = False
# PyOpenCL has a loader of its own, so there is no telling whether the parent process had started a driver through it.
_drivers_may_be_inherited = False


def _note_fork() -> None:
    global _drivers_are_inherited, _drivers_may_be_inherited
    _drivers_are_inherited = _devices is not None
    _drivers_may_be_inherited = _drivers_are_inherited or "pyopencl" in sys.modules


os.register_at_fork(after_in_child=_note_fork)


def devices() -> list[Device]:
    """Every OpenCL device, usable or not. It is empty where no driver is installed."""
    global _devices
    if _devices is None:
        _devices = [Device(**row) for row in _engine.devices()]
    return list(_devices)


def prepare_for_opencl(on_callers_queue: bool = False) -> None:
    """Comes before any use of a driver, so that a forked process gets an error and does not hang."""
    if _drivers_are_inherited if on_callers_queue else _drivers_may_be_inherited:
        raise _engine.Error(
            "OpenCL does not work in a process that was forked after loading it. "
            'Start the process with multiprocessing.get_context("spawn"), or use backend="fftw".'
        )
    devices()


def choose_device(choice: DeviceChoice) -> Device:
    """The device that the program's --device would pick."""
    prepare_for_opencl()
    try:
        return devices()[_engine.choose_device(device_text(choice))]
    except _engine.Error as error:
        words = str(error).replace("'fft-explorer devices'", "fftexplorer.devices()")
        raise _engine.Error(words.replace("--backend fftw", 'backend="fftw"')) from None


def device_text(choice: DeviceChoice) -> str:
    return "" if choice is None else str(choice.index if isinstance(choice, Device) else choice)


def default_gpu() -> Device | None:
    if _drivers_may_be_inherited or not any(device.is_gpu and not device.problem for device in devices()):
        return None
    return choose_device(None)
