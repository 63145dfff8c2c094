"""What has gone badly day after day, and what Practice is doing about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from exercises.path import HOMES, Stop
from exercises.phrases import some
from tutor.learner.claim import Claim
from tutor.learner.model.rests import Streak
from tutor.learner.selection.plan import Plan
from tutor.reports.finding import short_day

_LATELY_DAYS = 8
"""Long enough to cover a bad day and the longest rest after it."""


class SetAside(NamedTuple):
    """A stop or a fact that has gone badly day after day."""

    key: str
    name: str
    until: date | None
    """The last day of its rest. None if it is still being asked."""


def set_aside(plan: Plan) -> Iterator[SetAside]:
    """The stops that are resting or being taught again, and then the facts that are resting."""
    streaks = _stuck_lately(plan)
    tomorrows_plan = replace(plan, today=plan.today + timedelta(days=1))

    def plan_after(streak: Streak) -> Plan:
        # A rest begins on the day after the last bad one, so after a bad today, look at tomorrow.
        return tomorrows_plan if streak.day == plan.day else plan

    reached = dict.fromkeys([*plan.beside.reached, *plan.reached])
    for stop in reached:
        streak = streaks.get(stop.key)
        if not streak:
            continue
        if streak.day < plan.day and _is_an_outgrown_roll(stop, plan):
            continue
        until = None if _asks_stop(plan_after(streak), stop) else _last_day_of_rest(streak)
        yield SetAside(stop.key, f"“{stop.name}”", until)
    for fact, home in HOMES.items():
        streak = streaks.get(fact)
        is_told_with_its_stop = home.key in streaks
        if not streak or home not in reached or is_told_with_its_stop:
            continue
        next_plan = plan_after(streak)
        if fact not in next_plan.facts and fact not in next_plan.beside.facts:
            yield SetAside(fact, fact, _last_day_of_rest(streak))


def _stuck_lately(plan: Plan) -> dict[str, Streak]:
    """The streaks of bad days that reached into the last few days, by stop's key or by fact."""
    stuck = {}
    for key, streak in plan.mastery.rests.streaks.items():
        days_ago = plan.day - streak.day
        if streak.is_stuck and 0 <= days_ago < _LATELY_DAYS:
            stuck[key] = streak
    return stuck


def _is_an_outgrown_roll(stop: Stop, plan: Plan) -> bool:
    """Whether it is a kind of roll that the learner's furthest kind rests on."""
    furthest_first = plan.beside.thirteen_up
    if not (stop.uses_board and furthest_first):
        return False
    return stop in furthest_first[0].foundations


def _asks_stop(plan: Plan, stop: Stop) -> bool:
    beside = plan.beside
    return stop in (*plan.stops, *beside.stops, *beside.thirteen_up)


def _last_day_of_rest(streak: Streak) -> date:
    return date.fromordinal(streak.back_on - 1)


@dataclass(frozen=True)
class SetAsideLately(Claim):
    """What was set aside, as the details of a report tell it."""

    today: date
    things: Sequence[SetAside]

    @property
    def words(self) -> str:
        return _sentence_of(self.things)


def _sentence_of(things: Sequence[SetAside]) -> str:
    resting = [thing for thing in things if thing.until]
    taught = [thing for thing in things if not thing.until]
    sentences = [f"{_named(things)} went badly on two or more days running."]
    if resting:
        last_days = {thing.until for thing in resting if thing.until}
        until = "until" if len(last_days) == 1 else "until, at the latest,"
        what = _named(resting) if taught else _them(resting)
        sentences.append(f"Practice is resting {what} {until} {short_day(max(last_days))}.")
    if taught:
        what = _named(taught) if resting else _them(taught)
        sentences.append(f"Practice is teaching {what} again, with a lesson.")
    return " ".join(sentences)


def _named(things: Sequence[SetAside]) -> str:
    return some([thing.name for thing in things])


def _them(things: Sequence[SetAside]) -> str:
    return "it" if len(things) == 1 else "them"
