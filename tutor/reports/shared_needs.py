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
from tutor.learner.names import Learner
from tutor.reports import plain_words
from tutor.reports.commands import as_command
from tutor.reports.finding import CLOUDING, WEEK_DAYS, Finding, Kind
from tutor.reports.pupil_week import PupilWeek, in_register_order, stop_needed
from tutor.reports.sentences import short_label

_FEWEST_IN_A_GROUP = 2


@dataclass(frozen=True)
class SharedNeed(Claim):
    """A group of pupils who need the same thing."""

    members: Sequence[tuple[Learner, Finding]]
    """Each pupil, with the finding that puts them in the group."""

    @property
    def learners(self) -> list[Learner]:
        return [learner for learner, _ in self.members]

    @property
    def finding(self) -> Finding:
        """The first member's finding, which stands for them all."""
        _, finding = self.members[0]
        return finding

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
        """A week's assignment for the group. Skips, guesses and hints get none, but need a talk."""
        if self.finding.kind in CLOUDING:
            return None
        until = now.date() + timedelta(days=WEEK_DAYS)
        stop = plain_words.stop_of(self.finding)
        table = table_of(stop) if stop else 0
        tables = (table,) if table else ()
        skill = self.finding.skill
        # A table by itself already means multiplying.
        skills = () if table and skill == "multiply" else (skill,)
        return Assignment(now, until, tables, skills, questions=USUAL_QUESTIONS)

    def command(self, now: datetime) -> str:
        """The command that assigns that work. It is empty if there is none."""
        task = self.work(now)
        if not task:
            return ""
        flags: list[object] = []
        for learner in self.learners:
            flags += ["--learner", learner.name]
        for table in task.tables:
            flags += ["--table", table]
        for skill in task.skills:
            flags += ["--skill", skill]
        flags += ["--questions", task.questions, "--until", task.until, "--again"]
        return as_command("assign", *flags)


def table_of(stop: Stop) -> int:
    """The number that a stop multiplies or divides by, or 0."""
    if stop.skill == "divide" and stop.facts:
        division = questions_for(stop.facts[0])[0]
        return division.terms[1]
    return stop.table


def _need_in(finding: Finding) -> str:
    """The name of the need that a finding shows. Pupils are grouped by this name."""
    stop = stop_needed(finding)
    if stop:
        what = f"× {stop.table}" if stop.table else stop.name
        trouble = "Slow" if finding.quick_seconds else "Weak"
        return f"{trouble}: {what}"
    if finding.kind in (Kind.STRUGGLING, Kind.SLIPPING, Kind.TOO_SOON):
        return f"Needs help: {SKILLS[finding.skill].title}"
    if finding.kind is Kind.RECURRING_MISTAKE:
        return f"{short_label([finding])}, in {SKILLS[finding.skill].title}"
    return short_label([finding])


def shared_needs(pupils: Sequence[PupilWeek], fewest: int = _FEWEST_IN_A_GROUP) -> list[SharedNeed]:
    """The needs that at least `fewest` pupils share, largest first. A pupil can have several."""
    members_by_need: dict[str, list[tuple[Learner, Finding]]] = defaultdict(list)
    for pupil in in_register_order(pupils):
        first_finding_by_need: dict[str, Finding] = {}
        for finding in pupil.concerns:
            first_finding_by_need.setdefault(_need_in(finding), finding)
        for need, finding in first_finding_by_need.items():
            members_by_need[need].append((pupil.learner, finding))
    largest_first = sorted(members_by_need.values(), key=len, reverse=True)
    return [SharedNeed(members) for members in largest_first if len(members) >= fewest]
