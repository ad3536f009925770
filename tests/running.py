"""The real program, run as users run it, and a small client for its site."""

import itertools
import json
import os
import subprocess
import sys
import time

import httpx
from websockets.sync.client import connect

WUZI = [sys.executable, "-m", "wuzi"]
PASSWORD = "five in a row"
BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8"
# White ignores the open three on g4 to g6, and Black then fails to make the open four.
CARELESS = "f2 h5 g4 j5 j4 i4 g6 i5 g5 a1 o15"
_numbers = itertools.count(1)


def wuzi(*arguments, check=True, **options):
    done = subprocess.run(
        [*WUZI, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        env=os.environ | {"PYTHONUTF8": "1"},
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == check, done.stderr
    return done


def eventually(probe, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def new_name():
    return f"player{next(_numbers)}"


class RunningSite:
    def __init__(self, data_dir, *flags, command=WUZI, **env):
        self.data_dir, self.port, self.clients = data_dir, 0, []
        self._command = [*command, "serve", "--data-dir", str(data_dir), *flags]
        self._env = os.environ | {"WUZI_RATE_LIMITS": "false", "WUZI_ENGINE_WORKERS": "1"} | env
        self._errors = data_dir.parent / f"{data_dir.name}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for client in self.clients:
            client.close()
        self.process.terminate()
        self.process.communicate(timeout=30)
        assert "Traceback" not in self._errors.read_text(), self._errors.read_text()

    def start(self):
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=self._env,
                cwd=self.data_dir.parent,
            )
        greeting = self.process.stdout.readline()
        assert greeting, self._errors.read_text()
        self.url = greeting.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        assert self.stranger().get("/healthz").status_code == 200

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stranger(self, **headers):
        self.clients.append(
            Client(base_url=self.url, timeout=60, trust_env=False, verify=False, headers=headers)
        )
        return self.clients[-1]

    def guest(self):
        client = self.stranger()
        client.ok("POST", "/api/guests")
        return client

    def account(self, name=None, **fields):
        client = self.stranger()
        client.register(name, **fields)
        return client

    def admin(self):
        client = self.account()
        self.users("admin", client.name)
        return client

    def users(self, *arguments, **options):
        return wuzi("users", *arguments, "--data-dir", self.data_dir, **options)


class Client(httpx.Client):
    name = None

    def ok(self, method, path, body=None):
        response = self.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def register(self, name=None, **fields):
        self.name = name or new_name()
        self.ok("POST", "/api/users", {"name": self.name, "password": PASSWORD, **fields})

    def log_in(self, name, password=PASSWORD):
        return self.post("/api/session", json={"name": name, "password": password})

    def create(self, opponent="local", **settings):
        return self.ok("POST", "/api/games", {"opponent": opponent, **settings})

    def challenge(self, other, **settings):
        """An online game that `other` has joined."""
        return other.ok("POST", f"/api/games/{self.create('friend', **settings)['id']}/join")

    def look(self, game):
        return self.ok("GET", f"/api/games/{game['id']}")

    def attempt(self, game, kind, **fields):
        command = {"type": kind, "seq": game["seq"], **fields}
        return self.post(f"/api/games/{game['id']}/commands", json=command)

    def command(self, game, kind, **fields):
        response = self.attempt(game, kind, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def play(self, game, moves, other=None):
        """Play the moves, taking turns with `other` if there is one."""
        for client, point in zip(itertools.cycle([self, other or self]), moves.split()):
            game = client.command(game, "move", point=point)
        return game

    def await_game(self, game, condition, seconds=30):
        return eventually(lambda: condition(seen := self.look(game)) and seen, seconds)

    def await_turn(self, game):
        return self.await_game(game, lambda seen: seen["outcome"] or seen["to_act"] in seen["you"])

    def socket(self, path, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        url = str(self.base_url.join(path)).replace("http", "ws", 1)
        return connect(url, additional_headers={"cookie": cookie}, proxy=None, **options)

    def live(self, game, **options):
        return self.socket(f"/api/games/{game['id']}/live", **options)


def receive(socket, kind=None):
    while True:
        message = json.loads(socket.recv(30))
        if kind in (None, message["type"]):
            return message
