"""Parsing SGF's syntax.

Nodes go to the builder one at a time, because a syntax tree for a library of a million moves would
take too much memory.
"""

import re

from wuzi.i18n import N_, UserError
from wuzi.records.sgf.builder import Builder
from wuzi.records.sgf.properties import COLORS, NEVER_CARRIED, OF_THE_GAME, standard_name
from wuzi.records.tree import Budget, Record, RecordError, at_line

# Some programs leave out the first semicolon.
GAME_START = re.compile(r"\(\s*+(?:;\s*+(?:[A-Za-z0-9]++\s*+\[|[;()])|[A-Z]{2}\[)")
_TEXT = r"(?:[^\\\]]++|\\.)*+"
# Tolerate an unescaped `]`, as in `PB[Ann [3d]]`, if another `]` follows before a new value opens.
_VALUE = rf"{_TEXT}(?:\](?=[^\[\];()]*+\]){_TEXT}){{0,9}}"
# The first alternative is a fast path for a node with only a move, as most in a large file are.
_TOKEN = re.compile(
    r"\s*+(?:(\(?);([BW])\[([a-z]{2})\](?=\s*+[();])"
    rf"|([()]|;[;\s]*+)|([A-Za-z0-9]*+)\s*+\[({_VALUE})\])",
    re.DOTALL,
)
_STRAY_MOVE = re.compile(r";\s*+[BW]\s*+\[")
_STRAY_NODE = re.compile(rf"{_STRAY_MOVE.pattern}|\(\s*+;")
_MAX_VALUES_IN_NODE = 10_000

_Property = tuple[str, str, int]
"""A name, a value, and where it stands in the text."""


def read_sgf(text: str) -> list[Record]:
    reader = _Reader(text)
    try:
        records = reader.read()
    except UserError as cause:
        ends = (text.count(end, 0, reader.place) for end in "\r\n")
        raise at_line(max(ends) + 1, cause) from None
    if not records:
        raise RecordError(N_("This is not an SGF file: it holds no game."))
    return records


def _broken() -> RecordError:
    return RecordError(N_("The SGF is broken or cut short."))


class _Reader:
    def __init__(self, text: str) -> None:
        self.place = 0
        self._text = text

    def read(self) -> list[Record]:
        records, budget = [], Budget()
        while start := GAME_START.search(self._text, self.place):
            self._refuse(_STRAY_MOVE, start.start())
            self.place = start.start()
            records += self._read_tree(Builder(budget))
        if records:
            self._refuse(_STRAY_NODE, len(self._text))
        return records

    def _refuse(self, stray: re.Pattern[str], end: int) -> None:
        """Words may stand between games, but a move there means that a parenthesis is wrong."""
        if found := stray.search(self._text, self.place, end):
            self.place = found.start()
            raise _broken()

    def _read_tree(self, builder: Builder) -> list[Record]:
        properties: list[_Property] = []
        name: str | None = None
        position, is_root = self.place, True
        while token := _TOKEN.match(self._text, position):
            opens, mover, point, mark, written, value = token.groups()
            if value is not None:
                if not (name := standard_name(written) if written else name):
                    break
                self.place = position = token.end()
                properties.append((name, value, position))
                if len(properties) > _MAX_VALUES_IN_NODE:
                    raise RecordError(
                        N_("A node holds more than {limit} properties."), limit=_MAX_VALUES_IN_NODE
                    )
                continue
            if properties:
                self._read_node(builder, properties, is_root)
                properties, is_root = [], False
            name = None
            self.place = position = token.end()
            if opens or mark == "(":
                builder.open_variation()
            if mover:
                builder.play(COLORS[mover], point)
                is_root = False
            elif mark == ")" and builder.close_variation():
                return builder.finish()
        self.place = len(self._text) - len(self._text[position:].lstrip())
        raise _broken()

    def _read_node(self, builder: Builder, properties: list[_Property], is_root: bool) -> None:
        moves = [index for index, (name, _, _) in enumerate(properties) if name in COLORS]
        if len(properties) > 1:
            properties = _in_reading_order(properties, moves, is_root)
        for name, value, self.place in properties:
            if name in COLORS:
                builder.play(COLORS[name], value)
            else:
                builder.take(name, value)


def _in_reading_order(
    properties: list[_Property], moves: list[int], is_root: bool
) -> list[_Property]:
    """Sort a node's properties: the size, the set-up and game information, the move, the rest.

    Some programs put a whole game in the root node. Properties before its moves belong to the root.
    """

    def rank(index: int) -> int:
        name = properties[index][0]
        if name == "SZ":
            return 0
        if name in NEVER_CARRIED and name not in ("B", "W", "C"):
            return 1
        if is_root and (name in OF_THE_GAME or (len(moves) > 1 and index < moves[0])):
            return 1
        return 2 if moves and index == moves[0] else 3

    return [properties[index] for index in sorted(range(len(properties)), key=rank)]
