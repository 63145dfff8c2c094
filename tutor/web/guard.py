"""Who may be served, and how much they may send."""

import asyncio
import secrets
import time
from collections.abc import Collection

from aiohttp import web

_LETTERS, _SECRET_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
"""No two look alike, since the address may have to be typed."""
_WRONG_GUESS_SECONDS = 0.5
LONGEST_MESSAGE = 16_000
_BURST_BYTES, _BYTES_A_SECOND = 32_000, 4_000


class Guard:
    """Admits a request that has the pairing secret, and comes from our own page."""

    def __init__(self, names: Collection[str]) -> None:
        self.secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
        self._names = names
        self._one_at_a_time = asyncio.Lock()

    async def check(self, request: web.Request) -> None:
        """Host stops another site's name being pointed here, and Origin stops its scripts."""
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin", f"http://{host}").lower()
        name, _, port = host.partition(":")
        if name not in self._names or not (port or "80").isdecimal() or origin != f"http://{host}":
            raise web.HTTPForbidden(text="Use the address that Dice Tutor printed.")
        given = request.path.lstrip("/").partition("/")[0].lower()
        if not secrets.compare_digest(given.encode(errors="replace"), self.secret.encode()):
            async with self._one_at_a_time:
                await asyncio.sleep(_WRONG_GUESS_SECONDS)
            raise web.HTTPForbidden(text="Use the whole address that Dice Tutor printed last.")


class Allowance:
    """Far more input than fingers can make, and far less than would slow anyone else."""

    def __init__(self) -> None:
        self._left, self._at = float(_BURST_BYTES), time.monotonic()

    def covers(self, size: int) -> bool:
        before, self._at = self._at, time.monotonic()
        self._left = min(self._left + (self._at - before) * _BYTES_A_SECOND, _BURST_BYTES) - size
        return self._left >= 0
