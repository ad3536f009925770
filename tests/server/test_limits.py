from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets import ConnectionClosed

from tests.running import BLACK_WINS, receive
from wuzi.coach.puzzles import starter_puzzles
from wuzi.server.web.limits import Limit


def first_refusal(request):
    return next(count for count in range(1000) if request().status_code == 429)


def test_a_class_of_forty_gets_in_and_a_pest_does_not(own_site):
    site = own_site(WUZI_RATE_LIMITS="true")

    def lesson(_):
        black, white = site.guest(), site.guest()
        black.register()
        white.register()
        return black.play(black.challenge(white, rated=True), BLACK_WINS, white)["outcome"][
            "winner"
        ]

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(lesson, range(20))) == ["black"] * 20
    pest, victim = site.guest(), site.account()
    local, online = pest.create(), pest.challenge(victim)
    assert first_refusal(lambda: pest.log_in(victim.name, "a wrong guess")) == 10
    assert first_refusal(lambda: pest.post("/api/games", json={"opponent": "local"})) == 28
    assert (
        first_refusal(lambda: pest.post(f"/games/{online['id']}/chat", json={"text": "hi"})) == 10
    )
    assert first_refusal(lambda: pest.post(f"/games/{local['id']}/hint")) == 20
    refusal = pest.log_in(victim.name, "a wrong guess")
    assert 0 < int(refusal.headers["retry-after"]) <= 300
    assert f"in {refusal.headers['retry-after']} s" in refusal.json()["detail"]
    assert victim.create()["moves"] == []
    password = site.users("reset-password", victim.name).stdout.strip()
    assert pest.log_in(victim.name, password).status_code == 200


def test_oversized_messages_are_refused(site):
    me = site.guest()
    game = me.challenge(site.guest())
    chunks = (b" " * 1000 for _ in range(17))
    assert me.post("/api/games", content=chunks).status_code == 413
    assert me.post(f"/games/{game['id']}/chat", json={"text": "x" * 301}).status_code == 400
    with me.live(game) as socket:
        socket.send(" " * 17_000)
        with pytest.raises(ConnectionClosed):
            receive(socket, "error")


@pytest.mark.parametrize(
    "body", [b"[" * 10_000, b"\xff", b'{"name": "\\ud800", "password": "\\ud800"}'], ids=len
)
def test_unreadable_json_gets_a_clear_refusal(site, body):
    response = site.stranger().post(
        "/api/session", content=body, headers={"content-type": "application/json"}
    )
    assert response.status_code in (400, 422)
    assert response.json()["detail"].startswith("The request")


def test_somebody_alone_is_never_shut_out_of_the_engine(own_site):
    me, puzzle = own_site(WUZI_RATE_LIMITS="true").guest(), next(iter(starter_puzzles()))
    for _ in range(Limit.URGENT_JOBS_BY_USER.most + 5):
        assert me.ok("POST", f"/puzzles/{puzzle}/hint", {"moves": ["pass", "pass"]})["hint"]
