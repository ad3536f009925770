"""The eight levels of the computer opponent."""

import random
from collections.abc import Callable
from dataclasses import replace

from wuzi.engine.analysis import Limits, Search, logit
from wuzi.engine.levels import plain
from wuzi.engine.levels.point_weights import legal_points
from wuzi.i18n import N_, UserError
from wuzi.rules import PASS, Board, Move, Point

LEVEL_NAMES = {
    1: N_("First steps"),
    2: N_("Beginner"),
    3: N_("Casual"),
    4: N_("Club player"),
    5: N_("Strong"),
    6: N_("Expert"),
    7: N_("Master"),
    8: N_("Champion"),
}
STRONGEST = max(LEVEL_NAMES)

PLAIN_LEVELS: dict[int, Callable[[Board, random.Random], Point]] = {
    1: plain.random_neighbour,
    2: plain.with_oversights,
    3: plain.by_weights,
    4: plain.with_foresight,
}
# Node limits make a level equally strong everywhere. The time limits matter only on slow machines.
SEARCH_LEVELS = {
    5: Limits(depth=1, nodes=24, seconds=0.7),
    6: Limits(nodes=200, seconds=0.7),
    7: Limits(nodes=1_900, seconds=0.7),
    8: Limits(seconds=2.5, target_seconds=1.6),
}

# To vary the games, early moves are picked at random from those nearly as good as the best.
_VARIED_STONES = 5
_VARIED_LINES = 5
_VARIED_LOGITS = 0.25


def check_level(level: int) -> None:
    if level not in LEVEL_NAMES:
        raise UserError(N_("The level must be from 1 to 8, not {level}."), level=level)


def choose_move(board: Board, level: int, search: Search, rng: random.Random) -> Move:
    """A legal move in an unfinished position: a pass only if every point is a foul."""
    check_level(level)
    stones = len(board.stones("black")) + len(board.stones("white"))
    if not stones and level > 1:
        return Point(board.size // 2, board.size // 2)
    if level in PLAIN_LEVELS:
        return PLAIN_LEVELS[level](board, rng) if legal_points(board) else PASS
    limits = SEARCH_LEVELS[level]
    if stones >= _VARIED_STONES:
        return search(board, limits).best
    lines = search(board, replace(limits, target_seconds=0.5), _VARIED_LINES).lines
    good = [line for line in lines if logit(line) >= logit(lines[0]) - _VARIED_LOGITS]
    return (lines[0] if lines[0].win_in else rng.choice(good)).moves[0]
