"""The database schema. Every change to it needs a migration. Times are Unix seconds."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    false,
)
from sqlalchemy.dialects.mysql import LONGBLOB

from wuzi.game.policy import Policy
from wuzi.game.seats import Seat
from wuzi.game.setup import POLICIES

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

_BLOB = LargeBinary().with_variant(LONGBLOB, "mysql")


def _user(name: str, on_delete: str, **options: Any) -> Column[int]:
    return Column(name, Integer, ForeignKey("users.id", ondelete=on_delete), **options)


def _game(**options: Any) -> Column[str]:
    return Column("game_id", String(16), ForeignKey("games.id", ondelete="CASCADE"), **options)


# A guest is a user without a name.
users = Table(
    "users",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String(24)),
    Column("name_key", String(96), unique=True),
    Column("password_hash", String(255)),
    Column("phone", String(32)),
    Column("admin", Boolean, nullable=False, default=False),
    Column("disabled", Boolean, nullable=False, default=False),
    Column("created_at", Double, nullable=False),
    Column("wins", Integer, nullable=False, server_default="0"),
    Column("draws", Integer, nullable=False, server_default="0"),
    Column("losses", Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,  # a deleted user's id must never return
)

logins = Table(
    "logins",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    _user("user_id", "CASCADE", nullable=False, index=True),
    Column("expires_at", Double, nullable=False, index=True),
)

# A game is its events. This row repeats what lists and sweeps need, in the same transaction.
games = Table(
    "games",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("setup", JSON, nullable=False),
    Column("opponent", String(16), nullable=False),
    Column("rule", String(16), nullable=False),
    Column("listed", Boolean, nullable=False),
    _user("first_id", "SET NULL"),
    _user("second_id", "SET NULL"),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("status", String(16), nullable=False),
    Column("plies", Integer, nullable=False),
    Column("black_seat", String(8)),
    Column("winner_seat", String(8)),
    Column("reason", String(16)),
    Column("deadline", Double, index=True),
    Column("computer_to_act", Boolean, nullable=False, index=True),
    # The seat of a host who has not looked at the game since it started.
    Column("awaited_seat", String(8)),
    # An online game that this player has removed from their own list.
    Column("first_removed", Boolean, nullable=False, server_default=false()),
    Column("second_removed", Boolean, nullable=False, server_default=false()),
    Index(None, "first_id", "created_at"),
    Index(None, "second_id", "created_at"),
    Index("ix_games_kind", "opponent", "status", "rule", "created_at", "id"),
)

SEAT_COLUMNS = {Seat.FIRST: games.c.first_id, Seat.SECOND: games.c.second_id}


def _where_policy(holds: Callable[[Policy], bool]) -> ColumnElement[bool]:
    return games.c.opponent.in_([kind for kind, policy in POLICIES.items() if holds(policy)])


ONLINE = _where_policy(lambda policy: policy.online)
COUNTS = _where_policy(lambda policy: policy.counts)
WITHOUT_ENGINE_HELP = _where_policy(lambda policy: not policy.engine_help)

events = Table(
    "events",
    metadata,
    _game(primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(24), nullable=False),
    Column("data", JSON, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    Column("id", Integer, primary_key=True),
    _game(nullable=False, index=True),
    _user("user_id", "CASCADE", nullable=False, index=True),
    Column("text", String(300), nullable=False),
    Column("at", Double, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    _user("user_id", "CASCADE", primary_key=True),
    Column("rule", String(16), primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("updated_at", Double, nullable=False),
    Index(None, "rule", "rating"),
)

# Its key is what makes it impossible to rate a game twice.
rating_changes = Table(
    "rating_changes",
    metadata,
    _game(primary_key=True),
    _user("user_id", "CASCADE", primary_key=True),
    Column("rule", String(16), nullable=False),
    Column("before", Double, nullable=False),
    Column("after", Double, nullable=False),
    Column("at", Double, nullable=False),
    Index(None, "user_id", "rule", "at"),
)

# `document` is compressed JSON. `version` keeps one tab from overwriting another's work.
studies = Table(
    "studies",
    metadata,
    Column("id", String(16), primary_key=True),
    _user("user_id", "CASCADE", nullable=False, index=True),
    Column("title", String(100), nullable=False),
    Column("version", Integer, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("document", _BLOB, nullable=False),
)

# A user's latest export, for a short while: some browsers can only download from an address.
downloads = Table(
    "downloads",
    metadata,
    _user("user_id", "CASCADE", primary_key=True, autoincrement=False),
    Column("id", String(16), nullable=False, unique=True),
    Column("created_at", Double, nullable=False),
    Column("content", _BLOB, nullable=False),
)

# Keyed by the moves, not by the game: a game can be taken up again after its review.
# It is erased with the user who first asked for it. Release 0.1.0 did not note who that was.
reviews = Table(
    "reviews",
    metadata,
    Column("position_key", String(24), primary_key=True),
    Column("moves", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
    _user("user_id", "CASCADE", index=True),
)

# A user's progress in a starter puzzle; or, with a position, a puzzle from their own games.
puzzles = Table(
    "puzzles",
    metadata,
    _user("user_id", "CASCADE", primary_key=True),
    Column("id", String(24), primary_key=True),
    Column("position", JSON(none_as_null=True)),
    Column("grade", Integer, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("white_first", Boolean, nullable=False, server_default=false()),
)

# One row: when the site was last known to be up, while any clock ran; and its last outage.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("down_since", Double, nullable=False, server_default="0"),
    Column("up_since", Double, nullable=False, server_default="0"),
)
