"""One day's sittings, each question and answer, and moving a sitting that was someone else's."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import content
from tutor.activities.core.note import Note
from tutor.family.earned import keep_earned
from tutor.learner.attempt import Attempt
from tutor.learner.model.mastery import went_well
from tutor.learner.names import Learner
from tutor.reports import words
from tutor.ui.controls.menu import Item, Menu
from tutor.ui.controls.moving import Scroller
from tutor.ui.controls.reader import BackgroundReader
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, fitted, paragraph, side_by_side, wrapped
from tutor.ui.frames.frame import Frame, Press
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.inputs import Repeatable


class Day(Frame):
    help_page = "help/progress"

    def __init__(self, tutor: Host, day: date, back: Callable[[], None]) -> None:
        super().__init__(tutor)
        self._day, self._back = day, back
        self._sittings: list[list[Attempt]] | None = None
        self._left_out: set[str] = set()
        self._place, self._scroller = 0, Scroller()
        self._reader = BackgroundReader(self, self.act, self.redraw)

    def on_mount(self) -> None:
        self._reader.start(self._load)

    def _load(self) -> None:
        store, learner, day = self.household.store, self.tutor.learner, self._day
        left_out = list(store.log(learner, day, day, left_out=True))
        self._left_out = {attempt.sitting for attempt in left_out}
        sittings: dict[str, list[Attempt]] = {}
        for attempt in sorted([*store.log(learner, day, day), *left_out], key=lambda it: it.at):
            sittings.setdefault(attempt.sitting, []).append(attempt)
        self._sittings = list(sittings.values())

    def heading(self) -> str:
        return f"{words.day_name(self._day)} · {self.tutor.learner.name}"

    def draw(self, width: int, height: int) -> Block:
        said = self.notice_block(width)[:1] or [[]]
        if self._sittings is None:
            return self.notice_block(width) or self._reader.draw(width)
        if not self._sittings:
            return [*said, *paragraph("There was no practice on this day.", width)]
        attempts = self._sittings[self._place]
        first = attempts[0]
        what = (
            content.table("games").get(first.activity, {}).get("title", first.activity.capitalize())
        )
        title = f"Sitting {self._place + 1} of {len(self._sittings)}: "
        title += f"{what} at {first.at.astimezone():%H:%M}"
        if first.sitting in self._left_out:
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
            sitting = sittings[self._place][0].sitting
            keys.append(
                Key(
                    "m",
                    "move or leave out",
                    self.tutor.for_grown_ups(partial(self._ask_whose, sitting)),
                )
            )
        return [*keys, *super().keys()]

    def other_key(self, press: Press) -> None:
        self._scroller.press(press.key)

    def _turn(self, step: int) -> None:
        self._place, self._scroller.top = (self._place + step) % len(self._sittings or [0]), 0

    def _ask_whose(self, sitting: str) -> None:
        tutor = self.tutor
        tutor.show(
            MoveSitting(tutor, sitting, lambda: tutor.show(Day(tutor, self._day, self._back)))
        )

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


class MoveSitting(MenuScreen):
    question = "Who really played this sitting?"
    help_page = "help/progress"

    def __init__(self, tutor: Host, sitting: str, back: Callable[[], None]) -> None:
        super().__init__(tutor)
        self._sitting, self._back = sitting, back
        learners = self.household.store.learners
        items = [Item(it.name, "", partial(self._give, it)) for it in learners]
        items.append(Item("Someone else", "leave it out", partial(self._give, None), "x"))
        self.menu = Menu(items, [it.id for it in learners].index(tutor.learner.id))

    def _give(self, learner: Learner | None) -> None:
        def go_back() -> None:
            self._back()
            moved = f"now {learner.name}'s" if learner else "left out"
            self.tutor.page.notice = Note(f"That sitting is {moved}. Moving it again undoes that.")

        keep_earned(self.household, self.tutor.learner)
        self.household.reassign(self._sitting, self.tutor.learner, learner)
        self.tutor.after_loading([self.tutor.learner, learner or self.tutor.learner], go_back)

    def back(self) -> None:
        self._back()
