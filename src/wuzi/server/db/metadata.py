"""What the features' `tables.py` files share. Every change to a table needs a migration.

Times are stored as Unix seconds.
"""

from typing import Any

from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, MetaData, String
from sqlalchemy.dialects.mysql import LONGBLOB

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

BLOB = LargeBinary().with_variant(LONGBLOB, "mysql")


def user_column(name: str, on_delete: str, **options: Any) -> Column[int]:
    return Column(name, Integer, ForeignKey("users.id", ondelete=on_delete), **options)


def game_column(**options: Any) -> Column[str]:
    return Column("game_id", String(16), ForeignKey("games.id", ondelete="CASCADE"), **options)
