"""What any report is made of. Text, HTML and the screens each know how to show these."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from tutor.learner.claim import Claim
from tutor.learner.records import Run
from tutor.reports.calendar import CalendarWeek
from tutor.reports.facts import Grid
from tutor.reports.table import Table


class Words(NamedTuple):
    """A paragraph, which may end in a command to copy. Only text and JSON give the command."""

    text: str
    weight: Literal["lead", "good", "advice", "plain", "quiet"] = "plain"
    command: str = ""
    claim: Claim | None = None
    """The claim that the text makes about the learner, if it makes one."""

    @classmethod
    def of(cls, claim: Claim) -> "Words":
        return cls(claim.words, claim=claim)

    def __str__(self) -> str:
        return f"{self.text} {self.command}".strip()


class Grids(NamedTuple):
    """Fact grids, which share one key to their signs."""

    grids: Sequence[Grid]


class DaysChart(NamedTuple):
    """A chart of a figure at the end of each day, such as how many facts were known."""

    points: Sequence[tuple[date, int]]


class RunsChart(NamedTuple):
    """Runs of one drill, the newest last."""

    runs: Sequence[Run]


class Calendar(NamedTuple):
    """Minutes a day."""

    weeks: Sequence[CalendarWeek]


class WeekPicture(NamedTuple):
    """The days of a week, each with whether it had practice, and small charts by week."""

    days: Sequence[tuple[date, bool]]
    charts: Mapping[str, Sequence[int]]


Part = Words | Table | WeekPicture | Grids | DaysChart | RunsChart | Calendar


class Section(NamedTuple):
    """Parts under one heading. A section with no parts is not shown."""

    heading: str
    parts: Sequence[Part]
    tab: str = ""
    """The tab that the screens put it under."""
    is_folded: bool = False
    """Whether it starts folded away. A format that cannot fold, such as text, leaves it out."""
