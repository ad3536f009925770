import random
import time

import psutil
import pytest

from tests.faults.crowd import Crowd
from tests.running import eventually

# Nobody has a forced win here, so the computer takes its time.
QUIET = ["a1", "o1", "a15", "h1", "a8", "o8"]


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_twenty_kills_under_load_lose_no_move(own_site, new_database, kind):
    site, rng = own_site(database=new_database(kind)), random.Random(1)
    with Crowd([site]) as crowd:
        for _ in range(20):
            crowd.play_on(rng.randrange(5, 40))
            site.kill()
            site.start()


def test_games_go_on_at_the_other_node(two_nodes):
    nodes = two_nodes()
    with Crowd(nodes) as crowd:
        for node in nodes:
            node.kill()
            crowd.play_on(50)
            node.start()


def test_a_clean_stop_closes_sockets_and_keeps_every_move(own_site):
    site = own_site()
    with Crowd([site]):
        site.stop()
        site.start()
    assert "ERROR" not in site.log()


def thinker(workers):
    """The worker whose engine is searching."""
    engines = {worker: psutil.Process(worker.process.pid).children()[0] for worker in workers}
    before = {worker: engine.cpu_times().user for worker, engine in engines.items()}
    return eventually(
        lambda: next((w for w in workers if engines[w].cpu_times().user > before[w] + 0.1), None)
    )


def test_another_worker_makes_a_killed_workers_move(own_site, redis, worker):
    workers, site = [worker(), worker()], own_site("--redis-url", redis.url)
    me = site.guest()
    game = me.ok("POST", "/games/from-position", {"level": 8, "position": {"moves": QUIET}})
    game, asked = me.play(me.look(game), "o15"), time.monotonic()
    thinker(workers).kill()
    assert len(me.look(game)["moves"]) == len(QUIET) + 1
    assert len(me.await_turn(game)["moves"]) == len(QUIET) + 2
    print(f"The move came after {time.monotonic() - asked:.1f} s")


def test_a_site_replaces_its_own_killed_worker(own_site):
    site = own_site()
    me = site.guest()
    me.await_turn(me.play(me.create("computer", level=5), "h8"))
    game = me.ok("POST", "/games/from-position", {"level": 8, "position": {"moves": QUIET}})
    game, asked = me.play(me.look(game), "o15"), time.monotonic()
    psutil.Process(thinker([site]).process.pid).children()[0].kill()
    assert len(me.await_turn(game)["moves"]) == len(QUIET) + 2
    print(f"The move came after {time.monotonic() - asked:.1f} s")


def test_another_node_asks_for_the_move_that_a_killed_node_owed(two_nodes, worker):
    first, second = two_nodes()
    me = first.guest()
    game = me.play(me.create("computer", level=6), "h8")
    first.kill()
    worker()
    assert len(second.welcome(me).await_turn(game)["moves"]) == 2
