"""Routes that carry whole records and studies."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from wuzi.records.formats import Format
from wuzi.server.accounts.access import SignedIn
from wuzi.server.games.files import attachment
from wuzi.server.games.model import new_game_id
from wuzi.server.study import documents, downloads, store
from wuzi.server.web.guard import FILES
from wuzi.server.web.limits import Limit
from wuzi.server.web.site import Address, Site, TheSite
from wuzi.server.web.uploads import TheUploads, inflating

router = APIRouter(prefix=FILES, include_in_schema=False)

Name = Annotated[str, Query(max_length=300)]
_JSON, _BYTES = "application/json", "application/octet-stream"


async def _stored(
    site: Site, address: str, read: Callable[[Connection], tuple[bytes, ...]]
) -> Iterator[bytes]:
    """`read` gives the arguments of `inflating`."""

    def spool(db: Connection) -> tuple[int, Iterator[bytes]]:
        parts = read(db)
        return len(parts[0]), inflating(*parts)

    await site.limiter.count(Limit.DOWNLOAD_BYTES_BY_ADDRESS, address, 0)
    size, chunks = await site.db.read(spool)
    await site.limiter.count(Limit.DOWNLOAD_BYTES_BY_ADDRESS, address, size)
    return chunks


@router.post("/read")
async def read_file(
    request: Request, user: SignedIn, uploads: TheUploads, name: Name = ""
) -> Response:
    document = await uploads.process(request, user.id, partial(documents.from_file, name))
    return StreamingResponse(inflating(document), media_type=_JSON)


@router.post("/write")
async def write_file(
    request: Request, user: SignedIn, uploads: TheUploads, site: TheSite, to: Format
) -> Response:
    """For a while, the same file can be fetched from its `Content-Location`."""
    written = await uploads.process(request, user.id, partial(documents.to_file, to))
    download_id = await site.db.write(
        lambda db: downloads.add(db, user.id, written, site.clock.now())
    )
    headers = {"content-location": f"{FILES}/downloads/{download_id}"}
    return StreamingResponse(inflating(written), headers=headers, media_type=_BYTES)


@router.get("/downloads/{download_id}")
async def download(
    download_id: str, site: TheSite, address: Address, name: Name = "wuzi"
) -> Response:
    """The link is enough, since a browser may hand it to a downloader that has no cookies."""
    now = site.clock.now()
    chunks = await _stored(site, address, lambda db: (downloads.content_of(db, download_id, now),))
    return StreamingResponse(chunks, headers=attachment(name), media_type=_BYTES)


@router.post("/studies", status_code=201)
async def add_study(
    request: Request, user: SignedIn, uploads: TheUploads, site: TheSite, key: Name = ""
) -> dict[str, str | int]:
    """The page sends a random `key`, so that repeating a request does not make a second study."""
    title, document = await uploads.process(request, user.id, documents.for_storage)
    study_id = new_game_id(hashlib.sha256(f"study {key}".encode()).digest() if key else None)
    first = store.Study(study_id, user.id, title, 1, site.clock.now())
    study = await site.db.write(lambda db: store.add(db, first, document))
    return {"id": study.id, "version": study.version}


@router.get("/studies/{study_id}")
async def read_study(study_id: str, site: TheSite, address: Address) -> Response:
    """Anybody with the link may read a study."""

    def read(db: Connection) -> tuple[bytes, ...]:
        version, document = store.stored_document(db, study_id)
        return document, b'{"version": %d, "document": ' % version, b"}"

    return StreamingResponse(await _stored(site, address, read), media_type=_JSON)


@router.put("/studies/{study_id}")
async def replace_study(
    request: Request,
    study_id: str,
    user: SignedIn,
    uploads: TheUploads,
    site: TheSite,
    version: int = 0,
) -> dict[str, str | int]:
    await site.db.read(lambda db: store.find_own(db, study_id, user.id))
    title, document = await uploads.process(request, user.id, documents.for_storage)
    seen = store.Study(study_id, user.id, title, version, site.clock.now())
    study = await site.db.write(lambda db: store.replace(db, seen, document))
    return {"id": study.id, "version": study.version}
