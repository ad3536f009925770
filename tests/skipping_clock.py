"""A site's clock that a test can move forward, from its own process, instead of waiting."""

import mmap
import struct

from wuzi.server.runtime.clock import Clock

VARIABLE = "TEST_CLOCK_FILE"
_SECONDS = struct.Struct("d")


class SkippingClock(Clock):
    """It runs ahead of real time by the seconds in a file, which outlasts a restart."""

    def __init__(self, path):
        with path.open("a+b") as file:
            file.truncate(_SECONDS.size)
            self._shared = mmap.mmap(file.fileno(), _SECONDS.size)

    def skip(self, seconds):
        _SECONDS.pack_into(self._shared, 0, self._skipped() + seconds)

    def now(self):
        return super().now() + self._skipped()

    def monotonic(self):
        return super().monotonic() + self._skipped()

    def _skipped(self):
        return _SECONDS.unpack_from(self._shared)[0]
