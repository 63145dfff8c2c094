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
from textual.widgets import Button

from tutor.ui.host import Host
from tutor.ui.inputs import Click, Echoes
from tutor.ui.terminal import key_name

if TYPE_CHECKING:
    from tutor.ui.screens.frame import AnyFrame

QUIT_KEYS = ("ctrl+c", "ctrl+q")
_SAME_AS = {
    **{f"shift+{key}": key for key in ("backspace", "enter", "delete")},
    "ctrl+j": "enter",  # How the terminal sends an Enter typed before the app has taken it over.
    "subtract": "-",
    "add": "+",
    "multiply": "*",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
    "shift+space": " ",
}


class Delivering(Host):
    """The host, with its input in order."""

    is_open = False
    """Whether there is a household, and the app has not begun to end."""
    _is_dropping_a_click = False
    _deaf_until = 0.0

    @property
    def frame(self) -> AnyFrame:
        return cast("AnyFrame", self.screen)

    def suspend_job(self) -> None:
        """What Ctrl+Z does."""

    def quit(self) -> None:
        self.exit()

    async def on_event(self, event: events.Event) -> None:
        is_new = not event.is_forwarded
        if isinstance(event, events.AppBlur | events.AppFocus):
            self.inputs.add(partial(self._notice_window, isinstance(event, events.AppBlur)))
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
        at = self.input_arrived_at or self.visit.household.clock.monotonic()
        self.inputs.add_first(partial(self._deliver_key, _key_event(key), at, as_button))

    def drop_input_so_far(self) -> None:
        """What was typed or tapped during a long wait was not meant for what comes after it."""
        self._deaf_until = events.Event().time

    def _arrival_of(self, event: events.Event) -> float:
        return self.visit.household.clock.monotonic() - (events.Event().time - event.time)

    async def _deliver_typing(self, event: events.Key | events.Paste) -> None:
        if event.time < self._deaf_until:
            return
        at = self._arrival_of(event)
        if isinstance(event, events.Key):
            key = _key_event(_SAME_AS[event.key]) if event.key in _SAME_AS else event
            await self._deliver_key(key, at, False)
        elif self._is_listening() and self.frame.takes("", "", at):
            await self._deliver(event, at)

    async def _deliver_key(self, event: events.Key, at: float, as_button: bool) -> None:
        if not self._is_listening() or self.key_echoes.is_echo(event.key.lower(), at):
            return
        self.input_arrived_at = at
        char = event.character if event.is_printable and not as_button else None
        if self.frame.takes(event.key, char or "", at) and not (
            as_button and self.frame.run_key(event.key)
        ):
            await self._deliver(event, at)
        self.input_arrived_at = None

    async def _deliver_click(self, event: events.MouseEvent, aimed_at: Screen[object]) -> None:
        at = self._arrival_of(event)
        if isinstance(event, events.MouseDown):
            self._is_dropping_a_click = (
                event.time < self._deaf_until
                or not self._is_listening()
                or self.click_echoes.is_echo(self._click_at(event.screen_offset), at)
                or not self.frame.takes("", "", at)
            )
            self.key_echoes = Echoes()  # A tap on a button is judged as a tap, not as its key.
        if self.screen is aimed_at and not self._is_dropping_a_click:
            await self._deliver(event, at)

    def _click_at(self, place: Offset) -> Click:
        under = self.screen.get_widgets_at(*place)
        buttons = (region for widget, region in under if isinstance(widget, Button))
        return Click(place, next(buttons, Region(place.x - 1, place.y, 3, 1)))

    async def _deliver(self, event: events.Event, at: float) -> None:
        self.input_arrived_at = at
        await super().on_event(event)
        await self.let_messages_settle(isinstance(event, events.MouseEvent))
        self.input_arrived_at = None

    async def let_messages_settle(self, is_for_a_click: bool = False) -> None:
        """Wait for the widgets under the focus and the pointer, and those around them.

        It takes two rounds: an event bubbles up, and then so does any message that it caused.
        """
        rounds = 0
        before = None
        while rounds < 2:
            screen = self.screen
            rounds = rounds + 1 if screen is before else 1
            before = screen
            for widget in (is_for_a_click and self.pressed_widget, screen.focused or screen):
                for node in widget.ancestors_with_self if widget and widget.is_attached else ():
                    handled = asyncio.Event()
                    if node.call_later(handled.set):
                        await handled.wait()

    def _notice_window(self, is_behind: bool) -> None:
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

    def _is_listening(self) -> bool:
        """Input shows that someone is here, but what came before it is dealt with first."""
        self.is_behind_a_window = False
        if self.is_open:
            self.notice_sleep()
            self.hush()
        return self.is_open


def _key_event(key: str) -> events.Key:
    """For a key's name, or the character that it types."""
    return events.Key(key_name(key), key if len(key) == 1 else None)
