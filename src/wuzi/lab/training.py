"""Fitting the evaluation and the policy to self-play games."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wuzi.engine.weights import Weights
from wuzi.i18n import UserError
from wuzi.lab.model import Choices, PolicyModel, Positions, ValueModel
from wuzi.lab.samples import Indices, Samples
from wuzi.lab.selfplay import read_games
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
    result_share: float = 0.3
    """The target is this much the game's result, and otherwise the search's win rate."""
    seed: int = 0


def train(recipe: Recipe, paths: list[Path], on_progress: Progress) -> Weights:
    """Games of another rule are read by this rule's patterns, which suits similar rules."""
    samples = Samples(recipe.rule, (game for path in paths for game in read_games(path)))
    if not samples.quiet.any():
        raise UserError("These files hold no positions to learn from.")
    torch.manual_seed(recipe.seed)
    value, value_loss = fit_value(recipe, samples, on_progress)
    policy, policy_loss = _fit_policy(recipe, samples, on_progress)
    about = asdict(recipe) | {
        "files": [path.name for path in paths],
        "games": samples.games,
        "positions": len(samples.quiet),
        "held_out_value_loss": value_loss,
        "held_out_policy_loss": policy_loss,
    }
    return Weights(value.tables() | policy.tables(), about)


def fit_value(
    recipe: Recipe, samples: Samples, on_progress: Progress
) -> tuple[ValueModel, float | None]:
    model = ValueModel(asymmetric=recipe.rule is Rule.RENJU).to(_DEVICE)
    mixed = recipe.result_share * samples.results + (1 - recipe.result_share) * samples.win_rates
    targets = torch.from_numpy(mixed).float()

    def loss(indices: Indices) -> Tensor:
        logits = model(Positions(*(part.to(_DEVICE) for part in samples.positions(indices))))
        return functional.binary_cross_entropy_with_logits(logits, targets[indices].to(_DEVICE))

    training = np.flatnonzero(samples.quiet & ~samples.held_out)
    for done in _descend(model, loss, training, recipe.epochs, _VALUE_RATE, recipe.seed):
        model.keep_in_range()
        on_progress("Evaluation", done)
    return model, _measure(loss, samples.quiet & samples.held_out)


def _fit_policy(
    recipe: Recipe, samples: Samples, on_progress: Progress
) -> tuple[PolicyModel, float | None]:
    model = PolicyModel(asymmetric=recipe.rule is Rule.RENJU).to(_DEVICE)

    def loss(indices: Indices) -> Tensor:
        surprise: Tensor = model(Choices(*(part.to(_DEVICE) for part in samples.choices(indices))))
        return surprise.mean()

    usable = samples.quiet & (samples.win_rates > 0)  # in a lost position any move will do
    training = np.flatnonzero(usable & ~samples.held_out)
    for done in _descend(model, loss, training, recipe.policy_epochs, _POLICY_RATE, recipe.seed):
        on_progress("Policy", done)
    return model, _measure(loss, usable & samples.held_out)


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
