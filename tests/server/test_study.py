import json
import re

import pytest

from tests.releases.stored import RELEASES
from tests.running import BLACK_WINS, CARELESS, receive, wuzi
from wuzi import Engine, Rule, read_records
from wuzi.coach.puzzles import starter_puzzles


def ask(socket, question, moves, number=1, **fields):
    message = {"id": number, "ask": question, "position": {"moves": moves.split()}, **fields}
    socket.send(json.dumps(message))


def test_analysis_streams_and_stops_when_the_question_changes(site):
    with site.guest().socket("/analysis/live") as socket:
        ask(socket, "analyse", "c3 e4 d6")
        first, second = receive(socket, "analysis"), receive(socket, "analysis")
        assert (len(first["lines"]), second["depth"] >= first["depth"]) == (3, True)
        ask(socket, "describe", "h8 a1 i8", number=2)
        facts = receive(socket, "description")
        assert (facts["threats"]["black"]["j8"], facts["weights"]["j8"][1] > 500) == ("three", True)
        ask(socket, "forced_win", "h8 a1 i8 o1 j9 a15 j10 o15", number=3)
        later = [receive(socket)]
        while later[-1]["type"] != "forced_win":
            later.append(receive(socket))
    assert len(later[-1]["moves"]) == 5
    assert all(message.get("id", 3) == 3 for message in later)


@pytest.mark.parametrize("question", ["analyse", "judge", "review"])
def test_a_bad_position_is_explained(site, question):
    with site.guest().socket("/analysis/live") as socket:
        ask(socket, question, "h8 h8")
        assert "Move 2 (h8)" in receive(socket, "error")["detail"]


def test_a_running_online_game_is_not_analysed_for_its_player(site):
    black, white = site.guest(), site.guest()
    game = black.play(black.challenge(white), "h8 i9 h9 h10", white)
    with black.socket("/analysis/live") as socket:
        ask(socket, "analyse", "h9 h10 h8 i9 g8")
        assert "still playing" in receive(socket, "error")["detail"]
        black.command(game, "resign")
        ask(socket, "analyse", "h9 h10 h8 i9 g8")
        assert receive(socket, "analysis")["lines"]


def test_a_review_is_stored_and_gives_its_player_puzzles(own_site):
    site = own_site()
    me = site.guest()
    game, reviews = me.play(me.create(), CARELESS), []
    for _ in range(2):
        with me.socket("/analysis/live") as socket:
            ask(socket, "review", CARELESS, game=game["id"])
            messages = [receive(socket)]
            while messages[-1]["type"] != "review":
                messages.append(receive(socket))
        reviews.append((messages[-1], any(each["type"] == "reviewing" for each in messages)))
        site.kill()
        site.start()
    assert reviews == [(reviews[0][0], True), (reviews[0][0], False)]
    assert site.sql("SELECT engine FROM reviews") == [(Engine().name(Rule.FREESTYLE),)]
    assert reviews[0][0]["moves"][-1]["label"] == "missed_win"
    me.register()
    assert "appear here" not in me.get("/puzzles").text


def test_a_review_stored_by_the_first_release_is_made_anew(own_site, new_database):
    database = new_database("sqlite")
    wuzi("restore", RELEASES[0] / "site.sqlite3", "--database-url", database)
    site = own_site(database=database)
    stored = site.sql("SELECT position_key FROM reviews")
    with site.guest().socket("/analysis/live") as socket:
        ask(socket, "review", CARELESS)
        assert receive(socket, "review")["summary"].startswith("Nobody made five")
    assert site.sql("SELECT position_key FROM reviews WHERE engine IS NOT NULL") == stored


def test_a_study_is_shared_by_link_and_changed_only_by_its_owner(any_site):
    owner, reader = any_site.guest(), any_site.guest()
    document = owner.post("/files/read?name=<b>.sgf", content="(;B[hh]C[好棋])").json()
    study = owner.ok("POST", "/files/studies", document)
    path = f"/files/studies/{study['id']}"
    owner.register()
    assert reader.ok("GET", path) == {"version": 1, "document": document}
    assert "&lt;b&gt;" in owner.get("/studies").text
    assert reader.put(f"{path}?version=1", json=document).status_code == 403
    assert owner.ok("PUT", f"{path}?version=1", document | {"title": "new"})["version"] == 2
    assert owner.ok("PUT", f"{path}?version=1", document | {"title": "new"})["version"] == 2
    assert owner.put(f"{path}?version=1", json=document).status_code == 409
    owner.ok("DELETE", f"/studies/{study['id']}")
    assert reader.get(path).status_code == 404


@pytest.mark.parametrize(
    "tree", [[], [1], [0, 4], [2, 0], [1, 9999], [1, -4], [1] * 2000, "x"], ids=len
)
def test_a_malformed_study_is_refused(site, tree):
    response = site.guest().post("/files/studies", json={"chapters": [{"tree": tree}]})
    assert response.status_code in (400, 422)


def test_all_of_a_players_games_come_in_one_file(any_site):
    me = any_site.account()
    me.play(me.create(), BLACK_WINS)
    me.play(me.create(rule="renju", size=19), "s19")
    records = read_records(me.get("/games.sgf").content)
    found = [(len(each.main_line()), each.result, each.players["black"]) for each in records]
    assert found == [(9, "B+", me.name), (1, "", me.name)]


@pytest.mark.parametrize("grade", [2, 5])
def test_a_puzzle_takes_winning_moves_and_remembers_success(any_site, grade):
    puzzle = next(each for each in starter_puzzles().values() if each.grade == grade)
    me, board, moves = any_site.guest(), puzzle.position.board(), []

    def answer(move):
        return me.ok("POST", f"/puzzles/{puzzle.id}/move", {"moves": [*moves, move]})

    verdict = answer("pass")
    assert verdict["verdict"] == "wrong"
    while verdict["verdict"] != "solved":
        move = str(Engine().analyse(board, nodes=200_000).best)
        verdict = answer(move)
        assert verdict["verdict"] != "wrong"
        for played in filter(None, (move, verdict.get("reply"))):
            board.play(played)
            moves.append(played)
    account = any_site.account()
    me.log_in(account.name)
    assert account.get("/puzzles").text.count("✓") == 1


def test_a_puzzle_from_a_game_with_white_first_keeps_its_colours(site):
    me = site.guest()
    game = me.play(me.create(white_first=True), CARELESS)
    with me.socket("/analysis/live") as socket:
        ask(socket, "review", CARELESS, game=game["id"])
        assert receive(socket, "review")["puzzles"]
    own = re.search(r'href="(/puzzles/\w+)"', me.get("/puzzles").text)[1]
    assert "White to play" in me.get(own).text
