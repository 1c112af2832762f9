"""Which libraries a new plan tries, and where it is made."""

import inspect
import os
import threading
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from . import _engine

Made = TypeVar("Made")

# Below this, launches take the time whichever library is used, and seconds of tuning would gain nothing.
FEWEST_TUNED_POINTS = 1 << 18

_planning = threading.Lock()


def _renew_lock() -> None:
    global _planning
    _planning = threading.Lock()


os.register_at_fork(after_in_child=_renew_lock)


def default_libraries(points: int) -> list[str]:
    """The OpenCL libraries to try in turn, where none was named."""
    return ["auto"] if points >= FEWEST_TUNED_POINTS else ["tiled", "auto"]


def on_device(work: Callable[[], Made]) -> Made:
    """Does work that compiles or times: one piece at a time, so that the times are true, and open to Ctrl+C."""

    def alone() -> Made:
        with _planning:
            return work()

    if threading.current_thread() is not threading.main_thread():
        return alone()
    result: Future[Made] = Future()

    def settle(future: Future[Made]) -> None:
        try:
            future.set_result(alone())
        except BaseException as error:
            future.set_exception(error)
            del future

    try:
        threading.Thread(target=settle, args=[result], name="fftexplorer planning").start()
    except RuntimeError:  # Python starts no thread while it exits.
        return alone()
    try:
        return result.result()
    finally:
        del result  # An error's traceback holds this frame, and the cycle would keep the caller's array.


def first_that_works(libraries: Sequence[str], attempt: Callable[[str], Made]) -> Made:
    """Tries the libraries in turn, and warns of those that failed. If all do, the last one's error is raised."""
    failures = []
    for library in libraries:
        try:
            made = attempt(library)
        except (_engine.Error, MemoryError) as error:
            if library == libraries[-1]:
                raise
            headline = str(error).partition("\n")[0]
            failures.append(f"{library!r} failed: {headline}")
        else:
            break
    if failures:
        warn_caller(" ".join([f"Using backend={library!r}.", *failures]))
    return made


def warn_caller(message: str, category: type[Warning] = RuntimeWarning) -> None:
    """Warns at the line that called into this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)
