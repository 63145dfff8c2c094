"""What any report is made of. Text, HTML and the screens each know how to show these."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from tutor.learner.claim import Claim
from tutor.learner.records import Run
from tutor.reports.calendar import Week
from tutor.reports.facts import Grid
from tutor.reports.table import Table


class Words(NamedTuple):
    """A paragraph, which may end in a command to copy. Only text and JSON give the command."""

    text: str
    weight: Literal["lead", "good", "advice", "plain", "quiet"] = "plain"
    command: str = ""
    claim: Claim | None = None
    """What it says of the learner, if anything."""

    @classmethod
    def of(cls, claim: Claim) -> "Words":
        return cls(claim.words, claim=claim)

    def __str__(self) -> str:
        return f"{self.text} {self.command}".strip()


class Grids(NamedTuple):
    """Fact grids, which share one key to their signs."""

    grids: Sequence[Grid]


class DaysChart(NamedTuple):
    """A count as each day ended, such as of the facts known."""

    points: Sequence[tuple[date, int]]


class RunsChart(NamedTuple):
    """Runs of one drill, the newest last."""

    runs: Sequence[Run]


class Calendar(NamedTuple):
    """Minutes a day."""

    weeks: Sequence[Week]


class WeekPicture(NamedTuple):
    """Each day of a week, with whether it had practice; and a few counts, week by week."""

    days: Sequence[tuple[date, bool]]
    charts: Mapping[str, Sequence[int]]


Part = Words | Table | WeekPicture | Grids | DaysChart | RunsChart | Calendar


class Section(NamedTuple):
    """Parts under one heading. One with no parts is not shown."""

    heading: str
    parts: Sequence[Part]
    tab: str = ""
    """Where the screens put it."""
    is_folded: bool = False
    """Whether it is detail, which only a format that can fold it away has room for."""
