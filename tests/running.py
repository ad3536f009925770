"""The real program, run as users run it, and a small client for its site."""

import itertools
import json
import os
import re
import subprocess
import sys
import time
from tempfile import TemporaryFile

import httpx
import psutil
from sqlalchemy import text
from websockets.sync.client import connect

from tests import skipping_clock
from tests.forking import launch
from wuzi.server.db.connections import database_url, open_engine
from wuzi.server.settings import Settings

WUZI = [sys.executable, "-m", "wuzi"]
PASSWORD = "five in a row"
SECRET = "not-for-the-log"
BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8"
# White ignores the open three on g4 to g6, and Black then fails to make the open four.
CARELESS = "f2 h5 g4 j5 j4 i4 g6 i5 g5 a1 o15"
_numbers = itertools.count(1)


def wuzi(*arguments, check=True, input=""):
    with TemporaryFile() as stdin, TemporaryFile("w+", encoding="utf-8") as stderr:
        stdin.write(input.encode(errors="surrogateescape"))
        stdin.seek(0)
        env = os.environ | {"PYTHONUTF8": "1"}
        process = launch(arguments, stdin=stdin, stderr=stderr, env=env)
        stdout = process.communicate(timeout=300)[0]
        stderr.seek(0)
        done = subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr.read())
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == check, done.stderr
    return done


def eventually(probe, seconds=30):
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(1.5 * pause, 0.1))
    return result


def has_ended(process):
    """An orphan stays listed as a zombie until the system gets round to reaping it."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def url_of(database):
    return database_url(Settings(database_url=database))


def sql(database, statement, **values):
    engine = open_engine(url_of(database), writes=False)
    try:
        with engine.begin() as db:
            result = db.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None
    finally:
        engine.dispose()


def new_name():
    return f"player{next(_numbers)}"


class Running:
    """A long-running command, which has started once it prints its `greeting`.

    It is run by the tests' launcher, unless a `command` such as `WUZI` is given.
    """

    def __init__(self, log, arguments, command=None, **env):
        self._log, self._arguments, self._command = log, arguments, command
        self._env = os.environ | {"WUZI_RATE_LIMITS": "false", "WUZI_ENGINE_WORKERS": "1"} | env

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log(), self.log()
        assert SECRET not in self.log()
        assert PASSWORD not in self.log()

    def log(self):
        return self._log.read_text()

    def start(self, *arguments):
        arguments = [*self._arguments, *arguments]
        with self._log.open("a") as log:
            options = {"stderr": log, "env": self._env, "cwd": self._log.parent}
            if self._command:
                command = [*self._command, *arguments]
                self.process = subprocess.Popen(
                    command, stdout=subprocess.PIPE, text=True, **options
                )
            else:
                self.process = launch(arguments, **options)
        self.greeting = self.process.stdout.readline()
        assert self.greeting, self.log()

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            assert SECRET not in self.process.communicate(timeout=30)[0]
            assert self.process.returncode == 0 or os.name == "nt", self.log()

    def kill(self):
        self.process.kill()
        self.process.communicate()


class RunningWorker(Running):
    def __init__(self, folder, redis_url, **options):
        log = folder / f"worker{next(_numbers)}.log"
        super().__init__(log, ["worker", "--redis-url", redis_url], **options)


class RunningBot(Running):
    """`wuzi bot`, as the bot of this client."""

    def __init__(self, folder, bot, *arguments):
        log = folder / f"bot{next(_numbers)}.log"
        super().__init__(log, ["bot", bot.base_url, *arguments], WUZI_BOT_TOKEN=bot.token)

    def __exit__(self, *_):
        """Its log may hold the traceback of a user's function, but none of ours."""
        self.stop()
        assert "wuzi/bot" not in self.log(), self.log()

    def says(self, words):
        """The next line that holds these words."""
        for line in self.process.stdout:
            if words in line:
                return line
        raise AssertionError(f"It ended without saying {words!r}: {self.log()}")


class RunningSite(Running):
    def __init__(self, data_dir, *flags, database=None, **options):
        self.data_dir, self.port, self.clients = data_dir, 0, []
        self.database = database or f"sqlite:///{data_dir / 'wuzi.sqlite3'}"
        self.storage = ("--database-url", database) if database else ("--data-dir", str(data_dir))
        log = data_dir.parent / f"{data_dir.name}{next(_numbers)}.log"
        self.clock = skipping_clock.SkippingClock(clock_file := log.with_suffix(".clock"))
        options[skipping_clock.VARIABLE] = str(clock_file)
        super().__init__(log, ["serve", *self.storage, *flags], **options)

    def __exit__(self, *_):
        for client in self.clients:
            client.close()
        super().__exit__()

    def start(self):
        super().start("--port", str(self.port))
        self.url = self.greeting.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        assert self.stranger().get("/healthz").status_code == 200

    def sql(self, statement, **values):
        return sql(self.database, statement, **values)

    def metric(self, name):
        lines = self.stranger().get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))

    def welcome(self, client):
        """The same person, visiting this node."""
        twin = self.stranger()
        twin.cookies, twin.name = dict(client.cookies), client.name
        return twin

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

    def bot(self, owner):
        return self.holding(**owner.ok("POST", "/api/bots", {"name": new_name()}))

    def holding(self, name, token):
        client = self.stranger(authorization=f"Bearer {token}")
        client.name, client.token = name, token
        return client

    def admin(self):
        client = self.account()
        self.users("admin", client.name)
        return client

    def users(self, *arguments, **options):
        return wuzi("users", *arguments, *self.storage, **options)


class Client(httpx.Client):
    name = None

    def ok(self, method, path, body=None):
        response = self.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def upload(self, path, content):
        """The result of a route that reports its progress, or else its refusal."""
        body = json.dumps(content) if isinstance(content, dict) else content
        last = json.loads(self.post(path, content=body).text.splitlines()[-1])
        return last.get("result", last)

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

    def listed(self, path):
        """The ids of the games that a page links to."""
        return re.findall(r'href="(?:/admin)?/games/(\w+)"', self.get(path).text)

    def tally(self, name):
        """Wins, draws and losses, as the profile shows them."""
        return list(map(int, re.findall(r"<dd>(\d+)</dd>", self.get(f"/players/{name}").text)))

    def socket(self, path, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        url = str(self.base_url.join(path)).replace("http", "ws", 1)
        headers = {"cookie": cookie, "authorization": self.headers.get("authorization", "")}
        return connect(url, additional_headers=headers, proxy=None, **options)

    def live(self, game, **options):
        return self.socket(f"/api/games/{game['id']}/live", **options)


def receive(socket, kind=None):
    while True:
        message = json.loads(socket.recv(30))
        if kind in (None, message.get("type")):
            return message
