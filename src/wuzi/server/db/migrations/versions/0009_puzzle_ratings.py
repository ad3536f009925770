"""The solvers' ratings, and when a failed puzzle comes back."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "puzzles", sa.Column("hinted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("puzzles", sa.Column("score", sa.Double()))
    op.add_column("puzzles", sa.Column("due_at", sa.Double()))
    op.create_table(
        "solvers",
        sa.Column("user_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_solvers_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_solvers")),
    )
