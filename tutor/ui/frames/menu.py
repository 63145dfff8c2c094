"""Screens that are a question and a menu."""

from tutor.ui.controls.menu import Item, Menu
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable


class MenuScreen(Frame):
    """A question over a menu."""

    question = ""
    enter_label = "choose"

    def __init__(self, tutor: Host, place: int = 0) -> None:
        super().__init__(tutor)
        self.menu = Menu(place=place)
        self.follow()

    def items(self) -> list[Item]:
        """As the data now stands."""
        raise NotImplementedError

    def follow(self) -> None:
        self.menu.offer(self.items())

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
