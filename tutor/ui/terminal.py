"""Cures for how Textual meets the terminal. Every use of its private names is in this module."""

import asyncio
import codecs
import signal
import sys
from collections.abc import Callable
from functools import partial

from textual.app import App


def read_bad_bytes_leniently() -> None:
    """One invalid UTF-8 byte on standard input would otherwise end the app."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        linux_driver.getincrementaldecoder = lambda _: lenient  # type: ignore[attr-defined]


def on_being_told_to_end(end: Callable[[], object]) -> None:
    """By default these signals skip all cleaning up, and leave the terminal broken."""
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, end)


def on_being_suspended(first: Callable[[], object]) -> None:
    """Textual gives no notice of a suspension that comes from outside it."""
    if sys.platform != "win32" and callable(suspend := signal.getsignal(signal.SIGTSTP)):

        def handle() -> None:
            first()
            suspend(signal.SIGTSTP, None)

        asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, handle)


class QuietApp(App[None]):
    """An app that keeps a crash for its caller to report, rather than printing its locals."""

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    @property
    def crash(self) -> Exception | None:
        return self._exception
