"""Fitting the evaluation and the policy to self-play games."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wuzi.engine.weights import Weights
from wuzi.i18n import UserError
from wuzi.lab.training.model import (
    Choices,
    NeighbourModel,
    PolicyModel,
    Positions,
    Shortlists,
    ValueModel,
)
from wuzi.lab.training.samples import Indices, Samples
from wuzi.lab.training.selfplay import read_games
from wuzi.rules import Rule

_BATCH = 1024
_VALUE_RATE = 0.012
_POLICY_RATE = 0.02
_CODE_PENALTY = 2e-6
_HELD_OUT_LIMIT = 40_000
_DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Recipe:
    rule: Rule
    epochs: float = 6
    policy_epochs: float = 1
    hindsight: float = 0.8
    """The weight of the next position's target in a target. The rest is the search's win rate."""
    seed: int = 0


def train(recipe: Recipe, paths: list[Path], on_progress: Progress) -> Weights:
    """Games under another rule are read with this rule's patterns, which suits similar rules."""
    games = (game for path in paths for game in read_games(path))
    samples = Samples(recipe.rule, games, recipe.hindsight)
    if not samples.quiet.any():
        raise UserError("These files hold no positions to learn from.")
    torch.manual_seed(recipe.seed)
    value, value_loss = fit_value(recipe, samples, on_progress)
    asymmetric = recipe.rule is Rule.RENJU
    policy, neighbours = PolicyModel(asymmetric=asymmetric), NeighbourModel(asymmetric=asymmetric)
    policy_loss = fit_moves(
        policy, samples.choices, recipe, samples, partial(on_progress, "Policy")
    )
    samples.rank_by(policy.tables()["policy"])
    shortlist_loss = fit_moves(
        neighbours, samples.shortlists, recipe, samples, partial(on_progress, "Shortlist")
    )
    about = asdict(recipe) | {
        "files": [path.name for path in paths],
        "games": samples.games,
        "positions": len(samples.quiet),
        "held_out_value_loss": value_loss,
        "held_out_policy_loss": policy_loss,
        "held_out_shortlist_loss": shortlist_loss,
    }
    return Weights(value.tables() | policy.tables() | neighbours.tables(), about)


def fit_value(
    recipe: Recipe, samples: Samples, on_progress: Progress
) -> tuple[ValueModel, float | None]:
    model = ValueModel(asymmetric=recipe.rule is Rule.RENJU).to(_DEVICE)
    targets = torch.from_numpy(samples.targets).float()

    def loss(indices: Indices) -> Tensor:
        logits = model(Positions(*(part.to(_DEVICE) for part in samples.positions(indices))))
        return functional.binary_cross_entropy_with_logits(logits, targets[indices].to(_DEVICE))

    training = np.flatnonzero(samples.quiet & ~samples.held_out)
    for done in _descend(model, loss, training, recipe.epochs, _VALUE_RATE, recipe.seed):
        model.keep_in_range()
        on_progress("Evaluation", done)
    return model, _measure(loss, samples.quiet & samples.held_out)


def fit_moves(
    model: PolicyModel | NeighbourModel,
    batch_of: Callable[[Indices], Choices | Shortlists],
    recipe: Recipe,
    samples: Samples,
    on_progress: Callable[[float], None],
) -> float | None:
    model.to(_DEVICE)

    def loss(indices: Indices) -> Tensor:
        batch = batch_of(indices)
        surprise: Tensor = model(type(batch)(*(part.to(_DEVICE) for part in batch)))
        return surprise.mean()

    usable = samples.quiet & (samples.win_rates > 0)  # in a lost position any move will do
    training = np.flatnonzero(usable & ~samples.held_out)
    for done in _descend(model, loss, training, recipe.policy_epochs, _POLICY_RATE, recipe.seed):
        on_progress(done)
    return _measure(loss, usable & samples.held_out)


def _descend(
    model: nn.Module,
    loss: Callable[[Indices], Tensor],
    indices: Indices,
    epochs: float,
    rate: float,
    seed: int,
) -> Iterator[float]:
    """Take optimiser steps, yielding the share done after each."""
    groups = [
        {"params": [weights], "weight_decay": _CODE_PENALTY if name.endswith(".own") else 0}
        for name, weights in model.named_parameters()
    ]
    optimiser = torch.optim.Adam(groups, fused=True)
    rng = np.random.default_rng(seed)
    order = np.concatenate([rng.permutation(indices) for _ in range(math.ceil(epochs))])
    steps = math.ceil(epochs * len(indices) / _BATCH)
    for step in range(steps):
        for group in optimiser.param_groups:
            group["lr"] = rate * min((step + 1) / 50, 1 - step / steps)
        optimiser.zero_grad()
        torch.autograd.backward(loss(order[step * _BATCH : (step + 1) * _BATCH]))
        optimiser.step()
        yield (step + 1) / steps


@torch.no_grad()
def _measure(loss: Callable[[Indices], Tensor], chosen: np.ndarray) -> float | None:
    indices = np.flatnonzero(chosen)
    if not len(indices):
        return None
    indices = indices[:: math.ceil(len(indices) / _HELD_OUT_LIMIT)]
    batches = np.array_split(indices, math.ceil(len(indices) / _BATCH))
    return round(float(np.mean([loss(batch).item() for batch in batches])), 4)
