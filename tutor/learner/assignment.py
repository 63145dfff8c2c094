"""What a grown-up has set a learner to do: some tables, some skills, or one drill."""

from datetime import date, datetime
from typing import NamedTuple

from exercises.challenges import Challenge
from exercises.phrases import listed
from exercises.skills import SKILLS
from tutor.learner.records import Run, describe


class Assignment(NamedTuple):
    """It holds from `given` to the end of `until`, or until it is cleared."""

    given: datetime
    until: date | None = None
    tables: tuple[int, ...] = ()
    skills: tuple[str, ...] = ()
    challenge: Challenge | None = None

    def is_same_work(self, other: "Assignment") -> bool:
        mine, theirs = ((set(it.tables), set(it.skills), it.challenge) for it in (self, other))
        return mine == theirs

    def holds_on(self, day: date) -> bool:
        return not self.until or day <= self.until

    @property
    def what(self) -> str:
        if self.challenge:
            return f"the drill {self.challenge.code}"
        tables = [f"the {listed(self.tables)} times table{'s' * (len(self.tables) > 1)}"]
        return listed([*tables * bool(self.tables), *(SKILLS[it].title for it in self.skills)])

    @property
    def for_a_child(self) -> str:
        return describe(self.challenge) if self.challenge else self.what

    def runs_among(self, runs: list[Run]) -> list[Run]:
        return [run for run in runs if run.finished and run.challenge == self.challenge]
