"""The real `serve` command on loopback, and a bare socket that stands in for a browser tab."""

import asyncio
import json
import secrets
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace

import aiohttp
import pyte

from tests.helpers import COMMAND

PATIENCE_SECONDS = 60


@contextmanager
def serving(folder, command=COMMAND, flags=()):
    call = [*command, "--data-dir", str(folder), "serve", "--port", "0", *flags]
    with subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = next(line.strip() for line in server.stdout if line.startswith("http://"))
            yield SimpleNamespace(url=url, process=server)
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=PATIENCE_SECONDS)


class Screen:
    """What a socket's output looks like."""

    def __init__(self, width, height):
        self._screen = pyte.Screen(width, height)
        self.feed = pyte.ByteStream(self._screen).feed
        self.resize = lambda width, height: self._screen.resize(height, width)

    @property
    def rows(self):
        return self._screen.display

    @property
    def text(self):
        return "\n".join(self.rows)


class Tab:
    def __init__(self, socket):
        self.socket, self.screen, self.news = socket, Screen(80, 29), {}

    async def send(self, *message):
        await self.socket.send_json(message)

    async def type(self, keys):
        await self.send("stdin", keys)

    async def read(self):
        """False once the socket has closed."""
        message = await self.socket.receive(PATIENCE_SECONDS)
        if message.type is aiohttp.WSMsgType.BINARY:
            self.screen.feed(message.data)
        elif message.type is aiohttp.WSMsgType.TEXT and json.loads(message.data)[0] == "page":
            self.news |= json.loads(message.data)[1]
        return not self.socket.closed

    async def wait(self, condition):
        """Wait for some text, or for a function of the screen's text to be true."""
        met = condition if callable(condition) else lambda text: condition in text
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (result := met(self.screen.text)):
                    assert await self.read(), f"closed on:\n{self.screen.text}"
        except TimeoutError:
            raise AssertionError(f"never saw {condition!r} in:\n{self.screen.text}") from None
        return result

    async def closed(self):
        """Why."""
        while await self.read():
            pass
        return self.socket.close_code


@asynccontextmanager
async def tab_at(url, learner="", tab=None):
    address = f"{url}socket/{tab or secrets.token_hex(8)}/{learner}?width=80&height=29"
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
        yield Tab(socket)
