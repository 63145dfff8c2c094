"""The page and its socket, under the pairing secret, and the files that a tab has made."""

import asyncio
import socket
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from tutor.web.guard import Allowance, Doorstep, Guard
from tutor.web.link import FULL, Link
from tutor.web.visit import Visit, size_of

MOST_VISITS, IDLE_SECONDS = 40, 30 * 60
_CLOSING_SECONDS, _LOOK_SECONDS = 2, 0.2
_PAGE = Path(__file__).with_name("page")
_ONLY_OUR_OWN = (
    "default-src 'self'; connect-src 'self' ws://{host}; style-src 'self' 'unsafe-inline'; "
    "img-src data:; frame-ancestors 'none'"
)
_TAB = "{tab:[0-9a-f]{1,32}}"


class Server:
    """Gives each tab a process of the app, which `call` starts."""

    def __init__(self, call: Sequence[str], names: Collection[str], secret: str) -> None:
        self.guard, self._call = Guard(names, secret), call
        self.visits: dict[str, Visit] = {}
        self.is_stopping = False
        self._endings: set[asyncio.Task[None]] = set()

    async def run(self, listener: socket.socket, ready: Callable[[], object]) -> None:
        """Until `is_stopping` is set, and then until every app has saved its work."""
        app = web.Application(middlewares=[self._guarded])
        app.add_routes(
            [
                web.get("/saved/{token}", self._saved_file),
                web.get("/{secret}", self._add_slash),
                web.get("/{secret}/", self._page),
                web.get(f"/{{secret}}/socket/{_TAB}/{{learner:[\\w-]{{0,64}}}}", self._socket),
                web.static(f"/{self.guard.secret}/page", _PAGE),
                web.static(f"/{self.guard.secret}/static", str(files("textual_serve") / "static")),
            ]
        )
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=_CLOSING_SECONDS
        )
        doorstep = Doorstep()
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            ready()
            while not self.is_stopping:
                await asyncio.sleep(_LOOK_SECONDS)
                for tab, visit in list(self.visits.items()):
                    if visit.is_over or time.monotonic() - visit.last_input > IDLE_SECONDS:
                        self._end(tab)
                doorstep.clear(self._plain_connections(runner))
        finally:
            for tab in list(self.visits):
                self._end(tab)
            await asyncio.gather(*self._endings, return_exceptions=True)
            await runner.cleanup()

    def _plain_connections(self, runner: web.AppRunner) -> list[asyncio.Transport]:
        assert runner.server
        links = {visit.link.transport for visit in self.visits.values() if visit.link}
        transports = (connection.transport for connection in runner.server.connections)
        return [it for it in transports if it and it not in links]

    def _end(self, tab: str) -> None:
        ending = asyncio.create_task(self.visits.pop(tab).end())
        self._endings.add(ending)
        ending.add_done_callback(self._endings.discard)

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        await self.guard.check(request, has_a_token=self._file_for(request) is not None)
        return await handler(request)

    async def _add_slash(self, request: web.Request) -> web.StreamResponse:
        raise web.HTTPFound(f"/{self.guard.secret}/")

    async def _page(self, request: web.Request) -> web.StreamResponse:
        if request.match_info["secret"] != self.guard.secret:  # It was typed in capitals.
            return await self._add_slash(request)
        headers = {
            "Content-Security-Policy": _ONLY_OUR_OWN.format(host=request.host),
            "Referrer-Policy": "same-origin",
        }
        return web.FileResponse(_PAGE / "index.html", headers=headers)

    def _file_for(self, request: web.Request) -> Path | None:
        """Each has a token of its own, since a browser prints a page's address on it."""
        token = request.match_info.get("token", "")
        return next(
            filter(None, (visit.downloads.get(token) for visit in self.visits.values())), None
        )

    async def _saved_file(self, request: web.Request) -> web.StreamResponse:
        if not (path := self._file_for(request)):
            raise web.HTTPNotFound(text="That file has gone. Save it again.")
        how = "inline" if path.suffix == ".html" else "attachment"
        headers = {
            "Content-Disposition": f"{how}; filename*=UTF-8''{quote(path.name)}",
            "Content-Security-Policy": (
                "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
            ),
            "Cache-Control": "no-store",
        }
        return web.FileResponse(path, headers=headers)

    def _visit_for(self, tab: str, learner_id: str) -> Visit | None:
        """When all places are taken, the tab that has been gone longest gives up its own."""
        if tab in self.visits and self.visits[tab].is_over:
            self._end(tab)
        if tab not in self.visits:
            gone = [key for key, it in self.visits.items() if it.link is None]
            if len(self.visits) >= MOST_VISITS and gone:
                self._end(min(gone, key=lambda key: self.visits[key].last_input))
            if self.is_stopping or max(len(self.visits), len(self._endings)) >= MOST_VISITS:
                return None
            self.visits[tab] = Visit([*self._call, f"--tab-for={learner_id}"])
        return self.visits[tab]

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        try:
            size = size_of(request.query.get("width", 80), request.query.get("height", 24))
        except ValueError:
            raise web.HTTPBadRequest(text="A width or height is a whole number.") from None
        link = Link(request)
        await link.socket.prepare(request)
        if not (visit := self._visit_for(request.match_info["tab"], request.match_info["learner"])):
            await link.close(FULL)
            return link.socket
        allowance = Allowance()
        try:
            await asyncio.shield(visit.attach(link, size))
            with suppress(ValueError, RecursionError):
                async for message in link.socket:
                    kind, text = message.type, message.data
                    if kind is not WSMsgType.TEXT or not allowance.covers(len(text)):
                        break
                    await visit.take(text)
        finally:
            await asyncio.shield(visit.detach(link))
        return link.socket
