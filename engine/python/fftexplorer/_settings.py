"""Keyword arguments as the program's settings: `colour_map="gray"` is --colour-map gray."""

import difflib
import functools
import os
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from . import _engine
from ._devices import Device, device_text

_SEPARATORS = {"pad": "x", "window": ":"}

_fields = functools.cache(_engine.setting_fields)


def names_in(*groups: str) -> set[str]:
    return {name for name, (group, _) in _fields().items() if group in groups}


def setting_texts(function: str, settings: Mapping[str, object], allowed: Collection[str]) -> list[tuple[str, str]]:
    """The settings, checked as the command line checks them. None, and False for a switch, leave the default."""
    texts = []
    for keyword, value in settings.items():
        name = keyword.replace("_", "-")
        if name not in allowed:
            close = [] if name in _fields() else difflib.get_close_matches(name, allowed, n=1)
            hint = "".join(f". Did you mean {other.replace('-', '_')!r}?" for other in close)
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{hint}")
        if value is not None:
            texts.append((name, _text_of(value, _SEPARATORS.get(name, ","))))
    _engine.check_settings(texts)
    return texts


def command_line(texts: list[tuple[str, str]]) -> list[str]:
    switches = [f"--{name}" for name, text in texts if _fields()[name][1] and text.lower() == "true"]
    return switches + [f"--{name}={text}" for name, text in texts if not _fields()[name][1] and text]


def _text_of(value: Any, separator: str) -> str:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    if isinstance(value, tuple | list | range):
        return separator.join(_text_of(item, separator) for item in value)
    if isinstance(value, slice):
        return ":".join("" if end is None else str(end) for end in (value.start, value.stop, value.step))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return device_text(value) if isinstance(value, Device) else str(value)
