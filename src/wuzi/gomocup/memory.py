"""How large a transposition table this process can allocate."""

import mmap

import psutil

_SMALLEST = 1 << 20


def affordable(table_bytes: int) -> int:
    """Halve the size until twice as much is free, to leave room for threads and other programs."""
    while table_bytes > _SMALLEST and not _has_room_for(2 * table_bytes):
        table_bytes //= 2
    return table_bytes


def _has_room_for(size: int) -> bool:
    try:
        mmap.mmap(-1, size).close()  # fails under a limit that the manager has put on the process
    except OSError:
        return False
    return size <= psutil.virtual_memory().available
