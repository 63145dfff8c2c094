"""A wait for slow work, such as reading a long history again, that says what it is for."""

from collections.abc import Callable

from tutor.store.log import Track
from tutor.ui.controls.reader import BackgroundReader
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.routes import Route


class Waiting(Frame):
    is_working = True
    needs_learner = False

    def __init__(
        self,
        tutor: Host,
        headline: str,
        work: Callable[[Track], object],
        then: Callable[[], None],
    ) -> None:
        super().__init__(tutor)
        self._headline, self._work, self._then, self._reader = (
            headline,
            work,
            then,
            BackgroundReader(self, self.act, self.redraw),
        )

    def on_mount(self) -> None:
        self.is_working = True
        self._reader.start(self._do_work)

    def _do_work(self) -> None:
        self._work(self._reader.track)
        self.tutor.call_later(self._go_on)

    def _go_on(self) -> None:
        self.is_working = False
        self.act(self._then)

    def draw(self, width: int, height: int) -> Block:
        headline = paragraph(self._headline, width, "bold")
        below = self.notice_block(width) or [self._reader.bar]
        return stacked([draw_logo(width, height), headline, below], height, settle=True)

    def keys(self) -> list[Key]:
        retry = Key("enter", "try again", self.on_mount)
        failed = (
            [retry, Key("escape", "back", self.tutor.to(Route.LEARNERS))] if self.notice else []
        )
        return [*failed, Key("q", "quit", self.tutor.quit)]
