"""One tab's process of the app. It outlives its socket, so a reload returns to the same place."""

import asyncio
import json
import secrets
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiohttp import web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

_WIDEST, _TALLEST = 400, 200
ENDED, MOVED, FULL = 4000, 4001, 4002
"""Why a socket is closed, for the page to explain."""


def size_of(width: Any, height: Any) -> tuple[int, int]:
    return min(max(int(width), 1), _WIDEST), min(max(int(height), 1), _TALLEST)


class Visit(AppService):
    """textual-serve's bridge to an app, with a socket that can come and go."""

    def __init__(self, call: Sequence[str]) -> None:
        super().__init__(
            "",
            write_bytes=self._send,
            write_str=self._send,
            close=self.hang_up,
            download_manager=DownloadManager(),
        )
        self._call = call
        self._outbox = TemporaryDirectory(prefix="dicetutor-", ignore_cleanup_errors=True)
        self._starting = asyncio.Lock()
        self.socket: web.WebSocketResponse | None = None
        self.downloads: dict[str, Path] = {}
        self.last_input = time.monotonic()
        self.is_over = False

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """With no shell, so that a folder's name is only ever a name."""
        self._process = await asyncio.create_subprocess_exec(
            *self._call,
            f"--outbox={self._outbox.name}",
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=self._build_environment(width, height),
        )
        self._stdin = self._process.stdin
        return self._process

    async def run(self) -> None:
        try:
            await super().run()
            assert self._process
            await self._process.wait()
        finally:
            self.is_over = True
            self._outbox.cleanup()
            await self.hang_up()

    async def attach(self, socket: web.WebSocketResponse, size: tuple[int, int]) -> None:
        async with self._starting:
            await self.hang_up(MOVED)
            self.socket, self.last_input = socket, time.monotonic()
            if self._process:
                await self.set_terminal_size(*size)
                await self.send_meta({"type": "attached"})
            else:
                await self.start(*size)

    async def detach(self, socket: web.WebSocketResponse) -> None:
        if self.socket is socket:
            self.socket = None
            await self.blur()

    async def hang_up(self, why: int = ENDED) -> None:
        socket, self.socket = self.socket, None
        if socket is not None:
            await socket.close(code=why)

    async def end(self) -> None:
        """Returns once the app has saved everything and gone."""
        self.is_over = True
        async with self._starting:
            await self.hang_up()
            await self.stop()

    async def _send(self, data: str | bytes) -> None:
        if (socket := self.socket) is not None:
            with suppress(ConnectionError):
                await (socket.send_str(data) if isinstance(data, str) else socket.send_bytes(data))

    async def take(self, message: str) -> None:
        """Pass on what the page sent. Anything that it never sends is a `ValueError`."""
        match json.loads(message):
            case ["stdin", str(text)]:
                self.last_input = time.monotonic()
                await self.send_bytes(text.encode(errors="ignore"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                await self.set_terminal_size(*size_of(width, height))
            case ["voice" | "spoken" as kind, int(value)]:
                await self.send_meta({"type": kind, "value": value})
            case ["blur" | "focus" as kind]:
                await self.send_meta({"type": kind})
            case ["ping", str(sent)]:
                await self._send(json.dumps(["pong", sent]))
            case _:
                raise ValueError("not a message of the page's")

    async def on_meta(self, data: bytes) -> None:
        match json.loads(data):
            case {"type": "page", "download": str(name)}:
                token = secrets.token_hex()
                self.downloads[token] = Path(self._outbox.name, Path(name).name)
                await self._send(json.dumps(["page", {"download": token}]))
            case {"type": "page", **news}:
                await self._send(json.dumps(["page", news]))
            case _:
                await super().on_meta(data)
