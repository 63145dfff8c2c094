"""The wait while a long history is read again, as after a sitting is moved."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tutor.learner.names import Learner
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.reader import Reader

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor


class CatchingUp(Frame):
    def __init__(
        self, tutor: "DiceTutor", learners: Sequence[Learner], then: Callable[[], None]
    ) -> None:
        super().__init__(tutor)
        self._learners, self._then, self._reader = learners, then, Reader(self)

    def on_mount(self) -> None:
        self._reader.start(self._read)

    def _read(self) -> None:
        for learner in self._learners:
            self.household.catch_up(learner, self._reader.track)
        self.tutor.call_later(self.act, self._then)

    def draw(self, width: int, height: int) -> Block:
        headline = paragraph("What a lot of practice! This takes a moment.", width, "bold")
        below = self.notice_block(width) or self._reader.draw(width)
        return stacked([draw_logo(width, height), headline, below], height, settle=True)

    def keys(self) -> list[Key]:
        retry = [Key("enter", "try again", self.on_mount)] if self.notice else []
        return [*retry, Key("q", "quit", self.tutor.exit)]
