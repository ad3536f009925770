"""The trainer's floating-point network, against the engine's and against its own loss."""

import numpy as np
import pytest

pytest.importorskip("torch", reason="training needs the [train] extra")

from tests.engine.states import loaded, move_scores
from tests.lab.test_learning import OLD_GAMES
from wuzi import Board, Rule
from wuzi.engine.core.evaluation import evaluate
from wuzi.engine.core.network import POLICY_PER_LOGIT, SCORE_PER_LOGIT
from wuzi.engine.core.records import layout_of
from wuzi.engine.core.state import point_of
from wuzi.engine.weights import Weights, shipped_weights
from wuzi.lab.training import gradients
from wuzi.lab.training.fitting import Recipe, Trainer, fit
from wuzi.lab.training.samples import Samples
from wuzi.lab.training.selfplay import read_games


@pytest.fixture(scope="module")
def samples():
    return Samples(read_games(OLD_GAMES), hindsight=0.8)


@pytest.mark.parametrize("rule", Rule)
def test_the_engines_integers_agree_with_the_trainers_floats(samples, rule):
    trainer, compared = Trainer(rule, shipped_weights(rule)), 0
    for row in samples.training[::7]:
        if trainer.losses(samples.cells, row[None])["policy_loss"] is None:
            continue
        start, plies = int(row[gradients.START]), int(row[gradients.PLIES])
        moves = [point_of(int(cell)) for cell in samples.cells[start : start + plies]]
        state, floats = loaded(Board.from_moves(moves, rule=rule)), trainer.last_pass
        outputs = np.array([evaluate(state), state.doubt]) / SCORE_PER_LOGIT
        assert outputs == pytest.approx(floats.outputs, abs=0.1, rel=0.03)
        logits = np.array(list(move_scores(state).values())) / POLICY_PER_LOGIT
        assert logits == pytest.approx(floats.logits[: len(logits)], abs=0.25)
        compared += 1
    assert compared > 10


@pytest.mark.parametrize("rule", Rule)
def test_an_untrained_copy_of_weights_is_exact(rule):
    weights = shipped_weights(rule)
    assert Weights(Trainer(rule, weights).tables(), {}).digest == weights.digest


@pytest.mark.parametrize("table", layout_of(gradients.Parameters).names)
def test_the_gradient_is_the_slope_of_the_loss(samples, table):
    trainer = Trainer(Rule.RENJU, shipped_weights(Rule.RENJU))
    trainer.add_gradients(samples.cells, samples.training)
    values, slope = getattr(trainer.parameters, table), getattr(trainer.gradient, table).copy()
    step, last = 0.0005 * slope / np.linalg.norm(slope), trainer.last_pass

    def doubts_and_slopes():
        for row in samples.training:
            last.d_outputs[:] = 0  # a decided position is skipped, and leaves them as they were
            trainer.run_kernels(samples.cells, row[None])
            yield float(last.outputs[1]), float(last.d_outputs[1])

    # The doubt's target is the value's error, which the gradient treats as fixed.
    doubt_slopes, losses = np.array(list(doubts_and_slopes()))[:, 1], []
    for change in (step, -2 * step):
        values += change
        last.tally[:] = 0
        doubt_loss = np.array(list(doubts_and_slopes()))[:, 0] @ doubt_slopes
        value_loss = gradients.VALUE_WEIGHT * last.tally[gradients.VALUE_LOSS]
        losses.append(value_loss + doubt_loss + last.tally[gradients.POLICY_LOSS])
    assert losses[0] - losses[1] == pytest.approx(2 * np.sum(step * slope), rel=0.05)


def test_a_new_network_learns(samples):
    before, after = (
        fit(Recipe(Rule.RENJU, epochs), samples, None, lambda _: None).losses(
            samples.cells, samples.training
        )
        for epochs in (1, 40)
    )
    assert after["value_loss"] < before["value_loss"] - 0.05
    assert after["policy_loss"] < before["policy_loss"] - 1


def test_a_target_mixes_in_what_came_later():
    game = {
        "number": 0,
        "moves": "h8 i9 h9",
        "size": 15,
        "win_rates": [0.4, 0.8],
        "winner": "black",
    }
    game["side_lines"] = [(1, "a1 h9 h7", [0.6, 0.2])]
    rows = Samples([game], hindsight=0.5).training
    assert rows[:, gradients.PLIES].tolist() == [2, 1, 3, 2]
    assert rows[:, gradients.TARGET] == pytest.approx([0.9, (0.4 + 0.1) / 2, 0.2, (0.6 + 0.8) / 2])
