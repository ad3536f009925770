"""A WebSocket with a bounded queue: a reader that falls behind is dropped, and reconnects."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from wuzi.server.shared.refusals import POLICY_VIOLATION

Chore = Callable[[], Awaitable[None]]

_QUEUED_MESSAGES = 256
_TRY_AGAIN = 1013
_CLOSING_SECONDS = 2


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._queue: asyncio.Queue[dict[str, Any]] = asyncio.Queue(_QUEUED_MESSAGES)
        self._closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def send(self, kind: str, **fields: Any) -> None:
        try:
            self._queue.put_nowait({"type": kind, **fields})
        except asyncio.QueueFull:
            self.close(_TRY_AGAIN)

    def close(self, code: int = POLICY_VIOLATION) -> None:
        if not self._closed.done():
            self._closed.set_result(code)

    async def serve(
        self,
        on_message: Callable[[str | bytes], Awaitable[None]],
        *chores: Chore,
    ) -> None:
        """Deliver and receive until either end closes, or a chore returns."""
        work = [self._deliver(), self._receive(on_message), *(chore() for chore in chores)]
        tasks = [asyncio.ensure_future(each) for each in work]
        try:
            endings: list[asyncio.Future[Any]] = [self._closed, *tasks]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                if task.done():
                    task.result()
        finally:
            for task in tasks:
                task.cancel()
        self.close()
        # The other end may be gone already, or may never read again.
        with contextlib.suppress(RuntimeError, TimeoutError, WebSocketDisconnect):
            await asyncio.wait_for(self._socket.close(self._closed.result()), _CLOSING_SECONDS)

    async def _deliver(self) -> None:
        with contextlib.suppress(RuntimeError, WebSocketDisconnect):
            while True:
                await self._socket.send_json(await self._queue.get())

    async def _receive(self, on_message: Callable[[str | bytes], Awaitable[None]]) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            await on_message(message.get("text") or message.get("bytes") or "")
            await asyncio.sleep(0)  # a flood must not starve the other sockets
