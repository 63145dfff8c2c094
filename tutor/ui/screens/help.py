"""A page of help or rules, over whatever screen asked for it."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Markdown

import content
from tutor.ui.inputs import Repeatable
from tutor.ui.screens.frame import Frame, Key, Press

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor

_ROWS = {"up": -3, "pageup": -16, "pagedown": 16, " ": 16, "home": -999, "end": 999}


class Cover(Frame):
    """A screen that lies over another until it is closed."""

    def back(self) -> None:
        self.tutor.pop_screen()

    def keys(self) -> list[Key]:
        return [Key("escape", "back", self.back), Key("?", "", self.back)]


class Help(Cover):
    def __init__(self, tutor: "DiceTutor", page: str) -> None:
        super().__init__(tutor)
        self._is_rules = page.startswith("rules/")
        self.page = VerticalScroll(Markdown(content.page(page), open_links=False), id="page")

    def compose(self) -> ComposeResult:
        yield from (self.bars[0], self.page, self.bars[1])

    def heading(self) -> str:
        return "Rules" if self._is_rules else "Help"

    def keys(self) -> list[Key]:
        return [Key("down", "read more", Repeatable(lambda: self._scroll(3))), *super().keys()]

    def other_key(self, press: Press) -> None:
        if press.key == "enter":
            self.back()
        else:
            self._scroll(_ROWS.get(press.key, 0))

    def _scroll(self, rows: int) -> None:
        if self.page.is_mounted:
            self.page.scroll_relative(y=rows, animate=False)
