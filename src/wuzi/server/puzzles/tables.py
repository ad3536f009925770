"""The tables of each user's puzzles, and of their rating as a solver."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    Integer,
    String,
    Table,
    false,
)

from wuzi.server.db.metadata import metadata, user_column

# A row with a position is a puzzle from the user's own games. A row without one records their
# progress in a starter puzzle.
puzzles = Table(
    "puzzles",
    metadata,
    user_column("user_id", "CASCADE", primary_key=True),
    Column("id", String(24), primary_key=True),
    Column("position", JSON(none_as_null=True)),
    Column("grade", Integer, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("white_first", Boolean, nullable=False, server_default=false()),
    Column("hinted", Boolean, nullable=False, server_default=false()),
    # What the first try counted for in the rating, and when a failed puzzle comes back.
    Column("score", Double),
    Column("due_at", Double),
)

solvers = Table(
    "solvers",
    metadata,
    user_column("user_id", "CASCADE", primary_key=True, autoincrement=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
)
