import shutil
from pathlib import Path

import pytest

from tests.engine.test_weights import OLD_WEIGHTS
from tests.running import wuzi
from wuzi import Board, Rule
from wuzi.engine.weights import Weights, shipped_path, shipped_weights
from wuzi.lab.matches.elo import Estimate
from wuzi.lab.training.generations import next_generation
from wuzi.lab.training.samples import Samples
from wuzi.lab.training.selfplay import read_games

NO_TORCH = "training needs the [train] extra"
OLD_GAMES = OLD_WEIGHTS.with_name("games.jsonl")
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


def test_each_side_line_leaves_its_game_and_is_legal(games):
    lines = [(game, line) for game in read_games(games) for line in game["side_lines"]]
    assert len(lines) > 100
    for game, (ply, text, win_rates) in lines:
        played, moves = game["moves"].split(), text.split()
        assert moves[0] != played[ply]
        assert len(win_rates) == len(moves) - 1
        Board.from_moves(played[:ply] + moves)


def test_a_command_and_games_of_the_first_release_still_train(tmp_path, compiled):
    pytest.importorskip("torch", reason=NO_TORCH)
    flags = ("--rule", "renju", "--epochs", 3, "--policy-epochs", 0.7)
    wuzi("train", OLD_GAMES, "--output", tmp_path / "new.npz", *flags)
    assert Weights.load(tmp_path / "new.npz").about["games"] == 6


def test_training_starts_only_from_weights_of_todays_format(tmp_path, compiled):
    pytest.importorskip("torch", reason=NO_TORCH)
    command = ("train", OLD_GAMES, "--output", tmp_path / "new.npz", "--start")
    assert "release 0.1.0" in wuzi(*command, OLD_WEIGHTS, check=False).stderr
    wuzi(*command, shipped_path(Rule.STANDARD))
    start = Weights.load(tmp_path / "new.npz").about["start"]
    assert start == shipped_weights(Rule.STANDARD).digest


def test_training_replaces_weights_but_no_other_file(tmp_path, compiled):
    pytest.importorskip("torch", reason=NO_TORCH)
    games, weights = shutil.copy(OLD_GAMES, tmp_path), shutil.copy(OLD_WEIGHTS, tmp_path)
    assert "not a weights file" in wuzi("train", games, "--output", games, check=False).stderr
    assert list(read_games(Path(games))) == list(read_games(OLD_GAMES))
    wuzi("train", games, "--output", weights)
    assert Weights.load(weights).about["games"] == 6


def test_a_file_listed_twice_holds_out_the_same_games(games):
    once, twice = (Samples([*read_games(games)] * copies, 0.8) for copies in (1, 2))
    assert twice.held_out[:, 1:].tolist() == 2 * once.held_out[:, 1:].tolist() != []


def test_a_candidate_must_beat_the_shipped_weights_if_the_champion_is_outdated(tmp_path, compiled):
    pytest.importorskip("torch", reason=NO_TORCH)
    next_generation(tmp_path).conclude(Estimate(30, 5, 60))
    shutil.copy(OLD_WEIGHTS, tmp_path / "weights-1.npz")
    shutil.copy(shipped_path(Rule.FREESTYLE), tmp_path / "weights-2.npz")
    said = wuzi("generation", tmp_path, "--nodes", 200, "--match-games", 2).stdout
    assert "the shipped weights take its place" in said
    assert "weights-2.npz against wuzi, 2 games" in said


@pytest.mark.parametrize("name", ["missing.npz", "cut.npz"])
def test_a_match_does_not_start_with_unusable_weights(tmp_path, compiled, name):
    (tmp_path / "cut.npz").write_bytes(OLD_WEIGHTS.read_bytes()[:1000])
    player, journal = f"wuzi --weights {tmp_path / name}", tmp_path / "match.jsonl"
    done = wuzi("match", player, "wuzi", "--games", 2, "--resume", journal, check=False)
    assert (done.returncode, done.stdout, journal.exists()) == (1, "", False)
