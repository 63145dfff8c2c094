"""One pupil's row in the class's week: what they did, what they need, and how pressing it is."""

from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum, auto
from functools import cached_property

from exercises.path import Stop
from tutor.learner.claim import Claim
from tutor.learner.names import Learner
from tutor.reports import plain_words
from tutor.reports.assigned import how_it_went
from tutor.reports.chances import at_most
from tutor.reports.facts import Grasp
from tutor.reports.finding import CLOUDING, Finding, Kind, Span
from tutor.reports.outline import Outline, outline_of
from tutor.reports.sentences import headline
from tutor.store.log import Track
from tutor.store.store import Store

_TOO_HARD = 0.7
"""Practice aims well above this share, so a week that is surely under it has gone wrong."""
_VAGUE = (Kind.STRUGGLING, Kind.TOO_SOON)


class Urgency(IntEnum):
    """The most pressing first."""

    HARD_WEEK = auto()
    CONCERN = auto()
    SET_ASIDE = auto()
    AWAY = auto()
    FINE = auto()


@dataclass(frozen=True)
class WeeksWork(Claim):
    """The same counts as on the pupil's own week."""

    week: Span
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
    """Its outline is of all time. It reads the log only for what seems to be wrong."""

    outline: Outline

    @property
    def learner(self) -> Learner:
        return self.outline.learner

    @cached_property
    def work(self) -> WeeksWork:
        week = Span.week_to(self.outline.today)
        diary = self.outline.mastery.diary
        days = [day.toordinal() for day in week.days if diary.questions.get(day.toordinal())]
        questions = sum(diary.questions[day] for day in days)
        right = sum(diary.right.get(day, 0) for day in days)
        return WeeksWork(week, sum(map(diary.was_tried, days)), questions, right)

    @cached_property
    def concerns(self) -> list[Finding]:
        findings = self.outline.findings
        self.outline.recent.forget()
        return [finding for finding in findings if finding.is_a_concern]

    @cached_property
    def urgency(self) -> Urgency:
        if at_most(self.work.right, self.work.questions) < _TOO_HARD:
            return Urgency.HARD_WEEK
        if self.concerns:
            return Urgency.CONCERN
        if not self.work.questions:
            return Urgency.AWAY
        return Urgency.SET_ASIDE if self.outline.set_aside else Urgency.FINE

    @cached_property
    def need(self) -> str:
        """In a few words. It is empty for a pupil who is doing fine."""
        first = self.concerns[0] if self.concerns else None
        if self.urgency is Urgency.HARD_WEEK and not (first and self._explains_it(first)):
            return self.work.words
        if first:
            return headline(next(group for group in self.outline.groups if group[0] is first))
        if self.urgency is Urgency.SET_ASIDE:
            return f"Stuck: {self.outline.set_aside[0].name.strip('“”')}"
        return "Has not practiced" if self.urgency is Urgency.AWAY else ""

    def _explains_it(self, finding: Finding) -> bool:
        """One weak table does not explain a week in which most was wrong."""
        return finding.kind in CLOUDING or (finding.kind not in _VAGUE and self.work.share >= 0.5)

    @property
    def order(self) -> tuple[Urgency, int, str, float]:
        """Among concerns, those with one need are together."""
        if self.urgency is not Urgency.CONCERN:
            return self.urgency, 0, "", self.work.share
        first = self.concerns[0]
        kind = Kind.SLOW if first.is_only_slow else first.kind
        return self.urgency, list(Kind).index(kind), self.need, self.work.share

    @cached_property
    def weak_stops(self) -> list[Stop]:
        return list(filter(None, map(stop_needed, self.concerns)))

    def grasp_of(self, stop: Stop) -> Grasp:
        mastery = self.outline.mastery
        if stop in self.weak_stops or any(one.key == stop.key for one in self.outline.set_aside):
            return Grasp.NEEDS_PRACTICE
        if mastery.has_passed(stop):
            return Grasp.QUICK
        return Grasp.RIGHT if mastery.journey.records[stop.key].asked else Grasp.TOO_FEW


def stop_needed(finding: Finding) -> Stop | None:
    """One weak fact is not a weak table."""
    return None if finding.kind is Kind.WEAK_FACT else plain_words.stop_of(finding)


def pupil_week(store: Store, learner: Learner, today: date, track: Track = iter) -> PupilWeek:
    """A teacher sees how their own work stands, even where a parent's focus has followed it."""
    outline = outline_of(store, learner, today, None, track)
    task = learner.assignment
    if task and task.is_open_on(today) and outline.assigned and outline.assigned.assignment != task:
        outline = replace(outline, assigned=how_it_went(store, learner, task))
    return PupilWeek(outline)
