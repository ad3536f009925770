"""Routes that carry whole records and studies."""

import asyncio
import time
import zlib
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from wuzi.records.formats import Format
from wuzi.server.accounts.access import SignedIn
from wuzi.server.shared.file_work import Upload
from wuzi.server.shared.guard import FILES
from wuzi.server.shared.site import TheSite
from wuzi.server.study import documents, store

router = APIRouter(prefix=FILES, include_in_schema=False)


@router.post("/read")
async def read_file(
    _: SignedIn, file: Upload, name: Annotated[str, Query(max_length=300)] = ""
) -> Response:
    document = await file.through(partial(documents.from_file, name))
    return Response(document, media_type="application/json")


@router.post("/write")
async def write_file(_: SignedIn, file: Upload, to: Format) -> Response:
    written = await file.through(partial(documents.to_file, to))
    return Response(written, media_type="application/octet-stream")


@router.post("/studies", status_code=201)
async def add_study(user: SignedIn, file: Upload, site: TheSite) -> dict[str, str | int]:
    title, document = await file.through(documents.for_storage)
    study = await site.db.write(lambda db: store.add(db, user.id, title, document))
    return {"id": study.id, "version": study.version}


@router.get("/studies/{study_id}")
async def read_study(study_id: str, site: TheSite) -> Response:
    """Anybody with the link may read a study."""
    version, stored = await site.db.read(lambda db: store.stored_document(db, study_id))
    document = await asyncio.to_thread(zlib.decompress, stored)
    body = b'{"version": %d, "document": %b}' % (version, document)
    return Response(body, media_type="application/json")


@router.put("/studies/{study_id}")
async def replace_study(
    study_id: str, user: SignedIn, file: Upload, site: TheSite, version: int = 0
) -> dict[str, str | int]:
    await site.db.read(lambda db: store.find_own(db, study_id, user.id))
    title, document = await file.through(documents.for_storage)
    seen = store.Study(study_id, user.id, title, version, time.time())
    study = await site.db.write(lambda db: store.replace(db, seen, document))
    return {"id": study.id, "version": study.version}
