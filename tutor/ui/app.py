"""The app: starting and ending, and every key delivered in the order typed."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events

from tutor.ui import terminal
from tutor.ui.host import Host, Opening
from tutor.ui.inputs import Press
from tutor.ui.page import FirstFrame
from tutor.ui.routes import Route
from tutor.voice.voices import Voice

if TYPE_CHECKING:
    from tutor.family.household import Household
    from tutor.learner.names import Learner
    from tutor.ui.frames.frame import Frame

Arrival = Callable[[], "tuple[Household, Learner | None]"]
"""Opens the household, and says who is playing."""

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
# How the terminal sends an Enter typed before the app has taken it over.
_SAME_AS["ctrl+j"] = "enter"
_LOOK_AROUND_SECONDS = 0.5


class DiceTutor(Host):
    """The host, joined to a terminal."""

    TITLE = "Dice Tutor"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    _event_loop: asyncio.AbstractEventLoop | None = None
    _told_to_end = False

    def __init__(
        self,
        household: "Household | Arrival",
        learner: "Learner | None" = None,
        opening: Opening = None,
        voice: Voice | None = None,
    ) -> None:
        super().__init__(opening, voice)
        self._arrival = household if callable(household) else None
        if not callable(household):
            self.settle_in(household, learner)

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
        self._suspend = terminal.on_being_suspended(self, lambda: self.page.looked_away())
        if self._arrival:
            self.show(FirstFrame())
            self.inputs.hold(lambda: self.has_household, bool)
        else:
            self._begin()
        if self._told_to_end:
            self.quit()

    def on_ready(self) -> None:
        self.screen.call_after_refresh(self.call_later, self._after_first_paint)

    def _after_first_paint(self) -> None:
        if self._arrival and not self._has_left:
            self.settle_in(*self._arrival())
            self._begin()
        gc.freeze()
        gc.enable()

    def _begin(self) -> None:
        self._today = self.household.clock.today()
        if self.has_learner:
            self.play_as(self.learner)
        else:
            self.go(Route.LEARNERS)
        self.later(_LOOK_AROUND_SECONDS, self._keep_looking_around)

    def _keep_looking_around(self) -> None:
        self.look_around()
        self.later(_LOOK_AROUND_SECONDS, self._keep_looking_around)

    def look_around(self) -> None:
        """Notice what no key announces: a sleep, a new day, or another window's work."""
        from tutor.store.format import StoreError

        self.notice_sleep()
        if self._today != (today := self.household.clock.today()):
            self._today, self.page.shown_version = today, -1
        if not (self.page.is_working or self.inputs.is_held):
            self.household.look()
            with suppress(StoreError):  # What cannot be read just now stays as it was shown.
                self.follow_changes()

    async def on_event(self, event: events.Event) -> None:
        """Keys skip the widgets' queues, where a burst could reach a screen that has gone."""
        if isinstance(event, events.AppBlur | events.AppFocus) and self.has_household:
            self.is_behind_a_window = isinstance(event, events.AppBlur)
            if self.is_behind_a_window and not self._has_left:
                self.hush()
                self.frame.looked_away()
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        if isinstance(event, events.Paste):
            self.inputs.add(partial(self._paste, event))
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.quit()
        elif event.key == "ctrl+z":
            self._suspend()
        else:
            char = _KEYPAD.get(event.key) or (event.character if event.is_printable else None)
            key = char.lower() if char else _SAME_AS.get(event.key, event.key)
            self.inputs.add(partial(self._press, key, char or "", event))

    def _arrival_of(self, event: events.Event) -> float:
        return self.household.clock.monotonic() - (events.Event().time - event.time)

    def _press(self, key: str, char: str, event: events.Key) -> None:
        press = Press(key, char, self._arrival_of(event))
        if self._is_listening() and not self.echoes.is_echo(press.key, press.at):
            self.frame.press(press)

    def _paste(self, event: events.Paste) -> None:
        if self._is_listening():
            self.frame.paste(event.text, self._arrival_of(event))

    @property
    def frame(self) -> "Frame":
        return cast("Frame", self.screen)
