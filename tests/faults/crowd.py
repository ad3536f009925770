"""Players who keep playing rated games through any fault, and remember what they were told."""

import json
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import httpx
from websockets import WebSocketException

from tests.running import eventually, receive

# Two rows of alternating stones make no five. Then Black wins.
MOVES = [f"{column}{row}" for row in (1, 3) for column in "abcdefgh"]
MOVES += "h8 a15 i8 c15 j8 e15 k8 g15 l8".split()  # noqa: SIM905
AWAY = "The site cannot use its database just now. Try again in a moment."
_FAILURES = (OSError, WebSocketException, httpx.TransportError)
_GIVE_UP_SECONDS = 90


class Unavailable(Exception):
    pass


class Crowd:
    def __init__(self, nodes, tables=4, clock=120):
        self._nodes, self._clock = nodes, clock
        self.acknowledged, self.refusals = defaultdict(list), set()
        self._ending = threading.Event()
        # Each player sits at two tables, so that changes to one rating meet.
        players = [nodes[0].account() for _ in range(max(tables, 2))]
        self._pairs = [(players[number - 1], players[number]) for number in range(tables)]
        self._visits = {(each, node): node.welcome(each) for each in players for node in nodes}

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self._pairs))
        self._tables = [self._pool.submit(self._keep_playing, pair) for pair in self._pairs]
        self.play_on()
        return self

    def __exit__(self, failure, *_):
        self._ending.set()
        self._pool.shutdown()
        for table in self._tables:
            table.result()
        if not failure:
            self._check_what_is_stored()

    def moves(self):
        return sum(map(len, [*self.acknowledged.values()]))

    def play_on(self, moves=20):
        wanted = self.moves() + moves
        eventually(lambda: self.moves() >= wanted or any(t.done() for t in self._tables), 60)

    def _insist(self, action, player, *arguments):
        """Send the same thing again, to any node, until one answers."""
        give_up = time.monotonic() + _GIVE_UP_SECONDS
        while True:
            try:
                return action(self._visits[player, random.choice(self._nodes)], *arguments)
            except (Unavailable, *_FAILURES):
                assert time.monotonic() < give_up, "the site never came back"
                time.sleep(0.1)

    def _checked(self, status, answer):
        if status == 503:
            self.refusals.add(answer["detail"])
            raise Unavailable
        assert status < 300, answer
        return answer

    def _post(self, client, path, body=None):
        response = client.post(path, json=body)
        return self._checked(response.status_code, response.json())

    def _move(self, client, game, point, sockets):
        if client not in sockets:
            sockets[client] = client.live(game, legacy=True)
        try:
            sockets[client].send(json.dumps({"type": "move", "point": point, "seq": game["seq"]}))
            while True:
                answer = receive(sockets[client])
                if point in self._checked(answer.get("status", 200), answer)["moves"]:
                    return answer
        except (Unavailable, *_FAILURES):
            sockets.pop(client).close()
            raise

    def _keep_playing(self, pair):
        settings = {"opponent": "friend", "rated": True, "clock": {"initial": self._clock}}
        while not self._ending.is_set():
            game, sockets = self._insist(self._post, pair[0], "/api/games", settings), {}
            game = self._insist(self._post, pair[1], f"/api/games/{game['id']}/join")
            for ply, point in enumerate(MOVES):
                game = self._insist(self._move, pair[ply % 2], game, point, sockets)
                self.acknowledged[game["id"]].append(point)
            assert (game["outcome"]["winner"], game["outcome"]["reason"]) == ("black", "five")
            for socket in sockets.values():
                socket.close()

    def _check_what_is_stored(self):
        sql, stored, seqs = self._nodes[0].sql, defaultdict(list), defaultdict(list)
        for game, seq, kind, data in sql("SELECT * FROM events ORDER BY game_id, seq"):
            seqs[game].append(seq)
            if kind == "Moved":
                stored[game].append((json.loads(data) if isinstance(data, str) else data)["point"])
        rated = dict(sql("SELECT game_id, count(*) FROM rating_changes GROUP BY game_id"))
        for game, points in self.acknowledged.items():
            assert stored[game] == points == MOVES
            assert seqs[game] == list(range(1, len(seqs[game]) + 1))
            assert rated[game] == 2
        changes = Counter(user for (user,) in sql("SELECT user_id FROM rating_changes"))
        assert dict(sql("SELECT user_id, games FROM ratings")) == changes
        assert dict(sql("SELECT id, wins + losses FROM users WHERE name IS NOT NULL")) == changes
