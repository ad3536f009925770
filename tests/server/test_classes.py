import csv
import io
import json
import re

import pytest

from tests.club import Classroom, Event, words_of
from tests.running import BLACK_WINS, PASSWORD, eventually, receive
from wuzi.coach.lessons.course import LESSONS
from wuzi.coach.puzzles import starter_puzzles
from wuzi.i18n import UserError
from wuzi.server.teaching.name_lists import names_in, names_in_file


@pytest.mark.parametrize(
    ("text", "encoding", "names"),
    [
        ("Name,Year\r\nZoë Li,4\r\nBen,4\r\n,\r\n", "utf-8-sig", ["Zoë Li", "Ben"]),
        ("学号,姓名,性别\r\n1,王芳,女\r\n2,李雷,男\r\n", "gbk", ["王芳", "李雷"]),
        ("四年二班名单,\r\n序号,姓名\r\n1,王芳\r\n2,王芳\r\n", "gbk", ["王芳", "王芳"]),
        ("王芳\r\n李雷\r\n", "gbk", ["王芳", "李雷"]),
        ("First name;Surname\r\nJosé;Müller\r\nAnn;Lee\r\n", "cp1252", ["José Müller", "Ann Lee"]),
        ("No\tName\r\n1\t王芳\r\n2\tAnn\r\n", "utf-16", ["王芳", "Ann"]),
        ('"Lee, Ann"\r\n"Ray, Ben"\r\n', "ascii", ["Lee Ann", "Ray Ben"]),
        ("1. Ann\n\n2. Ben \n", "ascii", ["Ann", "Ben"]),
        ("王芳、李雷、韩梅梅", "utf-8", ["王芳", "李雷", "韩梅梅"]),
        ("王芳 李雷\u3000韩梅梅", "utf-8", ["王芳", "李雷", "韩梅梅"]),
        ("1、刘洋\n2、陈静\n3 杨帆\n黄磊", "utf-8", ["刘洋", "陈静", "杨帆", "黄磊"]),
        ("Cleo\n1\tAnn\n2\tBen", "ascii", ["Cleo", "Ann", "Ben"]),
        ("四年二班\n1,王芳\n2,李雷", "gbk", ["王芳", "李雷"]),
        ("Class 4B\nAnn\nBen", "ascii", ["Ann", "Ben"]),
        ("Year 7 register\nAnn\nBen", "ascii", ["Ann", "Ben"]),
        ("Pupil list\nAnn\nBen", "ascii", ["Ann", "Ben"]),
        ("1. Anna List\n2. Ben Register", "ascii", ["Anna List", "Ben Register"]),
        ("鲁班\n李雷", "utf-8", ["鲁班", "李雷"]),
        ("欧阳 娜娜", "utf-8", ["欧阳 娜娜"]),
        ("Legal Forename,Preferred Forename,Legal Surname\nThomas,Tom,Lee", "ascii", ["Tom Lee"]),
        ("Child's name,Year\nAnn,Y4", "ascii", ["Ann"]),
    ],
)
def test_names_are_read_as_teachers_save_them(text, encoding, names):
    assert names_in_file(text.encode(encoding)) == names
    assert names_in("\n".join(names)) == names


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "workbook"),
        (b"Ann,red\nBen,blue\n", "which column"),
        (b"Ann\n" * 101, "at most 100"),
        (b"Ann\n" + b"x" * 41, "longer than"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(UserError, match=cause):
        names_in_file(data)


def test_everybody_present_is_paired_once_and_the_odd_pupil_gets_the_computer(any_site):
    room = Classroom(any_site, "Ann", "Ann", "Ben", "Absent")
    games = room.pair(room.pupils[:3], rule="renju", order="strength")
    assert sorted(game["setup"]["opponent"] for game in games) == ["computer", "friend", "friend"]
    assert {game["setup"]["rule"] for game in games} == {"renju"}
    assert room.pupils[3].ok("GET", "/api/me/games")["games"] == []
    with room.attending(room.pupils[:3]):
        assert room.teacher.post(f"{room.path}/games", json={}).status_code == 409
    room.teacher.ok("DELETE", f"{room.path}/games")
    assert {room.teacher.look(game)["outcome"]["reason"] for game in games} == {"aborted"}


def test_by_strength_the_winners_meet(site):
    room = Classroom(site, "Ann", "Ben", "Cleo", "Dan")
    ann, ben, cleo, dan = room.pupils
    for winner, loser in ((ann, ben), (cleo, dan)):
        winner.play(winner.challenge(loser), BLACK_WINS, loser)
    anns, _, cleos, _ = room.pair(order="strength")
    assert anns["id"] == cleos["id"]


def test_the_wall_follows_every_board_on_one_socket(any_site):
    room = Classroom(any_site, "Ann", "Ben", "Cleo", "Dan")
    with room.teacher.socket(f"{room.path}/wall/live") as wall:
        games = room.pair()
        eventually(lambda: len(receive(wall, "wall")["games"]) == 2)
        for pupil, game in zip(room.pupils, games, strict=True):
            if game["you"] == ["first"]:
                pupil.play(game, "h8")
                state = receive(wall, "state")
                assert state["id"] == game["id"]
                assert state["moves"] == ["h8"]


def test_a_pupil_who_watches_the_teachers_board_has_not_left_their_game(own_site):
    site = own_site()
    room = Classroom(site, "Ann", "Ben")
    game = room.pair()[0]
    black, white = room.pupils if game["you"] == ["first"] else room.pupils[::-1]
    game = black.play(black.look(game), "h8 i9 j8", white)
    room.teacher.ok("PUT", f"{room.path}/screen", {})
    with room.attending([white]) as [calls]:
        site.clock.skip(100)
        receive(calls, "pulse")
        assert black.attempt(game, "claim").status_code == 409
    room.teacher.ok("DELETE", f"{room.path}/screen")
    site.clock.skip(100)
    assert black.command(game, "claim")["outcome"]


def test_outsiders_see_neither_names_nor_games(any_site):
    room = Classroom(any_site, "Zebedee", "Yolanda")
    room.allow(outsiders=True)
    pupil, outsider, stranger = room.pupils[0], any_site.account(), any_site.account()
    in_class = room.pair(rated=True)[0]
    outside = pupil.play(pupil.challenge(outsider, rated=True, listed=True), BLACK_WINS, outsider)
    assert "Zebedee" not in json.dumps(outsider.look(outside))
    assert "Zebedee" not in outsider.get(f"/games/{outside['id']}/sgf").text
    for game in (in_class, outside):
        for path in ("/api/games/{}", "/games/{}", "/games/{}/sgf", "/games/{}/analysis"):
            assert stranger.get(path.format(game["id"])).status_code == 403
        assert room.teacher.look(game)["hidden"]
    assert stranger.get(f"/players/{pupil.name}").status_code == 404
    for path in ("/lobby", "/leaderboard", f"/players/{outsider.name}"):
        assert pupil.name not in stranger.get(path).text
    assert outside["id"] in room.teacher.listed(f"/players/{pupil.name}")


def test_the_analysis_of_a_class_game_has_no_names_to_pass_on_to_a_study(site):
    room = Classroom(site, "Zebedee", "Yolanda")
    game = room.pupils[0].command(room.pair()[0], "resign")
    page = room.teacher.get(f"/games/{game['id']}/analysis")
    assert page.status_code == 200
    assert "Zebedee" not in page.text


def test_a_pupils_study_is_only_for_the_class(any_site):
    room = Classroom(any_site, "Ann", "Ben")
    ann, ben = room.pupils
    document = ann.post("/files/read?name=a.txt", content="h8 i9 j8").json()
    study = ann.ok("POST", "/files/studies", document)["id"]
    for path in (f"/studies/{study}", f"/files/studies/{study}"):
        for reader in (ann, ben, room.teacher):
            assert reader.get(path).status_code == 200, path
        for outsider in (any_site.stranger(), any_site.account()):
            assert outsider.get(path).status_code == 403, path


def test_a_pupil_cannot_share_a_collection(site):
    [ann] = Classroom(site, "Ann").pupils
    source = ann.upload("/files/collections?name=ours.sgf", "(;GM[4]SZ[15]PB[Ann];B[hh];W[hi])")
    assert ann.put(f"/collections/{source}/sharing", json={"shared": True}).status_code == 403


def test_a_class_can_do_without_outsiders(site):
    room, outsider = Classroom(site, "Ann", "Ben"), site.account()
    ann, ben = room.pupils
    theirs, hers = outsider.create("friend", listed=True), ann.create("friend")
    for client, path, body in [
        (ann, f"/api/games/{theirs['id']}/join", None),
        (outsider, f"/api/games/{hers['id']}/join", None),
        (ann, "/api/games", {"opponent": "friend", "listed": True}),
        (ann, "/api/games", {"opponent": "friend", "invite": outsider.name}),
        (ann, "/lobby/pair", {"opponent": "friend"}),
        (ann, f"{Event(outsider).path}/players", {}),
    ]:
        assert client.post(path, json=body).status_code == 403, path
    challenge = {"opponent": "friend", "invite": ann.name}
    assert outsider.post("/api/games", json=challenge).status_code == 404
    ben.ok("POST", f"/api/games/{hers['id']}/join")
    room.allow(outsiders=True)
    game = ann.command(ann.ok("POST", f"/api/games/{theirs['id']}/join"), "resign")
    room.allow(outsiders=False)
    assert outsider.attempt(game, "rematch").status_code == 403


def test_a_class_can_do_without_chat(site):
    room = Classroom(site, "Ann", "Ben")
    path = f"/games/{room.pair()[0]['id']}/chat"
    room.pupils[0].ok("POST", path, {"text": "hello"})
    room.allow(chat=False)
    assert room.pupils[0].post(path, json={"text": "hello"}).status_code == 403


def test_a_class_can_do_without_the_engine(site):
    room = Classroom(site, "Ann")
    [ann], puzzle = room.pupils, next(iter(starter_puzzles()))
    game = ann.create("computer", level=1)
    with ann.socket("/analysis/live") as socket:  # open before the teacher's change
        room.allow(hints=False)
        for ask in ("analyse", "describe", "review", "judge"):
            socket.send(json.dumps({"id": 1, "ask": ask, "position": {"moves": ["h8"]}}))
            assert "Your teacher" in receive(socket, "error")["detail"]
    assert ann.post(f"/games/{game['id']}/hint").status_code == 403
    assert ann.post(f"/puzzles/{puzzle}/hint", json={"moves": []}).status_code == 403
    move = {"type": "move", "point": "h8", "seq": game["seq"]}
    assert ann.ok("POST", f"/games/{game['id']}/coached-move", move)["unchecked"]


def test_only_a_cards_password_may_be_typed_in_capitals(site):
    [card], stranger = Classroom(site, "Ann").cards, site.stranger()
    assert stranger.log_in(card["login"].upper(), card["password"].upper()).is_success
    assert stranger.log_in(site.account().name, PASSWORD.upper()).status_code == 401


def test_a_new_card_replaces_the_old_one(any_site):
    room = Classroom(any_site, "Ann")
    [ann], [old] = room.pupils, room.cards
    [new] = room.teacher.ok("POST", f"{room.path_of(ann)}/card")["cards"]
    assert ann.get("/api/me").status_code == 401
    assert ann.log_in(old["login"], old["password"]).status_code == 401
    assert room.log_in(new).ok("GET", "/api/me") == {"name": old["login"]}


def test_an_account_that_joins_with_the_code_stays_its_owners(any_site):
    room, joiner, newcomer = Classroom(any_site), any_site.account(), any_site.stranger()
    code = room.code()
    assert joiner.ok("POST", "/join", {"code": f" {code.upper()}", "name": "Ann"})["cards"] == []
    form = {"code": code, "name": "ann"}
    assert "If that is you" in newcomer.post("/join", json=form).json()["detail"]
    [card] = newcomer.ok("POST", "/join", form | {"namesake": True})["cards"]
    assert room.teacher.post(f"{room.path_of(joiner)}/card").status_code == 403
    room.allow(joinable=False)
    assert any_site.stranger().post("/join", json={"code": code, "name": "Ben"}).status_code == 404
    room.teacher.ok("DELETE", room.path)
    assert joiner.get("/account").status_code == 200
    assert newcomer.log_in(card["login"], card["password"]).status_code == 401


def test_the_table_shows_who_has_done_what(any_site):
    room = Classroom(any_site, "=Ann", "Ben")
    ann, position = room.pupils[0], {"moves": BLACK_WINS.split()[:-1]}
    for task in (
        {"kind": "lesson", "lesson": "five"},
        {"kind": "puzzles", "count": 2, "theme": "five"},
        {"kind": "position", "title": "Finish", "position": position, "level": 1},
    ):
        room.teacher.ok("POST", f"{room.path}/assignments", task)
    ann.ok("POST", "/lessons/five?step=1", {"answers": ["g5"]})
    puzzle = next(each for each in starter_puzzles().values() if "five" in each.themes)
    winning = any_site.guest().ok("POST", f"/puzzles/{puzzle.id}/hint", {"moves": []})["hint"]
    ann.ok("POST", f"/puzzles/{puzzle.id}/move", {"moves": [winning]})
    start = re.search(r'data-act="POST (\S+/game)"', ann.get(room.path).text)[1]
    ann.play(ann.look(ann.ok("POST", start)), "l8")
    download = room.teacher.get(f"{room.path}/assignments.csv").content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(download))
    assert header[2].endswith(f"(out of {len(LESSONS['five'].steps)})")
    assert rows == [["'=Ann", ann.name, "1", "1", "1"], ["Ben", room.pupils[1].name, "0", "0", "0"]]
    assert "1 / 2 ✓ Done" in words_of(room.teacher.get(f"{room.path}/assignments"))


def test_a_lesson_is_assigned_only_once(site):
    room, task = Classroom(site), {"kind": "lesson", "lesson": "five"}
    room.teacher.ok("POST", f"{room.path}/assignments", task)
    assert room.teacher.post(f"{room.path}/assignments", json=task).status_code == 409


def test_an_admin_finds_a_pupil_by_the_name_that_the_game_log_shows(any_site):
    [pupil] = Classroom(any_site, "Xanthippe Lee").pupils
    found = words_of(any_site.admin().get("/admin/users?search=xanthippe"))
    assert f"{pupil.name} Xanthippe Lee" in found


@pytest.mark.parametrize("afterwards", ["undo", "restart", "remove"])
def test_a_position_that_was_won_stays_done(site, afterwards):
    room = Classroom(site, "Ann")
    [ann], position = room.pupils, {"moves": BLACK_WINS.split()[:-1]}
    task = {"kind": "position", "title": "Finish", "position": position, "level": 1}
    room.teacher.ok("POST", f"{room.path}/assignments", task)
    start = re.search(r'data-act="POST (\S+/game)"', ann.get(room.path).text)[1]
    game = ann.play(ann.look(ann.ok("POST", start)), "l8")
    if afterwards == "remove":
        ann.ok("DELETE", f"/games/{game['id']}")
        assert ann.listed("/games") == []
    else:
        assert not ann.command(game, afterwards)["outcome"]
    assert "✓ Done" in words_of(room.teacher.get(f"{room.path}/assignments"))


def test_a_round_calls_pupils_to_nothing_but_its_boards(site):
    room = Classroom(site, "Ann", "Ben")
    room.pair()
    room.teacher.ok("PUT", f"{room.path}/screen", {"position": {"moves": ["h8"]}})
    [board] = Event(room.teacher, class_id=room.id).pair()
    with room.pupils[0].socket("/me/calls") as socket:
        calls = receive(socket, "calls")
    assert (calls["boards"], calls["screen"]) == ([board["game"]], None)


def test_a_game_that_the_wall_no_longer_shows_keeps_nobody_from_being_paired(site):
    room = Classroom(site, "Ann", "Ben")
    ann, ben = room.pupils
    [left], _ = room.pair([ann]), ann.play(ann.challenge(ben), BLACK_WINS, ben)
    with room.attending(room.pupils):
        room.teacher.ok("POST", f"{room.path}/games", {})
    [bens] = ben.ok("GET", "/api/me/games")["games"]
    assert bens["setup"]["opponent"] == "friend"
    assert not ann.look(left)["outcome"]


def test_a_pupil_has_their_real_name_against_the_computer(any_site):
    [ann] = Classroom(any_site, "Ann").pupils
    assert ann.create("computer")["players"]["first"]["name"] == "Ann"


def test_namesakes_can_be_told_apart(site):
    room = Classroom(site, "张伟", "张伟", "Ann")
    with room.attending(room.pupils):
        page = words_of(room.pupils[2].get(room.path))
    assert all(f"张伟 ({pupil.name})" in page for pupil in room.pupils[:2])


def test_calling_the_roll_enters_pupils_who_are_new_to_the_class(site):
    room = Classroom(site, "Ann")
    event = Event(room.teacher, class_id=room.id)
    cards = room.teacher.ok("POST", f"{room.path}/pupils", {"names": "Ben\nCleo\nDan"})["cards"]
    with room.attending([room.log_in(card) for card in cards[:2]]):
        room.teacher.ok("POST", f"{room.path}/tournaments/{event.id}/absences")
    assert event.points().keys() == {"Ann", "Ben", "Cleo"}


def test_pages_do_not_offer_what_the_class_forbids(site):
    room, puzzle = Classroom(site, "Ann"), next(iter(starter_puzzles()))
    [ann], game = room.pupils, room.pupils[0].create()
    for is_allowed in (True, False):
        room.allow(hints=is_allowed, outsiders=is_allowed)
        assert ('id="hint" hidden' not in ann.get(f"/puzzles/{puzzle}").text) == is_allowed
        assert ('"review": true' in ann.get(f"/games/{game['id']}").text) == is_allowed
        assert ('id="pairing" hidden' not in ann.get("/lobby").text) == is_allowed
