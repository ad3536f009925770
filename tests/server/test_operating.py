import json

from websockets import ConnectionClosed

from tests.running import BLACK_WINS, eventually, receive

DAY = 86_400


def test_what_was_left_behind_is_tidied_and_nothing_else(own_site, database):
    site = own_site(database=database)
    black, white, empty, collector, gone = (
        site.account(),
        site.account(),
        *(site.guest() for _ in range(3)),
    )
    idle = black.play(black.challenge(white, rated=True), "h8 i9", white)
    unanswered, saved = black.create("friend"), collector.play(collector.create(), "h8")
    lost, shared = gone.create(), gone.play(gone.challenge(white), BLACK_WINS, white)
    gone.ok("DELETE", "/api/session")
    site.stop()
    for table, column in (
        ("games", "updated_at"),
        ("users", "created_at"),
        ("logins", "expires_at"),
    ):
        site.sql(f"UPDATE {table} SET {column} = {column} - {31 * DAY}")
    site.sql(f"UPDATE games SET created_at = created_at - {31 * DAY}")
    for game, seq, data in site.sql("SELECT game_id, seq, data FROM events"):
        event = json.loads(data) if isinstance(data, str) else data
        older = json.dumps(event | {"at": event["at"] - 31 * DAY})
        site.sql(
            "UPDATE events SET data = :d WHERE game_id = :g AND seq = :s", d=older, g=game, s=seq
        )
    site.start()
    newcomer, recent = site.guest(), black.play(black.challenge(white), "h8 i9", white)
    eventually(lambda: black.get(f"/api/games/{lost['id']}").status_code == 404)
    outcomes = [white.look(game)["outcome"] for game in (idle, unanswered, shared, recent)]
    assert [each and (each["winner"], each["reason"]) for each in outcomes] == [
        ("white", "abandoned"),
        (None, "aborted"),
        ("black", "five"),
        None,
    ]
    assert collector.look(saved)["moves"] == ["h8"]
    assert [each.get("/api/me").status_code for each in (empty, newcomer)] == [401, 200]


def test_metrics_count_moves_and_are_not_public(own_site):
    site = own_site()
    me = site.guest()
    me.play(me.create(), BLACK_WINS)
    assert site.metric("wuzi_moves_total") == 9
    assert site.metric('wuzi_request_seconds_count{status="201"}') == 2
    assert me.get("/metrics", headers={"x-forwarded-for": "192.0.2.1"}).status_code == 403
    guarded = own_site(WUZI_METRICS_TOKEN="sesame").stranger()
    statuses = [
        guarded.get("/metrics", headers={"authorization": f"Bearer {token}"}).status_code
        for token in ("sesame", "barley")
    ]
    assert statuses == [200, 403]


def test_a_socket_and_a_request_show_the_same_game(site):
    black, white = site.account(), site.guest()
    game = black.play(black.challenge(white, rule="renju"), "h8 a1 i8 a3 j9 a5 j10 a7", white)
    for command in ("draw", "resign"):
        game = black.command(game, command)
        with black.live(game) as socket:
            assert receive(socket) == {"type": "state", **game}


def test_a_login_ended_from_the_shell_cannot_move_by_its_open_socket(any_site):
    me = any_site.account()
    game = me.create()
    with me.live(game) as socket:
        any_site.sql(
            "DELETE FROM logins WHERE user_id IN (SELECT id FROM users WHERE name = :n)", n=me.name
        )
        socket.send(json.dumps({"type": "move", "point": "h8", "seq": 0}))
        eventually(lambda: is_refused(socket))
    assert any_site.sql("SELECT seq FROM games WHERE id = :id", id=game["id"]) == [(0,)]


def is_refused(socket):
    try:
        return receive(socket).get("status") == 401
    except ConnectionClosed:  # the check of all sockets came first
        return True
