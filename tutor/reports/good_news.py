"""Troubles that have ended: a habit that has stopped, and a gap that has closed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from exercises.path import STOPS, Stop
from exercises.skills import SKILLS
from tutor.learner.claim import Claim
from tutor.learner.model.mastery import Mastery
from tutor.reports.finding import Count, Finding, Kind, Span
from tutor.reports.recent import Recent
from tutor.reports.recount import recount
from tutor.reports.sentences import mistake_name


@dataclass(frozen=True)
class HabitStopped(Claim):
    """It was rechecked, and stayed away."""

    before: Finding
    """Counted over the week in which it last showed."""
    since: Count

    @property
    def words(self) -> str:
        skill = SKILLS[self.before.skill].title
        return f"In {skill}, one mistake has stopped: {mistake_name(self.before.about)}."


@dataclass(frozen=True)
class GapClosed(Claim):
    """Its latest answers say that it is sound."""

    stop: Stop
    today: date

    @property
    def words(self) -> str:
        return f"“{self.stop.name}” was often missed, and is going well now."


def habits_stopped(mastery: Mastery, recent: Recent, span: Span) -> Iterator[HabitStopped]:
    """Those that were dropped on one of these days. One that showed again unnoticed is left out."""
    for habit in mastery.habits.records:
        if not (habit.gone_on and span.holds(date.fromordinal(habit.gone_on))):
            continue
        seen_on = date.fromordinal(habit.seen_on)
        then = Count(Span.week_to(seen_on))
        before = recount(Finding(Kind.RECURRING_MISTAKE, then, habit.kind, habit.skill), recent)
        later = Count(Span(seen_on + timedelta(days=1), span.last))
        since = recount(before.but(count=later), recent).count
        if before.count.part and not since.part:
            yield HabitStopped(before, since)


def gaps_closed(mastery: Mastery, span: Span) -> Iterator[GapClosed]:
    """On one of these days, and with no miss standing since."""
    for key, record in mastery.gaps.records.items():
        stop = STOPS[key]
        is_news = record.closed_on and span.holds(date.fromordinal(record.closed_on))
        if is_news and stop.facts and not mastery.journey.has_miss_standing(stop):
            yield GapClosed(stop, span.last)
