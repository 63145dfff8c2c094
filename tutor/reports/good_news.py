"""Troubles that have ended: a habit that has stopped, and a gap that has closed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from exercises.path import STOPS, Stop
from exercises.skills import SKILLS
from tutor.learner.claim import Claim
from tutor.learner.model.mastery import Mastery
from tutor.reports.finding import Count, DaySpan, Finding, Kind
from tutor.reports.recent import Recent
from tutor.reports.recount import recount
from tutor.reports.sentences import mistake_name


@dataclass(frozen=True)
class HabitStopped(Claim):
    """A habit that Practice has checked again, and that has stayed away."""

    before: Finding
    """The habit, counted over the week in which it last showed."""
    since: Count
    """The same count over the days since then."""

    @property
    def words(self) -> str:
        skill = SKILLS[self.before.skill].title
        return f"In {skill}, one mistake has stopped: {mistake_name(self.before.about)}."


@dataclass(frozen=True)
class GapClosed(Claim):
    """A stop that was a gap, and whose latest answers are sound."""

    stop: Stop
    today: date

    @property
    def words(self) -> str:
        return f"“{self.stop.name}” was often missed, and is going well now."


def habits_stopped(mastery: Mastery, recent: Recent, span: DaySpan) -> Iterator[HabitStopped]:
    """The habits that the model dropped on these days, unless the log shows one again since."""
    for habit in mastery.habits.records:
        if not _falls_in(span, habit.gone_on):
            continue
        seen_on = date.fromordinal(habit.seen_on)
        week_last_seen = Count(DaySpan.week_to(seen_on))
        finding = Finding(Kind.RECURRING_MISTAKE, week_last_seen, habit.kind, habit.skill)
        before = recount(finding, recent)
        days_since = DaySpan(seen_on + timedelta(days=1), span.last)
        since = recount(before.but(count=Count(days_since)), recent).count
        if before.count.part and not since.part:
            yield HabitStopped(before, since)


def gaps_closed(mastery: Mastery, span: DaySpan) -> Iterator[GapClosed]:
    """The gaps in facts that closed on these days, if no fact was wrong when last asked."""
    for key, record in mastery.gaps.records.items():
        stop = STOPS[key]
        is_news = _falls_in(span, record.closed_on)
        if is_news and stop.facts and not mastery.journey.has_miss_standing(stop):
            yield GapClosed(stop, span.last)


def _falls_in(span: DaySpan, ordinal: int) -> bool:
    """Whether a day is in the span. An ordinal of 0 means never."""
    return bool(ordinal) and span.holds(date.fromordinal(ordinal))
