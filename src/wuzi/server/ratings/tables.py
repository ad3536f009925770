"""The tables of current ratings, and of the change that each game made."""

from sqlalchemy import (
    Column,
    Double,
    Index,
    Integer,
    String,
    Table,
)

from wuzi.server.db.metadata import game_column, metadata, user_column

ratings = Table(
    "ratings",
    metadata,
    user_column("user_id", "CASCADE", primary_key=True),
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
    game_column(primary_key=True),
    user_column("user_id", "CASCADE", primary_key=True),
    Column("rule", String(16), nullable=False),
    Column("before", Double, nullable=False),
    Column("after", Double, nullable=False),
    Column("at", Double, nullable=False),
    Index(None, "user_id", "rule", "at"),
)
