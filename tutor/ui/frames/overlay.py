"""Screens such as help, which cover another for a moment."""

from tutor.ui.drawing.footer import Key
from tutor.ui.frames.frame import Frame


class Overlay(Frame):
    """A screen that lies over another until it is closed."""

    def back(self) -> None:
        self.tutor.pop_screen()

    def keys(self) -> list[Key]:
        return [Key("escape", "back", self.back), Key("?", "", self.back)]
