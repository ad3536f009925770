"""Exports that wait to be fetched, since in-app browsers can only download from an address."""

from sqlalchemy import Connection, delete, insert, select

from wuzi.i18n import N_
from wuzi.server.errors import NotFound
from wuzi.server.games.model import new_game_id
from wuzi.server.study.tables import downloads

_KEPT_SECONDS = 600


def add(db: Connection, user_id: int, content: bytes, now: float) -> str:
    """Store an export in place of the user's previous one, and return its id."""
    drop_expired(db, now)
    db.execute(delete(downloads).filter_by(user_id=user_id))
    values = {"id": (download_id := new_game_id()), "created_at": now, "content": content}
    db.execute(insert(downloads).values(user_id=user_id, **values))
    return download_id


def content_of(db: Connection, download_id: str, now: float) -> bytes:
    is_fresh = downloads.c.created_at > now - _KEPT_SECONDS
    content: bytes | None = db.scalar(
        select(downloads.c.content).filter_by(id=download_id).where(is_fresh)
    )
    if content is None:
        raise NotFound(N_("This download has expired. Ask for it again."))
    return content


def drop_expired(db: Connection, now: float) -> None:
    db.execute(delete(downloads).where(downloads.c.created_at < now - _KEPT_SECONDS))
