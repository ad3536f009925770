"""Reading and writing records without stalling the site."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from wuzi.server.shared.limits import Limit
from wuzi.server.shared.site import Address, TheSite

T = TypeVar("T")

# Above this, a thread would hold the interpreter too long, and leave the site's memory swollen.
_LARGE_BYTES = 100_000


class UploadedFile:
    def __init__(self, data: bytes, turns: asyncio.Lock) -> None:
        self._data, self._turns = data, turns

    async def through(self, work: Callable[[bytes], T]) -> T:
        """`work` must pickle. Large files take turns, each in a process of its own."""
        if len(self._data) <= _LARGE_BYTES:
            return await asyncio.to_thread(work, self._data)
        async with self._turns:
            return await asyncio.to_thread(_in_a_process, work, self._data)


def _in_a_process(work: Callable[[bytes], T], data: bytes) -> T:
    # The process ends with the work, so collecting among its million nodes would be wasted.
    with ProcessPoolExecutor(1, get_context("spawn"), gc.disable) as process:
        return process.submit(work, data).result()


async def _upload(request: Request, site: TheSite, address: Address) -> UploadedFile:
    data = await request.body()
    await site.limiter.count(
        Limit.FILES_BY_ADDRESS, address, cost=1 + len(data) // _LARGE_BYTES // 4
    )
    return UploadedFile(data, site.large_files)


Upload = Annotated[UploadedFile, Depends(_upload)]
