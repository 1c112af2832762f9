from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

version: str

class Error(RuntimeError): ...

class Spec:
    """The engine's TransformSpec."""

    def __init__(
        self,
        shape: Sequence[int],
        axes: Sequence[int],
        kind: str,
        inverse: bool,
        precision: str,
        norm: str = "backward",
        hermitian: bool = False,
    ) -> None: ...

class Options:
    """The engine's TransformOptions. `library` is a back end's name, or a tuning."""

    def __init__(self, library: str, device: str = "", in_place: bool = False) -> None: ...

class Transform:
    """For one thread at a time."""

    def __init__(self, spec: Spec, options: Options, /) -> None: ...
    def run(self, values: NDArray[Any], /) -> NDArray[Any]: ...
    @property
    def route(self) -> str: ...
    @property
    def tuning(self) -> str: ...
    @property
    def memory_bytes(self) -> int: ...

class QueueTransform:
    """OpenCL objects are given by their `int_ptr`, and layouts as the shape, strides and offset in elements."""

    def __init__(
        self,
        queue: int,
        spec: Spec,
        input: tuple[Sequence[int], Sequence[int], int],
        output: tuple[Sequence[int], Sequence[int], int],
        options: Options,
        /,
    ) -> None: ...
    def enqueue(self, input: int, output: int, wait_for: Sequence[int], /) -> int:
        """The caller owns the event."""
    @property
    def route(self) -> str: ...
    @property
    def tuning(self) -> str: ...

def keep_forever(held: object, /) -> None: ...
def devices() -> list[dict[str, Any]]: ...
def choose_device(choice: str, /) -> int: ...
def setting_fields() -> dict[str, tuple[str, bool]]:
    """Each setting's group, and whether it is a switch."""

def check_settings(texts: Sequence[tuple[str, str]], /) -> None: ...
def measure(values: NDArray[Any], texts: Sequence[tuple[str, str]], /) -> tuple[str, list[tuple[str, str]]]:
    """The report as JSON, and as labelled rows."""
