"""The Smart Game Format, as gomoku programs really write it.

Properties are read one at a time, in file order: some programs put a whole game in one node, and a
library of a million moves leaves no room for a syntax tree.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from string import ascii_lowercase

from wuzi.i18n import N_, UserError
from wuzi.records.text import rule_named
from wuzi.records.tree import MAX_PLIES, Budget, Node, Record, RecordError, at_line, too_long
from wuzi.rules import PASS, Color, Move, Point
from wuzi.rules.board import check_size

GAME_START = re.compile(r"\(\s*;\s*(?:[A-Za-z]+\s*\[|[;()])")
# The first alternative, a node that is only a move, is most of a large file and is read directly.
_TOKEN = re.compile(
    r"\s*+(?:(\(?);([BW])\[([a-z]{2})\](?=\s*+[();])"
    r"|([();])|([A-Za-z]*+)\s*+\[((?:[^\\\]]++|\\.)*+)\])",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:\r\n?|\n|(.))|\r\n?", re.DOTALL)
_LETTERS = {Color.BLACK: "B", Color.WHITE: "W"}
_COLORS = {letter: color for color, letter in _LETTERS.items()}
_SETUP = {"AB": Color.BLACK, "AW": Color.WHITE, "AE": None}
# The size comes before any point, set-up stones before a move, and a move before its remarks.
_READING_ORDER = {"SZ": -1, "B": 1, "W": 1, "C": 2, "LB": 2}
_MAX_NESTING = 2 * MAX_PLIES
_MAX_PROPERTIES = 10_000

Property = tuple[str, str, int]
"""A name, a value, and where it stands in the text."""


def read_sgf(text: str) -> list[Record]:
    records, position, budget = [], 0, Budget()
    while start := GAME_START.search(text, position):
        budget.count_game()
        reader = _GameReader(text, start.start(), budget)
        try:
            records.append(reader.read())
        except UserError as cause:
            raise at_line(text.count("\n", 0, reader.place) + 1, cause) from None
        position = reader.place
    if not records:
        raise RecordError(N_("This is not an SGF file: it holds no game."))
    if stray := re.compile(r";\s*[BW]\s*\[|\(\s*;").search(text, position):
        line = text.count("\n", 0, stray.start()) + 1
        raise at_line(line, RecordError(N_("The SGF is broken or cut short.")))
    return records


class _GameReader:
    def __init__(self, text: str, start: int, budget: Budget) -> None:
        self.place = start
        self._text, self._budget = text, budget
        self._record = Record()
        self._node, self._plies = self._record.root, 0
        self._turn_given = False
        self._labels: dict[tuple[Node, Move], str] = {}

    def read(self) -> Record:
        branches: list[tuple[Node, int]] = []
        properties: list[Property] = []
        name, position = "", self.place
        while token := _TOKEN.match(self._text, position):
            opens, mover, point, mark, new_name, value = token.groups()
            position = token.end()
            if value is not None:
                name = new_name.upper() or name
                properties.append((name, value, position))
                if len(properties) > _MAX_PROPERTIES:
                    break
                continue
            if properties:
                self._read_node(properties)
                properties.clear()
            name, self.place = "", position
            if opens or mark == "(":
                branches.append((self._node, self._plies))
                if len(branches) > _MAX_NESTING:
                    raise too_long()
            if mover:
                self._read_move(_COLORS[mover], point)
            elif mark == ")":
                self._node, self._plies = branches.pop()
                if not branches:
                    return self._record
        self.place = len(self._text) - len(self._text[position:].lstrip())
        raise RecordError(N_("The SGF is broken or cut short."))

    def _read_node(self, properties: list[Property]) -> None:
        if len(properties) > 1:
            properties.sort(key=lambda each: _READING_ORDER.get(each[0], 0))
        for name, value, self.place in properties:
            if name in _COLORS:
                self._read_move(_COLORS[name], value)
            elif name == "C":
                self._node.annotate(_unescape(value))
            elif name == "LB":
                point, _, label = value.partition(":")
                self._labels[self._node, _point(point, self._record.size)] = _unescape(label)
            elif not self._record.root.children:
                self._read_header(name, _unescape(value).strip())
            elif name in _SETUP and value:
                raise RecordError(N_("Stones are set up after move {number}."), number=self._plies)

    def _read_move(self, color: Color, value: str) -> None:
        record = self._record
        if not record.root.children:
            record.first = color
        if (color is record.first) == bool(self._plies % 2):  # the other side did not move
            self._add(PASS)
        self._add(_move(value, record.size))

    def _add(self, move: Move) -> None:
        self._plies += 1
        self._budget.count_node(self._plies)
        label = self._labels.pop((self._node, move), "") if self._labels else ""
        self._node = self._node.add(move)
        self._node.label = label

    def _read_header(self, name: str, value: str) -> None:
        record = self._record
        match name:
            case "SZ" if not record.stones:
                record.size = _size(value)
            case "RU":
                record.rule = rule_named(value)
            case "PB" | "PW" if value:
                record.players[_COLORS[name[1]]] = value
            case "DT":
                record.date = value
            case "RE":
                record.result = value
            case "PL":
                record.first, self._turn_given = _COLORS.get(value.upper(), Color.BLACK), True
            case "AB" | "AW" | "AE" if value:
                self._set_up(_SETUP[name], value)

    def _set_up(self, color: Color | None, value: str) -> None:
        record = self._record
        corners = [_point(corner, record.size) for corner in value.split(":", 1)]
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
        for point in map(Point._make, product(xs, ys)):
            self._budget.count_node(0)
            record.stones.pop(point, None)
            if color:
                record.stones[point] = color
        if not self._turn_given:
            black = list(record.stones.values()).count(Color.BLACK)
            record.first = Color.WHITE if 2 * black > len(record.stones) else Color.BLACK


def _unescape(value: str) -> str:
    """A backslash before a line end joins the lines."""
    return _ESCAPE.sub(lambda found: found[1] or ("" if found[0][0] == "\\" else "\n"), value)


def _size(text: str) -> int:
    if not (square := re.fullmatch(r"([0-9]{1,4})(:\1)?", text)):
        raise RecordError(N_("The board must be square, and SZ[{text}] is not."), text=text[:20])
    check_size(int(square[1]))
    return int(square[1])


@cache
def _points(size: int) -> dict[str, Point]:
    letters = list(enumerate(ascii_lowercase[:size]))
    return {a + b: Point(x, size - 1 - row) for (x, a), (row, b) in product(letters, letters)}


def _point(value: str, size: int) -> Point:
    if not (point := _points(size).get(value.strip().lower())):
        raise RecordError(
            N_("[{text}] is not a point on a board of size {size}."), text=value[:20], size=size
        )
    return point


def _move(value: str, size: int) -> Move:
    if point := _points(size).get(value):
        return point
    is_pass = not value.strip() or (size < 20 and value.lower() == "tt")
    return PASS if is_pass else _point(value, size)


def write_sgf(record: Record) -> str:
    """One game, to be saved as UTF-8. Games joined end to end make a collection."""
    return "".join(_pieces(record))


def _pieces(record: Record) -> Iterator[str]:
    colors = (_LETTERS[record.first.other], _LETTERS[record.first])
    open_depths: list[int] = []
    for node, depth, has_sibling in record.root.walk():
        follows_sibling = False
        while open_depths and open_depths[-1] >= depth:
            follows_sibling = open_depths.pop() == depth
            yield ")"
        if has_sibling or follows_sibling or not depth:
            open_depths.append(depth)
            yield "\n(" if depth else "("
        if node.move is None:
            yield ";" + _header(record)
        else:
            yield f";{colors[depth % 2]}[{_written(node.move, record.size)}]"
        labelled = (child for child in node.children if child.label and child.move is not PASS)
        yield _property("LB", *(f"{_written(c.move, record.size)}:{c.label}" for c in labelled))
        yield _property("C", node.comment)
    yield ")" * len(open_depths) + "\n"


def _property(name: str, *values: str) -> str:
    escaped = (value.replace("\\", "\\\\").replace("]", "\\]") for value in values if value)
    text = "".join(f"[{value}]" for value in escaped)
    return text and name + text


def _header(record: Record) -> str:
    rule = record.rule.title() if record.rule else ""
    parts = [f"FF[4]GM[4]CA[UTF-8]SZ[{record.size}]", _property("RU", rule)]
    parts += [_property("DT", record.date), _property("RE", record.result)]
    for color, letter in _LETTERS.items():
        stones = (point for point, stone in record.stones.items() if stone is color)
        parts.append(_property(f"P{letter}", record.players.get(color, "")))
        parts.append(_property(f"A{letter}", *(_written(each, record.size) for each in stones)))
    if record.stones or record.first is Color.WHITE:
        parts.append(_property("PL", _LETTERS[record.first]))
    return "".join(parts) + "\n"


def _written(move: Move | None, size: int) -> str:
    if not isinstance(move, Point):
        return ""
    return ascii_lowercase[move.x] + ascii_lowercase[size - 1 - move.y]
