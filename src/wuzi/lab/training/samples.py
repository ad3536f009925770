"""Self-play games as positions to learn from."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray

from wuzi.engine.core.state import MAX_MOVES, MAX_NEIGHBOURS, Array, cell_of, new_state
from wuzi.engine.search.loading import load_rule
from wuzi.lab.training import features
from wuzi.lab.training.model import Choices, Positions, Shortlists
from wuzi.lab.training.selfplay import TrainingGame
from wuzi.rules import Point, Rule
from wuzi.rules.points import parse_move

Indices = NDArray[np.int64]

# Positions of one game are alike, so whole games are held out.
_HOLD_OUT_EVERY = 25
_WINNING_SIDE = {"black": 0, "white": 1}


@cache
def _cell(text: str) -> int:
    move = parse_move(text)
    return cell_of(move) if isinstance(move, Point) else 0


def _with_hindsight(win_rates: list[float], result: float, hindsight: float) -> list[float]:
    """The training targets: each win rate, blended with the later ones and the game's result.

    `result` is the score of the side that moved last.
    """
    targets, later = [], result
    for win_rate in reversed(win_rates):
        targets.append((1 - hindsight) * win_rate + hindsight * later)
        later = 1 - targets[-1]
    return targets[::-1]


class Samples:
    def __init__(self, rule: Rule, games: Iterable[TrainingGame], hindsight: float) -> None:
        self._state = new_state()
        load_rule(self._state, rule)
        cells: list[int] = []
        blocks = []
        for number, game in enumerate(games):
            moves = [_cell(text) for text in game["moves"].split()]
            plies = np.arange(len(moves) - len(game["win_rates"]), len(moves))
            winner = _WINNING_SIDE.get(game["winner"] or "")
            result = 0.5 if winner is None else (len(moves) - 1) % 2 == winner
            targets = _with_hindsight(game["win_rates"], result, hindsight)
            columns = (len(cells), plies, game["size"], number, game["win_rates"], targets)
            if all(moves):  # a pass would break the alternation of colours
                blocks.append(np.column_stack(np.broadcast_arrays(*columns)))
                cells += moves
        table = np.concatenate(blocks or [np.zeros((0, 6))])
        self.games = len(blocks)
        self._cells = np.array(cells, np.int64)
        self._samples = np.ascontiguousarray(table[:, :3], np.int64)
        self.held_out = table[:, 3] % _HOLD_OUT_EVERY == _HOLD_OUT_EVERY - 1
        self.win_rates, self.targets = table[:, 4], table[:, 5]
        quiet = np.zeros(len(table), np.int64)
        features.mark_quiet(self._state, self._cells, self._samples, quiet)
        self.quiet = quiet > 0

    def positions(self, indices: Indices) -> Positions:
        samples = self._samples[indices]
        bags = np.empty((2, 2 * MAX_MOVES * len(samples)), np.int64)
        facts = np.empty((len(samples), 4), np.int64)
        used = features.fill_values(self._state, self._cells, samples, bags, facts)
        return Positions(
            rows=torch.from_numpy(bags[0, :used]),
            counts=torch.from_numpy(bags[1, :used]).float(),
            starts=torch.from_numpy(facts[:, :2].ravel()),
            flags=torch.from_numpy(facts[:, 2:]),
            sides=torch.from_numpy(samples[:, 1] & 1),
        )

    def choices(self, indices: Indices) -> Choices:
        samples = self._samples[indices]
        moves = np.empty((MAX_MOVES * len(samples), 6), np.int64)
        chosen = np.empty(len(samples), np.int64)
        used = features.fill_choices(self._state, self._cells, samples, moves, chosen)
        return Choices(
            owners=torch.from_numpy(moves[:used, 0].copy()),
            entries=torch.from_numpy(moves[:used, 1:].copy()),
            chosen=torch.from_numpy(chosen),
        )

    def rank_by(self, policy: Array) -> None:
        """Use this policy to pick the moves in `shortlists`."""
        self._state.policy[:] = policy

    def shortlists(self, indices: Indices) -> Shortlists:
        samples = self._samples[indices]
        scores = np.empty((len(samples), features.SHORTLIST + 1), np.int64)
        neighbours = np.empty((4, MAX_NEIGHBOURS * features.SHORTLIST * len(samples)), np.int64)
        chosen = np.empty(len(samples), np.int64)
        used = features.fill_shortlists(
            self._state, self._cells, samples, scores, neighbours, chosen
        )
        return Shortlists(*map(torch.from_numpy, (scores, neighbours[:, :used], chosen)))
