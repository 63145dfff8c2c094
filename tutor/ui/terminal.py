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
    """Give notice of a suspension, and take the terminal back only after one.

    Textual restarts its input on every SIGCONT. After a plain SIGSTOP that makes a second
    reader, which scrambles keys and keeps the app from ever ending.
    """
    if sys.platform == "win32":
        return
    suspend, resume = signal.getsignal(signal.SIGTSTP), signal.getsignal(signal.SIGCONT)

    def handle() -> None:
        first()
        if callable(suspend) and callable(resume):
            suspend(signal.SIGTSTP, None)
            resume(signal.SIGCONT, None)

    signal.signal(signal.SIGCONT, signal.SIG_DFL)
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
