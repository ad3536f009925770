"""Awaited hosts, removed games, the owners of reviews, puzzles' colours, and downloads."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_FLAGS = [("games", "first_removed"), ("games", "second_removed"), ("puzzles", "white_first")]


def upgrade() -> None:
    op.add_column("games", sa.Column("awaited_seat", sa.String(length=8)))
    for table, name in _FLAGS:
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    with op.batch_alter_table("reviews") as reviews:
        reviews.add_column(sa.Column("user_id", sa.Integer()))
        reviews.create_index("ix_reviews_user_id", ["user_id"])
        reviews.create_foreign_key(
            "fk_reviews_user_id", "users", ["user_id"], ["id"], ondelete="CASCADE"
        )
    op.create_table(
        "downloads",
        sa.Column("user_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("content", sa.LargeBinary(length=2147483648), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_downloads_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_downloads")),
        sa.UniqueConstraint("id", name=op.f("uq_downloads_id")),
    )
