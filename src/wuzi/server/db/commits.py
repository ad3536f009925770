"""Committing many changes as one transaction, without letting one's failure spoil the others."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError, OperationalError

_ATTEMPTS = 3
_POSTGRESQL_DEADLOCK, _MYSQL_DEADLOCK = "40P01", 1213


class Change(NamedTuple):
    store: Callable[[Connection, list[Any]], Sequence[Any]]
    """Takes the items of all the changes that name it, and gives a result for each."""
    item: Any


def commit(engine: Engine, changes: list[Change], attempts: int = _ATTEMPTS) -> list[Any]:
    """Return each change's result or, for a change that was rolled back, its exception."""
    try:
        with engine.begin() as db:
            return _store(db, changes)
    except Exception as error:
        if isinstance(error, OperationalError) and not _lost_a_race(error):
            return [error] * len(changes)
        # Failures are rare, so a batch runs without savepoints and is then split.
        if middle := len(changes) // 2:
            return commit(engine, changes[:middle]) + commit(engine, changes[middle:])
        return (
            commit(engine, changes, attempts - 1) if _lost_a_race(error) and attempts else [error]
        )


def _store(db: Connection, changes: list[Change]) -> list[Any]:
    items = defaultdict(list)
    for store, item in changes:
        items[store].append(item)
    results = {store: iter(store(db, alike)) for store, alike in items.items()}
    return [next(results[store]) for store, _ in changes]


def _lost_a_race(error: Exception) -> bool:
    """Another node wrote first. Run again, the change will see what it wrote."""
    if isinstance(error, OperationalError) and error.orig:
        is_mysql_deadlock = error.orig.args[:1] == (_MYSQL_DEADLOCK,)
        return is_mysql_deadlock or getattr(error.orig, "sqlstate", "") == _POSTGRESQL_DEADLOCK
    return isinstance(error, IntegrityError)
