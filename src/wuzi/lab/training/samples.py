"""Self-play games as positions to learn from."""

from array import array
from collections.abc import Iterable
from functools import cache

import numpy as np

from wuzi.engine.core.state import cell_of
from wuzi.lab.training.selfplay import TrainingGame
from wuzi.rules import Point
from wuzi.rules.points import parse_move

# Positions of one game are alike, so whole games are held out. They are chosen by their number,
# so that a game stays held out if its file is listed twice.
_HOLD_OUT_EVERY = 50
_WINNING_SIDE = {"black": 0, "white": 1}
_COLUMNS = 5


@cache
def _cell(text: str) -> int:
    move = parse_move(text)
    return cell_of(move) if isinstance(move, Point) else 0


class Samples:
    """`training` and `held_out` have a row for each position, as `gradients.py` reads them.

    A position's target is its win rate, blended by `hindsight` with the next position's target.
    """

    def __init__(self, games: Iterable[TrainingGame], hindsight: float) -> None:
        self._hindsight, self._cells = hindsight, array("h")
        self.games = 0
        training, held_out = array("d"), array("d")
        for game in games:
            moves = list(map(_cell, game["moves"].split()))
            if not all(moves):  # a pass would break the alternation of colours
                continue
            self.games += 1
            rows = training if (game["number"] + 1) % _HOLD_OUT_EVERY else held_out
            winner = _WINNING_SIDE.get(game["winner"] or "")
            result = 0.5 if winner is None else (len(moves) - 1) % 2 == winner
            rows.extend(self._rows(moves, game["size"], game["win_rates"], result))
            for ply, text, win_rates in game.get("side_lines", ()):
                line = moves[:ply] + list(map(_cell, text.split()))
                if all(line):
                    rows.extend(self._rows(line, game["size"], win_rates, win_rates[-1]))
        self.cells = np.frombuffer(self._cells, np.int16)
        self.training, self.held_out = (
            np.frombuffer(rows).reshape(-1, _COLUMNS) for rows in (training, held_out)
        )

    def _rows(
        self, moves: list[int], size: int, win_rates: list[float], result: float
    ) -> list[float]:
        """The last moves were searched. `result` is the score of the side that moved last."""
        start, rows = len(self._cells), list[float]()
        self._cells.extend(moves)
        for plies, win_rate in zip(
            range(len(moves) - 1, -1, -1), reversed(win_rates), strict=False
        ):
            target = (1 - self._hindsight) * win_rate + self._hindsight * result
            rows += (start, plies, size, target, win_rate > 0)  # when lost, any move will do
            result = 1 - target
        return rows
