"""Puzzles: positions in which the side to move has a forced win."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wuzi.coach.labels import Label, ReviewedMove
from wuzi.coach.survey import positions_of
from wuzi.coach.threats import Threat, threat_points
from wuzi.rules import Board, Color, Rule
from wuzi.rules.position import Position

# A puzzle's grade is the number of moves that the winner needs, including the five.
GRADES = range(2, 9)
STARTER_SET = Path(__file__).with_name("puzzles.jsonl")


@dataclass(frozen=True)
class Puzzle:
    position: Position
    grade: int
    white_first: bool = False
    """Whether it comes from a game in which the first player's stones were shown as white."""

    @property
    def id(self) -> str:
        return self.position.key


def as_puzzle(board: Board, win_in: int | None) -> Puzzle | None:
    """None if the win is too short or too long, or if its first move is a forced block."""
    grade = ((win_in or 0) + 1) // 2
    if grade not in GRADES or Threat.FIVE in threat_points(board, board.turn.other).values():
        return None
    return Puzzle(Position.of(board), grade)


def puzzles_in(end: Board, review: list[ReviewedMove], colors: set[Color]) -> Iterator[Puzzle]:
    """A puzzle for each forced win that these colours missed, or played out from its start."""
    winning: dict[Color, bool] = {}
    for board, move in zip(positions_of(end), review, strict=False):
        missed = move.label is Label.MISSED_WIN
        is_new = missed or not winning.get(move.color)
        puzzle = as_puzzle(board, move.win_in) if is_new and move.color in colors else None
        if puzzle:
            yield puzzle
        winning[move.color] = not missed and (move.win_in or 0) > 0 and bool(puzzle or not is_new)


def write_puzzle(puzzle: Puzzle) -> str:
    """One line of `puzzles.jsonl`. `wuzi bench --tactics` reads the same format."""
    position = puzzle.position
    fields = {"rule": position.rule, "size": position.size, "moves": " ".join(position.moves)}
    return json.dumps(fields | {"win_in": 2 * puzzle.grade - 1}) + "\n"


@cache
def starter_puzzles() -> dict[str, Puzzle]:
    """The puzzles that ship with wuzi, by id, easiest first."""
    rows = map(json.loads, STARTER_SET.read_text("utf-8").splitlines())
    puzzles = (
        Puzzle(
            Position(row["size"], Rule(row["rule"]), moves=tuple(row["moves"].split())),
            (row["win_in"] + 1) // 2,
        )
        for row in rows
    )
    return {puzzle.id: puzzle for puzzle in puzzles}
