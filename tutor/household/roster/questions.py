"""What a grown-up is asked where a class list is not plain, and what they have answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from exercises.errors import Unreadable
from exercises.phrases import counted, listed
from tutor.household.roster.sheet import SheetRow, printable

_MOST_SHOWN = 8


@dataclass
class ListAnswers:
    """What a grown-up has said about a class list so far.

    A column goes by its heading or its number from 1, and a row by its number.
    """

    sheet: str | None = None
    heading_row: int | None = None
    """0 if there is none. With None, it is looked for."""
    names: Sequence[str] = ()
    grades: str | None = None
    only: dict[str, list[str]] = field(default_factory=dict)
    """For a column, the values that mean a pupil."""
    is_a_pupil: dict[int, bool] = field(default_factory=dict)
    renamed: dict[int, str] = field(default_factory=dict)
    joins_namesakes: bool = False
    """Whether rows with one name are one pupil."""


class Question(Unreadable):
    """Raised where a grown-up must be asked about the list. Its message says what is not plain."""


def quoted(texts: Sequence[str], last: str = "and") -> str:
    """The first few texts in quotation marks, as a list with the word `last` before its end."""
    shortened = [printable(text[:40]) for text in texts[:_MOST_SHOWN]]
    shown = [f'"{text}"' for text in shortened]
    if len(texts) > _MOST_SHOWN:
        shown.append(f"{len(texts) - _MOST_SHOWN} more")
    return listed(shown, last)


class WhichSheet(Question):
    """A workbook has more than one sheet in view."""

    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__(f"It is not plain which sheet has the class. There are {quoted(titles)}.")
        self.titles = titles


class WhichColumns(Question):
    """Several columns might hold the names. `samples` has a few words from each."""

    def __init__(self, samples: Mapping[int, str]) -> None:
        described = [f"{column + 1} ({sample})" for column, sample in samples.items()]
        shown = listed(described[:_MOST_SHOWN])
        super().__init__(f"It is not plain which columns hold the names. There are {shown}.")


class WhichValues(Question):
    """A column of roles or statuses has several values. `counts` is how many rows have each."""

    def __init__(self, column: int, heading: str, counts: Mapping[str, int]) -> None:
        named = f"column {column + 1}, {quoted([heading])},"
        values = quoted(list(counts))
        super().__init__(f"It is not plain which values of {named} mean a pupil. It has {values}.")
        self.column = column
        self.heading = heading
        self.counts = counts


class IsItAPupil(Question):
    """Some rows are shaped unlike the rest, or stand apart."""

    def __init__(self, rows: Sequence[SheetRow]) -> None:
        shown = [f'row {row.number} ("{row}")' for row in rows[:_MOST_SHOWN]]
        if len(rows) > _MOST_SHOWN:
            shown.append(counted(len(rows) - _MOST_SHOWN, "more row"))
        super().__init__(f"It is not plain whether this is a pupil: {listed(shown)}.")
        self.rows = rows


class Namesakes(Question):
    """Two rows have one name."""

    def __init__(self, name: str, first: int, second: int) -> None:
        super().__init__(f"{name} is on rows {first} and {second}.")
        self.name = name
        self.row = second
