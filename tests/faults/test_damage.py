"""Stored data that has rotted, and rows that go while a request needs them."""

from concurrent.futures import ThreadPoolExecutor

from tests.running import eventually


def test_a_damaged_page_is_reported_by_readiness_and_by_the_routes_that_meet_it(own_site):
    site = own_site()
    me = site.guest()
    game = me.play(me.create(), "h8")
    site.stop()
    [(page,)] = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    [(size,)] = site.sql("PRAGMA page_size")
    with (site.data_dir / "wuzi.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    site.start()
    assert eventually(lambda: me.get("/readyz").status_code == 503)
    assert "damaged" in me.get(f"/api/games/{game['id']}").json()["detail"]
    assert "Restore a backup" in site.log()


def test_a_damaged_game_stops_no_other_games_clock(own_site):
    site = own_site()
    me = site.guest()
    damaged = me.play(me.create(clock={"initial": 600}), "h8")
    site.stop()
    site.sql("UPDATE events SET data = '{}'")
    site.sql("UPDATE games SET deadline = 1")
    site.start()
    assert "damaged" in me.get(f"/api/games/{damaged['id']}").json()["detail"]
    assert me.await_game(me.create(clock={"initial": 0.2}), lambda seen: seen["outcome"])


def test_work_that_races_a_guests_registration_is_stored_or_clearly_refused(any_site):
    me = any_site.guest()
    game, tab = me.challenge(any_site.guest()), any_site.welcome(me)
    requests = [
        ("/api/games", {"opponent": "local"}),
        ("/files/studies", {"chapters": [{}]}),
        (f"/games/{game['id']}/chat", {"text": "hi"}),
    ]

    def repeat(path, body):
        statuses = []
        while 401 not in statuses and len(statuses) < 400:
            statuses.append(tab.post(path, json=body).status_code)
        return statuses

    with ThreadPoolExecutor() as pool:
        racing = [pool.submit(repeat, *request) for request in requests]
        me.register()
        games, studies, lines = (each.result() for each in racing)
    assert max(games + studies + lines) < 500
    assert me.get("/studies").text.count("DELETE /studies/") == studies.count(201)
