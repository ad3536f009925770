"""Users in the database."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    String,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from wuzi.i18n import N_
from wuzi.server.accounts.names import name_key
from wuzi.server.accounts.tallies import count_games
from wuzi.server.db.tables import (
    ONLINE,
    SEAT_COLUMNS,
    chat,
    games,
    logins,
    puzzles,
    reviews,
    studies,
    users,
)
from wuzi.server.errors import Conflict, NotFound


@dataclass(frozen=True)
class User:
    id: int
    name: str | None
    """None for a guest."""
    phone: str | None = field(repr=False)
    password_hash: str | None = field(repr=False)
    admin: bool
    disabled: bool
    created_at: float

    @property
    def tag(self) -> str:
        """How a browser tells accounts apart. A restored site may give an id out again."""
        return f"{self.id}-{self.created_at:.3f}"


USER_COLUMNS = [users.c[name] for name in User.__annotations__]
_PHONE_MARKS = " -()"


def user_from(row: Row[Any]) -> User:
    return User(*row[: len(USER_COLUMNS)])


def find_by_name(db: Connection, name: str) -> User | None:
    key = name_key(name).replace("\0", "?")  # no name has either, but PostgreSQL refuses a NUL
    row = db.execute(select(*USER_COLUMNS).where(users.c.name_key == key)).first()
    return user_from(row) if row else None


def require_by_name(db: Connection, name: str) -> User:
    if not (user := find_by_name(db, name)):
        raise NotFound(N_("There is no player with that name."))
    return user


def search(db: Connection, text: str, offset: int, limit: int | None) -> list[User]:
    """Accounts whose name or phone number contains `text`, newest first."""
    key = name_key(text).replace("\0", "?")
    matches = users.c.name_key.contains(key, autoescape=True)
    phone: ColumnElement[Any] = users.c.phone
    for mark in _PHONE_MARKS:
        key, phone = key.replace(mark, ""), func.replace(phone, mark, "", type_=String)
    if key:
        matches |= phone.contains(key, autoescape=True)
    query = select(*USER_COLUMNS).where(matches).order_by(users.c.id.desc())
    return [user_from(row) for row in db.execute(query.offset(offset).limit(limit))]


def is_last_admin(db: Connection, user: User) -> bool:
    others = select(users.c.id).where(users.c.admin, ~users.c.disabled, users.c.id != user.id)
    return user.admin and not db.scalar(others.limit(1))


def lock(db: Connection, *user_ids: int) -> None:
    """Make other nodes wait, until this transaction ends, to lock or change these users."""
    query = select(users.c.id).where(users.c.id.in_(user_ids)).order_by(users.c.id)
    db.execute(query.with_for_update(key_share=True)).all()


def add_guest(db: Connection, now: float) -> int:
    key = db.execute(insert(users).values(created_at=now)).inserted_primary_key
    assert key
    return int(key[0])


def add_account(
    db: Connection, name: str, password_hash: str, phone: str | None, now: float
) -> int:
    if find_by_name(db, name):
        raise Conflict(N_("That name is taken."))
    user_id = add_guest(db, now)
    change(
        db, user_id, name=name, name_key=name_key(name), password_hash=password_hash, phone=phone
    )
    return user_id


def change(db: Connection, user_id: int, **values: object) -> None:
    db.execute(update(users).where(users.c.id == user_id).values(values))


def end_logins(db: Connection, user_id: int) -> None:
    db.execute(delete(logins).where(logins.c.user_id == user_id))


def set_password(db: Connection, user_id: int, password_hash: str) -> None:
    change(db, user_id, password_hash=password_hash)
    end_logins(db, user_id)


def set_disabled(db: Connection, user_id: int, *, disabled: bool) -> None:
    change(db, user_id, disabled=disabled)
    if disabled:
        end_logins(db, user_id)


def _adopt_puzzles(db: Connection, guest_id: int, user_id: int) -> None:
    """Where both have the same puzzle, one row stays, solved if either is."""
    theirs, ours = (
        {row.id: row.solved for row in db.execute(select(puzzles).filter_by(user_id=owner))}
        for owner in (guest_id, user_id)
    )
    for puzzle_id in theirs.keys() & ours.keys():
        spare = user_id if theirs[puzzle_id] else guest_id
        db.execute(delete(puzzles).filter_by(user_id=spare, id=puzzle_id))


def adopt_guest(db: Connection, guest_id: int, user_id: int) -> None:
    """Give a guest's things to an account, except games that they played against each other."""
    # Unlike `lock`, this also holds up another node that is adding something for the guest.
    db.execute(select(users.c.id).filter_by(id=guest_id).with_for_update()).all()
    for seat, seated in SEAT_COLUMNS.items():
        against_another = SEAT_COLUMNS[seat.other].is_distinct_from(user_id)
        adopted = (seated == guest_id, or_(~ONLINE, against_another))
        count_games(db, user_id, seat, *adopted)
        db.execute(update(games).where(*adopted).values({seated: user_id}))
    _adopt_puzzles(db, guest_id, user_id)
    for table in (chat, studies, puzzles, reviews):
        db.execute(update(table).where(table.c.user_id == guest_id).values(user_id=user_id))
    end_logins(db, guest_id)
    still_seated = exists().where(or_(*(seated == guest_id for seated in SEAT_COLUMNS.values())))
    db.execute(delete(users).where(users.c.id == guest_id, ~still_seated))
