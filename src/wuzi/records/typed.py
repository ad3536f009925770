"""Moves as people type them: `h8 i9`, `h8i9`, `H8, I9`, `1. h8 i9`."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wuzi.i18n import N_, UserError
from wuzi.records.text import check_plain
from wuzi.records.tree import MAX_PLIES, Budget, Record, RecordError, at_line, too_long
from wuzi.rules import Board, IllegalMove, Move, Point
from wuzi.rules.points import parse_moves
from wuzi.rules.terms import MAX_SIZE

_USUAL_SIZES = (15, 19, 20, 21, MAX_SIZE)
_CAPTION = re.compile(r"[^\d:]*[^\W\d]\s*:")
_TWO_MOVES = re.compile(r"[\W\d_]*+[a-z][0-9]++[\W\d_]*+[a-z][0-9]", re.IGNORECASE)
_LONGEST_LINE = 20 * MAX_PLIES


class _Line(NamedTuple):
    number: int
    moves: list[Move]


def read_typed(text: str, size: int | None = None) -> list[Record]:
    """Without a `size`, the smallest of the usual boards that holds every move."""
    lines = list(_move_lines(text))
    if not lines:
        raise RecordError(N_("The file holds no moves."))
    size = size or next((n for n in _USUAL_SIZES if not _off_board(lines, n)), MAX_SIZE)
    if stray := _off_board(lines, size):
        raise at_line(stray[0], RecordError(N_("{point} is off the board."), point=stray[1]))
    if _are_separate_games(lines, size):
        games = [line.moves for line in lines]
    else:
        games = [[move for line in lines for move in line.moves]]
    records, budget = [], Budget()
    for moves in games:
        budget.count_game()
        budget.count_node(len(moves))
        records.append(Record(size))
        records[-1].set_main_line(moves)
    return records


def _move_lines(text: str) -> Iterator[_Line]:
    """Lines above the first move are a title, unless they start like moves themselves."""
    budget, begun, title_error = Budget(), False, None
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > _LONGEST_LINE:
            raise at_line(number, too_long())
        line = unicodedata.normalize("NFKC", line)
        line = line[caption.end() :] if (caption := _CAPTION.match(line)) else line
        if not any(map(str.isalpha, line)):
            continue
        try:
            moves = parse_moves(line)
        except UserError as cause:
            if begun or _TWO_MOVES.match(line):
                raise at_line(number, cause) from None
            title_error = title_error or at_line(number, cause)
            continue
        begun = True
        for _ in moves:
            budget.count_node(len(moves))
        yield _Line(number, moves)
    if title_error and not begun:
        raise title_error


def _off_board(lines: list[_Line], size: int) -> tuple[int, Point] | None:
    points = ((number, m) for number, moves in lines for m in moves if isinstance(m, Point))
    return next((each for each in points if not 0 <= min(each[1]) <= max(each[1]) < size), None)


def _are_separate_games(lines: list[_Line], size: int) -> bool:
    """A game may run over several lines, but cannot use a point twice, or go on after its end."""
    if max(len(line.moves) for line in lines) <= 2:  # a numbered list
        return False
    board = Board(size, "standard")
    for line in lines:
        if board.outcome or {*board.moves} & {m for m in line.moves if isinstance(m, Point)}:
            return True
        try:
            for move in line.moves:
                board.play(move)
        except IllegalMove:  # this line alone goes past an end, and is read as it stands
            return len(lines) > 1
    return False


def write_typed(record: Record) -> str:
    """The main line, on one line."""
    check_plain(record)
    return " ".join(map(str, record.main_line())) + "\n"
