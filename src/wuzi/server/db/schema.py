"""Bringing a database to this version's schema, however many nodes try at once."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from wuzi.i18n import UserError
from wuzi.server.db.connections import cause_of, is_file, name_of, open_engine

_MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/*.py"))

_WAIT_SECONDS = 600
# Each is held until its connection closes. SQLite's write lock does the same for a transaction.
_LOCKS = {
    "postgresql": f"SELECT 1 FROM pg_advisory_lock({int.from_bytes(b'wuzi')})",
    "mysql": f"SELECT GET_LOCK(MD5(CONCAT('wuzi ', DATABASE())), {_WAIT_SECONDS})",
}


@contextmanager
def sole_access(url: URL, *, create: bool = True) -> Iterator[Connection]:
    """A transaction during which no other wuzi starts on this database."""
    if is_missing_file(url):
        if not create:
            raise no_site(url)
        Path(str(url.database)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = open_engine(url, writes=True, busy_seconds=_WAIT_SECONDS)
    try:
        with engine.begin() as db:
            if engine.name in _LOCKS and not db.scalar(text(_LOCKS[engine.name])):
                raise UserError("Another wuzi is still upgrading {name}.", name=name_of(url))
            yield db
    except DBAPIError as error:
        raise cannot_use(url, error) from None
    finally:
        engine.dispose()


def is_missing_file(url: URL) -> bool:
    return is_file(url) and not Path(str(url.database)).is_file()


def no_site(url: URL) -> UserError:
    return UserError("{name} holds no wuzi site.", name=name_of(url))


def cannot_use(url: URL, error: Exception) -> UserError:
    return UserError("Cannot use {name}: {cause}.", name=name_of(url), cause=cause_of(error))


def revision_of(db: Connection) -> str | None:
    """None for a database without wuzi's tables. Refuses one from a newer version."""
    if not inspect(db).has_table("alembic_version"):
        return None
    revision: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in REVISIONS:
        name = name_of(db.engine.url)
        raise UserError("{name} was written by a newer wuzi. Upgrade.", name=name)
    return revision


def upgrade(db: Connection, revision: str = REVISIONS[-1]) -> None:
    if revision_of(db) == revision:
        return  # importing Alembic is slow
    if db.dialect.name == "postgresql" and not revision_of(db):
        _check_encoding(db)
    from alembic import command, config

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)


def _check_encoding(db: Connection) -> None:
    """Any encoding but UTF8 would refuse some names, or count their bytes as characters."""
    if (encoding := db.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise UserError(
            "{name} has the encoding {encoding}, and wuzi needs UTF8. Make one with:"
            " createdb --encoding=UTF8 --template=template0 NAME",
            name=name_of(db.engine.url),
            encoding=encoding,
        )


def make_ready(url: URL) -> None:
    with sole_access(url) as db:
        upgrade(db)
    if is_file(url):  # only now, since this changes the file
        _use_write_ahead_log(url)


def _use_write_ahead_log(url: URL) -> None:
    """While another node opens the file, this fails at once instead of waiting its turn."""
    for _ in range(_WAIT_SECONDS):
        with closing(sqlite3.connect(str(url.database))) as db, suppress(sqlite3.OperationalError):
            db.execute("PRAGMA journal_mode=WAL")
            return
        time.sleep(0.1)
    raise UserError("Another program keeps {name} locked.", name=name_of(url))
