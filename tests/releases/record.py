"""Record this version's API transcript, and the database that it leaves."""

import json
import tempfile
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path

from tests.running import BLACK_WINS, CARELESS, PASSWORD, WUZI, RunningSite, receive, wuzi
from wuzi.coach.puzzles import starter_puzzles

STUDY = {"title": "花月 🙂", "chapters": [{"black": ["h8"], "first": "white"}]}


class Recorder:
    def __init__(self, site):
        self.steps, self.people = [], defaultdict(site.stranger)

    def call(self, who, method, path, body=None):
        if method == "WS":
            with self.people[who].socket(path) as socket:
                receive(socket)
                socket.send(json.dumps(body))
                status, answer = None, receive(socket)
        else:
            response = self.people[who].request(method, path, json=body)
            status, answer = response.status_code, response.json() if response.content else None
        request = {"who": who, "method": method, "path": path, "body": body}
        self.steps.append(request | {"status": status, "answer": answer})
        return answer

    def command(self, who, game, kind, by="POST", **fields):
        path = f"/api/games/{game['id']}/{'live' if by == 'WS' else 'commands'}"
        return self.call(who, by, path, {"type": kind, "seq": game["seq"], **fields})

    def play(self, game, moves, players=("ann", "小林")):
        for ply, point in enumerate(moves.split()):
            game = self.command(players[ply % len(players)], game, "move", point=point)
        return game

    def online(self, **settings):
        game = self.call("ann", "POST", "/api/games", {"opponent": "friend", **settings})
        return self.call("小林", "POST", f"/api/games/{game['id']}/join")


def use_the_api(api):
    for path in ("/healthz", "/readyz", "/api/me", "/api/games/none"):
        api.call("ann", "GET", path)
    api.call("ann", "POST", "/api/guests")
    for who, name in (("ann", "ann"), ("小林", "小林"), ("twin", "ANN")):
        api.call(who, "POST", "/api/users", {"name": name, "password": "first choice"})
        api.call(who, "PUT", "/api/me/password", {"current": "first choice", "new": PASSWORD})
    api.call("ann", "DELETE", "/api/session")
    api.call("ann", "POST", "/api/session", {"name": "ann", "password": PASSWORD})
    api.call("ann", "GET", "/api/me")

    rated = api.play(api.online(rated=True, clock={"initial": 600, "increment": 5}), BLACK_WINS)
    rematch = api.command("小林", api.command("ann", rated, "rematch"), "rematch")["rematch"]
    api.command("ann", api.call("ann", "GET", f"/api/games/{rematch}"), "abort")

    game = api.play(api.online(opening="swap2", rule="standard"), "h8 h9 j9", ["ann"])
    game = api.play(api.command("小林", game, "choose", choice="add_two"), "a1 a2", ["小林"])
    game = api.play(api.command("ann", game, "choose", choice="white"), "c3 d4")
    for kind, accept in (("undo", True), ("draw", False), ("restart", True), ("draw", True)):
        game = api.command("ann", game, kind)
        game = api.command("小林", game, "answer", offer=game["offer"]["id"], accept=accept)

    game = api.command("ann", api.online(), "move", "WS", point="h8")
    api.command("ann", game, "move", "WS", point="h9")
    api.command("ann", game, "claim")
    api.command("小林", game, "resign", "WS")

    game = api.call("ann", "POST", "/api/games", {"opponent": "local", "rule": "renju", "size": 13})
    game = api.play(game, "h8 a1 i8 a3 j9 a5 j10 a7", ["ann"])
    api.command("ann", game, "move", point="j8")
    api.call("小林", "GET", f"/api/games/{game['id']}")
    api.call("ann", "POST", "/api/games", {"opponent": "computer", "level": 8, "white_first": True})
    api.call("ann", "POST", "/api/games", {"opponent": "nobody"})
    return rated


def use_the_pages(ann, rated):
    """Returns texts that pages must show, by path."""
    ann.ok("POST", f"/games/{rated['id']}/chat", {"text": "好棋 🙂"})
    study, game = ann.ok("POST", "/files/studies", STUDY), ann.play(ann.create(), CARELESS)
    with ann.socket("/analysis/live") as socket:
        question = {"id": 1, "ask": "review", "position": {"moves": game["moves"]}}
        socket.send(json.dumps(question | {"game": game["id"]}))
        assert receive(socket, "review")["puzzles"]
    puzzle, moves = next(iter(starter_puzzles())), []
    while moves[-1:] != [None]:
        moves.append(ann.ok("POST", f"/puzzles/{puzzle}/hint", {"moves": moves})["hint"])
        moves.append(ann.ok("POST", f"/puzzles/{puzzle}/move", {"moves": moves}).get("reply"))
    return {
        "/studies": STUDY["title"],
        f"/files/studies/{study['id']}": '"black":["h8"]',
        f"/admin/games/{rated['id']}": "好棋 🙂",
        "/leaderboard": "1662",
        "/players/ann": "<dd>2</dd>",
    }


def write_lines(path, items):
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    path.write_text(f"[\n{lines}\n]\n", "utf-8")


def main():
    folder = Path(__file__).with_name(version("wuzi"))
    folder.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningSite(Path(scratch, "data"), command=WUZI) as site,
    ):
        api = Recorder(site)
        pages = use_the_pages(api.people["ann"], use_the_api(api))
        site.users("admin", "ann")
        shown = [{"path": path, "text": text} for path, text in pages.items()]
        for (game_id,) in site.sql("SELECT id FROM games ORDER BY created_at"):
            path = f"/api/games/{game_id}"
            shown.append({"path": path, "answer": api.people["ann"].ok("GET", path)})
        wuzi("backup", folder / "site.sqlite3", *site.storage)
        for (puzzle,) in site.sql("SELECT id FROM puzzles WHERE NOT solved"):
            shown.append({"path": f"/puzzles/{puzzle}", "text": puzzle})
    write_lines(folder / "transcript.json", api.steps)
    write_lines(folder / "shown.json", shown)


if __name__ == "__main__":
    main()
