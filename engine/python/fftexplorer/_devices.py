"""The OpenCL devices, and which of them this process may use."""

import os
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

# The process that loaded the drivers, and its devices.
_loaded: tuple[int, list[Device]] | None = None


def devices() -> list[Device]:
    """Every OpenCL device, usable or not. It is empty where no driver is installed."""
    global _loaded
    if _loaded is None:
        _loaded = os.getpid(), [Device(**row) for row in _engine.devices()]
    return list(_loaded[1])


def _drivers_are_inherited() -> bool:
    return _loaded is not None and _loaded[0] != os.getpid()


def prepare_for_opencl() -> None:
    """Comes before any use of a driver, so that a forked process gets an error and does not hang."""
    devices()
    if _drivers_are_inherited():
        raise _engine.Error(
            "OpenCL does not work in a process that was forked after using it. "
            'Start the process with multiprocessing.get_context("spawn"), or use backend="fftw".'
        )


def choose_device(choice: DeviceChoice) -> Device:
    """The device that the program's --device would pick."""
    prepare_for_opencl()
    return devices()[_engine.choose_device(device_text(choice))]


def device_text(choice: DeviceChoice) -> str:
    return "" if choice is None else str(choice.index if isinstance(choice, Device) else choice)


def default_gpu() -> Device | None:
    if _drivers_are_inherited() or not any(device.is_gpu and not device.problem for device in devices()):
        return None
    return choose_device(None)
