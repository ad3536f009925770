"""PostgreSQL, MariaDB and Redis, each started on loopback in a folder of its own."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest
import redis
from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import OperationalError

from tests.running import SECRET, eventually

DATABASES = ("sqlite", "postgresql", "mariadb")
_DEBIAN_FOLDERS = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
_SEARCHED = os.pathsep.join([os.environ["PATH"], *map(str, _DEBIAN_FOLDERS)])
_numbers = itertools.count(1)


def program(name):
    if found := shutil.which(name, path=_SEARCHED):
        return found
    give_up = pytest.fail if os.environ.get("WUZI_TESTS_NEED_PROGRAMS") else pytest.skip
    return give_up(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self, inside=None):
        self._inside = inside

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="wuzi-", dir=self._inside))
        self._account = {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # databases refuse to run as root
            self._account = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        self.install()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def launch(self, name, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [program(name), *map(str, arguments)]
            return subprocess.Popen(command, stdout=log, stderr=log, cwd="/", **self._account)

    def install(self):
        pass

    def answers(self):
        return is_listening(self.port)

    def start(self):
        self.process = self.launch(*self.command())
        eventually(lambda: self.process.poll() is not None or self.answers(), 60)
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children()]


class DatabaseServer(Service):
    def run(self, statement):
        engine = create_engine(self.own_url(), poolclass=NullPool, isolation_level="AUTOCOMMIT")
        with engine.connect() as db:
            db.exec_driver_sql(statement)

    def answers(self):
        try:
            self.run("SELECT 1")
        except OperationalError:
            return False
        return True


class Postgres(DatabaseServer):
    stop_signal = getattr(signal, "SIGQUIT", signal.SIGTERM)  # at once, as in a crash

    def install(self):
        options = ("--no-sync", "--auth=trust", "--username=wuzi", "--encoding=UTF8", "--no-locale")
        self.launch("initdb", self.folder / "data", *options).wait()

    def command(self):
        return "postgres", "-D", self.folder / "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""

    def own_url(self):
        return f"postgresql+psycopg://wuzi@127.0.0.1:{self.port}/postgres"

    def new_database(self):
        self.run(f"CREATE DATABASE {(name := f'site{next(_numbers)}')}")
        return f"postgresql://wuzi:{SECRET}@127.0.0.1:{self.port}/{name}"


class MariaDB(DatabaseServer):
    sizes = ("--innodb-log-file-size=16M",)

    def _options(self):
        return "--no-defaults", f"--datadir={self.folder / 'data'}", *self.sizes

    def install(self):
        plain = ("--auth-root-authentication-method=normal", "--skip-test-db")
        self.launch("mariadb-install-db", *self._options(), *plain).wait()

    def command(self):
        address = ("--bind-address=127.0.0.1", f"--port={self.port}")
        return "mariadbd", *self._options(), *address, f"--socket={self.folder / 'socket'}"

    def own_url(self):
        return f"mysql+pymysql://root@127.0.0.1:{self.port}"

    def new_database(self):
        """In Latin-1, ignoring case: the worst default that a server may have."""
        self.run(f"CREATE DATABASE {(name := f'site{next(_numbers)}')} CHARACTER SET latin1")
        self.run(f"GRANT ALL ON {name}.* TO wuzi@localhost IDENTIFIED BY '{SECRET}'")
        return f"mysql://wuzi:{SECRET}@127.0.0.1:{self.port}/{name}"


SERVERS = {"sqlite": None, "postgresql": Postgres, "mariadb": MariaDB}


class Redis(Service):
    """It saves nothing, so a restart loses every job."""

    def command(self):
        address = ("--bind", "127.0.0.1", "--port", self.port)
        return "redis-server", *address, "--save", "", "--requirepass", SECRET

    @property
    def url(self):
        return f"redis://:{SECRET}@127.0.0.1:{self.port}/0"

    def run(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)
