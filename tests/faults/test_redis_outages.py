from tests.faults.crowd import Crowd
from tests.running import eventually, receive


def next_position(socket):
    while not (state := receive(socket, "state"))["moves"]:
        pass
    return state["moves"]


def test_everything_goes_on_through_a_restart_of_redis(two_nodes, redis, worker):
    first, second = nodes = two_nodes(WUZI_RATE_LIMITS="true", WUZI_ABANDON_SECONDS="1")
    worker()
    black, white = first.guest(), second.guest()
    game = black.challenge(white)
    with white.live(game) as socket:
        redis.stop()
        eventually(lambda: first.stranger().get("/readyz").json() == {"status": "degraded"})
        game = black.play(game, "h8")
        assert next_position(socket) == ["h8"]
        assert black.attempt(game, "claim").status_code == 409
        owed = black.play(black.create("computer", level=6), "h8")
        redis.start()
        assert len(black.await_turn(owed)["moves"]) == 2
        assert black.attempt(game, "claim").status_code == 409
    assert [eventually(lambda n=n: n.metric("wuzi_redis_connected")) for n in nodes] == [1, 1]


def test_no_move_is_lost_while_redis_comes_and_goes(two_nodes, redis):
    with Crowd(two_nodes()) as crowd:
        for fault in (redis.stop, redis.start, lambda: redis.run("CLIENT KILL TYPE pubsub")):
            fault()
            crowd.play_on(50)


def test_boards_and_chat_catch_up_when_every_message_is_lost(own_site, redis):
    first = own_site("--redis-url", redis.url)
    second = own_site("--redis-url", redis.url.removesuffix("0") + "1")  # another channel
    black, white = first.guest(), second.guest()
    game = black.challenge(white)
    with white.socket(f"/games/{game['id']}/room") as room:
        assert receive(room, "chat")["lines"] == []
        black.play(game, "h8")
        assert next_position(room) == ["h8"]
        black.ok("POST", f"/games/{game['id']}/chat", {"text": "still there?"})
        assert [line["text"] for line in receive(room, "chat")["lines"]] == ["still there?"]
