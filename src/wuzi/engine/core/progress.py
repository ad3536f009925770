"""How far the first compilation has come. This module loads no Numba."""

from collections.abc import Callable

listeners: list[Callable[[float], None]] = []
"""Each is called with the share of the kernels that is ready, whenever one had to be compiled."""
_ready_kernels = 0


def kernel_ready(total: int, *, cached: bool) -> None:
    global _ready_kernels
    _ready_kernels += 1
    if not cached:
        for listener in listeners:
            listener(_ready_kernels / total)
