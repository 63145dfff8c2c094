"""One tab's process of the app. It outlives its socket, so a reload returns to the same place."""

import asyncio
import json
import secrets
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from tutor.web.link import ENDED, MOVED, Link

_WIDEST, _TALLEST = 400, 200
_SAVING_SECONDS = 30
_ESCAPE, _ESCAPE_IN_FULL = "\x1b", "\x1b[27u"
"""On Windows the app's reader never times out, so a bare Esc would wait for the next key."""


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
        self._starting = asyncio.Lock()
        self.link: Link | None = None
        self.downloads: dict[str, Path] = {}
        self.last_input = time.monotonic()
        self.is_over = False

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """With no shell, so that a folder's name is only ever a name, and away from Ctrl+C."""
        self._process = await asyncio.create_subprocess_exec(
            *self._call,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=self._build_environment(width, height),
            start_new_session=True,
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
            await self.hang_up()

    async def attach(self, link: Link, size: tuple[int, int]) -> None:
        async with self._starting:
            await self.hang_up(MOVED)
            self.link, self.last_input = link, time.monotonic()
            if self._process:
                await self.set_terminal_size(*size)
                await self.send_meta({"type": "attached"})
            else:
                await self.start(*size)

    async def detach(self, link: Link) -> None:
        if self.link is link:
            self.link = None
            await self.send_meta({"type": "hidden", "value": 1})

    async def hang_up(self, why: int = ENDED) -> None:
        link, self.link = self.link, None
        if link:
            await link.close(why)

    async def end(self) -> None:
        """Returns once the app has saved everything and gone. The end of its input tells it to."""
        self.is_over = True
        async with self._starting:
            if self._process and self._task:
                self.stdin.close()
                await self.hang_up()
                if not (await asyncio.wait([self._task], timeout=_SAVING_SECONDS))[0]:
                    self._process.kill()
                    await self._task

    async def _send(self, data: str | bytes) -> None:
        if self.link:
            await self.link.send(data)

    async def take(self, message: str) -> None:
        """Pass on what the page sent. Anything that it never sends is a `ValueError`."""
        match json.loads(message):
            case ["stdin", str(text)]:
                self.last_input = time.monotonic()
                text = _ESCAPE_IN_FULL if text == _ESCAPE else text
                await self.send_bytes(text.encode(errors="ignore"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                await self.set_terminal_size(*size_of(width, height))
            case ["voice" | "spoken" | "hidden" as kind, int(value)]:
                await self.send_meta({"type": kind, "value": value})
            case ["blur" | "focus" as kind]:
                await self.send_meta({"type": kind})
            case ["ping", str(sent)]:
                await self._send(json.dumps(["pong", sent]))
            case _:
                raise ValueError("not a message of the page's")

    async def on_meta(self, data: bytes) -> None:
        match json.loads(data):
            case {"type": "page", "download": str(path)}:
                token = secrets.token_hex()
                self.downloads[token] = Path(path)
                offer = {"download": token, "isPage": path.endswith(".html")}
                await self._send(json.dumps(["page", offer]))
            case {"type": "page", **news}:
                await self._send(json.dumps(["page", news]))
            case _:
                await super().on_meta(data)
