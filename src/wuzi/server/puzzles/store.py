"""Puzzles in the database: progress, and those that a review finds in a player's own game."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from wuzi.coach.puzzles import Puzzle
from wuzi.rules.position import Position
from wuzi.server.puzzles.tables import puzzles

_POSITION = TypeAdapter(Position)


def _add(db: Connection, user_id: int, puzzle: Puzzle, now: float, *, own: bool) -> None:
    key = {"user_id": user_id, "id": puzzle.id}
    if not db.execute(select(puzzles.c.id).filter_by(**key)).first():
        values = {"grade": puzzle.grade, "solved": False, "created_at": now}
        values["white_first"] = puzzle.white_first
        position = asdict(puzzle.position) if own else None
        db.execute(insert(puzzles).values(position=position, **key, **values))


def add_own(
    db: Connection, user_id: int, found: Iterable[Puzzle], white_first: bool, now: float
) -> None:
    for puzzle in found:
        _add(db, user_id, replace(puzzle, white_first=white_first), now, own=True)


def own_puzzles(db: Connection, user_id: int) -> dict[str, Puzzle]:
    """By id, newest first."""
    query = select(puzzles).where(puzzles.c.user_id == user_id, puzzles.c.position.is_not(None))
    rows = db.execute(query.order_by(puzzles.c.created_at.desc()))
    return {
        row.id: Puzzle(_POSITION.validate_python(row.position), row.grade, row.white_first)
        for row in rows
    }


def solved_ids(db: Connection, user_id: int) -> set[str]:
    return set(db.scalars(select(puzzles.c.id).filter_by(user_id=user_id, solved=True)))


def mark_solved(db: Connection, user_id: int, puzzle: Puzzle, now: float) -> None:
    _add(db, user_id, puzzle, now, own=False)
    db.execute(update(puzzles).filter_by(user_id=user_id, id=puzzle.id).values(solved=True))


def has_progress(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(puzzles.c.user_id == user_id)


def merge_guest(db: Connection, guest_id: int, user_id: int) -> None:
    """Where both have the same puzzle, one row stays, and is solved if either was."""
    theirs, ours = (
        {row.id: row.solved for row in db.execute(select(puzzles).filter_by(user_id=owner))}
        for owner in (guest_id, user_id)
    )
    for puzzle_id in theirs.keys() & ours.keys():
        spare = user_id if theirs[puzzle_id] else guest_id
        db.execute(delete(puzzles).filter_by(user_id=spare, id=puzzle_id))
    db.execute(update(puzzles).filter_by(user_id=guest_id).values(user_id=user_id))
