import psutil
import pytest

# White, the computer, has an open three.
THREATENED = {"black": ["h9", "i10"], "white": ["h8", "i8", "j8"]}


@pytest.fixture
def me(site):
    client = site.guest()
    client.await_turn(client.create("computer", level=5, color="white"))  # the search has loaded
    return client


def threatened(me):
    return me.look(me.ok("POST", "/games/from-position", {"position": THREATENED}))


def send(me, game, point):
    move = {"type": "move", "seq": game["seq"], "point": point}
    return me.post(f"/games/{game['id']}/coached-move", json=move)


def test_a_losing_move_is_held_back_and_can_still_be_played(me):
    game = threatened(me)
    warning = send(me, game, "A1").json()["warning"]
    assert warning["move"] == "a1"
    assert warning["threat"] == "open_four"
    assert warning["line"][0] in ("g8", "k8")
    assert me.look(game) == game
    assert me.play(game, "a1")["moves"][0] == "a1"


def test_a_sound_move_is_played_once_however_often_it_is_sent(me):
    game = threatened(me)
    for _ in range(2):
        answer = send(me, game, "g8").json()
        assert answer["warning"] is None
        assert not answer["unchecked"]
    assert me.await_turn(game)["moves"][::2] == ["g8"]


@pytest.mark.parametrize(
    ("point", "seq", "status"), [("h8", 0, 400), ("z99", 0, 400), ("pass", 0, 400), ("a1", 7, 409)]
)
def test_a_move_that_cannot_be_played_is_refused_as_without_the_coach(me, point, seq, status):
    assert send(me, threatened(me) | {"seq": seq}, point).status_code == status


def test_the_stones_of_a_swap2_opening_get_no_warning(me):
    answer = send(me, me.create("computer", opening="swap2"), "a1").json()
    assert answer["game"]["moves"] == ["a1"]
    assert not answer["unchecked"]


def test_the_coach_gives_no_help_with_an_online_game(site, me):
    rival, moves = site.guest(), "h9 h8 i10 i8 a15 j8"
    copy = me.look(me.ok("POST", "/games/from-position", {"position": {"moves": moves.split()}}))
    online = me.play(me.challenge(rival), moves, rival)
    assert send(me, online, "a1").status_code == 403
    answer = send(me, copy, "a1").json()
    assert answer["warning"] is None
    assert answer["unchecked"]


def test_a_move_is_played_unchecked_when_the_engine_does_not_answer(own_site):
    site = own_site()
    me = site.guest()
    me.await_turn(me.create("computer", level=5, color="white"))
    [worker] = psutil.Process(site.process.pid).children()
    worker.suspend()
    try:
        answer = send(me, threatened(me), "a1").json()
    finally:
        worker.resume()
    assert answer["unchecked"]
    assert answer["game"]["moves"] == ["a1"]
