"""The time and the error of a transform."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._devices import prepare_for_opencl
from ._planning import on_device, warn_caller
from ._settings import names_in, setting_texts
from ._transform import readable

# These need the program's files or its worker.
_UNAVAILABLE = {"remote", "remote-program", "shift", "user-data"}


class Measurement(dict[str, Any]):
    """The object that `fft-explorer transform --json` prints. It is shown as that command's text."""

    def __init__(self, values: dict[str, Any], text: str) -> None:
        super().__init__(values)
        self._text = text

    def __repr__(self) -> str:
        return self._text


def measure(x: ArrayLike, axes: int | Sequence[int] | None = None, **settings: object) -> Measurement:
    """Times a transform of `x` and checks it against FFTW, as the window does.

    As there, all axes are transformed by default, real data takes r2c, and the library is clFFT. `settings` are the
    options of `fft-explorer transform` for the preparation, the transform and the device, with _ for -.

    >>> result = measure(frames, axes=(1, 2), backend="auto", precision="single")
    >>> result["time_ms"]["transform"], result["error"]["relative_l2"]
    """
    allowed = names_in("prepare", "transform", "device") - _UNAVAILABLE
    texts = setting_texts("measure", {"axes": axes, **settings}, allowed)
    array = readable(np.asarray(x))
    given = dict(texts)
    if given.get("backend", "").lower() != "fftw" or "pre" in given or "post" in given:
        prepare_for_opencl()
    values, rows = on_device(lambda: _engine.measure(array, texts))
    result = Measurement(json.loads(values), "\n".join(f"{label:<11}{text}" for label, text in rows))
    for warning in result["warnings"]:
        warn_caller(warning)
    return result
