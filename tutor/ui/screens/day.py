"""One day's sittings, each question and answer, and moving a sitting that was someone else's."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import content
from tutor.family.sittings import Sitting, sittings_of
from tutor.grownups.moving import moving
from tutor.learner.attempt import Attempt
from tutor.learner.model.mastery import went_well
from tutor.reports import words
from tutor.ui.controls.moving import Scroller
from tutor.ui.controls.reader import BackgroundReader
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, fitted, paragraph, side_by_side, wrapped
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.routes import Route


class Day(Frame):
    help_page = "help/progress"

    def __init__(self, tutor: Host, day: date, back: Callable[[], None]) -> None:
        super().__init__(tutor)
        self._day, self._back = day, back
        self._sittings: list[Sitting] | None = None
        self._place, self._scroller = 0, Scroller()
        self._reader = BackgroundReader(self, self.act, self.redraw)

    def on_mount(self) -> None:
        self._reader.start(self._load)

    def follow(self) -> None:
        self._reader.read_again(self._load)

    def _load(self) -> None:
        store, learner, day = self.household.store, self.tutor.learner, self._day
        found = sittings_of(
            store.log(learner, day, day), store.log(learner, day, day, left_out=True)
        )
        self.tutor.call_later(self._show, found)

    def _show(self, sittings: list[Sitting]) -> None:
        """The sitting that was on show stays so, if it is still there."""
        shown = [it.first.id for it in (self._sittings or [])[self._place : self._place + 1]]
        self._place = next((at for at, it in enumerate(sittings) if it.first.id in shown), 0)
        self._sittings = sittings
        self.redraw()

    def heading(self) -> str:
        return f"{words.day_name(self._day)} · {self.tutor.learner.name}"

    def draw(self, width: int, height: int) -> Block:
        said = self.notice_block(width)[:1] or [[]]
        if self._sittings is None:
            return self.notice_block(width) or self._reader.draw(width)
        if not self._sittings:
            return [*said, *paragraph("There was no practice on this day.", width)]
        attempts, is_left_out = self._sittings[self._place]
        first = attempts[0]
        what = (
            content.table("games").get(first.activity, {}).get("title", first.activity.capitalize())
        )
        title = f"Sitting {self._place + 1} of {len(self._sittings)}: "
        title += f"{what} at {first.at.astimezone():%H:%M}"
        if is_left_out:
            title += " (left out)"
        rows = [line for attempt in attempts for line in _rows(attempt, width - 2)]
        return [
            *said,
            *paragraph(title, width, "bold accent"),
            [],
            *_columns(Span("  "), ("Question", "Answer", "How it went"), ("muted",) * 3, width - 2),
            *self._scroller.show(rows, height - 4),
        ]

    def keys(self) -> list[Key]:
        sittings, keys = self._sittings or [], []
        if len(sittings) > 1:
            keys.append(Key("right", "other sittings", Repeatable(partial(self._turn, 1))))
            keys.append(Key("left", "", Repeatable(partial(self._turn, -1))))
        if sittings:
            sitting = sittings[self._place]
            keys.append(
                Key(
                    "m",
                    "move or leave out",
                    partial(self._ask_whose, sitting),
                )
            )
        return [*keys, *super().keys()]

    def other_key(self, press: Press) -> None:
        self._scroller.press(press.key)

    def _turn(self, step: int) -> None:
        self._place, self._scroller.top = (self._place + step) % len(self._sittings or [0]), 0

    def _ask_whose(self, sitting: Sitting) -> None:
        tutor = self.tutor
        dialog = moving(self.household, sitting, tutor.learner)
        tutor.go(Route.DIALOG, dialog, tutor.to(Route.DAY, self._day, self._back))

    def back(self) -> None:
        self._back()


def _rows(attempt: Attempt, width: int) -> Block:
    response = attempt.response
    texts = (words.asked(response), words.answered(response), words.verdict(response))
    sign = Span("✓ ", "good") if went_well(response) else Span("! ", "hint")
    return _columns(sign, texts, ("", "bold", "muted"), width)


def _columns(sign: Span, texts: Sequence[str], inks: Sequence[str], width: int) -> Block:
    widths = (3 * width // 8, width // 4 - 2, 3 * width // 8)
    columns = [
        [[Span(fitted(row, room), ink)] for row in wrapped(text, room - 2)]
        for text, ink, room in zip(texts, inks, widths, strict=True)
    ]
    return side_by_side([[[sign]], *columns], 0)
