"""Choose skills by hand."""

from functools import partial
from typing import TYPE_CHECKING

from exercises.skills import SKILLS
from tutor.ui.drawing.text import Block, Span, clickable, fitted, paragraph, stacked
from tutor.ui.screens.frame import Frame, Key, Press

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor

_KEYS = list(SKILLS)


class Skills(Frame):
    help_page = "help/skills"

    def __init__(self, tutor: "DiceTutor") -> None:
        super().__init__(tutor)
        self._place = 0
        self._picked: list[str] = []

    def heading(self) -> str:
        return "Pick skills"

    def draw(self, width: int, height: int) -> Block:
        rows = [line for place in range(len(_KEYS)) for line in self._row(place)]
        tip = paragraph(
            "Enter starts this one. To mix a few, pick them with Space.", width, "muted"
        )
        return stacked(
            [paragraph("What would you like to practice?", width, "bold"), rows, tip], height
        )

    def _row(self, place: int) -> Block:
        skill, here = SKILLS[_KEYS[place]], place == self._place
        paper = "on-color on accent" if here else "on cell"
        box = "[✓]" if skill.key in self._picked else "[ ]"
        row = [
            Span(f" {'▶' if here else ' '} {box} {fitted(skill.title, 17)}", f"bold {paper}"),
            Span(fitted(skill.example, 25), f"muted {paper}"),
        ]
        return clickable([row], partial(self._pick, place))

    def keys(self) -> list[Key]:
        return [
            Key("down", "move", partial(self._move, 1)),
            Key(" ", "pick", partial(self._pick, self._place)),
            Key(
                "enter", "start", lambda: self.tutor.practice(self._picked or [_KEYS[self._place]])
            ),
            *super().keys(),
        ]

    def other_key(self, press: Press) -> None:
        self._move(-(press.key == "up"))

    def _move(self, step: int) -> None:
        self._place = (self._place + step) % len(_KEYS)

    def _pick(self, place: int) -> None:
        self._place, key = place, _KEYS[place]
        self._picked = [it for it in _KEYS if (it in self._picked) != (it == key)]
