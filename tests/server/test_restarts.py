import socket

import psutil

from tests.running import eventually, has_ended, wuzi


def test_after_a_kill_the_computer_makes_the_move_it_owed(own_site):
    site = own_site()
    me = site.guest()
    game = me.play(me.create("computer", level=8), "b2")
    workers = psutil.Process(site.process.pid).children()
    site.kill()
    eventually(lambda: all(map(has_ended, workers)))
    site.start()
    moves = me.await_turn(game)["moves"]
    assert (moves[0], len(moves)) == ("b2", 2)


def test_nobody_loses_on_time_because_the_site_was_down(own_site):
    site = own_site()
    black, white = site.guest(), site.guest()
    game = black.challenge(white, clock={"initial": 1.5})
    site.kill()
    site.clock.skip(3600)
    site.start()
    assert black.look(game)["outcome"] is None
    assert black.await_game(game, lambda seen: seen["outcome"])["outcome"]["reason"] == "timeout"


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = wuzi("serve", "--port", port, "--data-dir", tmp_path / "data", check=False)
    assert f"Port {port} is already in use" in done.stderr
    assert not (tmp_path / "data").exists()
