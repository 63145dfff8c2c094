"""Handing each key and click to Textual, once all that came before it has had its effect.

Left to itself, Textual runs Enter later than typed characters, which scrambles a burst of answers.
"""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button

from tutor.ui.host import Host
from tutor.ui.inputs import Click, Echoes
from tutor.ui.terminal import key_name

if TYPE_CHECKING:
    from tutor.ui.screens.frame import AnyFrame

QUIT_KEYS = ("ctrl+c", "ctrl+q")
_SAME_AS = {
    "shift+backspace": "backspace",
    "shift+enter": "enter",
    "shift+delete": "delete",
    "ctrl+j": "enter",  # How the terminal sends an Enter typed before the app has taken it over.
    "subtract": "-",
    "add": "+",
    "multiply": "*",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
    "shift+space": " ",
}
"""Keys that are treated as another key, such as those of the number pad."""


class Delivering(Host):
    """A host that queues keys and clicks, and delivers them one at a time."""

    is_open = False
    """Whether there is a household, and the app has not begun to end."""
    _is_dropping_a_click = False
    _drop_input_before = 0.0
    """A time on the clock that Textual stamps its events with."""

    @property
    def frame(self) -> AnyFrame:
        return cast("AnyFrame", self.screen)

    def suspend_job(self) -> None:
        """What Ctrl+Z does."""

    def quit(self) -> None:
        self.exit()

    async def on_event(self, event: events.Event) -> None:
        """Queue each new key and click. Quitting and suspending do not wait their turn."""
        is_new = not event.is_forwarded
        if isinstance(event, events.AppBlur | events.AppFocus):
            is_behind = isinstance(event, events.AppBlur)
            self.inputs.add(partial(self._note_focus, is_behind))
        elif isinstance(event, events.Key) and event.key in QUIT_KEYS:
            self.quit()
        elif isinstance(event, events.Key) and event.key == "ctrl+z":
            self.suspend_job()
        elif is_new and isinstance(event, events.Key | events.Paste):
            self.inputs.add(partial(self._deliver_typing, event))
        elif is_new and isinstance(event, events.MouseDown | events.MouseUp):
            self.inputs.add(partial(self._deliver_click, event, self.screen))
        else:
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """The footer calls this when it is clicked."""
        self.press(key, as_button=True)

    def press(self, key: str, *, as_button: bool = False) -> None:
        """With `as_button`, the key runs its command and is never typed as a character."""
        arrived_at = self.input_arrived_at or self.visit.household.clock.monotonic()
        self.inputs.add_first(partial(self._deliver_key, _key_event(key), arrived_at, as_button))

    def drop_input_so_far(self) -> None:
        """What was typed or tapped during a long wait was not meant for what comes after it."""
        self._drop_input_before = _event_time_now()

    def _arrival_of(self, event: events.Event) -> float:
        """When the event arrived, by the household's clock."""
        now = self.visit.household.clock.monotonic()
        age_seconds = _event_time_now() - event.time
        return now - age_seconds

    async def _deliver_typing(self, event: events.Key | events.Paste) -> None:
        if event.time < self._drop_input_before:
            return
        arrived_at = self._arrival_of(event)
        if isinstance(event, events.Key):
            if event.key in _SAME_AS:
                event = _key_event(_SAME_AS[event.key])
            await self._deliver_key(event, arrived_at, as_button=False)
        elif self._get_ready_for_input() and self.frame.accepts_input("", "", arrived_at):
            await self._deliver(event, arrived_at)

    async def _deliver_key(self, event: events.Key, arrived_at: float, as_button: bool) -> None:
        if not self._get_ready_for_input():
            return
        if self.key_echoes.is_echo(event.key.lower(), arrived_at):
            return
        self.input_arrived_at = arrived_at
        char = ""
        if event.is_printable and not as_button:
            char = event.character or ""
        if self.frame.accepts_input(event.key, char, arrived_at):
            has_run = as_button and self.frame.run_key(event.key)
            if not has_run:
                await self._deliver(event, arrived_at)
        self.input_arrived_at = None

    async def _deliver_click(self, event: events.MouseEvent, aimed_at: Screen[object]) -> None:
        """A click is judged when the button goes down, and its release shares that fate."""
        arrived_at = self._arrival_of(event)
        if isinstance(event, events.MouseDown):
            self._is_dropping_a_click = not self._accepts_click(event, arrived_at)
            self.key_echoes = Echoes()  # A tap on a button is judged as a tap, not as its key.
        if self.screen is aimed_at and not self._is_dropping_a_click:
            await self._deliver(event, arrived_at)

    def _accepts_click(self, event: events.MouseEvent, arrived_at: float) -> bool:
        if event.time < self._drop_input_before or not self._get_ready_for_input():
            return False
        if self.click_echoes.is_echo(self._click_at(event.screen_offset), arrived_at):
            return False
        return self.frame.accepts_input("", "", arrived_at)

    def _click_at(self, place: Offset) -> Click:
        for widget, region in self.screen.get_widgets_at(*place):
            if isinstance(widget, Button):
                return Click(place, region)
        return Click(place, Region(place.x - 1, place.y, width=3, height=1))

    async def _deliver(self, event: events.Event, arrived_at: float) -> None:
        """Hand the event to Textual, and wait until it has had its effect."""
        self.input_arrived_at = arrived_at
        await super().on_event(event)
        await self.let_messages_settle(isinstance(event, events.MouseEvent))
        self.input_arrived_at = None

    async def let_messages_settle(self, is_for_a_click: bool = False) -> None:
        """Wait until the clicked widget and the focused one have handled their messages.

        It takes two rounds: an event bubbles up, and then so does any message that it caused.
        The count starts again if the screen changes meanwhile.
        """
        rounds = 0
        last_screen = None
        while rounds < 2:
            screen = self.screen
            rounds = rounds + 1 if screen is last_screen else 1
            last_screen = screen
            clicked = self.pressed_widget if is_for_a_click else None
            focused = screen.focused or screen
            if clicked:
                await _wait_for_messages_of(clicked)
            await _wait_for_messages_of(focused)

    def _note_focus(self, is_behind: bool) -> None:
        """The terminal has gone behind another window, or has come to the front again."""
        self.is_behind_a_window = is_behind
        if is_behind and self.is_open:
            self.hush()
            self.frame.looked_away()

    def notice_sleep(self) -> None:
        clock = self.visit.household.clock
        if asleep_at := clock.take_sleep():
            with clock.input_from(asleep_at):
                self.frame.looked_away()

    def hush(self) -> None:
        if self.narrator.is_speaking:
            self.frame.speech_cut_short()
        self.narrator.hush()

    def _get_ready_for_input(self) -> bool:
        """Deal with any sleep that came before this input, and stop the voice.

        Input shows that the window is in front. Returns False if the app is not open for it.
        """
        self.is_behind_a_window = False
        if self.is_open:
            self.notice_sleep()
            self.hush()
        return self.is_open


async def _wait_for_messages_of(widget: Widget) -> None:
    """Wait until the widget, and then each of its ancestors, has emptied its message queue."""
    if not widget.is_attached:
        return
    for node in widget.ancestors_with_self:
        handled = asyncio.Event()
        if node.call_later(handled.set):
            await handled.wait()


def _event_time_now() -> float:
    """Read the clock that Textual stamps its events with."""
    return events.Event().time


def _key_event(key: str) -> events.Key:
    """Make an event from a key's name, or from the character that it types."""
    character = key if len(key) == 1 else None
    return events.Key(key_name(key), character)
