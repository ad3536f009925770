"""The names of SGF's properties, and how their values are spelled."""

import re
from functools import cache, lru_cache
from itertools import product
from string import ascii_lowercase

from wuzi.i18n import N_
from wuzi.records.tree import RecordError, checked_text
from wuzi.rules import PASS, Color, Move, Point
from wuzi.rules.board import check_size

LETTERS = {Color.BLACK: "B", Color.WHITE: "W"}
COLORS = {letter: color for color, letter in LETTERS.items()}
SETUP = {"AB": Color.BLACK, "AW": Color.WHITE, "AE": None}

NEVER_CARRIED = frozenset({"FF", "GM", "CA", "SZ", "C", *COLORS, *SETUP})
HEADER = frozenset({"PB", "PW", "DT", "RE", "RU", "PL"})
"""These fill a record's fields. On a move, as when games share a tree, they are only preserved."""
_INFO = {"AN", "BR", "BT", "CP", "EV", "GC", "GN", "ON", "OT", "PC", "RO", "SO", "US", "WR", "WT"}
OF_THE_GAME = frozenset({*HEADER, *_INFO, "AP", "HA", "KM", "ST", "TM"})
_PLAIN_TEXT = frozenset({*HEADER, *_INFO, "C", "N"})

# The standard allows no digits, but renju programs write `5A`. `B1` is refused: it may be a move.
_NAME = re.compile(r"(?![0-9]*[BW]?[0-9]*$)[A-Z0-9]{1,64}|[BW]")
_LONG_NAMES = {
    "BLACK": "B",
    "WHITE": "W",
    "COMMENT": "C",
    "SIZE": "SZ",
    "ADDBLACK": "AB",
    "ADDWHITE": "AW",
    "ADDEMPTY": "AE",
    "PLAYER": "PL",
    "PLAYERBLACK": "PB",
    "PLAYERWHITE": "PW",
    "RESULT": "RE",
    "DATE": "DT",
    "RULES": "RU",
}
_ESCAPE = re.compile(r"\\(?:\r\n?|\n|(.))|\r\n?", re.DOTALL)
_FIRST_PART = re.compile(r"(?:[^\\:]++|\\.)*+(?=:)", re.DOTALL)
_BARE_COLON = re.compile(r"(?<!\\):")


@lru_cache(maxsize=256)
def standard_name(written: str) -> str | None:
    """The standard form of a name such as `GaMe` or `AddBlack`, or None if it is invalid."""
    name = written.upper()
    if not _NAME.fullmatch(name):
        return None
    if name in _LONG_NAMES or len(name) <= 2:
        return _LONG_NAMES.get(name, name)
    short = re.sub("[a-z]", "", written)
    is_short_name = _NAME.fullmatch(short) and short not in COLORS  # `Winner` is not a move
    return _LONG_NAMES.get(short, short) if is_short_name else name


def read_text(name: str, value: str) -> str:
    """Unescape a value. A colon inside a pair's first part stays escaped: `AP[my\\:app:1.0]`."""
    if "\\" not in value and "\r" not in value:
        return _checked(name, value)
    if name not in _PLAIN_TEXT and (first := _FIRST_PART.match(value)):
        head = _unescape(first[0]).replace(":", "\\:")
        return _checked(name, head + _unescape(value[first.end() :]))
    return _checked(name, _unescape(value))


def write_text(name: str, text: str) -> str:
    _checked(name, text)
    if name in _PLAIN_TEXT or not (colon := _BARE_COLON.search(text)):
        return _escape(text)
    first = "\\:".join(map(_escape, text[: colon.start()].split("\\:")))
    return first + ":" + _escape(text[colon.end() :]).replace(":", "\\:")


def _checked(name: str, text: str) -> str:
    checked_text(text[len("aa:") :] if name == "LB" else text)
    return text


def _unescape(value: str) -> str:
    """A backslash before a line end joins the lines."""
    return _ESCAPE.sub(lambda found: found[1] or ("" if found[0][0] == "\\" else "\n"), value)


def _escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def read_size(text: str) -> int:
    if not (sides := re.fullmatch(r"([0-9]{1,4})(?:\s*[:x×*]\s*([0-9]{1,4}))?", text)):
        raise RecordError(N_("SZ[{text}] is not a board size."), text=text[:20])
    size = int(sides[1])
    if int(sides[2] or size) != size:
        raise RecordError(N_("The board must be square, and SZ[{text}] is not."), text=text[:20])
    check_size(size)
    return size


@cache
def _points(size: int) -> dict[str, Point]:
    letters = list(enumerate(ascii_lowercase[:size]))
    return {a + b: Point(x, size - 1 - row) for (x, a), (row, b) in product(letters, letters)}


def read_point(value: str, size: int) -> Point:
    if not (point := _points(size).get(value.strip().lower())):
        raise RecordError(
            N_("[{text}] is not a point on a board of size {size}."), text=value[:20], size=size
        )
    return point


def read_points(value: str, size: int) -> list[Point]:
    """One point, or the rectangle between two."""
    corners = [read_point(corner, size) for corner in value.split(":", 1)]
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    return list(map(Point._make, product(xs, ys)))


def read_move(value: str, size: int) -> Move:
    if point := _points(size).get(value):
        return point
    is_pass = not value.strip() or (size < 20 and value.lower() == "tt")
    return PASS if is_pass else read_point(value, size)


def write_move(move: Move | None, size: int) -> str:
    if not isinstance(move, Point):
        return ""
    return ascii_lowercase[move.x] + ascii_lowercase[size - 1 - move.y]


def labelled_point(label: str) -> str:
    """The point of a value of LB, as `write_move` spells it."""
    return label.partition(":")[0].strip().lower()
