"""Screens that are a list of things to set."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tutor.family.field import Field
from tutor.ui.controls.moving import Cursor
from tutor.ui.controls.text_box import TextBox
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Line, Span, fitted, paragraph, spaced, stacked, width_of
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable

_LONGEST_NUMBER = 5


class FormScreen(Frame):
    """A list of fields, changed with the arrows or by typing a number."""

    enter_label = "done"

    def __init__(self, tutor: Host) -> None:
        super().__init__(tutor)
        self._cursor = Cursor()
        self._digits = TextBox(_LONGEST_NUMBER)
        """A number being typed. It is set when the learner moves on."""

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def changed(self, result: Any) -> None:
        """A field was set, and gave this."""

    def finish(self) -> None:
        self.back()

    def above(self, width: int) -> Block:
        return []

    def draw(self, width: int, height: int) -> Block:
        fields = self.fields()
        room = height - 4
        shown = [(place, fields[place]) for place in self._cursor.window(len(fields), room)]
        rows = spaced(([self._row(*it)] for it in shown), apart=2 * len(fields) <= room + 1)
        tip = (
            "You can type a number here."
            if fields[self._cursor.place].typed
            else "Use the arrows to change things."
        )
        note = self.notice_block(width) or paragraph(tip, width, "muted")
        return stacked([self.above(width), rows, note], height)

    def _row(self, place: int, field: Field) -> Line:
        here = place == self._cursor.place
        paper = "on-color on accent" if here else "on cell"
        forward, backward = (Repeatable(partial(self._step, it, place)) for it in (1, -1))
        value = [Span(fitted(field.text, 32), paper, forward)]
        if here and self._digits.text:
            typed = self._digits.draw(32, paper, paper)
            value = [*typed, Span(" " * (32 - width_of(typed)), paper)]
        return [
            Span(f" {'▶' if here else ' '} {fitted(field.label, 22)}", f"bold {paper}", forward),
            Span(" ‹ ", f"bold {paper}", backward),
            *value,
            Span(" › ", f"bold {paper}", forward),
        ]

    def keys(self) -> list[Key]:
        return [
            Key("enter", self.enter_label, partial(self._then, self.finish)),
            Key("down", "move", Repeatable(partial(self._move, "down"))),
            Key("right", "change", Repeatable(self._right)),
            Key("escape", "", partial(self._then, self.back)),
            *super().keys(),
        ]

    def other_key(self, press: Press) -> None:
        if self._digits.text and self._digits.edit(press.key):
            return
        if press.key in ("left", " "):
            self._step(-1 if press.key == "left" else 1, self._cursor.place)
        elif press.char:
            self.pasted(press.char, press.at)
        else:
            self._move(press.key)

    def pasted(self, text: str, at: float) -> None:
        if text.strip().isdecimal() and self.fields()[self._cursor.place].typed:
            self._digits.insert(text.strip())

    def _right(self) -> None:
        if not (self._digits.text and self._digits.edit("right")):
            self._step(1, self._cursor.place)

    def _then(self, action: Callable[[], object]) -> None:
        digits = self._digits.text
        self._digits.set()
        if digits:
            field = self.fields()[self._cursor.place]
            self._change(field, partial(field.set_to, field.checked(int(digits))), action)
        else:
            action()

    def _change(
        self, field: Field, change: Callable[[], Any], then: Callable[[], object] = bool
    ) -> None:
        def changed() -> None:
            self.changed(change())
            then()

        is_guarded = field.is_for_grown_ups or self.is_for_grown_ups
        (self.tutor.for_grown_ups(changed) if is_guarded else changed)()

    def _move(self, key: str) -> None:
        self._then(lambda: self._cursor.press(key, len(self.fields())))

    def _step(self, step: int, place: int) -> None:
        self._digits.set()
        self._cursor.place = place
        field = self.fields()[place]
        self._change(field, partial(field.stepped, step))
