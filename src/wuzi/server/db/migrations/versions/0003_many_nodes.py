"""The last outage, and indexes that keep lists quick however many games there are."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("down_since", "up_since"):
        op.add_column("heartbeat", sa.Column(name, sa.Double(), nullable=False, server_default="0"))
    op.create_index("ix_games_kind", "games", ["opponent", "status", "rule", "created_at", "id"])
    op.drop_index("ix_games_opponent_status_created_at", "games")
    op.drop_index("ix_games_created_at", "games")
    for seat in ("first", "second"):
        columns = [f"{seat}_id", "opponent", "winner_seat", "reason"]
        op.create_index(f"ix_games_{seat}_results", "games", columns)
    op.create_index("ix_logins_expires_at", "logins", ["expires_at"])
