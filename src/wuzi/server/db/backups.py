"""Backups. Whatever the site runs on, a backup is one SQLite file with the same tables."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import (
    JSON,
    URL,
    Connection,
    Integer,
    LargeBinary,
    MetaData,
    delete,
    func,
    insert,
    select,
)
from sqlalchemy.exc import DBAPIError

from wuzi.i18n import UserError
from wuzi.server.db.connections import file_url, is_file, name_of, open_engine
from wuzi.server.db.schema import (
    cannot_use,
    is_missing_file,
    no_site,
    revision_of,
    sole_access,
    upgrade,
)

_ROWS_AT_ONCE = 2_000
_LARGE_ROWS_AT_ONCE = 4  # a row with a binary column can be many megabytes
_SITE_TABLES = ("users", "games")


def back_up(url: URL, path: Path) -> None:
    """Copy one moment of a database, which may be in use and is not upgraded."""
    if is_file(url) and str(path.resolve()) in _files_of(url):
        raise UserError("{path} is part of the database itself.", path=path)
    with _snapshot(url) as (source, revision), TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, "backup")
        unfinished.touch(mode=0o600)
        if is_file(url):
            source.exec_driver_sql("VACUUM INTO ?", (str(unfinished),))
        else:
            with sole_access(file_url(unfinished)) as copy:
                upgrade(copy, revision)
                _copy_rows(source, copy, _tables_of(copy))
        with unfinished.open("r+b") as file:
            os.fsync(file.fileno())
        unfinished.replace(path)


def _files_of(url: URL) -> list[str]:
    path = Path(str(url.database)).resolve()
    return [f"{path}{suffix}" for suffix in ("", "-wal", "-shm", "-journal")]


def restore(path: Path, url: URL, check: Callable[[Connection], None] | None = None) -> None:
    """Fill a database that holds no users or games. If that fails, it still holds none.

    `check` first gets a scratch copy of the backup, which it may refuse or change.
    """
    with _upgraded_copy(path, check) as source, sole_access(url) as target:
        tables = _tables_of(source)
        if revision_of(target) and any(
            target.scalar(select(tables.tables[name].c.id).limit(1)) for name in _SITE_TABLES
        ):
            raise UserError(
                "{name} already holds a site. Restore into a new database or data folder.",
                name=name_of(url),
            )
        upgrade(target)
        for table in tables.sorted_tables:  # a site without users may still have left other rows
            target.execute(delete(table))
        _copy_rows(source, target, tables)
        if target.dialect.name == "postgresql":
            _advance_sequences(target, tables)


def _advance_sequences(db: Connection, tables: MetaData) -> None:
    """SQLite and MySQL give out ids after the highest stored one. PostgreSQL must be told."""
    for table in tables.sorted_tables:
        if "id" in table.c and isinstance(table.c.id.type, Integer):
            sequence = func.pg_get_serial_sequence(table.name, "id")
            db.execute(select(func.setval(sequence, func.max(table.c.id))))


@contextmanager
def _snapshot(url: URL) -> Iterator[tuple[Connection, str]]:
    if is_missing_file(url):
        raise no_site(url)
    engine = open_engine(url, writes=not is_file(url))  # there, VACUUM is its own transaction
    try:
        with engine.connect() as db:
            if not is_file(url):
                db.execution_options(isolation_level="REPEATABLE READ")
            if not (revision := revision_of(db)):
                raise no_site(url)
            yield db, revision
    except DBAPIError as error:
        raise cannot_use(url, error) from None
    finally:
        engine.dispose()


@contextmanager
def _upgraded_copy(path: Path, check: Callable[[Connection], None] | None) -> Iterator[Connection]:
    """The backup itself stays as it is, whichever version wrote it."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "backup")
        back_up(file_url(path), copy)
        with sole_access(file_url(copy)) as db:
            upgrade(db)
            if check:
                check(db)
            yield db


def _tables_of(backup: Connection) -> MetaData:
    tables = MetaData()
    tables.reflect(backup, only=lambda name, _: name != "alembic_version")
    for table in tables.sorted_tables:
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return tables


def _copy_rows(source: Connection, target: Connection, tables: MetaData) -> None:
    for table in tables.sorted_tables:
        is_large = any(isinstance(column.type, LargeBinary) for column in table.columns)
        at_once = _LARGE_ROWS_AT_ONCE if is_large else _ROWS_AT_ONCE
        rows = source.execute(select(table), execution_options={"yield_per": at_once})
        try:
            for part in rows.mappings().partitions(at_once):
                target.execute(insert(table), [dict(row) for row in part])
        except (JSONDecodeError, UnicodeDecodeError):
            raise UserError("A row of the table {name} is damaged.", name=table.name) from None
