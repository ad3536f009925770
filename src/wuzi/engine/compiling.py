"""Progress of the first compilation, observable without importing Numba."""

from collections.abc import Callable
from importlib import import_module

_listeners: list[Callable[[float], None]] = []
_ready_kernels = 0


def kernel_ready(total: int, *, cached: bool) -> None:
    global _ready_kernels
    _ready_kernels += 1
    if not cached:
        for listener in _listeners:
            listener(_ready_kernels / total)


def load_kernels(on_progress: Callable[[float], None]) -> None:
    """Make the search ready. `on_progress` gets the share done, and only if there is compiling."""
    _listeners.append(on_progress)
    try:
        import_module("wuzi.engine.search.searcher")
    finally:
        _listeners.remove(on_progress)
