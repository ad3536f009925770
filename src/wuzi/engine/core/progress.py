"""Progress reports while the kernels compile. This module does not import Numba."""

from collections.abc import Callable

listeners: list[Callable[[float], None]] = []
"""Called after each kernel that had to be compiled, with the share of kernels now ready."""
_ready_kernels = 0


def kernel_ready(total: int, *, cached: bool) -> None:
    global _ready_kernels
    _ready_kernels += 1
    if not cached:
        for listener in listeners:
            listener(_ready_kernels / total)
