"""Fixes for how Textual uses the terminal. Every use of its private names is in this module."""

import asyncio
import codecs
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from rich.console import RenderableType
from textual._compositor import LayoutUpdate
from textual.app import App, SuspendNotSupported
from textual.binding import Binding, BindingsMap
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

_WHOLE_JOB = 0
"""As a process id, this sends a signal to every process in our group."""


def read_bad_bytes_leniently() -> None:
    """One invalid UTF-8 byte on standard input would otherwise end the app."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        linux_driver.getincrementaldecoder = lambda _: lenient  # type: ignore[attr-defined]


def take_over_suspending(app: App[None], before: Callable[[], object]) -> Callable[[], None]:
    """Suspend in our own way, calling `before` first. Returns what Ctrl+Z should do.

    Textual stops only this process, so a script that started it hangs. It also restarts its
    input on every SIGCONT, which after a plain SIGSTOP makes a second reader that scrambles keys.
    """
    if sys.platform == "win32" or app.is_headless or app.is_web:
        return lambda: None
    loop = asyncio.get_running_loop()

    def suspend(process: int) -> None:
        before()
        with suppress(SuspendNotSupported), app.suspend():
            # Unlike SIGSTOP, this does nothing where there is no shell to bring us back.
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(process, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, on_signal)
        app.screen.refresh(layout=True)

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(app.call_later, suspend, os.getpid())

    signal.signal(signal.SIGCONT, signal.SIG_DFL)
    signal.signal(signal.SIGTSTP, on_signal)
    return partial(suspend, _WHOLE_JOB)


def key_name(key: str) -> str:
    """Textual's name for a key, such as "question_mark" for "?"."""
    return _character_to_key(key) if len(key) == 1 else key


def rebind(screen: Screen[None], bindings: Iterable[Binding]) -> None:
    """Add these to a screen's own BINDINGS, in place of any added earlier. They show last."""
    own = screen._merged_bindings
    assert own
    in_footer_order = BindingsMap([*own.shown_keys, *bindings])
    screen._bindings = BindingsMap.merge([in_footer_order, own])
    screen.refresh_bindings()


class QuietApp(App[None]):
    """An app that keeps a crash for its caller to report, rather than printing its locals."""

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    @property
    def crash(self) -> BaseException | None:
        error = self._exception
        return error.error if isinstance(error, WorkerFailed) else error

    def watch_input(self, notice: Callable[[Message], object]) -> None:
        """Pass each input to `notice` as it arrives, in the thread that reads the terminal."""
        driver = self._driver
        assert driver
        send_on = driver.send_message

        def send_message(message: Message) -> None:
            notice(message)
            send_on(message)

        driver.send_message = send_message  # type: ignore[method-assign]

    def paint_at_once(self, renderable: RenderableType) -> None:
        """Paint the whole window now, for when the event loop is held up and cannot paint."""
        options = self.console.options.update_dimensions(*self.size)
        lines = self.console.render_lines(renderable, options)
        update = LayoutUpdate([[Strip(line)] for line in lines], self.size.region)
        if self._driver:
            self._driver.write(update.render_segments(self.console))

    @property
    def pressed_widget(self) -> Widget | None:
        return self._mouse_down_widget
