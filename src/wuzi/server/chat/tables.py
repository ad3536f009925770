"""The table of chat lines."""

from sqlalchemy import (
    Column,
    Double,
    Integer,
    String,
    Table,
)

from wuzi.server.db.metadata import game_column, metadata, user_column

chat = Table(
    "chat",
    metadata,
    Column("id", Integer, primary_key=True),
    game_column(nullable=False, index=True),
    user_column("user_id", "CASCADE", nullable=False, index=True),
    Column("text", String(300), nullable=False),
    Column("at", Double, nullable=False),
)
