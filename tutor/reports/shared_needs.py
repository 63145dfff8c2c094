"""Pupils who need the same thing, and the work that would meet it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from exercises.path import Stop, questions_for
from exercises.phrases import counted, listed, some
from exercises.skills import SKILLS
from tutor.learner.assignment import USUAL_QUESTIONS, Assignment
from tutor.learner.claim import Claim
from tutor.learner.names import Learner, register_order
from tutor.reports import plain_words
from tutor.reports.commands import as_command
from tutor.reports.finding import CLOUDING, WEEK_DAYS, Finding, Kind
from tutor.reports.pupil_week import PupilWeek, stop_needed
from tutor.reports.sentences import headline

_FEWEST_IN_A_GROUP = 2


@dataclass(frozen=True)
class SharedNeed(Claim):
    """Each member, with the finding that puts them in the group."""

    members: Sequence[tuple[Learner, Finding]]

    @property
    def learners(self) -> list[Learner]:
        return [learner for learner, _ in self.members]

    @property
    def finding(self) -> Finding:
        return self.members[0][1]

    @property
    def stop(self) -> Stop | None:
        return stop_needed(self.finding)

    @property
    def need(self) -> str:
        return _need_in(self.finding)

    @property
    def words(self) -> str:
        return self._naming(listed(learner.name for learner in self.learners))

    @property
    def in_brief(self) -> str:
        return self._naming(some([learner.name for learner in self.learners]))

    def _naming(self, names: str) -> str:
        return f"{self.need} ({counted(len(self.members), 'pupil')}): {names}."

    def work(self, now: datetime) -> Assignment | None:
        """A week's. There is none for skipping, guessing or hints, which need a word instead."""
        if self.finding.kind in CLOUDING:
            return None
        task = Assignment(now, now.date() + timedelta(days=WEEK_DAYS), questions=USUAL_QUESTIONS)
        stop = plain_words.stop_of(self.finding)
        table = table_of(stop) if stop else 0
        skills = () if table and self.finding.skill == "multiply" else (self.finding.skill,)
        return task._replace(tables=(table,) if table else (), skills=skills)

    def command(self, now: datetime) -> str:
        """The one that sets that work. It is empty if there is none."""
        task = self.work(now)
        if not task:
            return ""
        flags: list[tuple[str, object]] = [("--learner", one.name) for one in self.learners]
        flags += [("--table", table) for table in task.tables]
        flags += [("--skill", skill) for skill in task.skills]
        flags += [("--questions", task.questions), ("--until", task.until)]
        return as_command("assign", *(word for flag in flags for word in flag), "--again")


def table_of(stop: Stop) -> int:
    """The number that it multiplies or divides by, or 0."""
    if stop.skill == "divide" and stop.facts:
        return questions_for(stop.facts[0])[0].terms[1]
    return stop.table


def _need_in(finding: Finding) -> str:
    """Findings that are named alike are one need."""
    stop = stop_needed(finding)
    if stop:
        what = f"× {stop.table}" if stop.table else stop.name
        return f"{'Slow' if finding.quick_seconds else 'Weak'}: {what}"
    if finding.kind in (Kind.STRUGGLING, Kind.SLIPPING, Kind.TOO_SOON):
        return f"Needs help: {SKILLS[finding.skill].title}"
    if finding.kind is Kind.RECURRING_MISTAKE:
        return f"{headline([finding])}, in {SKILLS[finding.skill].title}"
    return headline([finding])


def shared_needs(pupils: Sequence[PupilWeek], fewest: int = _FEWEST_IN_A_GROUP) -> list[SharedNeed]:
    """The largest first. A pupil can be in several."""
    by_need: dict[str, dict[str, tuple[Learner, Finding]]] = defaultdict(dict)
    for pupil in sorted(pupils, key=lambda pupil: register_order(pupil.learner.name)):
        for finding in pupil.concerns:
            by_need[_need_in(finding)].setdefault(pupil.learner.id, (pupil.learner, finding))
    groups = [list(members.values()) for members in by_need.values() if len(members) >= fewest]
    return [SharedNeed(members) for members in sorted(groups, key=len, reverse=True)]
