"""The part of a report that reads only the end of the log: enough for a week, or a class table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from exercises.path import STOPS, Stop
from exercises.skills.base import Fact
from tutor.household.assignment import focus_for, task_to_report
from tutor.household.settings import READ_ALOUD
from tutor.learner.assignment import Assignment
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.plan import Plan
from tutor.reports.advice import Advice, Adviser
from tutor.reports.assigned import Assigned, how_it_went
from tutor.reports.finding import Finding, Span
from tutor.reports.good_news import HabitStopped, habits_stopped
from tutor.reports.inquiry import Inquiry
from tutor.reports.recent import Recent
from tutor.reports.recount import is_borne_out, recount
from tutor.reports.sentences import grouped
from tutor.reports.set_aside import SetAside, set_aside
from tutor.store.log import Track
from tutor.store.store import Store


def whole_minutes(seconds: float, questions: int) -> int:
    """Any practice at all is at least a minute."""
    return max(round(seconds / 60), min(questions, 1))


@dataclass
class Outline:
    """One learner over one period, which ends today."""

    learner: Learner
    today: date
    since: date | None
    mastery: Mastery
    assigned: Assigned | None
    recent: Recent

    @cached_property
    def inquiry(self) -> Inquiry:
        return Inquiry(self.mastery, self.today, self.since, READ_ALOUD.of(self.learner))

    @cached_property
    def findings(self) -> list[Finding]:
        """With their figures, the most important first. There is always one."""
        return (
            self._borne_out(self.inquiry.findings)
            or self._borne_out(self.inquiry.doubts())[:1]
            or [self.inquiry.nothing]
        )

    def _borne_out(self, findings: Iterable[Finding]) -> list[Finding]:
        return list(filter(is_borne_out, (recount(finding, self.recent) for finding in findings)))

    @cached_property
    def groups(self) -> list[list[Finding]]:
        return grouped(self.findings)

    def habits_stopped(self, span: Span) -> list[HabitStopped]:
        return list(habits_stopped(self.mastery, self.recent, span))

    @property
    def _leading_task(self) -> Assignment | None:
        """The one that Practice is keeping to."""
        if not self.assigned:
            return None
        task = self.assigned.assignment
        return task if task.leads(self.today, is_done=bool(self.assigned.done_on)) else None

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.mastery, self.today, focus_for(self.learner, self._leading_task))

    @property
    def adviser(self) -> Adviser:
        if not self.assigned:
            return Adviser(self.plan, self.stop, None)
        task = self.assigned.assignment
        is_current = task.stands_in_the_way(self.today, is_done=bool(self.assigned.done_on))
        return Adviser(self.plan, self.stop, task if is_current else None)

    @cached_property
    def set_aside(self) -> list[SetAside]:
        return list(set_aside(self.plan))

    @cached_property
    def advice(self) -> Advice:
        return self.adviser.on(self.groups[0])

    @property
    def has_focus(self) -> bool:
        """Whether Practice is keeping to what the advice set."""
        task = self._leading_task
        return bool(task and task.is_focus)

    def covers(self, day: date) -> bool:
        """All time takes in even a day that a wrong clock put in the future."""
        return not self.since or self.since <= day <= self.today

    @cached_property
    def practice(self) -> tuple[int, int, int]:
        """Days, minutes and questions. The minutes add up as the calendar shows them."""
        mastery = self.mastery
        days = [day for day in mastery.seconds_by_day if self.covers(date.fromordinal(day))]
        questions = [mastery.diary.questions[day] for day in days]
        minutes = map(whole_minutes, map(mastery.seconds_by_day.__getitem__, days), questions)
        return len(days), sum(minutes), sum(questions)

    @property
    def future_days(self) -> list[date]:
        days = map(date.fromordinal, self.mastery.seconds_by_day)
        return sorted(day for day in days if day > self.today)

    @cached_property
    def known(self) -> list[Fact]:
        return self.mastery.known(self.today)

    @cached_property
    def known_over_time(self) -> list[tuple[date, int]]:
        """At the end of each day of practice, and today."""
        counts = dict(self.mastery.diary.known)
        for latest in list(self.mastery.seconds_by_day)[-1:]:
            counts[latest] = len(self.mastery.known(date.fromordinal(latest)))
        days = ((date.fromordinal(day), count) for day, count in sorted(counts.items()))
        earlier = [day for day in days if day[0] < self.today and self.covers(day[0])]
        return [*earlier, (self.today, len(self.known))]

    @property
    def rating_over_time(self) -> list[tuple[date, int]]:
        rating = self.mastery.rating
        days = ((date.fromordinal(day), points) for day, points in sorted(rating.by_day))
        earlier = [day for day in days if day[0] < self.today and self.covers(day[0])]
        return [*earlier, (self.today, rating.points)] if rating.puzzles else []

    @cached_property
    def newly_known(self) -> list[Fact]:
        """Those that became known in the period, latest first."""
        facts = self.mastery.fluency.facts
        first = (self.since or date.min).toordinal()
        learned_on = {fact: facts[fact].learned_on for fact in self.known}
        new = (fact for fact, day in learned_on.items() if day >= first)
        return sorted(new, key=learned_on.__getitem__, reverse=True)

    @cached_property
    def stop(self) -> Stop:
        """Where the learner is on the path."""
        focus = replace(Focus.of(self.learner.settings), skills=())
        return Plan(self.mastery, self.today, focus).here

    @cached_property
    def passed(self) -> list[Stop]:
        """As the answers show it today, with the lands' games that have been played."""
        played = self.learner.earned.passed
        has_passed = self.mastery.has_passed
        return [
            stop
            for stop in STOPS.values()
            if has_passed(stop) or (stop.game and stop.key in played)
        ]


def outline_of(
    store: Store, learner: Learner, today: date, since: date | None = None, track: Track = iter
) -> Outline:
    mastery = store.answers.mastery(learner, track)
    task = task_to_report(store, learner, today)
    assigned = how_it_went(store, learner, task) if task else None
    recent = Recent(lambda span, skill: store.answers.log(learner, *span, skill=skill))
    return Outline(learner, today, since, mastery, assigned, recent)
