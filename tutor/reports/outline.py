"""The part of a report that reads only the end of the log: enough for a week, or a class table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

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
from tutor.reports.finding import DaySpan, Finding
from tutor.reports.good_news import HabitStopped, habits_stopped
from tutor.reports.inquiry import Inquiry
from tutor.reports.recent import Recent
from tutor.reports.recount import is_borne_out, recount
from tutor.reports.sentences import grouped
from tutor.reports.set_aside import SetAside, set_aside
from tutor.store.log import Track
from tutor.store.store import Store


def whole_minutes(seconds: float, questions: int) -> int:
    """Round to minutes. With any questions at all, that is at least one."""
    minutes = round(seconds / 60)
    return max(minutes, 1) if questions else minutes


class PracticeTotals(NamedTuple):
    """How much practice a period had."""

    days: int
    minutes: int
    questions: int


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
        """The findings with their figures, most important first. There is always at least one."""
        if sure := self._borne_out(self.inquiry.findings):
            return sure
        if doubts := self._borne_out(self.inquiry.doubts()):
            return doubts[:1]
        return [self.inquiry.default_finding]

    def _borne_out(self, findings: Iterable[Finding]) -> list[Finding]:
        """Count each finding in the log, and keep those that the counts bear out."""
        counted = [recount(finding, self.recent) for finding in findings]
        return [finding for finding in counted if is_borne_out(finding)]

    @cached_property
    def groups(self) -> list[list[Finding]]:
        """The findings, in groups that can each be told in one sentence."""
        return grouped(self.findings)

    def habits_stopped(self, span: DaySpan) -> list[HabitStopped]:
        return list(habits_stopped(self.mastery, self.recent, span))

    @property
    def _leading_task(self) -> Assignment | None:
        """The assignment that Practice is keeping to, if any."""
        if not self.assigned:
            return None
        task = self.assigned.assignment
        is_done = bool(self.assigned.done_on)
        return task if task.leads(self.today, is_done=is_done) else None

    @property
    def _task_in_the_way(self) -> Assignment | None:
        """The assignment that stands in the way of a new focus, if any."""
        if not self.assigned:
            return None
        task = self.assigned.assignment
        is_done = bool(self.assigned.done_on)
        return task if task.blocks_focus(self.today, is_done=is_done) else None

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.mastery, self.today, focus_for(self.learner, self._leading_task))

    @property
    def adviser(self) -> Adviser:
        return Adviser(self.plan, self.stop, self._task_in_the_way)

    @cached_property
    def set_aside(self) -> list[SetAside]:
        return list(set_aside(self.plan))

    @cached_property
    def advice(self) -> Advice:
        return self.adviser.on(self.groups[0])

    @property
    def has_focus(self) -> bool:
        """Whether Practice is keeping to a week's focus, which a report advised."""
        task = self._leading_task
        return bool(task and task.is_focus)

    def covers(self, day: date) -> bool:
        """Whether a day is in the period. All time includes days that a wrong clock dated ahead."""
        return not self.since or self.since <= day <= self.today

    @cached_property
    def practice(self) -> PracticeTotals:
        """The period's totals. Minutes are rounded day by day, to agree with the calendar."""
        days = 0
        minutes = 0
        questions = 0
        for day, seconds in self.mastery.seconds_by_day.items():
            if self.covers(date.fromordinal(day)):
                questions_that_day = self.mastery.diary.questions[day]
                days += 1
                minutes += whole_minutes(seconds, questions_that_day)
                questions += questions_that_day
        return PracticeTotals(days, minutes, questions)

    @property
    def future_days(self) -> list[date]:
        """The days of practice that a wrong clock dated after today."""
        days = map(date.fromordinal, self.mastery.seconds_by_day)
        return sorted(day for day in days if day > self.today)

    @cached_property
    def known(self) -> list[Fact]:
        """The facts that are known by heart today."""
        return self.mastery.known(self.today)

    @cached_property
    def known_over_time(self) -> list[tuple[date, int]]:
        """How many facts were known at the end of each day of practice, and are known today."""
        counts = dict(self.mastery.diary.known)
        if self.mastery.seconds_by_day:
            # The diary notes a day's count only once the next day of practice begins.
            latest_day = list(self.mastery.seconds_by_day)[-1]
            counts[latest_day] = len(self.mastery.known(date.fromordinal(latest_day)))
        return self._chart_points(counts.items(), len(self.known))

    @property
    def rating_over_time(self) -> list[tuple[date, int]]:
        """The rating for target puzzles, day by day. It is empty until one has been tried."""
        rating = self.mastery.rating
        if not rating.puzzles:
            return []
        return self._chart_points(rating.by_day, rating.points)

    def _chart_points(
        self, by_ordinal: Iterable[tuple[int, int]], todays_figure: int
    ) -> list[tuple[date, int]]:
        """The figures of the period's earlier days in order, and then today's."""
        points = []
        for ordinal, figure in sorted(by_ordinal):
            day = date.fromordinal(ordinal)
            if day < self.today and self.covers(day):
                points.append((day, figure))
        return [*points, (self.today, todays_figure)]

    @cached_property
    def newly_known(self) -> list[Fact]:
        """The facts that became known in the period, latest first."""
        records = self.mastery.fluency.facts
        first_day = (self.since or date.min).toordinal()
        new_facts = [fact for fact in self.known if records[fact].learned_on >= first_day]
        return sorted(new_facts, key=lambda fact: records[fact].learned_on, reverse=True)

    @cached_property
    def stop(self) -> Stop:
        """Where the learner is on the path."""
        focus = replace(Focus.of(self.learner.settings), skills=())
        return Plan(self.mastery, self.today, focus).here

    @cached_property
    def passed(self) -> list[Stop]:
        """The stops that the answers show as passed today, and the lands' games once played."""
        earned = self.learner.earned.passed
        passed = []
        for stop in STOPS.values():
            is_played_game = stop.game and stop.key in earned
            if self.mastery.has_passed(stop) or is_played_game:
                passed.append(stop)
        return passed


def outline_of(
    store: Store, learner: Learner, today: date, since: date | None = None, track: Track = iter
) -> Outline:
    mastery = store.answers.mastery(learner, track)
    task = task_to_report(store, learner, today)
    assigned = how_it_went(store, learner, task) if task else None
    recent = Recent(lambda span, skill: store.answers.log(learner, *span, skill=skill))
    return Outline(learner, today, since, mastery, assigned, recent)
