"""A question over a text box."""

import re
from dataclasses import dataclass

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from tutor.household.settings import PAD
from tutor.menus.steps import Type
from tutor.ui.art.dice import draw_logo
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.answer_box import printable
from tutor.ui.widgets.art import Art
from tutor.ui.widgets.buttons import Pad

_LONGEST = 4000


@dataclass
class _ListPasted(Message):
    """A paste that is more than one line can hold. Its text starts with what was typed before."""

    text: str


class _Box(Input):
    """A text box that leaves "?" for help, and can take a whole list when it is pasted."""

    is_a_list = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "question_mark" and super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        room = _LONGEST - len(self.value)
        is_too_much = re.search(r"[\t\r\n]", event.text.strip()) or len(event.text) > room
        if self.is_a_list and is_too_much:
            typed = [self.value] if self.value else []
            self.post_message(_ListPasted("\n".join([*typed, event.text])))
            return
        self.replace(printable(event.text[:room]), *self.selection)


class TypingScreen(Frame[Type]):
    """Words are typed on a keyboard, and a number on the pad if there is one."""

    CSS_PATH = "typing.tcss"
    hear_key = "f2"

    def body(self) -> ComposeResult:
        step = self.step
        self._box = _Box(
            step.text, password=step.is_secret, max_length=_LONGEST, select_on_focus=False
        )
        self._box.cursor_blink = False
        self._box.is_a_list = step.is_a_list
        yield Art(draw_logo)
        yield Static(Content(step.question), classes="question")
        yield Center(self._box)
        yield Static(Content(step.tip), classes="tip")
        if step.is_number and PAD.of(self.visit.learner):
            yield Pad()

    def show(self) -> None:
        self.set_focus(self._box)
        self._box.cursor_position = len(self._box.value)

    def keys(self) -> list[Key]:
        return [Key("enter", self.step.enter, self._enter), *super().keys()]

    def _enter(self) -> None:
        text = self._box.value
        if self.step.is_secret:
            self._box.clear()
        self.visit.check_learner()
        self.tutor.reply(self.step.read(text))

    @on(_ListPasted)
    def _take_the_list(self, pasted: _ListPasted) -> None:
        self.act(lambda: self.tutor.reply(self.step.read(pasted.text)))

    def data_changed(self) -> None:
        """Move on if a change elsewhere has answered the question, unless typing has begun."""
        if self._box.value:
            return
        reply = self.step.settled()
        if reply is not None:
            self.tutor.reply(reply)
