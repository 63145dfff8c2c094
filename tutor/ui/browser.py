"""The app in a browser tab: what it tells the page, and what it hears from it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual.drivers.web_driver import WebDriver
from textual.widgets import Input

from tutor.household.household import Household
from tutor.learner.names import Learner
from tutor.ui.app import DiceTutor
from tutor.voice.voices import Voice

_SET_UP_TERMINAL = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1003l\x1b[?1000h\x1b[?1006h"
"""A blank screen with no cursor, which reports pastes and clicks but not mere movement."""


class _Driver(WebDriver):
    tutor: "InBrowser"

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        if packet_type in ("attached", "hidden", "voice", "spoken"):
            hear = partial(self.tutor.hear, packet_type, payload.get("value"))
            self.tutor.call_later(self.tutor.inputs.add, hear)
        else:
            super().on_meta(packet_type, payload)

    def run_input_thread(self) -> None:
        """Input ends when the server stops or is killed, and then so must the app."""
        super().run_input_thread()
        self.tutor.end_soon()


class _PageVoice(Voice):
    how_to_get = (
        "This browser has no voice of its own. Add an English one in the device's settings."
    )

    def __init__(self, tell_page: Callable[..., None]) -> None:
        self._tell_page, self._turn = tell_page, 0
        self._done: Callable[[], object] = bool

    def say(self, words: str, done: Callable[[], object]) -> None:
        self._turn, self._done = self._turn + 1, done
        self._tell_page(say=words, turn=self._turn)

    def hush(self) -> None:
        self._tell_page(say="")

    def has_spoken(self, turn: object) -> None:
        if turn == self._turn:
            self._done()


class InBrowser(DiceTutor):
    """The same screens, for fingers."""

    is_for_touch = True
    _has_been_blurred = False

    def __init__(self, household: Household, learner: Learner | None) -> None:
        self._voice = _PageVoice(self._tell_page)
        super().__init__(
            lambda: (household, learner), household.store.database.patience, voice=self._voice
        )
        self.driver_class, _Driver.tutor = _Driver, self
        self._told: dict[str, object] = {}
        self._field: dict[str, object] | None = None

    def _tell_page(self, **news: Any) -> None:
        if isinstance(self._driver, _Driver):
            self._driver.write_meta({"type": "page", **news})

    def on_ready(self) -> None:
        self.inputs.add(partial(self.hear, "attached", None))

    def hear(self, kind: str, value: object) -> None:
        if kind == "voice":
            is_news, self._voice.exists = self._voice.exists != bool(value), bool(value)
            if is_news and self.is_open:
                self.frame.looked_back()
        elif kind == "spoken":
            self._voice.has_spoken(value)
        elif kind == "hidden":
            (self._go_out_of_sight if value else self.come_into_sight)()
        elif self._driver:
            self._driver.write(_SET_UP_TERMINAL)
            self._told = {}
            self.frame.refresh(layout=True)
            self.come_into_sight()
            self._tell_state()

    def _notice_window(self, is_behind: bool) -> None:
        """Textual starts every tab as if it were behind a window, which would cut the voice off."""
        if self._has_been_blurred or self.is_out_of_sight:
            super()._notice_window(is_behind)
        self._has_been_blurred |= is_behind

    def _go_out_of_sight(self) -> None:
        self.is_out_of_sight = True
        self._notice_window(True)

    def offer_text_field(self, box: Input | None) -> None:
        self._field = {"id": id(box), "cells": list(box.region), "text": box.value} if box else None
        self._tell_state()

    def on_resize(self) -> None:
        if self.is_open:
            self.call_after_refresh(self._tell_state)

    def _tell_state(self) -> None:
        state = {
            "learner": self.visit.player.id if self.visit.player else "",
            "grid": list(self.size),
            "field": self._field,
        }
        if state != self._told:
            self._told = dict(state)
            self._tell_page(**state)

    def hand_over(self, path: Path) -> str:
        self._tell_page(download=str(path))
        if path.suffix == ".html":
            return "It opens in a new tab, where you can print it."
        return f"Look in your downloads for {path.name}"
