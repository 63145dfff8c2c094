"""One tab's socket, which is dropped rather than waited for if the other end stalls."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from aiohttp import web

from tutor.web.guard import LONGEST_MESSAGE

ENDED, MOVED, FULL = 4000, 4001, 4002
"""Why a socket is closed, for the page to explain."""
_HEARTBEAT_SECONDS, _STALLED_SECONDS = 20, 5


class Link:
    """A WebSocket, and the connection under it."""

    def __init__(self, request: web.Request) -> None:
        self.transport = request.transport
        self.socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE, compress=False
        )

    async def send(self, data: str | bytes) -> None:
        socket = self.socket
        await self._promptly(
            socket.send_str(data) if isinstance(data, str) else socket.send_bytes(data)
        )

    async def close(self, why: int) -> None:
        await self._promptly(self.socket.close(code=why))

    async def _promptly(self, sending: Awaitable[object]) -> None:
        with suppress(ConnectionError):
            try:
                await asyncio.wait_for(sending, _STALLED_SECONDS)
            except TimeoutError:
                if self.transport:
                    self.transport.abort()
