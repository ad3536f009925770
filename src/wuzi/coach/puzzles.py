"""Puzzles: positions in which the side to move has a forced win, or only one defence."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from wuzi.coach.labels import Label, ReviewedMove
from wuzi.coach.puzzle_themes import Theme
from wuzi.coach.survey import positions_of
from wuzi.coach.threats import five_points
from wuzi.rules import Board, Color, Rule
from wuzi.rules.position import Position

GRADES = range(1, 9)
# Every won game ends with a win in one, which would teach its winner nothing.
_OWN_GRADES = GRADES[1:]
STARTER_SET = Path(__file__).with_name("puzzles.jsonl")


@dataclass(frozen=True)
class Puzzle:
    """One from a player's own game has no solution, themes or rating. The engine judges it."""

    position: Position
    grade: int
    """The moves that the win takes, including the five. In a defence, it is the threatened win."""
    white_first: bool = False
    """Whether it comes from a game in which the first player's stones were shown as white."""
    solution: tuple[str, ...] = ()
    """The moves of both sides, up to the five or the forced foul; or the one defence."""
    threat: tuple[str, ...] = ()
    """Only in a defence: how the opponent would win after a pass."""
    themes: tuple[Theme, ...] = ()
    rating: int | None = None

    @property
    def id(self) -> str:
        return self.position.key


def as_puzzle(board: Board, win_in: int | None) -> Puzzle | None:
    """None if the win is too short or too long, or if its first move is a forced block."""
    grade = ((win_in or 0) + 1) // 2
    if grade not in _OWN_GRADES or five_points(board, board.turn.other):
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
    position, plies = puzzle.position, 2 * puzzle.grade - 1
    fields = {"rule": position.rule, "size": position.size, "moves": " ".join(position.moves)}
    if puzzle.threat:
        fields |= {"threat_in": plies, "threat": " ".join(puzzle.threat)}
    else:
        fields |= {"win_in": plies}
    fields |= {"solution": " ".join(puzzle.solution), "themes": " ".join(puzzle.themes)}
    return json.dumps(fields | {"rating": puzzle.rating}) + "\n"


def read_puzzle(line: str) -> Puzzle:
    row: dict[str, Any] = json.loads(line)
    return Puzzle(
        Position(row["size"], Rule(row["rule"]), moves=tuple(row["moves"].split())),
        grade=((row.get("win_in") or row["threat_in"]) + 1) // 2,
        solution=tuple(row["solution"].split()),
        threat=tuple(row.get("threat", "").split()),
        themes=tuple(map(Theme, row["themes"].split())),
        rating=row["rating"],
    )


@cache
def starter_puzzles() -> dict[str, Puzzle]:
    """The puzzles that ship with wuzi, by id. Short ones come first, and wins before defences."""
    puzzles = map(read_puzzle, STARTER_SET.read_text("utf-8").splitlines())
    return {puzzle.id: puzzle for puzzle in puzzles}
