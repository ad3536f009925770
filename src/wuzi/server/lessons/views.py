"""A step as its page shows it."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from wuzi.coach.lessons.goals import FindFoul, Win
from wuzi.coach.lessons.shapes import foul_of
from wuzi.coach.lessons.steps import Step, play
from wuzi.coach.lessons.swap2_goals import KeepEven
from wuzi.coach.lessons.verdicts import Right, Wrong
from wuzi.coach.remarks import COLOR_NAMES
from wuzi.i18n.catalogues import translations
from wuzi.rules import Board, Color, Point
from wuzi.rules.board import grid_of, play_all
from wuzi.rules.position import Position
from wuzi.server.lessons.messages import Scene


@cache
def first_scene(step: Step) -> Scene:
    scene = _open_scene(step, step.position.board())
    if isinstance(step.goal, FindFoul):  # the crosses would give the answer away
        scene["forbidden"] = {}
    if isinstance(step.goal, KeepEven):
        scene["rings"] = _names(step.goal.offered)
    return scene


# A class makes the same moves many times over.
@lru_cache(maxsize=1_000)
def scene_after(step: Step, answers: tuple[str, ...], language: str) -> Scene:
    board, verdict = play(step, answers)
    _: Callable[[str], str] = translations(language).gettext
    remark = _(verdict.remark.value).format(
        point=verdict.moves[0] if verdict.moves else answers[-1],
        reply=verdict.moves[1] if len(verdict.moves) > 1 else "",
        other=_(COLOR_NAMES[board.turn.other]),
        count=len(verdict.rings),
    )
    if isinstance(verdict.remark, Wrong):  # the refutation is numbered from the wrong move
        black, white = map(board.stones, Color)
        board = Board(board.size, board.rule, black=black, white=white, turn=board.turn)
    play_all(board, verdict.moves)
    if isinstance(verdict.remark, Right):
        scene = _open_scene(step, board)
    else:
        scene = _plain_scene(board)
        scene["state"] = "wrong" if isinstance(verdict.remark, Wrong) else "done"
        if isinstance(step.goal, FindFoul) and verdict.moves:
            scene["forbidden"] = {}
    scene["remark"], scene["advice"] = remark, verdict.advice and _(verdict.advice)
    scene["rings"] = _names(verdict.rings)
    return scene


def _plain_scene(board: Board) -> Scene:
    suspects = [] if board.outcome else grid_of(board).possible_fouls()
    return Scene(
        state="playing",
        position=Position.of(board),
        remark="",
        advice="",
        rings=[],
        line=[str(point) for point in board.outcome.line] if board.outcome else [],
        forbidden={str(p): foul for p in suspects if (foul := foul_of(board, p, Color.BLACK))},
        moves_left=None,
        hint=None,
    )


def _open_scene(step: Step, board: Board) -> Scene:
    """A scene in which the learner is to answer."""
    scene, hint = _plain_scene(board), step.goal.hint(board)
    scene["hint"] = {"rings": _names(hint.rings), "answer": str(hint.answer)}
    if isinstance(step.goal, Win) and step.goal.chain.threes:
        scene["moves_left"] = step.goal.left(board).moves
    return scene


def _names(points: Iterable[Point]) -> list[str]:
    return [str(point) for point in sorted(points)]
