"""One tab's socket, which is dropped rather than waited for if the other end stalls."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from aiohttp import web

from tutor.web.guard import LONGEST_MESSAGE

# Why a socket is closed. `static/link.js` has what the page does about each.
ENDED = 4000
MOVED = 4001
FULL = 4002
NOT_UNDERSTOOD = 4003
BACK_SOON = 4004

_HEARTBEAT_SECONDS = 20
_STALLED_SECONDS = 5


class Link:
    """A WebSocket, and the connection under it."""

    def __init__(self, request: web.Request) -> None:
        self.transport = request.transport
        self.socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE, compress=False
        )

    async def send(self, html: str) -> None:
        await self._promptly(self.socket.send_str(html))

    async def close(self, why: int) -> None:
        await self._promptly(self.socket.close(code=why))

    async def _promptly(self, sending: Awaitable[object]) -> None:
        """Send something, and drop the connection if that takes too long."""
        with suppress(ConnectionError):
            try:
                await asyncio.wait_for(sending, _STALLED_SECONDS)
            except TimeoutError:
                if self.transport:
                    self.transport.abort()
