"""What has gone badly day after day, and what Practice is doing about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from exercises.path import HOMES
from exercises.phrases import some
from tutor.learner.claim import Claim
from tutor.learner.selection.plan import Plan

_LATELY_DAYS = 8
"""As long as the longest rest."""


class SetAside(NamedTuple):
    """A stop or a fact."""

    key: str
    name: str
    until: date | None
    """The last day of its rest. None if it is still being asked."""


def set_aside(plan: Plan) -> Iterator[SetAside]:
    """A rest begins on the day after the second bad one, so this looks at tomorrow too."""
    streaks = plan.mastery.rests.streaks
    lately = {
        key: streak
        for key, streak in streaks.items()
        if streak.is_stuck and 0 <= plan.day - streak.day < _LATELY_DAYS
    }
    tomorrow = replace(plan, today=plan.today + timedelta(days=1))
    stops = dict.fromkeys(stop for stop in (*plan.beside.reached, *plan.reached))
    outgrown = {below for roll in plan.beside.thirteen_up[:1] for below in roll.foundations}
    for stop in stops:
        streak = lately.get(stop.key)
        if streak and not (stop.uses_board and stop in outgrown and streak.day < plan.day):
            then = tomorrow if streak.day == plan.day else plan
            is_asked = stop in (*then.stops, *then.beside.stops, *then.beside.thirteen_up)
            until = None if is_asked else date.fromordinal(streak.back_on - 1)
            yield SetAside(stop.key, f"“{stop.name}”", until)
    for fact, home in HOMES.items():
        streak = lately.get(fact)
        if streak and home in stops and home.key not in lately:
            then = tomorrow if streak.day == plan.day else plan
            if fact not in then.facts and fact not in then.beside.facts:
                yield SetAside(fact, fact, date.fromordinal(streak.back_on - 1))


@dataclass(frozen=True)
class SetAsideLately(Claim):
    """As the details of a report tell it."""

    today: date
    things: Sequence[SetAside]

    @property
    def words(self) -> str:
        return _sentence_of(self.things)


def _sentence_of(things: Sequence[SetAside]) -> str:
    resting = [thing for thing in things if thing.until]
    taught = [thing for thing in things if not thing.until]
    said = [f"{_named(things)} went badly on two or more days running."]
    if last_days := [thing.until for thing in resting if thing.until]:
        last = max(last_days)
        by = "until" if len(set(last_days)) == 1 else "until, at the latest,"
        what = _named(resting) if taught else _them(resting)
        said.append(f"Practice is resting {what} {by} {last:%b} {last.day}.")
    if taught:
        what = _named(taught) if resting else _them(taught)
        said.append(f"Practice is teaching {what} again, with a lesson.")
    return " ".join(said)


def _named(things: Sequence[SetAside]) -> str:
    return some([thing.name for thing in things])


def _them(things: Sequence[SetAside]) -> str:
    return "it" if len(things) == 1 else "them"
