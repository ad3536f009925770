import numpy as np
import pytest

from tests.running import wuzi
from wuzi import Board, Rule
from wuzi.engine.core.evaluation import evaluate
from wuzi.engine.core.moves import CELL_BITS, list_moves
from wuzi.engine.core.shortlist import refine_order
from wuzi.engine.core.state import POLICY_PER_LOGIT, SCORE_PER_LOGIT, new_state
from wuzi.engine.search.loading import load_board, load_rule
from wuzi.engine.weights import Weights, shipped_weights
from wuzi.i18n import UserError
from wuzi.lab.matches.elo import Estimate
from wuzi.lab.training.generations import next_generation
from wuzi.lab.training.selfplay import read_games

NO_TORCH = "training needs the [train] extra"
QUICKLY = ("--from-scratch", "--nodes", 100)


@pytest.fixture(scope="module")
def games(tmp_path_factory, compiled):
    path = tmp_path_factory.mktemp("selfplay") / "games.jsonl"
    wuzi("selfplay", path, "--games", 60, *QUICKLY)
    return path


def test_self_play_goes_on_after_an_interruption(games, tmp_path):
    whole = games.read_text()
    (tmp_path / "cut.jsonl").write_text(whole[:-2000])
    wuzi("selfplay", tmp_path / "cut.jsonl", "--games", 60, *QUICKLY)
    assert sorted((tmp_path / "cut.jsonl").read_text().splitlines()) == sorted(whole.splitlines())


@pytest.mark.parametrize("text", ["my notes\n", "my notes, with no line end"])
def test_self_play_leaves_another_file_alone(tmp_path, text):
    (tmp_path / "notes").write_text(text)
    assert (
        "line 1: not a self-play game" in wuzi("selfplay", tmp_path / "notes", check=False).stderr
    )
    assert (tmp_path / "notes").read_text() == text


def test_a_tiny_generation_is_played_trained_and_not_promoted(tmp_path, compiled):
    pytest.importorskip("torch", reason=NO_TORCH)
    done = wuzi("generation", tmp_path, "--games", 20, "--nodes", 200, "--match-games", 8)
    assert "weights-1.npz is not promoted" in done.stdout
    assert Weights.load(tmp_path / "weights-1.npz").about["games"] == 20
    assert (next_generation(tmp_path).number, next_generation(tmp_path).champion) == (2, None)


def test_only_a_won_match_changes_the_champion(tmp_path):
    for low in (5, -5):
        next_generation(tmp_path).conclude(Estimate(30, low, 60))
    third = next_generation(tmp_path)
    assert (third.champion.name, len(third.training_files)) == ("weights-1.npz", 3)


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_the_integer_network_agrees_with_the_trained_one(games, rule):
    pytest.importorskip("torch", reason=NO_TORCH)
    from wuzi.lab.training.fitting import Recipe, fit_value
    from wuzi.lab.training.samples import Samples

    played = list(read_games(games))
    samples = Samples(rule, played, hindsight=0.8)
    model, _ = fit_value(Recipe(rule, epochs=30), samples, lambda *_: None)
    state, moves = new_state(), played[0]["moves"].split()
    load_rule(state, rule, Weights(model.tables(), {}))
    count = min(len(played[0]["win_rates"]), 10)
    expected = model(samples.positions(np.arange(count))).tolist()
    found = []
    for plies in range(len(moves) - len(played[0]["win_rates"]), len(moves))[:count]:
        stones = {"black": moves[:plies:2], "white": moves[1:plies:2]}
        load_board(state, Board(rule=rule, turn=("black", "white")[plies % 2], **stones))
        found.append(evaluate(state) / SCORE_PER_LOGIT)
    assert np.ptp(expected) > 0.2
    assert found == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_the_integer_shortlist_agrees_with_the_trained_one(games, rule):
    torch = pytest.importorskip("torch", reason=NO_TORCH)
    from wuzi.lab.training.features import SHORTLIST
    from wuzi.lab.training.model import NeighbourModel
    from wuzi.lab.training.samples import Samples

    torch.manual_seed(0)
    model = NeighbourModel(asymmetric=rule is Rule.RENJU)
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=0.7)
    game, policy = next(read_games(games)), shipped_weights(rule).tables["policy"]
    samples, state, moves = Samples(rule, [game], 0.8), new_state(), game["moves"].split()
    samples.rank_by(policy)
    load_rule(state, rule, Weights(model.tables() | {"policy": policy}, {}))
    state.shortlist_moves = SHORTLIST
    for index in range(2):  # one position for each colour
        plies = len(moves) - len(game["win_rates"]) + index
        load_board(state, Board.from_moves(moves[:plies], rule=rule))
        refine_order(state, count := list_moves(state))
        found = (state.moves[0, :count][-SHORTLIST:] >> CELL_BITS) / POLICY_PER_LOGIT
        batch = samples.shortlists(np.array([index]))
        expected = model.logits(batch)[0, : len(found)]
        assert (expected - batch.scores[0, : len(found)] / POLICY_PER_LOGIT).abs().max() > 0.2
        assert found == pytest.approx(expected.tolist(), abs=0.05)


def test_a_target_mixes_in_what_came_later():
    pytest.importorskip("torch", reason=NO_TORCH)
    from wuzi.lab.training.samples import Samples

    game = {"moves": "h8 i9 h9", "size": 15, "win_rates": [0.4, 0.8], "winner": "black"}
    targets = Samples(Rule.FREESTYLE, [game], hindsight=0.5).targets
    assert targets == pytest.approx([(0.4 + 0.1) / 2, (0.8 + 1) / 2])


@pytest.mark.parametrize("rule", Rule)
def test_shipped_weights_say_how_they_were_made(rule):
    about = shipped_weights(rule).about
    assert (about["rule"], about["games"] > 0, about["files"] != []) == (rule, True, True)


def test_weights_never_unpickle(tmp_path):
    np.savez(tmp_path / "x.npz", rows=np.array([object()]))
    with pytest.raises(UserError, match="not a weights file"):
        Weights.load(tmp_path / "x.npz")
