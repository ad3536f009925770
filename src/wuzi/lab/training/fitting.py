"""Fitting the network to self-play games."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from wuzi.engine.core.network import Network, window_numbers
from wuzi.engine.core.records import Array, address_of, layout_of, new_record
from wuzi.engine.core.state import State
from wuzi.engine.search.loading import load_rule
from wuzi.engine.weights import FORMAT, Weights, shipped_path
from wuzi.i18n import UserError
from wuzi.lab.training.gradients import Parameters, Pass, add_gradients
from wuzi.lab.training.model import Model
from wuzi.lab.training.rounding import to_floats, to_integers
from wuzi.lab.training.samples import Samples
from wuzi.lab.training.selfplay import read_games
from wuzi.rules import Rule

_BATCH = 4096
# A network that is already trained learns more slowly, so that it keeps what it knows.
_FIRST_RATE, _LATER_RATE = 0.04, 0.012
_WARM_UP_STEPS = 40
_DECAY = 0.03

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Recipe:
    rule: Rule
    epochs: float = 6
    hindsight: float = 0.8
    """The weight of the next position's target in a target. The rest is the search's win rate."""
    seed: int = 0


class Trainer:
    """PyTorch builds the tables and takes the steps. Kernels find the gradient of the tables."""

    def __init__(self, rule: Rule, start: Weights | None) -> None:
        if start and start.version != FORMAT:
            raise UserError(
                "Training cannot start from weights of release 0.1.0. Leave out --start, or name "
                "the shipped weights: {path}",
                path=shipped_path(rule),
            )
        self.model = Model(rule, to_floats(start.tables) if start else None)
        self.parameters, self.gradient = new_record(Parameters), new_record(Parameters)
        self.last_pass, self._state = new_record(Pass), new_record(State)
        self._numbers = new_record(Network)
        self._numbers.window_numbers[:] = window_numbers()
        self._state.network = address_of(self._numbers)
        load_rule(self._state, rule)

    def add_gradients(self, cells: Array, rows: Array) -> None:
        """Add these samples' gradient to the model's, and their losses to the tally."""
        tables = self._fill_parameters()
        slopes = [getattr(self.gradient, name)[: len(table)] for name, table in tables.items()]
        for slope in slopes:
            slope[:] = 0
        self.run_kernels(cells, rows)
        torch.autograd.backward(list(tables.values()), list(map(torch.from_numpy, slopes)))

    def run_kernels(self, cells: Array, rows: Array) -> None:
        add_gradients(self._state, self.parameters, self.gradient, self.last_pass, cells, rows)

    def losses(self, cells: Array, rows: Array) -> dict[str, float | None]:
        self.last_pass.tally[:] = 0
        self.add_gradients(cells, rows)
        positions, value, doubt, moves, policy, same = self.last_pass.tally.tolist()
        return {
            "value_loss": round(value / positions, 4) if positions else None,
            "doubt_loss": round(doubt / positions, 4) if positions else None,
            "policy_loss": round(policy / moves, 4) if moves else None,
            "same_move": round(same / moves, 4) if moves else None,
        }

    def tables(self) -> dict[str, Array]:
        """The integer tables. If White has none of its own, it gets a copy of Black's."""
        layout = layout_of(Parameters)
        return to_integers(
            {
                name: np.broadcast_to(table.detach().numpy(), layout[name].shape)
                for name, table in self.model.tables().items()
            }
        )

    def _fill_parameters(self) -> dict[str, torch.Tensor]:
        tables = self.model.tables()
        for name, table in tables.items():
            getattr(self.parameters, name)[: len(table)] = table.detach().numpy()
        return tables


def train(
    recipe: Recipe, paths: list[Path], start: Weights | None, on_progress: Progress
) -> Weights:
    """Games under another rule are read with this rule's patterns, which suits similar rules."""
    samples = Samples((game for path in paths for game in read_games(path)), recipe.hindsight)
    if not len(samples.training):
        raise UserError("These files hold no positions to learn from.")
    trainer = fit(recipe, samples, start, on_progress)
    losses = trainer.losses(samples.cells, samples.held_out)
    about = asdict(recipe) | {
        "start": start.digest if start else None,
        "files": [path.name for path in paths],
        "games": samples.games,
        "positions": len(samples.training) + len(samples.held_out),
        **{f"held_out_{name}": loss for name, loss in losses.items()},
    }
    return Weights(trainer.tables(), about)


def fit(recipe: Recipe, samples: Samples, start: Weights | None, on_progress: Progress) -> Trainer:
    torch.manual_seed(recipe.seed)
    torch.set_num_threads(1)  # its share of the work is small, and idle threads spin
    torch.set_flush_denormal(True)
    trainer = Trainer(recipe.rule, start)
    optimiser = torch.optim.AdamW(
        trainer.model.parameters(), betas=(0.9, 0.98), weight_decay=_DECAY, fused=True
    )
    rate = _LATER_RATE if start else _FIRST_RATE
    steps = math.ceil(recipe.epochs * math.ceil(len(samples.training) / _BATCH))
    for step, rows in enumerate(islice(_batches(samples.training, recipe.seed), steps)):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
        optimiser.zero_grad()
        trainer.add_gradients(samples.cells, rows)
        optimiser.step()
        on_progress((step + 1) / steps)
    return trainer


def _batches(rows: Array, seed: int) -> Iterator[Array]:
    rng = np.random.default_rng(seed)
    while True:
        for chosen in np.array_split(rng.permutation(len(rows)), math.ceil(len(rows) / _BATCH)):
            yield rows[chosen]
