"""Screens that ask for one line of text."""

from tutor.ui.drawing.box import draw_box
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.screens.frame import Frame, Press

_LONGEST = 80


class Asking(Frame):
    question = tip = text = ""

    def draw(self, width: int, height: int) -> Block:
        question = paragraph(self.question, width, "bold")
        note = self.notice_block(width) or paragraph(self.tip, width, "muted")
        blocks = [draw_logo(width, height), question, draw_box(self.text, 46), note]
        return stacked(blocks, height, settle=True)

    def other_key(self, press: Press) -> None:
        if press.key == "backspace":
            self.text = self.text[:-1]
        elif press.key == "ctrl+u":
            self.text = ""
        else:
            self.pasted(press.char, press.at)

    def pasted(self, text: str, at: float) -> None:
        self.text = (self.text + text)[:_LONGEST]
