"""Checksums for a kernel's files in the cache.

Numba does not verify its cache. A file left empty by a power cut raises an error at every
start, and damage inside the machine code crashes the process or changes how it plays.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def _checksum(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def _checksum_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.sum")


def _is_intact(file: Path) -> bool:
    try:
        return _checksum_file(file).read_bytes() == _checksum(file)
    except OSError:
        return False


def write_checksums(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):  # the kernel is then compiled again next time
            _checksum_file(file).write_bytes(_checksum(file))


def delete_damaged(files: Iterable[Path]) -> None:
    for file in files:
        if not _is_intact(file):
            with suppress(OSError):  # another process may have been quicker
                file.unlink()
