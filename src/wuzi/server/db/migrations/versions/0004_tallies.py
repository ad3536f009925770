"""Counts of each user's results, in place of the indexes by which profiles counted them."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_RESULTS = {"wins": "= '{own}'", "draws": "IS NULL", "losses": "<> '{own}'"}


def upgrade() -> None:
    for name, winner in _RESULTS.items():
        op.add_column("users", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
        counts = (
            f"(SELECT count(*) FROM games WHERE {seat}_id = users.id AND opponent = 'friend'"
            f" AND reason <> 'aborted' AND winner_seat {winner.format(own=seat)})"
            for seat in ("first", "second")
        )
        op.execute(f"UPDATE users SET {name} = {' + '.join(counts)}")
    for seat in ("first", "second"):
        op.drop_index(f"ix_games_{seat}_results", "games")
