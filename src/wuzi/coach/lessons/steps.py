"""Lessons and their steps, and playing through one step."""

from dataclasses import dataclass
from typing import NamedTuple

from wuzi.coach.lessons.goals import Goal
from wuzi.coach.lessons.swap2_goals import PickColor
from wuzi.coach.lessons.verdicts import Right, Verdict
from wuzi.i18n import N_, UserError
from wuzi.rules import Board, Color, Point, Rule
from wuzi.rules.board import check_free
from wuzi.rules.points import parse_move
from wuzi.rules.position import Position


@dataclass(frozen=True)
class Step:
    name: str
    """Progress is stored under this name, so it must not change."""
    text: str
    goal: Goal | PickColor
    position: Position


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    has_puzzles: bool = True
    """Whether a theme of puzzles has the same name."""


class Attempt(NamedTuple):
    board: Board
    """The position in which the last answer was given."""
    verdict: Verdict


def drawn(picture: str, rule: Rule = Rule.FREESTYLE) -> Position:
    """A position with Black's `X` and White's `O`. The numbers of stones say whose turn it is."""
    rows = [line.split() for line in reversed(picture.strip().splitlines())]
    marks = {str(Point(x, y)): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    black, white = (tuple(point for point in marks if marks[point] == mark) for mark in "XO")
    turn = Color.BLACK if len(black) == len(white) else Color.WHITE
    return Position(len(rows), rule, black, white, turn)


def play(step: Step, answers: tuple[str, ...]) -> Attempt:
    """Judge the last of the learner's answers. The opponent always replies in the same way.

    Raises `UserError` if an answer cannot be played, or follows a wrong or final one.
    """
    board = step.position.board()
    for answer in answers[:-1]:
        verdict = _judge(step, board, answer)
        if not isinstance(verdict.remark, Right):
            raise UserError(N_("The step does not go on after that move. Start it again."))
        for move in verdict.moves:
            board.play(move)
    return Attempt(board, _judge(step, board, answers[-1]))


def _judge(step: Step, board: Board, answer: str) -> Verdict:
    if isinstance(step.goal, PickColor):
        if answer not in tuple(Color):
            raise UserError(N_("Choose a colour first."))
        return step.goal.judge(board, Color(answer))
    if not isinstance(point := parse_move(answer), Point):
        raise UserError(N_("You cannot pass while there is a point to play."))
    check_free(board, point)
    return step.goal.judge(board, point)
