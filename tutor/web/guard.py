"""Who may be served, and how much they may send."""

import asyncio
import secrets
import time
from collections.abc import Collection, Sequence

from aiohttp import web

_WRONG_GUESS_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 5.0
MOST_CONNECTIONS = 400
_LOITERING_SECONDS = 60
LONGEST_MESSAGE = 16_000
_BURST_BYTES = 32_000
_BYTES_A_SECOND = 4_000
_LEAST_BYTES = 200
"""What any message counts for, since even the shortest has a page made for it."""


class Guard:
    """Admits a request that has the pairing secret, and comes from our own page."""

    def __init__(self, names: Collection[str], secret: str) -> None:
        self.secret = secret
        self._names = names
        self._heard_again_at: dict[str | None, float] = {}
        """For each device that has guessed wrong."""

    async def check(self, request: web.Request, *, has_a_token: bool = False) -> None:
        """Host stops another site's name being pointed here, and Origin stops its scripts."""
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin", f"http://{host}").lower()
        name, _, port = host.partition(":")
        if name not in self._names or not (port or "80").isdecimal() or origin != f"http://{host}":
            raise web.HTTPForbidden(text="Use the address that Dice Tutor printed.")
        if has_a_token:
            return
        given = request.path.lstrip("/").partition("/")[0].lower()
        is_wrong = not secrets.compare_digest(given.encode(errors="replace"), self.secret.encode())
        if wait := self.wait_for(request.remote, is_wrong=is_wrong):
            await asyncio.sleep(wait)
        if is_wrong and given == "saved":
            raise web.HTTPForbidden(text="That file has gone. Save it again.")
        if is_wrong:
            raise web.HTTPForbidden(text="Use the whole address that Dice Tutor printed last.")

    def wait_for(self, device: str | None, *, is_wrong: bool) -> float:
        """After wrong guesses a right one waits too, or a guesser would just hang up early."""
        now = time.monotonic()
        wait = max(self._heard_again_at.get(device, now) - now, 0)
        if is_wrong:
            wait = min(wait + _WRONG_GUESS_SECONDS, _LONGEST_WAIT_SECONDS)
            self._heard_again_at[device] = now + wait
        return wait


class Doorstep:
    """The connections that are no tab's socket. They may not stay long, or be many."""

    def __init__(self) -> None:
        self._since: dict[asyncio.Transport, float] = {}

    def clear(self, connections: Sequence[asyncio.Transport]) -> None:
        now = time.monotonic()
        self._since = {connection: self._since.get(connection, now) for connection in connections}
        newest_first = sorted(self._since, key=self._since.__getitem__, reverse=True)
        for place, connection in enumerate(newest_first):
            if place >= MOST_CONNECTIONS or now - self._since[connection] > _LOITERING_SECONDS:
                connection.abort()


class Allowance:
    """Far more input than fingers can make, and far less than would slow anyone else."""

    def __init__(self) -> None:
        self._left = float(_BURST_BYTES)
        self._at = time.monotonic()

    def wait_for(self, size: int) -> float:
        """How long a message of this size must wait. The device keeps the time, so that is fair."""
        now = time.monotonic()
        regained = (now - self._at) * _BYTES_A_SECOND
        self._at = now
        self._left = min(self._left + regained, _BURST_BYTES) - max(size, _LEAST_BYTES)
        return max(-self._left / _BYTES_A_SECOND, 0.0)
