"""Challenges and offers whose makers have gone."""

import pytest

from tests.running import BLACK_WINS, RunningSite, eventually, receive

ABSENCE = 1


@pytest.fixture(scope="module")
def site(tmp_path_factory, compiled):
    with RunningSite(tmp_path_factory.mktemp("site"), WUZI_ABANDON_SECONDS=str(ABSENCE)) as running:
        yield running


def claimed(client, game):
    return eventually(lambda: client.attempt(game, "claim").json().get("outcome"))["reason"]


def test_a_challenge_is_withdrawn_while_its_host_is_away(site):
    host, other = site.guest(), site.guest()
    game = host.create("friend", listed=True)
    site.clock.skip(ABSENCE)
    assert "withdrawn" in other.post(f"/api/games/{game['id']}/join").json()["detail"]
    with host.live(game) as socket:
        receive(socket)
        assert other.ok("POST", f"/api/games/{game['id']}/join")["phase"] == "playing"


@pytest.mark.parametrize("color", ["black", "white"])
def test_a_game_that_its_host_never_saw_is_aborted_by_a_claim(site, color):
    host, other = site.account(), site.guest()
    game = host.challenge(other, color=color)
    assert claimed(other, game) == "aborted"
    assert host.tally(host.name) == [0, 0, 0]


def test_a_game_that_its_host_never_saw_is_aborted_by_the_clock(site):
    host, other = site.guest(), site.guest()
    game = host.challenge(other, clock={"initial": ABSENCE})
    assert other.await_game(game, lambda seen: seen["outcome"])["outcome"]["reason"] == "aborted"


@pytest.mark.parametrize("by_socket", [False, True])
def test_a_host_who_saw_the_game_and_left_loses_it(site, by_socket):
    host, other = site.account(), site.guest()
    game = host.challenge(other)
    if by_socket:
        with host.live(game) as socket:
            receive(socket)
    else:
        host.look(game)
    assert claimed(other, game) == "abandoned"
    assert host.listed(f"/players/{host.name}") == [game["id"]]


def offered_rematch(site):
    black, white = site.guest(), site.guest()
    return white, black.command(black.play(black.challenge(white), BLACK_WINS, white), "rematch")


def test_an_offer_of_a_rematch_leaves_with_its_maker(site):
    other, game = offered_rematch(site)
    site.clock.skip(ABSENCE)
    assert other.attempt(game, "answer", offer=game["offer"]["id"], accept=True).status_code == 409
    assert other.look(game)["offer"] is None


def test_a_rematch_that_its_maker_never_saw_is_aborted(site):
    other, game = offered_rematch(site)
    rematch = other.look({"id": other.command(game, "rematch")["rematch"]})
    assert claimed(other, rematch) == "aborted"
