"""From a database's address to connections that behave alike on all three."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from wuzi.i18n import UserError
from wuzi.server.runtime.extras import require_extra
from wuzi.server.settings import Settings

FILE_NAME = "wuzi.sqlite3"
_CONNECT_SECONDS = 3
_BUSY_SECONDS = 4
# A node that freezes in a transaction must not hold its locks for long.
_IDLE_TRANSACTION = "SET idle_in_transaction_session_timeout = '60s'"

# By a URL's scheme: the dialect, which also names the extra, and its driver.
_POSTGRESQL, _MYSQL = ("postgresql", "psycopg"), ("mysql", "pymysql")
_SERVERS = {"postgresql": _POSTGRESQL, "postgres": _POSTGRESQL, "mysql": _MYSQL, "mariadb": _MYSQL}
_DRIVER_OPTIONS: dict[str, dict[str, Any]] = {
    "postgresql": {
        "client_encoding": "utf8",
        "tcp_user_timeout": 15_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    },
    "mysql": {"charset": "utf8mb4", "read_timeout": 600, "write_timeout": 60},
}


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return file_url(settings.data_dir / FILE_NAME)
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    scheme = url.get_backend_name().lower()
    if scheme == "sqlite" and url.database not in (None, "", ":memory:"):
        return file_url(Path(url.database or ""))
    if scheme not in _SERVERS or not url.database:
        raise UserError(
            "The database URL must look like postgresql://user:password@host/name,"
            " mysql://user:password@host/name or sqlite:///path."
        )
    require_extra(*_SERVERS[scheme])
    return url.set(drivername="+".join(_SERVERS[scheme]))


def is_file(url: URL) -> bool:
    return url.drivername == "sqlite"


def name_of(url: URL) -> str:
    """For messages, so without the password or options."""
    if is_file(url):
        return str(url.database)
    return str(URL.create(url.get_backend_name(), None, None, url.host, url.port, url.database))


def cause_of(error: Exception) -> str:
    """The first line of the driver's message. Later lines can quote stored values."""
    text = str(error.orig if isinstance(error, DBAPIError) else error)
    return text.partition("\n")[0].rstrip(".") or type(error).__name__


def open_engine(url: URL, *, writes: bool, busy_seconds: float = _BUSY_SECONDS) -> Engine:
    """An engine for reading uses no transactions, since a rollback makes psycopg drop its plans."""
    if is_file(url):
        engine = create_engine(url, connect_args={"timeout": busy_seconds}, hide_parameters=True)
        event.listen(engine, "connect", _configure_sqlite)
        if writes:
            event.listen(engine, "begin", _begin_sqlite)
        return engine
    options = {"connect_timeout": _CONNECT_SECONDS} | _DRIVER_OPTIONS[url.get_backend_name()]
    engine = create_engine(
        url,
        connect_args={name: value for name, value in options.items() if name not in url.query},
        isolation_level="READ COMMITTED" if writes else "AUTOCOMMIT",
        skip_autocommit_rollback=True,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    if engine.name == "postgresql":
        event.listen(engine, "connect", _configure_postgresql)
    return engine


def _configure_postgresql(connection: Any, _: object) -> None:
    connection.execute(_IDLE_TRANSACTION)
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves
    for pragma in ("synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A deferred transaction that reads and then writes fails at once if another wrote between.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
