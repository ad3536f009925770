"""The evaluation and the policy as PyTorch models, and their rounding to the engine's tables."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wuzi.engine.core import state
from wuzi.engine.core.patterns import CODE_SHAPES, CODES, SHAPES
from wuzi.engine.core.state import FLAG_SETS, LANES, POLICY_FEATURES, PRESSURES, Array
from wuzi.lab.training.features import ACTIVE_CODES

_ACTIVATION = 1 << state.ACTIVATION_BITS
_WEIGHT = 1 << state.WEIGHT_BITS
_INT16 = np.iinfo(np.int16).max
# About a hundred rows are summed, so each is scaled down to keep the training steps small.
_ROW_SCALE = 0.02
_NEIGHBOUR_SCALE = 0.05


class Positions(NamedTuple):
    rows: Tensor
    counts: Tensor
    starts: Tensor
    flags: Tensor
    sides: Tensor


class Choices(NamedTuple):
    owners: Tensor
    entries: Tensor
    chosen: Tensor


class Shortlists(NamedTuple):
    scores: Tensor
    neighbours: Tensor
    chosen: Tensor


def _factors() -> Tensor:
    """How often each shape, and each pair of shapes, occurs in each code."""
    factors = np.zeros((CODES, SHAPES + SHAPES * SHAPES), np.float32)
    codes = np.arange(CODES)
    for line in range(4):
        factors[codes, CODE_SHAPES[:, line]] += 1
    for first, second in combinations(range(4), 2):
        factors[codes, SHAPES + CODE_SHAPES[:, first] * SHAPES + CODE_SHAPES[:, second]] += 1
    return torch.from_numpy(factors[:, factors.any(axis=0)])


class CodeTable(nn.Module):
    """A row for each code, built from weights that its shapes share, which helps rare codes."""

    factors: Tensor

    def __init__(self, width: int, spread: float = 0) -> None:
        super().__init__()
        self.register_buffer("factors", _factors())
        self.shared = nn.Parameter(spread * torch.randn(self.factors.shape[1], width))
        self.own = nn.Parameter(torch.zeros(CODES, width))

    def forward(self) -> Tensor:
        return self.factors @ self.shared + self.own


def _rounded(values: Tensor, scale: float) -> Array:
    return (values.detach().cpu() * scale).round().numpy()


class ValueModel(nn.Module):
    """Gives the logit of the mover's win rate. `asymmetric` lets the colours differ."""

    active: Tensor

    def __init__(self, *, asymmetric: bool) -> None:
        super().__init__()
        self.register_buffer("active", torch.from_numpy(ACTIVE_CODES[:, None] * _ROW_SCALE).float())
        self.codes = CodeTable(LANES, spread=0.1)
        self.black_codes = CodeTable(LANES) if asymmetric else None
        self.row_bias = nn.Parameter(torch.full((LANES,), 0.4))
        self.hidden = nn.Linear(2 * LANES, LANES)
        self.flags = nn.Parameter(torch.zeros(1 + asymmetric, 2, FLAG_SETS, LANES))
        self.output = nn.Parameter(0.5 * torch.randn(LANES))
        self.skip = nn.Parameter(0.1 * torch.randn(2, LANES))
        self.output_bias = nn.Parameter(torch.zeros(1 + asymmetric))

    def rows(self) -> Tensor:
        white = self.codes()
        black = white + self.black_codes() if self.black_codes else white
        limit = _INT16 / _ACTIVATION
        return (torch.stack([black, white]) * self.active).clamp(-limit, limit)

    def forward(self, batch: Positions) -> Tensor:
        sums = functional.embedding_bag(
            batch.rows,
            self.rows().flatten(0, 1),
            batch.starts,
            mode="sum",
            per_sample_weights=batch.counts,
        )
        sums = (sums + self.row_bias).view(-1, 2 * LANES)
        sides = batch.sides % len(self.flags)
        hidden = self.hidden(sums.clamp(0, 1))
        hidden += self.flags[sides, 0, batch.flags[:, 0]] + self.flags[sides, 1, batch.flags[:, 1]]
        limit = state.MAX_SUM / _ACTIVATION
        logits: Tensor = (
            hidden.clamp(0, state.MAX_HIDDEN / _ACTIVATION) @ self.output
            + sums.clamp(-limit, limit) @ self.skip.flatten()
            + self.output_bias[sides]
        )
        return logits

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for weights in (self.hidden.weight, self.output, self.skip):
            weights.clamp_(-state.MAX_WEIGHT / _WEIGHT, state.MAX_WEIGHT / _WEIGHT)

    def tables(self) -> dict[str, Array]:
        flags = self.flags.expand(2, -1, -1, -1) + self.hidden.bias / 2
        return {
            "rows": _rounded(self.rows(), _ACTIVATION),
            "row_bias": _rounded(self.row_bias, _ACTIVATION),
            "hidden_weights": _rounded(self.hidden.weight.T, _WEIGHT),
            "flag_bias": _rounded(flags, _ACTIVATION * _WEIGHT),
            "output_weights": _rounded(self.output, _WEIGHT),
            "skip_weights": _rounded(self.skip, _WEIGHT),
            "output_bias": _rounded(self.output_bias.expand(2), _ACTIVATION * _WEIGHT),
        }


class PolicyModel(nn.Module):
    """Gives each position's cross-entropy: how surprising the played move is."""

    def __init__(self, *, asymmetric: bool) -> None:
        super().__init__()
        # A base table plus a correction for each pressure. In renju, Black adds a second such set.
        tables = (1 + PRESSURES) * (1 + asymmetric)
        self.codes = CodeTable(2 * tables)
        self.context = nn.Parameter(torch.zeros(tables, POLICY_FEATURES - 2 * CODES))

    def table(self) -> Tensor:
        codes = self.codes().T.reshape(len(self.context), 2 * CODES)
        parts = torch.cat([codes / 2, self.context], dim=1).view(-1, 1 + PRESSURES, POLICY_FEATURES)
        by_pressure = parts[:, :1] + parts[:, 1:] / 2
        return torch.stack([by_pressure.sum(0), by_pressure[0]])

    def forward(self, batch: Choices) -> Tensor:
        logits = self.table().flatten().gather(0, batch.entries.flatten())
        logits = logits.view_as(batch.entries).sum(1)
        totals = logits.new_zeros(len(batch.chosen), dtype=torch.double)
        totals = totals.index_add(0, batch.owners, logits.double().exp())
        listed = batch.chosen >= 0
        return totals[listed].log() - logits[batch.chosen[listed]]

    def tables(self) -> dict[str, Array]:
        return {"policy": _rounded(self.table(), state.POLICY_PER_LOGIT)}


class NeighbourModel(nn.Module):
    """Corrects a finished policy's shortlist, and gives each position's cross-entropy."""

    def __init__(self, *, asymmetric: bool) -> None:
        super().__init__()
        # A base table plus a correction for each shape. In renju, Black adds a second such set.
        self.shape = (1 + asymmetric, 2, 1 + SHAPES, 2, CODES)
        self.codes = CodeTable(math.prod(self.shape) // CODES)
        self.gates = nn.Parameter(torch.ones(PRESSURES * 2 * SHAPES * state.NEIGHBOUR_REACH))

    def table(self) -> Tensor:
        parts = self.codes().T.reshape(self.shape) * _NEIGHBOUR_SCALE
        by_shape = parts[:, :, :1] + parts[:, :, 1:]
        return torch.stack([by_shape.sum(0), by_shape[0]]).flatten()

    def logits(self, batch: Shortlists) -> Tensor:
        moves, own, other, gates = batch.neighbours
        table = self.table()
        terms = (table.gather(0, own) + table.gather(0, other)) * self.gates.gather(0, gates)
        logits = (batch.scores / state.POLICY_PER_LOGIT).flatten().index_add(0, moves, terms)
        return logits.view_as(batch.scores)

    def forward(self, batch: Shortlists) -> Tensor:
        listed = batch.chosen >= 0
        logits = self.logits(batch)[listed]
        return functional.cross_entropy(logits, batch.chosen[listed], reduction="none")

    def tables(self) -> dict[str, Array]:
        scores = _rounded(self.table(), state.POLICY_PER_LOGIT << state.NEIGHBOUR_BITS)
        gates = _rounded(self.gates, 1 << state.GATE_BITS)
        return {
            "neighbour_scores": scores.reshape(2, -1),
            "neighbour_gates": gates.reshape(PRESSURES, -1),
        }
