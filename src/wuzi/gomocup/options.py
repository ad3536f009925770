"""What a manager sets with INFO, and the search limits that follow from it."""

from dataclasses import dataclass, field, fields

from wuzi.engine.analysis import MAX_DEPTH, Limits
from wuzi.engine.engine import MAX_THREADS
from wuzi.gomocup.wire import RULES, ProtocolError, read_numbers

_DEFAULT_TURN_MS = 5_000
_UNLIMITED_MS = 2**31 - 1
# A safety margin in each turn, for reading the command, answering, and scheduling delays.
_RESERVE_SECONDS = 0.008
_RESERVE_SHARE = 0.03
_MATCH_RESERVE_SECONDS = 0.2
_EXPECTED_MOVES_LEFT = 20
_LARGEST_SHARE_OF_MATCH = 1 / 6

_MEGABYTE = 1 << 20
_DEFAULT_TABLE = 32 * _MEGABYTE
LARGEST_TABLE = 4096 * _MEGABYTE
_LARGEST_UNASKED_TABLE = 256 * _MEGABYTE
_PYTHON_AND_NUMBA = 280 * _MEGABYTE
_PER_THREAD = 4 * _MEGABYTE


@dataclass
class Options:
    """The fields are named after the protocol's INFO keys. Times are in milliseconds."""

    rule: int = 0
    timeout_turn: int | None = None
    timeout_match: int | None = None
    time_left: int = _UNLIMITED_MS
    time_increment: int = 0
    max_memory: int = 0
    hash_size: int = 0
    max_node: int = 0
    max_depth: int = 0
    thread_num: int = 1
    show_detail: int = 0
    pondering: int = 0
    nbestsym: int = 0
    _clock_is_set: bool = field(default=False, init=False)
    """Whether the manager has sent `time_left` since our last move."""

    def set(self, key: str, text: str) -> None:
        """Unknown keys are ignored, as the protocol requires."""
        if key not in {each.name for each in fields(self) if each.init}:
            return
        [value] = read_numbers(text, 1)
        if key == "rule" and value not in RULES:
            raise ProtocolError("rule {value} is not supported", value=value)
        setattr(self, key, value)
        if key == "time_left":
            self._clock_is_set = True
        elif key == "timeout_match":
            self.start_clock()

    def start_clock(self) -> None:
        """Keep a fresh `time_left`, because Yixin-Board sends it before a START in mid-game."""
        if not self._clock_is_set:
            self.time_left = self.timeout_match or _UNLIMITED_MS

    def spend(self, seconds: float) -> None:
        """Keep the match clock ourselves, for managers that do not send `time_left`."""
        self._clock_is_set = False
        if self.time_left != _UNLIMITED_MS:
            self.time_left += self.time_increment - round(1000 * seconds)

    @property
    def threads(self) -> int:
        return min(max(self.thread_num, 1), MAX_THREADS)

    @property
    def table_bytes(self) -> int:
        wanted = min(self.hash_size * 1024, LARGEST_TABLE) if self.hash_size > 0 else 0
        if self.max_memory <= 0:
            return wanted or _DEFAULT_TABLE
        room = self.max_memory - _PYTHON_AND_NUMBA - self.threads * _PER_THREAD
        return min(wanted or _LARGEST_UNASKED_TABLE, max(room, _MEGABYTE))

    def limits(self, elapsed: float) -> Limits:
        """The search limits for a move that was asked for `elapsed` seconds ago."""
        nodes = self.max_node if self.max_node > 0 else None
        depth = min(self.max_depth, MAX_DEPTH) if self.max_depth > 0 else MAX_DEPTH
        turn_ms = self.timeout_turn
        if turn_ms is None:
            turn_ms = _UNLIMITED_MS if nodes else _DEFAULT_TURN_MS
        seconds = turn_ms / 1000 * (1 - _RESERVE_SHARE) - _RESERVE_SECONDS
        target = float("inf")
        if self.timeout_match != 0 and self.time_left < _UNLIMITED_MS:
            left = self.time_left / 1000 - _MATCH_RESERVE_SECONDS
            target = left / _EXPECTED_MOVES_LEFT + self.time_increment / 1000
            seconds = min(seconds, left * _LARGEST_SHARE_OF_MATCH)
        return Limits(max(seconds - elapsed, 0), nodes, depth, target)
