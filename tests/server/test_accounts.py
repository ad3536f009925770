import re
import sqlite3
from contextlib import closing

import pytest
from websockets import ConnectionClosed

from tests.running import PASSWORD, new_name, receive


def assert_closes(socket):
    with pytest.raises(ConnectionClosed):
        receive(socket, "never")


def test_register_log_out_and_log_in(any_site):
    me = any_site.account("王小明")
    stolen = any_site.stranger()
    stolen.cookies = me.cookies
    assert me.ok("GET", "/api/me") == {"name": "王小明"}
    me.ok("DELETE", "/api/session")
    assert me.get("/api/me").status_code == stolen.get("/api/me").status_code == 401
    assert me.log_in("王小明", "wrong password").status_code == 401
    assert me.log_in("王小明").json() == {"name": "王小明"}


@pytest.mark.parametrize("twin", ["{}", " {} ", "ＡＮＮ　ＬＥＥ", "ann  lee"])
def test_names_that_differ_in_case_or_width_are_one(any_site, twin):
    any_site.stranger().post("/api/users", json={"name": "Ann Lee", "password": PASSWORD})
    name = twin.format("ANN LEE")
    answer = any_site.stranger().post("/api/users", json={"name": name, "password": PASSWORD})
    assert answer.status_code == 409
    assert any_site.stranger().log_in(name).json() == {"name": "Ann Lee"}


@pytest.mark.parametrize(
    "fields",
    [
        {"name": ""},
        {"name": "x" * 25},
        {"name": "<b>x</b>"},
        {"name": ".."},
        {"name": "ann\u200b"},
        {"name": "ann\u3164"},
        {"name": "Guest"},
        {"name": "ｇｕｅｓｔ 2"},
        {"name": "Deleted  Account"},
        {"name": "Computer · Casual"},
        {"name": "wuzi level 8"},
        {"name": "游客"},
        {"password": "short"},
        {"phone": "call me"},
    ],
)
def test_bad_registrations_are_refused(site, fields):
    body = {"name": new_name(), "password": PASSWORD} | fields
    assert site.stranger().post("/api/users", json=body).status_code == 400


def test_the_database_holds_neither_passwords_nor_tokens(site):
    me = site.account()
    with closing(sqlite3.connect(site.data_dir / "wuzi.sqlite3")) as db:
        dump = "\n".join(db.iterdump())
    assert "$argon2id$" in dump
    assert PASSWORD not in dump
    assert me.cookies["wuzi_login"] not in dump


@pytest.mark.parametrize("registers", [True, False])
def test_a_guest_keeps_their_games(any_site, registers):
    guest = any_site.guest()
    games = [guest.create("local"), guest.create("computer"), guest.challenge(any_site.guest())]
    if registers:
        guest.register()
    else:
        guest.name = any_site.account().name
        guest.log_in(guest.name)
    elsewhere = any_site.stranger()
    elsewhere.log_in(guest.name)
    assert [elsewhere.look(game)["you"] for game in games] == [
        ["first", "second"],
        ["first"],
        ["first"],
    ]


def test_logging_in_never_seats_one_user_on_both_sides(any_site):
    owner, guest = any_site.account(), any_site.guest()
    game = owner.challenge(guest)
    guest.log_in(owner.name)
    assert guest.look(game)["you"] == ["first"]


def test_changing_the_password_ends_the_other_logins_and_their_sockets(site):
    me, other = site.account(), site.stranger()
    other.log_in(me.name)
    change = {"current": PASSWORD, "new": "a better one"}
    assert me.put("/api/me/password", json=change | {"current": "a guess!"}).status_code == 403
    with other.live(me.create()) as socket:
        receive(socket)
        me.ok("PUT", "/api/me/password", change)
        assert_closes(socket)
    assert (me.get("/api/me").status_code, other.get("/api/me").status_code) == (200, 401)
    assert (
        other.log_in(me.name).status_code,
        other.log_in(me.name, "a better one").status_code,
    ) == (401, 200)


def test_a_deleted_account_leaves_only_its_opponents_games(any_site):
    me, rival = any_site.account(), any_site.account()
    private, shared = me.create(), me.play(me.challenge(rival, rated=True), "h8 i9", rival)
    me.ok("POST", f"/games/{shared['id']}/chat", {"text": "farewell"})
    assert me.post("/account/delete", json={"password": "a guess!"}).status_code == 403
    me.ok("POST", "/account/delete", {"password": PASSWORD})
    left = rival.look(shared)
    assert (left["outcome"]["winner"], left["players"]["first"]["kind"]) == ("white", "deleted")
    assert rival.get(f"/api/games/{private['id']}").status_code == 404
    assert rival.get(f"/players/{me.name}").status_code == 404
    assert rival.attempt(left, "rematch").status_code == 409
    with rival.socket(f"/games/{shared['id']}/room") as room:
        assert receive(room, "chat")["lines"] == []
    assert any_site.account(me.name).look(shared)["you"] == []


def test_a_phone_number_is_seen_by_its_owner_and_admins_alone(site):
    me, other = site.account(phone="+86 138 0013 8000"), site.account()
    game = me.challenge(other)
    seen = [
        any(
            "0013" in client.get(path).text
            for path in (f"/players/{me.name}", f"/api/games/{game['id']}")
        )
        for client in (me, site.admin(), other, site.stranger())
    ]
    assert seen == [True, True, False, False]


def test_an_admin_disables_resets_and_reads_the_log(any_site):
    admin, user, rival = any_site.admin(), any_site.account(), any_site.guest()
    game = user.command(user.play(user.challenge(rival), "h8 i9", rival), "draw")
    assert user.name in admin.get("/admin/users", params={"search": user.name.upper()}).text
    assert user.name not in admin.get("/admin/users", params={"search": "%"}).text
    assert game["id"] in admin.get("/admin/games", params={"player": user.name, "rule": ""}).text
    assert game["id"] not in admin.get("/admin/games", params={"rule": "renju"}).text
    assert all(word in admin.get(f"/admin/games/{game['id']}").text for word in ("i9", "Offered"))
    with user.live(game) as socket:
        receive(socket)
        admin.ok("PUT", f"/admin/users/{user.name}/state", {"disabled": True})
        assert_closes(socket)
    assert user.log_in(user.name).status_code == 403
    admin.ok("PUT", f"/admin/users/{user.name}/state", {"disabled": False})
    password = admin.ok("POST", f"/admin/users/{user.name}/password")["password"]
    assert (user.log_in(user.name).status_code, user.log_in(user.name, password).status_code) == (
        401,
        200,
    )


def test_the_shell_does_the_same(site):
    name, client = new_name(), site.stranger()
    site.users("add", name, "--admin", "--password", PASSWORD)
    client.log_in(name)
    assert client.get("/admin/users").status_code == 200
    game = client.play(client.create(), "h8")
    assert game["id"] in site.users("games", "--player", name).stdout
    assert "Moved\th8" in site.users("log", game["id"]).stdout
    site.users("disable", name)
    assert client.get("/api/me").status_code == 401
    assert "disabled" in site.users("list", name).stdout
    site.users("enable", name)
    assert client.log_in(name, site.users("reset-password", name).stdout.strip()).status_code == 200
    assert "no player" in site.users("disable", "nobody at all", check=False).stderr


def test_a_missing_page_does_not_ask_a_member_to_log_in(site):
    assert "/login" not in site.account().get("/nowhere").text
    assert "/login" in site.stranger().get("/lobby").text


def test_a_page_of_one_account_changes_nothing_of_another(site):
    first, second = site.account(), site.account(phone="12345678")
    second.headers["wuzi-account"] = re.search(r'data-account="(.+?)"', first.get("/").text)[1]
    assert second.put("/account/phone", json={"phone": "87654321"}).status_code == 409
    assert site.sql("SELECT phone FROM users WHERE name = :name", name=second.name) == [
        ("12345678",)
    ]


def test_the_only_admin_cannot_delete_their_account(own_site):
    site = own_site()
    first, deletion = site.admin(), {"password": PASSWORD}
    assert "only admin" in first.post("/account/delete", json=deletion).json()["detail"]
    site.admin()
    first.ok("POST", "/account/delete", deletion)
