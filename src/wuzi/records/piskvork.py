"""Piskvork's `.psq`, and the older `.rec`. Both list columns, and rows from the top."""

import re

from wuzi.i18n import N_, UserError
from wuzi.records.text import check_plain, rule_named
from wuzi.records.tree import Budget, Record, RecordError, at_line
from wuzi.rules import PASS, Color, Point
from wuzi.rules.board import check_size

PSQ_HEADER = re.compile(r"^\W{0,9}piskvorky\s+([0-9]{1,4})\s*x\s*([0-9]{1,4})", re.I | re.M)
_REC_SIZE = 20
_NUMBER = r'"?(-?[0-9]{1,12})"?'
_APART = r"(?:\s*[,;，]\s*|\s+)"
_MOVE_LINE = re.compile(rf"{_NUMBER}{_APART}{_NUMBER}(?:{_APART}{_NUMBER})?[\s,;]*")
_TOURNAMENT = re.compile(r"[0-9]+[,;\s]+([^\W\d].*)")

Lines = list[tuple[int, str]]


def _numbered(text: str) -> Lines:
    lines = enumerate(text.splitlines(), 1)
    return [(number, line.strip()) for number, line in lines if line.strip(" \t,;")]


def read_psq(text: str) -> list[Record]:
    lines, budget = _numbered(text), Budget()
    starts = [index for index, (_, line) in enumerate(lines) if PSQ_HEADER.match(line)]
    if not starts:
        raise RecordError(N_("A psq file starts with a line such as “Piskvorky 15x15”."))
    records = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        budget.count_game()
        record = Record(size=_read_size(*lines[start]))
        trailer = _read_moves(record, lines[start + 1 : end], 1, budget)
        # The names are of seats, and the file does not reliably say which seat was Black.
        named = (found[1] for line in trailer if (found := _TOURNAMENT.fullmatch(line)))
        record.rule = rule_named(next(named, ""))
        records.append(record)
    return records


def looks_like_rec(text: str) -> bool:
    first = [bool(_MOVE_LINE.fullmatch(line)) for _, line in _numbered(text[:2000])[:3]]
    return first == [False, False, True]


def read_rec(text: str) -> list[Record]:
    """The file has no size, and 20 is Piskvork's default."""
    lines = _numbered(text)
    start = next((i for i, (_, line) in enumerate(lines) if _MOVE_LINE.fullmatch(line)), None)
    if start is None:
        raise RecordError(N_("The file holds no moves."))
    record = Record(size=_REC_SIZE)
    if start >= len(Color):
        record.players = dict(zip(Color, (name for _, name in lines[start - 2 :]), strict=False))
    _read_moves(record, lines[start:], 0, Budget())
    return [record]


def _read_size(number: int, header: str) -> int:
    found = PSQ_HEADER.match(header)
    assert found
    width, height = map(int, found.groups())
    try:
        if width != height:
            raise RecordError(N_("The board must be square."))
        check_size(width)
    except UserError as cause:
        raise at_line(number, cause) from None
    return width


def _read_moves(record: Record, lines: Lines, origin: int, budget: Budget) -> list[str]:
    """Read the moves, and return the lines after them."""
    node, trailer = record.root, []
    for plies, (number, line) in enumerate(lines, 1):
        if not (found := _MOVE_LINE.fullmatch(line)):
            trailer.append((number, line))
            continue
        if trailer:
            cause = RecordError(N_("“{text}” is not a move."), text=trailer[0][1][:20])
            raise at_line(trailer[0][0], cause)
        x, row = (int(found[group]) - origin for group in (1, 2))
        if not (0 <= x < record.size and 0 <= row < record.size):
            point = f"{found[1]},{found[2]}"
            raise at_line(number, RecordError(N_("{point} is off the board."), point=point))
        budget.count_node(plies)
        node = node.add(Point(x, record.size - 1 - row))
    return [line for _, line in trailer]


def write_psq(record: Record) -> str:
    """The main line."""
    check_plain(record)
    moves, size = record.main_line(), record.size
    if PASS in moves:
        raise RecordError(N_("This format cannot hold a pass. Use SGF."))
    lines = [f"Piskvorky {size}x{size}, 11:11, 0"]
    lines += [f"{move.x + 1},{size - move.y},0" for move in moves if isinstance(move, Point)]
    lines += ["-1", f"0,{record.rule.title()}"] if record.rule else ["-1"]
    return "\n".join(lines) + "\n"
