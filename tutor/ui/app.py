"""The app: starting and ending, and every key delivered in the order typed."""

import asyncio
import gc
from contextlib import suppress
from functools import partial

from textual import events

from tutor.ui import terminal
from tutor.ui.frames.frame import Frame, Press
from tutor.ui.host import Host
from tutor.ui.routes import Route

_KEYPAD = {
    "subtract": "-",
    "add": "+",
    "multiply": "*",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
    "shift+space": " ",
}
_SAME_AS = {f"shift+{key}": key for key in ("backspace", "enter", "delete", "left", "right")}
_WARM_UP_SECONDS, _LOOK_AROUND_SECONDS = 0.1, 1.0


class DiceTutor(Host):
    """The host, joined to a terminal."""

    TITLE = "Dice Tutor"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    _event_loop: asyncio.AbstractEventLoop | None = None
    _told_to_end = False

    def launch(self) -> None:
        terminal.read_bad_bytes_leniently()
        try:
            self.run()
        finally:
            self._leave()
        if self.crash:
            raise self.crash

    def end_soon(self) -> None:
        """For a signal handler, which may run at any moment."""
        self._told_to_end = True
        if self._event_loop:
            with suppress(RuntimeError):  # The loop has ended already.
                self._event_loop.call_soon_threadsafe(self.quit)

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self._today = self.household.clock.today()
        self._suspend = terminal.on_being_suspended(self, lambda: self.page.looked_away())
        if self._learner_id:
            self.play_as(self.learner)
        else:
            self.go(Route.LEARNERS)
        if self._told_to_end:
            self.quit()

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        self.later(_WARM_UP_SECONDS, self.household.store.warm_up)
        self._look_around()

    def _look_around(self) -> None:
        """Notice what no key announces: a sleep, or a new day."""
        self.notice_sleep()
        if self._today != (today := self.household.clock.today()):
            self._today = today
            self.frame.redraw()
        self.later(_LOOK_AROUND_SECONDS, self._look_around)

    async def on_event(self, event: events.Event) -> None:
        """Keys skip the widgets' queues, where a burst could reach a screen that has gone."""
        if isinstance(event, events.AppBlur | events.AppFocus) and self._current:
            self.is_behind_a_window = isinstance(event, events.AppBlur)
            if self.is_behind_a_window and not self._has_left:
                self.narrator.hush()
                self.frame.looked_away()
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        age = events.Event().time - event.time
        at = self.household.clock.monotonic() - age
        if isinstance(event, events.Paste):
            self.inputs.add(partial(self._paste, event.text, at))
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.quit()
        elif event.key == "ctrl+z":
            self._suspend()
        else:
            char = _KEYPAD.get(event.key) or (event.character if event.is_printable else None)
            key = char.lower() if char else _SAME_AS.get(event.key, event.key)
            self.inputs.add(partial(self._press, Press(key, char or "", at)))

    def _press(self, press: Press) -> None:
        if self._is_listening() and not self.echoes.is_echo(press.key, press.at):
            self.frame.press(press)

    def _paste(self, text: str, at: float) -> None:
        if self._is_listening():
            self.frame.paste(text, at)

    @property
    def frame(self) -> Frame:
        assert isinstance(self.screen, Frame)
        return self.screen
