"""The plans that are kept between calls."""

import os
import threading
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from . import _engine
from ._devices import Device

MOST_PLANS = 64
MOST_HOST_BYTES = 512 << 20
GPU_SHARE = 1 / 4
# The page-locked host memory through which a large plan reaches a GPU.
PINNED_BYTES = 32 << 20


@dataclass(frozen=True)
class CachedPlan:
    """What `cached_plans()` tells of a plan."""

    type: str
    """One of "c2c", "r2c" and "c2r"."""
    inverse: bool
    shape: tuple[int, ...]
    """Of the real side, and reversed for an array in Fortran order."""
    axes: tuple[int, ...]
    precision: str
    backend: str
    """The library with its tuning. As `backend=`, it repeats the plan with no timing."""
    device: Device | None
    """None for FFTW."""
    route: str
    memory_bytes: int


@dataclass(eq=False, slots=True)
class Plan:
    key: Hashable
    transform: _engine.Transform
    facts: CachedPlan
    is_busy: bool = True
    last_use: int = 0


def _fit_together(plans: list[Plan]) -> bool:
    host_bytes = 0
    gpu_shares: defaultdict[int, float] = defaultdict(float)
    for plan in plans:
        device, size = plan.facts.device, plan.facts.memory_bytes
        if device is None or not device.is_gpu:
            host_bytes += size
        else:
            gpu_shares[device.index] += size / device.memory_bytes
            host_bytes += PINNED_BYTES if size >= PINNED_BYTES else 0
    return (
        len(plans) <= MOST_PLANS and host_bytes <= MOST_HOST_BYTES and max(gpu_shares.values(), default=0) <= GPU_SHARE
    )


class PlanCache:
    """A plan serves one call at a time, so threads that meet on one key each get their own."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._plans: dict[Hashable, list[Plan]] = {}
        self._uses = 0

    def take(self, key: Hashable) -> Plan | None:
        """An idle plan, which is the caller's until it clears `is_busy`."""
        with self._lock:
            for plan in self._plans.get(key, ()):
                if not plan.is_busy:
                    plan.is_busy = True
                    plan.last_use = self._uses = self._uses + 1
                    return plan
        return None

    def add(self, plan: Plan) -> None:
        """Keeps the plan if it fits at all, at the cost of those that were used longest ago."""
        if not _fit_together([plan]):
            return
        with self._lock:
            plan.is_busy = False
            plan.last_use = self._uses = self._uses + 1
            self._plans.setdefault(plan.key, []).append(plan)
            kept = self.latest_first()
            while not _fit_together(kept):
                self.remove(kept.pop())

    def remove(self, plan: Plan) -> None:
        with self._lock:
            others = [other for other in self._plans.pop(plan.key, ()) if other is not plan]
            if others:
                self._plans[plan.key] = others

    def latest_first(self) -> list[Plan]:
        with self._lock:
            return sorted((plan for plans in self._plans.values() for plan in plans), key=lambda plan: -plan.last_use)

    def clear(self) -> None:
        with self._lock:
            self._plans = {}

    def start_in_child(self) -> None:
        """Even freeing a plan would wait for a driver's threads, which a forked process lacks."""
        _engine.keep_forever(self._plans)
        self._lock = threading.RLock()
        self._plans = {}


cache = PlanCache()
os.register_at_fork(after_in_child=cache.start_in_child)


def cached_plans() -> list[CachedPlan]:
    """The plans that are kept, with the library and device of each. The one that was used last comes first."""
    return [plan.facts for plan in cache.latest_first()]


def clear_cache() -> None:
    """Frees the plans and their memory. Tunings and trials stay on disk, so planning again is quicker."""
    cache.clear()
