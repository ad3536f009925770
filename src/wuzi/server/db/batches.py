"""Running a statement for many rows, in one round trip to the database.

A driver's `executemany` waits for the server after each row, and then for Python's lock, which
the busy event loop holds. So the rows are sent as one JSON value, which the server unpacks.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import orjson
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    bindparam,
    column,
    func,
    literal_column,
)
from sqlalchemy.dialects import mysql, sqlite
from sqlalchemy.sql.dml import UpdateBase

Row = dict[str, ColumnElement[Any]]
_ROWS = bindparam("rows", type_=JSON)


class Batch:
    def __init__(self, build: Callable[[Row], UpdateBase], **like: Column[Any]) -> None:
        """`build` makes the statement for one row, whose fields have the types of `like`.

        The statement may have no parameters but the row's fields.
        """
        self._statement = cache(lambda dialect: build(_ROW_OF[dialect](like)))
        self._json_fields = [name for name, each in like.items() if isinstance(each.type, JSON)]

    def execute(self, db: Connection, rows: list[dict[str, Any]]) -> int:
        """Return the number of rows that were changed. The rows may be altered."""
        if db.dialect.name != "sqlite":
            return db.execute(self._statement(db.dialect.name), {"rows": rows}).rowcount
        # SQLAlchemy would take longer to prepare each row than SQLite takes to store it.
        for name in self._json_fields:
            for row in rows:
                row[name] = orjson.dumps(row[name]).decode()
        return db.exec_driver_sql(self._sqlite_text, rows).rowcount

    @cached_property
    def _sqlite_text(self) -> str:
        return str(self._statement("sqlite").compile(dialect=sqlite.dialect(paramstyle="named")))


def _sqlite_row(like: dict[str, Column[Any]]) -> Row:
    """SQLite runs in this process, so it has no round trips and can use `executemany`."""
    return {name: bindparam(name, type_=each.type) for name, each in like.items()}


def _postgresql_row(like: dict[str, Column[Any]]) -> Row:
    fields = (column(name, each.type) for name, each in like.items())
    table = func.json_to_recordset(_ROWS).table_valued(*fields).render_derived(with_types=True)
    return dict(table.c.items())


def _mysql_row(like: dict[str, Column[Any]]) -> Row:
    types = {name: each.type.compile(mysql.dialect()) for name, each in like.items()}
    fields = ", ".join(f"`{name}` {kind} PATH '$.{name}'" for name, kind in types.items())
    table = func.json_table(_ROWS, literal_column(f"'$[*]' COLUMNS ({fields})")).table_valued(*like)
    return dict(table.c.items())


_ROW_OF = {"sqlite": _sqlite_row, "postgresql": _postgresql_row, "mysql": _mysql_row}
