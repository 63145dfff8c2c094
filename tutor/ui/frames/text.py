"""Screens that ask for one line of text."""

from tutor.ui.controls.text_box import TextBox
from tutor.ui.drawing.box import draw_box
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press


class TextScreen(Frame):
    """A question over a text box."""

    question = tip = ""
    wants_keyboard = takes_text = True

    def __init__(self, tutor: Host, text: str = "", longest: int = 80) -> None:
        super().__init__(tutor)
        self.box = TextBox(longest, text)

    def draw(self, width: int, height: int) -> Block:
        question = paragraph(self.question, width, "bold")
        note = self.notice_block(width) or paragraph(self.tip, width, "muted")
        blocks = [draw_logo(width, height), question, draw_box(self.box.draw, 46), note]
        return stacked(blocks, height, settle=True)

    def other_key(self, press: Press) -> None:
        if not self.box.edit(press.key):
            self.box.insert(press.char)

    def pasted(self, text: str, at: float) -> None:
        self.box.insert(text)
