"""The addresses that are served: the page, its socket and its uploads, and saved files."""

import asyncio
import re
import secrets
import socket
import time
from collections.abc import Callable, Collection
from urllib.parse import quote

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from exercises.errors import Refused
from tutor.household.sign_in.device import Caller
from tutor.store.errors import StoreError
from tutor.web.guard import Doorstep, Guard
from tutor.web.link import FULL, NOT_UNDERSTOOD, Link
from tutor.web.rendering import STATIC, render
from tutor.web.replies import Hello, Reply
from tutor.web.school import School
from tutor.web.tab import Tab

MOST_TABS = 100
IDLE_SECONDS = 30 * 60
_CLOSING_SECONDS = 2
_SWEEP_SECONDS = 0.2
_TAB = "{tab:[0-9a-f]{32}}"
_COOKIE = "dicetutor-device"
_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The longest that a browser keeps a cookie. Each visit starts the time again."""
_ONLY_OUR_OWN = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_NO_SCRIPT_OR_REQUEST = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
_ON_EVERY_RESPONSE = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


Admits = Callable[[web.Request], bool]
"""Says who may use a route."""


class Server:
    """Gives each browser tab a `Tab`."""

    def __init__(self, school: School, names: Collection[str], secret: str) -> None:
        self.guard = Guard(names, secret)
        self.tabs: dict[str, Tab] = {}
        self.is_stopping = False
        self._school = school
        self._endings: set[asyncio.Task[None]] = set()
        self._admissions: dict[object, Admits] = {}
        """Who may use each route, by its resource. A route that is not here is refused to all."""

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._guarded])
        app.on_response_prepare.append(_add_headers)
        for route, admits in self._routes():
            for added in app.add_routes([route]):
                self._admissions[added.resource] = admits
        return app

    def _routes(self) -> list[tuple[web.AbstractRouteDef, Admits]]:
        """Pair each route with who may use it. A socket leads only to the caller's own tab."""

        def has_the_tab(request: web.Request) -> bool:
            return self._own_tab(request) is not None

        def has_the_file(request: web.Request) -> bool:
            return self._tab_with_file(request) is not None

        return [
            (web.get("/saved/{token}", self._saved_file), has_the_file),
            (web.get("/{secret}", self._add_slash), _anyone_with_the_address),
            (web.get("/{secret}/", self._page), _anyone_with_the_address),
            (web.get(f"/{{secret}}/socket/{_TAB}", self._socket), _anyone_with_the_address),
            (web.post(f"/{{secret}}/upload/{_TAB}/{{step}}", self._upload), has_the_tab),
            (web.static(f"/{self.guard.secret}/static", STATIC), _anyone_with_the_address),
        ]

    async def run(self, listener: socket.socket, ready: Callable[[], object]) -> None:
        """Serve until `is_stopping` is set, and then wait for every tab to save its work."""
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            shutdown_timeout=_CLOSING_SECONDS,
        )
        doorstep = Doorstep()
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            ready()
            while not self.is_stopping:
                await asyncio.sleep(_SWEEP_SECONDS)
                self._end_idle_tabs()
                doorstep.drop_excess(self._plain_connections(runner))
        finally:
            for name in list(self.tabs):
                self._end(name)
            await asyncio.gather(*self._endings, return_exceptions=True)
            await runner.cleanup()

    # Tabs

    def _end_idle_tabs(self) -> None:
        for name, tab in list(self.tabs.items()):
            is_idle = time.monotonic() - tab.last_input > IDLE_SECONDS
            if tab.is_over or is_idle:
                self._end(name)

    def _end(self, name: str) -> None:
        """Forget a tab at once, and let it save its work in the background."""
        tab = self.tabs.pop(name)
        ending = asyncio.create_task(tab.end(is_for_now=self.is_stopping))
        self._endings.add(ending)
        ending.add_done_callback(self._endings.discard)

    def _tab_for(self, caller: Caller, hello: Hello) -> Tab | None:
        """Find the caller's tab, or start one. None if the server is full."""
        name = self._name_for(caller)
        if name in self.tabs and self.tabs[name].is_over:
            self._end(name)
        if name not in self.tabs:
            if len(self.tabs) >= MOST_TABS:
                self._make_room()
            if max(len(self.tabs), len(self._endings)) >= MOST_TABS:
                return None
            self.tabs[name] = Tab(self._school, hello, caller)
        return self.tabs[name]

    def _make_room(self) -> None:
        """Of the tabs that have lost their sockets, end the one that has been idle longest."""
        gone = [name for name, tab in self.tabs.items() if tab.link is None]
        if gone:
            self._end(min(gone, key=lambda name: self.tabs[name].last_input))

    def _name_for(self, caller: Caller) -> str:
        """The key of the caller's tab in `tabs`.

        With sign-in it includes the device, so that learning another's tab name is of no use.
        """
        return " ".join(caller) if self._school.has_sign_in else caller.tab

    def _own_tab(self, request: web.Request) -> Tab | None:
        return self.tabs.get(self._name_for(_caller_of(request)))

    def _tab_with_file(self, request: web.Request) -> Tab | None:
        """Find the tab that offers the requested file, among those of the device that asks."""
        token = request.match_info.get("token")
        if not token:
            return None
        caller = _caller_of(request)
        for name, tab in self.tabs.items():
            is_theirs = name == self._name_for(caller._replace(tab=tab.caller.tab))
            if is_theirs and tab.files.offered(token):
                return tab
        return None

    def _plain_connections(self, runner: web.AppRunner) -> list[asyncio.Transport]:
        """List the open connections that are not a tab's socket."""
        assert runner.server
        links = {tab.link.transport for tab in self.tabs.values() if tab.link}
        transports = (connection.transport for connection in runner.server.connections)
        return [transport for transport in transports if transport and transport not in links]

    # Requests

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Every request must pass the guard, and then its own route's check."""
        has_a_token = self._tab_with_file(request) is not None
        await self.guard.check(request, has_a_token=has_a_token)
        if self.is_stopping:
            raise web.HTTPServiceUnavailable(text="Dice Tutor is stopping.")
        if not request.match_info.http_exception:
            admits = self._admissions.get(request.match_info.route.resource)
            if not (admits and admits(request)):
                raise web.HTTPForbidden(text="That is not for this device.")
        return await handler(request)

    async def _add_slash(self, request: web.Request) -> web.StreamResponse:
        raise web.HTTPFound(f"/{self.guard.secret}/")

    async def _page(self, request: web.Request) -> web.StreamResponse:
        if request.match_info["secret"] != self.guard.secret:  # It was typed in capitals.
            return await self._add_slash(request)
        headers = {"Content-Security-Policy": _ONLY_OUR_OWN.format(host=request.host)}
        response = web.Response(
            text=render("shell.html"), content_type="text/html", headers=headers
        )
        if self._school.has_sign_in:
            cookie = _caller_of(request).cookie or secrets.token_hex(16)
            response.set_cookie(
                _COOKIE, cookie, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax"
            )
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        try:
            hello = Hello.model_validate(dict(request.query))
        except ValidationError:
            raise web.HTTPBadRequest(text="That is not how the page connects.") from None
        link = Link(request)
        await link.socket.prepare(request)
        tab = self._tab_for(_caller_of(request), hello)
        if not tab:
            await link.close(FULL)
            return link.socket
        try:
            await asyncio.shield(tab.attach(link, hello))
            await _pass_on_replies(link, tab)
        except ValidationError:
            await link.close(NOT_UNDERSTOOD)
        except ConnectionError:
            await link.socket.close()
        finally:
            tab.detach(link)
        return link.socket

    async def _upload(self, request: web.Request) -> web.StreamResponse:
        """The PIN is checked, and then the size, before any of the file is read."""
        tab = self._own_tab(request)
        step = request.match_info["step"]
        if not tab or tab.is_uploading:
            raise web.HTTPForbidden(text="No file is wanted just now.")
        tab.is_uploading = True
        try:
            most_bytes = await tab.room_for_upload(step)
            _check_size(request, most_bytes)
            path = tab.files.place_for_upload(request.query.get("name", ""))
            with path.open("wb") as file:
                async for chunk in request.content.iter_any():
                    file.write(chunk)
            tab.take_upload(step, path)
        except (Refused, StoreError) as refusal:
            raise web.HTTPForbidden(text=str(refusal)) from None
        except OSError:
            raise web.HTTPInsufficientStorage(text="That file could not be taken in.") from None
        finally:
            tab.is_uploading = False
        return web.Response(status=204)

    async def _saved_file(self, request: web.Request) -> web.StreamResponse:
        tab = self._tab_with_file(request)
        path = await tab.saved_file(request.match_info["token"]) if tab else None
        if not path:
            raise web.HTTPNotFound(text="That file has gone. Save it again.")
        disposition = "inline" if path.suffix == ".html" else "attachment"
        headers = {
            "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(path.name)}",
            "Content-Security-Policy": _NO_SCRIPT_OR_REQUEST,
            "Cache-Control": "no-store",
        }
        return web.FileResponse(path, headers=headers)


def _caller_of(request: web.Request) -> Caller:
    cookie = request.cookies.get(_COOKIE, "")
    if not re.fullmatch("[0-9a-f]{32}", cookie):  # It is not one that we gave out.
        cookie = ""
    return Caller(request.remote or "?", cookie, request.match_info.get("tab", ""))


def _anyone_with_the_address(_: web.Request) -> bool:
    return True


async def _pass_on_replies(link: Link, tab: Tab) -> None:
    async for message in link.socket:
        if message.type is not WSMsgType.TEXT:
            return
        await asyncio.sleep(tab.allowance.wait_for(len(message.data)))
        tab.take(Reply.model_validate_json(message.data))


def _check_size(request: web.Request, most_bytes: int) -> None:
    size = request.content_length
    if size is None:
        raise web.HTTPLengthRequired(text="A file must say how big it is.")
    if size > most_bytes:
        text = f"That file is too big. The limit is {most_bytes:,} bytes."
        raise web.HTTPRequestEntityTooLarge(most_bytes, size, text=text)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _ON_EVERY_RESPONSE.items():
        response.headers.setdefault(name, value)
    if request.path.endswith(".js") and response.status == 200:
        # Windows can be set to call a script plain text, which no browser would then run.
        response.headers["Content-Type"] = "text/javascript; charset=utf-8"
