import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice

import pytest
from websockets import ConnectionClosed

from tests.running import BLACK_WINS, RunningSite, RunningWorker, eventually, receive
from tests.services import DATABASES, Redis
from wuzi.server.errors import TooMany
from wuzi.server.pubsub.redis_peers import RedisPeers
from wuzi.server.web.limits import Limit
from wuzi.server.web.redis_limits import SharedLimiter


@pytest.fixture(scope="module", params=DATABASES)
def nodes(request, new_database, tmp_path_factory, compiled):
    folder, database = tmp_path_factory.mktemp("nodes"), new_database(request.param)
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        url = running.enter_context(Redis()).url
        parts = [RunningSite(folder / n, "--redis-url", url, database=database) for n in "ab"]
        parts.append(RunningWorker(folder, url))
        yield list(pool.map(running.enter_context, parts))[:2]  # so both migrate at once


def at_once(*actions):
    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(lambda action: action(), actions))


def test_players_on_two_nodes_get_all_that_they_get_on_one(nodes):
    black, white = (node.account() for node in nodes)
    game = black.create("friend", rated=True)
    room = f"/games/{game['id']}/room"
    with black.socket(room) as blacks, white.socket(room) as whites:
        game = white.ok("POST", f"/api/games/{game['id']}/join")
        eventually(lambda: all(receive(blacks, "room")["present"].values()))
        white.ok("POST", f"/games/{game['id']}/chat", {"text": "你好 🙂"})
        assert eventually(lambda: receive(blacks, "chat")["lines"])[0]["text"] == "你好 🙂"
        for ply, point in enumerate(BLACK_WINS.split()):
            mover, waiter = (blacks, whites) if ply % 2 == 0 else (whites, blacks)
            mover.send(json.dumps({"type": "move", "point": point, "seq": game["seq"]}))
            while point not in (game := receive(waiter, "state"))["moves"]:
                pass
        assert [player["rating_change"] for player in game["players"].values()] == [162, -162]
        white.command(game, "rematch")
        offer = eventually(lambda: receive(blacks, "state")["offer"])
        black.command(game, "answer", offer=offer["id"], accept=True)
        rematch = eventually(lambda: receive(whites, "state")["rematch"])
        assert white.look({"id": rematch})["you"] == ["first"]
        whites.close()
        eventually(lambda: not receive(blacks, "room")["present"]["second"])


def test_a_worker_plays_and_analyses_for_either_node(nodes):
    me = nodes[0].guest()
    game = me.create("computer", level=6)
    with nodes[1].welcome(me).live(game) as socket:
        me.play(game, "h8")
        eventually(lambda: len(receive(socket, "state")["moves"]) == 2)
    with nodes[1].welcome(me).socket("/analysis/live") as socket:
        position = {"moves": BLACK_WINS.split()[:6]}
        socket.send(json.dumps({"id": 1, "ask": "analyse", "position": position}))
        assert receive(socket, "analysis")["lines"][0]["win_in"] == 3


def test_logging_out_on_one_node_closes_the_socket_on_the_other(nodes):
    me = nodes[0].guest()
    with nodes[1].welcome(me).live(me.create()) as socket:
        receive(socket)
        me.ok("DELETE", "/api/session")
        with pytest.raises(ConnectionClosed):
            receive(socket)


def test_two_who_ask_at_once_are_paired(nodes):
    guests = [node.guest() for node in nodes]
    for size in range(5, 10):
        wish = {"opponent": "friend", "size": size}
        first, second = at_once(
            *(lambda g=g, w=wish: g.ok("POST", "/lobby/pair", w) for g in guests)
        )
        assert first == second


def test_one_name_registered_on_both_nodes_goes_to_one(nodes):
    form = {"name": "contested", "password": "five in a row"}
    answers = at_once(*(lambda n=n: n.stranger().post("/api/users", json=form) for n in nodes))
    assert sorted(answer.status_code for answer in answers) == [201, 409]


@pytest.mark.parametrize("rival", ["flag", "resignation"])
def test_a_winning_move_races_to_one_outcome(nodes, rival):
    """The same two accounts end all the games at once, so their ratings race too."""
    black, white = (node.account() for node in nodes)

    def race(lead):
        clock = {"initial": 5 if rival == "flag" else 60}
        game = black.play(black.challenge(white, rated=True, clock=clock), BLACK_WINS[:-3], white)
        other_tab = nodes[1].welcome(black)
        if rival == "flag":
            time.sleep(max(game["players"]["first"]["time_left"] - lead, 0))
        move, _ = at_once(
            lambda: black.attempt(game, "move", point="l8"),
            lambda: other_tab.attempt(game, "resign" if rival == "resignation" else "claim"),
        )
        ends = [each.await_game(game, lambda seen: seen["outcome"]) for each in (black, white)]
        assert ends[0]["outcome"] == ends[1]["outcome"]
        assert (ends[0]["outcome"]["reason"] == "five") == (move.status_code == 200)
        assert ("l8" in ends[0]["moves"]) == (move.status_code == 200)

    at_once(*(lambda lead=lead: race(lead) for lead in (0, 0.01, 0.02, 0.04, 0.08, 0.2)))
    own = "JOIN users ON id = user_id WHERE name = :name"
    assert nodes[0].sql(f"SELECT games FROM ratings {own}", name=black.name) == [(6,)]
    changes = nodes[0].sql(f"SELECT c.before, c.after FROM rating_changes c {own}", name=black.name)
    before, after = map(set, zip(*changes, strict=True))
    assert (len(changes), before - after) == (6, {1500})  # each built on the one before


def test_the_nodes_count_rate_limits_together(two_nodes):
    first, second = two_nodes("sqlite", WUZI_RATE_LIMITS="true")
    me = first.guest()
    visits = [me, second.welcome(me)] * 16
    statuses = [each.post("/api/games", json={"opponent": "local"}).status_code for each in visits]
    assert statuses == [201] * 30 + [429] * 2


def test_commands_are_counted_together_after_the_first_few_at_each_node(redis):
    async def commands_taken():
        async with (peers := RedisPeers(redis.url)).running():
            limiters = cycle([SharedLimiter(peers, enabled=True) for _ in range(2)])
            for taken, limiter in enumerate(islice(limiters, 1000)):
                try:
                    await limiter.count(Limit.COMMANDS_BY_USER, 1)
                except TooMany:
                    return taken
        return None

    assert asyncio.run(commands_taken()) == 500 + 2 * 50
