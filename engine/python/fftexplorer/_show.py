"""Opens the window on an array, which reaches it as a file."""

from __future__ import annotations

import contextlib
import fcntl
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._settings import command_line, names_in, setting_texts
from ._transform import MOST_AXES, Array, readable

MOST_KEPT_BYTES = 2 << 30
MOST_KEPT_ARRAYS = 200

_OTHER_SOURCES = {"file", "generate", "format", "shape", "raw-type", "byte-order", "offset"}


def show(x: ArrayLike, *, name: str = "array", **settings: object) -> subprocess.Popen[bytes]:
    """Opens FFT Explorer on a copy of `x`, and returns its process without waiting. The window outlives Python.

    `name` is the array's title. `settings` are the program's options, with _ for -; masked values become gaps.
    A matrix is an image or, with a `rate`, channels. Three or four planes at the end are colours, each transformed
    alone. pandas's tables keep their index and their names.

    >>> show(signal, rate=48000, value_unit="V", window="hann")
    >>> show(image, step=(0.2, 0.2), unit="um", name="lattice")
    """
    allowed = names_in("source", "prepare", "transform", "device", "view", "figure", "filter") - _OTHER_SOURCES
    array = _with_gaps(x)
    if array.ndim == 3 and array.shape[2] in (3, 4) and min(array.shape[:2]) > 4 and "rate" not in settings:
        settings = {"axes": (0, 1), **settings}
    options = command_line(setting_texts("show", settings, allowed))
    if array.size == 0 or not 1 <= array.ndim <= MOST_AXES:
        raise ValueError(f"show() needs values along 1 to {MOST_AXES} axes, but the shape is {array.shape}.")
    program = _program()
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise _engine.Error(
            "There is no display for the window. Save the array with numpy.save, and open it on a desktop "
            "or draw it with `fft-explorer plot`."
        )
    # OpenCV sets this to its own Qt's plug-ins, with which no other Qt program starts.
    environment = {key: value for key, value in os.environ.items() if key != "QT_QPA_PLATFORM_PLUGIN_PATH"}
    log = tempfile.TemporaryFile()  # noqa: SIM115 (the watcher closes it)
    is_table = hasattr(x, "to_csv") and array.dtype.kind != "c"
    with _room_for(name, ".csv" if is_table else ".npy", array.nbytes) as (path, lock):
        if is_table:
            _write_table(x, path)
        else:
            np.save(path, array)
        process = subprocess.Popen(
            [program, path, *options],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=environment,
            pass_fds=[lock],
            start_new_session=True,
        )
    threading.Thread(target=_watch, args=(process, log), name="fftexplorer window", daemon=True).start()
    return process


def _with_gaps(x: ArrayLike) -> Array:
    # A table may hold dates, words and missing values, which the program's reader sorts out.
    values = np.asarray(x)
    array = values if hasattr(x, "to_csv") and values.dtype.kind in "OM" else readable(values)
    return np.where(x.mask, np.nan, array) if isinstance(x, np.ma.MaskedArray) and x.mask.any() else array


def _write_table(table: Any, path: Path) -> None:
    if table.ndim == 1 and table.name is None:
        table = table.rename("value")
    counts_rows = np.array_equal(table.index, np.arange(len(table)))
    table.to_csv(path, index=not counts_rows)


def _program() -> str:
    named = os.environ.get("FFT_EXPLORER_PROGRAM")
    program = shutil.which(named or "fft-explorer")
    if program is None and named:
        raise FileNotFoundError(f"FFT_EXPLORER_PROGRAM is {named}, which is no program. Correct it, or unset it.")
    if program is None:
        raise FileNotFoundError(
            "The window is the separate program fft-explorer, which is not on PATH. To install it, run this in FFT "
            "Explorer's sources:\n"
            "    scripts/build fft-explorer && cmake --install build/release --prefix ~/.local\n"
            "Then put ~/.local/bin on PATH, or set FFT_EXPLORER_PROGRAM to the program's path."
        )
    return program


@contextlib.contextmanager
def _room_for(name: str, ending: str, size: int) -> Iterator[tuple[Path, int]]:
    """A path to write, and a descriptor that keeps it from being cleared away while any process has that open."""
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    shown = (data if data.is_absolute() else Path.home() / ".local/share") / "fft-explorer/fft-explorer/shown"
    shown.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="", dir=shown))
    with _locked(folder, fcntl.LOCK_SH) as lock:
        try:
            path = folder / ((re.sub(r"[/\x00-\x1f]", "-", name).strip(" .")[:60] or "array") + ending)
            _clear_old(shown, MOST_KEPT_BYTES - size)
            yield path, lock
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


@contextlib.contextmanager
def _locked(folder: Path, how: int) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, how)
        yield descriptor
    finally:
        os.close(descriptor)


def _clear_old(shown: Path, room: int) -> None:
    """Deletes only arrays, so a project or a figure that was saved beside one stays, and keeps its data too."""
    arrays = []
    for path in [*shown.glob("*/*.npy"), *shown.glob("*/*.csv")]:
        with contextlib.suppress(OSError):  # Another process may be clearing too.
            arrays.append((path.stat(), path))
    for rank, (status, path) in enumerate(sorted(arrays, key=lambda entry: -entry[0].st_mtime_ns), start=1):
        room -= status.st_size
        if room < 0 or rank >= MOST_KEPT_ARRAYS:
            with contextlib.suppress(OSError), _locked(path.parent, fcntl.LOCK_EX | fcntl.LOCK_NB):
                if list(path.parent.iterdir()) == [path]:
                    path.unlink()
                    path.parent.rmdir()


def _watch(process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
    with log:
        if process.wait() != 0:
            log.seek(0)
            if said := log.read()[-2000:].decode(errors="replace").strip():
                warnings.warn(f"FFT Explorer ended with status {process.returncode}: {said}", RuntimeWarning, 1)
