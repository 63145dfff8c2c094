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
"""Any message counts as at least this long, since even the shortest has a page made for it."""


class Guard:
    """Admits a request that has the pairing secret, and comes from our own page."""

    def __init__(self, names: Collection[str], secret: str) -> None:
        self.secret = secret
        self._names = names
        self._wait_until: dict[str | None, float] = {}
        """For each device that has guessed wrong, when it will be answered at once again."""

    async def check(self, request: web.Request, *, has_a_token: bool = False) -> None:
        """Raise an HTTP error if the request is refused. A file's token stands for the secret."""
        if not self._is_from_our_page(request):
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

    def _is_from_our_page(self, request: web.Request) -> bool:
        """Host stops another site's name being pointed here, and Origin stops its scripts."""
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin", f"http://{host}").lower()
        name, _, port = host.partition(":")
        is_our_host = name in self._names and (port or "80").isdecimal()
        return is_our_host and origin == f"http://{host}"

    def wait_for(self, device: str | None, *, is_wrong: bool) -> float:
        """How many seconds this device must wait for its answer. Each wrong guess adds to that.

        After wrong guesses a right one waits too, or a guesser would just hang up early.
        """
        now = time.monotonic()
        wait = max(self._wait_until.get(device, now) - now, 0)
        if is_wrong:
            wait = min(wait + _WRONG_GUESS_SECONDS, _LONGEST_WAIT_SECONDS)
            self._wait_until[device] = now + wait
        return wait


class Doorstep:
    """Limits the connections that are not a tab's socket, in number and in how long they stay."""

    def __init__(self) -> None:
        self._since: dict[asyncio.Transport, float] = {}

    def drop_excess(self, connections: Sequence[asyncio.Transport]) -> None:
        """Given all such connections, drop any that is too old, and the oldest of too many."""
        now = time.monotonic()
        self._since = {connection: self._since.get(connection, now) for connection in connections}
        newest_first = sorted(self._since, key=self._since.__getitem__, reverse=True)
        for place, connection in enumerate(newest_first):
            age_seconds = now - self._since[connection]
            if place >= MOST_CONNECTIONS or age_seconds > _LOITERING_SECONDS:
                connection.abort()


class Allowance:
    """How fast a tab may send: far faster than fingers can, but too slowly to hold up others."""

    def __init__(self) -> None:
        self._bytes_left = float(_BURST_BYTES)
        self._counted_at = time.monotonic()

    def wait_for(self, size: int) -> float:
        """Count a message of this size, and return how many seconds it must wait.

        A wait costs the child nothing, since answers are timed on the device.
        """
        now = time.monotonic()
        regained = (now - self._counted_at) * _BYTES_A_SECOND
        self._counted_at = now
        self._bytes_left = min(self._bytes_left + regained, _BURST_BYTES)
        self._bytes_left -= max(size, _LEAST_BYTES)
        return max(-self._bytes_left / _BYTES_A_SECOND, 0.0)
