"""A server on loopback, and a bare socket that stands in for a browser tab."""

import asyncio
import secrets
import signal
import subprocess
import threading
import time
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace

import aiohttp

from tests.helpers import COMMAND
from tests.web.pages import Page
from tutor.household.sign_in.cards import card_to_show
from tutor.store.opening import open_store
from tutor.timing.clock import Clock
from tutor.web import address
from tutor.web.school import School
from tutor.web.server import Server

PATIENCE_SECONDS = 60
SECRET = "abcdefghjkmn"


@contextmanager
def serving(folder, command=COMMAND, flags=(), port=0):
    """The real command."""
    call = [*command, "--data-dir", str(folder), "serve", "--port", str(port), *flags]
    with subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = next(line.strip() for line in server.stdout if line.startswith("http://"))
            yield SimpleNamespace(url=url, process=server)
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=PATIENCE_SECONDS)


@contextmanager
def serving_here(folder, *, on_network=False, has_sign_in=False):
    """In a thread of this process, so that a test can look inside it. It listens on loopback."""
    clock = Clock()
    store = open_store(folder / "progress.db", clock)
    errors = []
    school = School(store, clock, on_network, lambda: folder, errors.append, has_sign_in)
    server = Server(school, {"127.0.0.1"}, SECRET)
    server.errors = errors
    is_ready = threading.Event()
    with address.listen(0, 0, on_network=False) as listener:
        server.url = f"http://127.0.0.1:{listener.getsockname()[1]}/{SECRET}/"
        thread = threading.Thread(target=asyncio.run, args=[server.run(listener, is_ready.set)])
        thread.start()
        is_ready.wait(PATIENCE_SECONDS)
        try:
            yield server
        finally:
            server.is_stopping = True
            thread.join()
            store.database.daily_backup.wait()
            for error in errors:
                raise error


class BareTab:
    def __init__(self, socket, name):
        self.socket = socket
        self.name = name
        self.page = None
        self._number = 0
        self._shown_at = 0.0

    async def read(self):
        """The next page or notice. None once the socket has closed."""
        message = await self.socket.receive(PATIENCE_SECONDS)
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        if not message.data:
            return await self.read()
        page = Page(message.data)
        if "step" in page.data:
            if not self.page or self.page.data["step"] != page.data["step"]:
                self._shown_at = time.monotonic()
            self.page = page
            self._number = max(self._number, int(page.data["heard"]))
        return page

    async def sees(self, text):
        while not (self.page and text in self.page.text):
            page = await self.read()
            assert page, f"closed before {text!r}, on: {self.page and self.page.text}"
            if text in page.text:
                return page
        return self.page

    async def send(self, do, **more):
        self._number += 1
        shown_ms = round(1000 * (time.monotonic() - self._shown_at))
        reply = {"number": self._number, "step": self.page.data["step"], "shown_ms": shown_ms}
        await self.socket.send_json(reply | {"do": do} | more)

    async def does(self, do, **more):
        """Returns the page that answers it."""
        await self.send(do, **more)
        while int(self.page.data["heard"]) < self._number:
            assert await self.read(), f"closed on: {self.page.text}"
        return self.page

    async def taps(self, label):
        return await self.does(**self.page.reply_of(label))

    async def signs_in(self, store, learner):
        pictures = card_to_show(store, learner).pictures
        await self.sees("Who is playing?")
        await self.does("option", what=learner.name)
        for picture in pictures:
            await self.does("picture", what=picture)
        return self.page

    async def closed(self):
        """Why."""
        while await self.read():
            pass
        return self.socket.close_code


def with_cookie(cookie):
    return {"Cookie": f"dicetutor-device={cookie}"}


@asynccontextmanager
async def tab_at(url, learner="", name=None, cookie="", **hello):
    name = name or secrets.token_hex(16)
    query = {"learner": learner} | hello
    async with (
        aiohttp.ClientSession(headers=with_cookie(cookie)) as session,
        session.ws_connect(f"{url}socket/{name}", params=query) as socket,
    ):
        yield BareTab(socket, name)
