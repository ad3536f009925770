"""Which games move a player's strength in "Match me"."""

import pytest

from wuzi import Board, Engine
from wuzi.engine.levels.matching import Fit

START = Fit().strength
AFTER_A_WIN, AFTER_A_LOSS = (Fit().after(won=won).strength for won in (True, False))
ENGINE = Engine(table_bytes=1 << 20)
# No two of these are in line within five points, so they never threaten anything.
SCATTERED = "a1 o2 b15 n14 a8 o9 h1 i15 c4 m5 d12 l11"


def start(me, **settings):
    return me.await_turn(me.create("computer", match_me=True, **settings))


def strength_of(me):
    return me.create("computer", match_me=True)["setup"]["strength"]


def win(me, game):
    while not game["outcome"]:
        best = ENGINE.analyse(Board.from_moves(game["moves"]), nodes=20_000).best
        game = me.await_turn(me.play(game, str(best)))
    assert game["outcome"]["winner"] == "black"
    return game


def dawdle(me, game, moves):
    for _ in range(moves):
        point = next(each for each in SCATTERED.split() if each not in game["moves"])
        game = me.await_turn(me.play(game, point))
    return game


def lose(me, game):
    return me.command(dawdle(me, game, 3), "resign")


def test_a_win_raises_the_strength_of_the_rematch_and_a_loss_lowers_it(any_site):
    me = any_site.guest()
    game = win(me, start(me))
    assert game["setup"]["strength"] == START
    game = me.look({"id": me.command(game, "rematch")["rematch"]})
    assert game["setup"]["strength"] == AFTER_A_WIN
    assert game["setup"]["level"] == round(AFTER_A_WIN)
    lose(me, game)
    assert START <= strength_of(me) < AFTER_A_WIN


def test_a_restart_plays_at_the_new_strength_and_the_copy_keeps_the_old(site):
    me = site.guest()
    game = me.command(lose(me, start(me)), "restart")
    assert game["setup"]["strength"] == AFTER_A_LOSS
    shown = {me.look({"id": each})["setup"]["strength"] for each in me.listed("/games")}
    assert shown == {START, AFTER_A_LOSS}
    assert f"Match me {AFTER_A_LOSS}" in me.get("/games").text
    lose(me, game)
    assert strength_of(me) < AFTER_A_LOSS


def test_only_the_first_end_of_a_game_counts(site):
    me = site.guest()
    game = lose(me, start(me))
    me.command(me.command(game, "undo"), "resign")
    assert strength_of(me) == AFTER_A_LOSS


@pytest.mark.parametrize("aid", ["undo", "hint"])
def test_a_win_with_help_changes_nothing(site, aid):
    me = site.guest()
    game = start(me)
    if aid == "undo":
        game = me.command(dawdle(me, game, 1), "undo")
    else:
        me.ok("POST", f"/games/{game['id']}/hint")
    win(me, game)
    assert strength_of(me) == START


@pytest.mark.parametrize("way_out", ["restart", "new game"])
@pytest.mark.parametrize(("moves", "expected"), [(1, START), (3, AFTER_A_LOSS)])
def test_leaving_a_game_counts_as_a_loss_only_under_attack(site, way_out, moves, expected):
    me = site.guest()
    game = dawdle(me, start(me, color="white"), moves)
    if way_out == "restart":
        assert me.command(game, "restart")["setup"]["strength"] == expected
    assert strength_of(me) == expected
    assert strength_of(me) == expected


def test_an_early_resignation_and_a_fixed_level_change_nothing(site):
    me = site.guest()
    me.command(start(me), "resign")
    assert lose(me, me.create("computer", level=2))["setup"]["strength"] is None
    assert strength_of(me) == START


def test_a_loaded_game_keeps_its_strength_and_does_not_count(site):
    owner, me = site.guest(), site.guest()
    lose(owner, start(owner))
    sgf = owner.get(f"/games/{start(owner)['id']}/sgf").content
    game = me.look(me.post("/files/play", content=sgf).json())
    assert game["setup"]["strength"] == AFTER_A_LOSS
    lose(me, game)
    assert strength_of(me) == START
    assert me.look(me.post("/files/play?level=4", content=sgf).json())["setup"]["strength"] is None


@pytest.mark.parametrize("strength", ["0.9", "8.1", "nan", "strong"])
def test_a_file_with_an_impossible_strength_is_refused(site, strength):
    sgf = f"(;SZ[15]WZ[opponent:computer][strength:{strength}];B[hh])"
    assert "is broken" in site.guest().post("/files/play", content=sgf).json()["detail"]


def test_a_guests_strength_goes_only_to_an_account_that_has_none(any_site):
    me = any_site.guest()
    lose(me, start(me))
    me.register()
    assert f"Now at level {AFTER_A_LOSS}" in me.get("/").text
    other = any_site.guest()
    lose(other, start(other))
    lose(other, start(other))
    other.log_in(me.name)
    assert strength_of(other) == AFTER_A_LOSS


@pytest.mark.parametrize("color", ["black", "white"])
def test_a_strength_between_searching_levels_plays_swap2(site, color):
    me, seat = site.guest(), "second" if color == "black" else "first"
    moves = ";B[hh];W[ih];B[aa]" if color == "black" else ""
    sgf = f"(;SZ[15]WZ[opponent:computer][computer:{seat}][strength:4.6][opening:swap2]{moves})"
    game = me.await_turn(me.post("/files/play", content=sgf).json())
    assert game["phase"] == ("playing" if color == "black" else "first_choice")
