"""A finished game, one step at a time. It asks nothing, and nothing is saved."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Choice, Prompt
from tutor.activities.games.session import GameSession
from tutor.activities.review.color_up import color_up_steps
from tutor.activities.review.steps import step
from tutor.activities.review.thirteen_up import ThirteenUpReview

_STEP_BACK = Choice("b", "step back")


def steps_of(session: GameSession[Any], only_seat: int | None = None) -> Iterator[Prompt]:
    """Yield the steps of the review for each person in turn, or for just one seat."""
    moves = session.moves_made
    for seat, name in enumerate(session.names):
        if only_seat not in (None, seat) or not session.setup.seats[seat].is_person:
            continue
        if session.setup.kind.family == "color-up":
            steps = list(color_up_steps(moves, name, seat))
        else:
            steps = list(ThirteenUpReview(moves, session.names, seat).steps())
        if steps:
            yield from steps
        else:
            yield replace(step(f"{name} made no slips in the scoring!"), tone=Tone.GOOD)


class Review(Activity):
    """Steps through each number that was missed, with its way, and the choice that lost most."""

    def __init__(self, session: GameSession[Any], only_seat: int | None = None) -> None:
        super().__init__(session.household)
        self._game_title = session.setup.kind.title
        self._steps = list(steps_of(session, only_seat))
        self._place = 0

    @property
    def title(self) -> str:
        return f"Review · {self._game_title}"

    @property
    def corner(self) -> Corner:
        return Corner(f"step {self._place + 1} of {len(self._steps)}")

    @property
    def help_page(self) -> str:
        return "help/review"

    @property
    def farewell(self) -> str:
        return ""

    @property
    def prompt(self) -> Prompt:
        if self._place == len(self._steps):
            return Prompt(ask=Ask.OVER)
        is_last = self._place == len(self._steps) - 1
        choices = (_STEP_BACK,) if self._place else ()
        enter = "done" if is_last else "next"
        return replace(self._steps[self._place], enter=enter, choices=choices)

    def answer(self, text: str) -> None:
        """Go back a step, which is the only choice on offer."""
        self._place = max(self._place - 1, 0)
        self.moves += 1

    def go_on(self) -> None:
        self._place += 1
        self.moves += 1

    def leave(self) -> None:
        """A review has nothing to save."""
