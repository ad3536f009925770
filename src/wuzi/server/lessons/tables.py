"""The table of the steps that each user has finished."""

from sqlalchemy import Column, String, Table

from wuzi.server.db.metadata import metadata, user_column

lesson_steps = Table(
    "lesson_steps",
    metadata,
    user_column("user_id", "CASCADE", primary_key=True),
    Column("lesson", String(32), primary_key=True),
    Column("step", String(32), primary_key=True),
)
