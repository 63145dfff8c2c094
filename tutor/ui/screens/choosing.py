"""Screens that are a question and a menu."""

from typing import TYPE_CHECKING

from tutor.ui.drawing.text import Block, Click, paragraph, stacked
from tutor.ui.inputs import Repeatable
from tutor.ui.screens.frame import Frame, Key, Press
from tutor.ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor


class Choosing(Frame):
    question = ""
    enter_label = "choose"
    menu: Menu

    def above(self, width: int, height: int) -> list[Block]:
        return [paragraph(self.question, width, "bold")]

    def below(self, width: int) -> Block:
        return []

    def more_keys(self) -> list[Key]:
        return []

    def draw(self, width: int, height: int) -> Block:
        above, below = self.above(width, height), self.notice_block(width) or self.below(width)
        taken = sum(len(block) + 1 for block in (*above, below) if block)
        return stacked([*above, self.menu.draw(width, height - taken), below], height, settle=True)

    def keys(self) -> list[Key]:
        return [
            Key("down", "move", Repeatable(lambda: self.menu.press("down"))),
            Key("enter", self.enter_label, self.menu.choose),
            *self.more_keys(),
            *super().keys(),
        ]

    def other_key(self, press: Press) -> None:
        self.menu.press(press.key)


class Confirm(Choosing):
    """No is the first choice, so that a stray Enter does no harm."""

    def __init__(self, tutor: "DiceTutor", question: str, yes: Click, no: Click) -> None:
        super().__init__(tutor)
        self.question, self._no = question, no
        self.menu = Menu([Item("No, keep it all", "", no, "n"), Item("Yes, remove", "", yes, "y")])

    def back(self) -> None:
        self._no()
