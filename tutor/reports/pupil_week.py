"""One pupil's row in the class's week: what they did, what they need, and how pressing it is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum, auto
from functools import cached_property

from exercises.path import Stop
from tutor.learner.claim import Claim
from tutor.learner.names import Learner, register_order
from tutor.reports import plain_words
from tutor.reports.assigned import how_it_went
from tutor.reports.chances import highest_likely_share
from tutor.reports.facts import Grasp
from tutor.reports.finding import CLOUDING, DaySpan, Finding, Kind
from tutor.reports.outline import Outline, outline_of
from tutor.reports.sentences import short_label
from tutor.store.log import Track
from tutor.store.store import Store

_TOO_HARD = 0.7
"""Practice aims well above this share, so a week that is surely under it has gone wrong."""
_VAGUE = (Kind.STRUGGLING, Kind.TOO_SOON)


class Urgency(IntEnum):
    """How much a pupil needs the teacher, the most pressing first."""

    HARD_WEEK = auto()
    CONCERN = auto()
    SET_ASIDE = auto()
    AWAY = auto()
    FINE = auto()


@dataclass(frozen=True)
class WeeksWork(Claim):
    """A pupil's days and questions this week. The counts agree with their own week's page."""

    week: DaySpan
    days: int
    questions: int
    right: int

    @property
    def share(self) -> float:
        return self.right / self.questions if self.questions else 0.0

    @property
    def words(self) -> str:
        return f"{self.right} of {self.questions} right"


@dataclass
class PupilWeek:
    """One pupil's week, from an outline of all time. The log is read only to check findings."""

    outline: Outline

    @property
    def learner(self) -> Learner:
        return self.outline.learner

    @cached_property
    def work(self) -> WeeksWork:
        week = DaySpan.week_to(self.outline.today)
        diary = self.outline.mastery.diary
        ordinals = [day.toordinal() for day in week.days]
        days = [day for day in ordinals if diary.questions.get(day)]
        days_tried = sum(map(diary.was_tried, days))
        questions = sum(diary.questions[day] for day in days)
        right = sum(diary.right.get(day, 0) for day in days)
        return WeeksWork(week, days_tried, questions, right)

    @cached_property
    def concerns(self) -> list[Finding]:
        findings = self.outline.findings
        # Drop the answers that were read, so that a whole class's are never in memory at once.
        self.outline.recent.forget()
        return [finding for finding in findings if finding.is_a_concern]

    @cached_property
    def urgency(self) -> Urgency:
        work = self.work
        if highest_likely_share(work.right, work.questions) < _TOO_HARD:
            return Urgency.HARD_WEEK
        if self.concerns:
            return Urgency.CONCERN
        if not work.questions:
            return Urgency.AWAY
        return Urgency.SET_ASIDE if self.outline.set_aside else Urgency.FINE

    @cached_property
    def need(self) -> str:
        """What the pupil needs, in a few words. It is empty for a pupil who is doing fine."""
        if self.urgency is Urgency.HARD_WEEK and not self._concern_explains_hard_week:
            return self.work.words
        if self.concerns:
            first = self.concerns[0]
            group = next(group for group in self.outline.groups if group[0] is first)
            return short_label(group)
        if self.urgency is Urgency.SET_ASIDE:
            name = self.outline.set_aside[0].name.strip("“”")
            return f"Stuck: {name}"
        if self.urgency is Urgency.AWAY:
            return "Has not practiced"
        return ""

    @property
    def _concern_explains_hard_week(self) -> bool:
        """Whether the first concern accounts for a hard week.

        Skips, guesses or hints always do. One weak table does not, if most of the week was wrong.
        """
        if not self.concerns:
            return False
        kind = self.concerns[0].kind
        if kind in CLOUDING:
            return True
        return kind not in _VAGUE and self.work.share >= 0.5

    @property
    def order(self) -> tuple[Urgency, int, str, float]:
        """A sort key that puts the most urgent first, and pupils with the same concern together."""
        if self.urgency is not Urgency.CONCERN:
            return self.urgency, 0, "", self.work.share
        first = self.concerns[0]
        kind = Kind.SLOW if first.is_only_slow else first.kind
        return self.urgency, kind.rank, self.need, self.work.share

    @cached_property
    def weak_stops(self) -> list[Stop]:
        stops = [stop_needed(finding) for finding in self.concerns]
        return [stop for stop in stops if stop]

    def grasp_of(self, stop: Stop) -> Grasp:
        """Which of a fact grid's signs the pupil gets for a whole stop."""
        mastery = self.outline.mastery
        if stop in self.weak_stops or self._is_set_aside(stop):
            return Grasp.NEEDS_PRACTICE
        if mastery.has_passed(stop):
            return Grasp.QUICK
        if mastery.journey.records[stop.key].asked:
            return Grasp.RIGHT
        return Grasp.TOO_FEW

    def _is_set_aside(self, stop: Stop) -> bool:
        return any(thing.key == stop.key for thing in self.outline.set_aside)


def stop_needed(finding: Finding) -> Stop | None:
    """The stop that a finding shows to be weak. One weak fact does not make its stop weak."""
    if finding.kind is Kind.WEAK_FACT:
        return None
    return plain_words.stop_of(finding)


def in_register_order(pupils: Iterable[PupilWeek]) -> list[PupilWeek]:
    return sorted(pupils, key=lambda pupil: register_order(pupil.learner.name))


def pupil_week(store: Store, learner: Learner, today: date, track: Track = iter) -> PupilWeek:
    """A pupil's week. It reports the teacher's assignment, even if a parent's focus came after."""
    outline = outline_of(store, learner, today, None, track)
    task = learner.assignment
    reports_other_work = outline.assigned and outline.assigned.assignment != task
    if task and task.is_open_on(today) and reports_other_work:
        outline = replace(outline, assigned=how_it_went(store, learner, task))
    return PupilWeek(outline)
