"""Which of a class list's columns hold the names. Where that is not plain, it asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.errors import Illegal, Unreadable
from tutor.household.roster.headings import Heading, find_headings, heading_of
from tutor.household.roster.questions import ListAnswers, WhichColumns, quoted
from tutor.household.roster.sheet import Sheet, SheetRow, in_brief
from tutor.learner.names import loose_key

NO_NAMES = "There are no names in that list."
_WORDS = re.compile(r"[^@]*[^\W\d]{2}[^@]*|[^\W\da-zA-Z]")
"""A cell with two letters together, or one that is not Latin, and with no email address."""


@dataclass(frozen=True)
class Columns:
    """A list's row of headings, if it has one, and the rows that are under it."""

    headings: SheetRow | None
    rows: Sequence[SheetRow]

    @classmethod
    def of(cls, sheet: Sheet, answers: ListAnswers) -> "Columns":
        headings = _heading_row(sheet, answers)
        if headings is None:
            return cls(None, sheet.rows)
        under = [row for row in sheet.rows if row.number > headings.number]
        if sheet.has_spaced_commas and len(headings.cells) == 1:
            # With one column, a comma is part of a name.
            under = [row._replace(cells=[", ".join(row.cells)]) for row in under]
        return cls(headings, under)

    def heading(self, column: int) -> str:
        return self.headings.cell(column) if self.headings else ""

    @cached_property
    def width(self) -> int:
        rows = [self.headings, *self.rows] if self.headings else self.rows
        return max((len(row.cells) for row in rows), default=0)

    def headed(self, kind: Heading) -> list[int]:
        """The columns whose heading is of this kind."""
        return [column for column in range(self.width) if heading_of(self.heading(column)) is kind]

    def find(self, name: str) -> int:
        """The column that a grown-up means by a heading, or by a number that counts from 1."""
        for column in range(self.width):
            if name and loose_key(self.heading(column)) == loose_key(name):
                return column
        if name in map(str, range(1, self.width + 1)):
            return int(name) - 1
        how = f"Give a heading, or a number from 1 to {self.width}."
        raise Illegal(f"There is no column {quoted([name])}. {how}")

    @cached_property
    def worded(self) -> dict[int, str]:
        """The columns that have some words, each with a sample: its heading and first such cell."""
        samples: dict[int, str] = {}
        for row in self.rows:
            for column, cell in enumerate(row.cells):
                if column not in samples and _WORDS.fullmatch(cell[:200]):
                    heading = self.heading(column)
                    samples[column] = in_brief([heading[:20], cell[:20]])
        return dict(sorted(samples.items()))

    def _filled(self, kind: Heading) -> list[int]:
        """The columns that have this kind of heading, and some words under it."""
        return [column for column in self.headed(kind) if column in self.worded]

    @property
    def of_names(self) -> list[int]:
        """The columns of the names, in the order that a name is said. It asks if unsure."""
        if not self.worded:
            raise Unreadable(NO_NAMES)
        if len(self.worded) == 1:
            return list(self.worded)
        parts = self._by_their_headings() if self.headings else []
        if not parts or any(len(columns) != 1 for columns in parts):
            raise WhichColumns(self.worded)
        return [column for [column] in parts]

    def _by_their_headings(self) -> list[list[int]]:
        """For each part of a name, the columns that claim to hold it. Empty if it is in doubt."""
        first = self._filled(Heading.FIRST)
        last = self._filled(Heading.LAST) or self._filled(Heading.PREFERRED_LAST)
        whole = self._filled(Heading.WHOLE) or self._filled(Heading.LAST_THEN_FIRST)
        preferred = self._filled(Heading.PREFERRED)
        preferred_last = self._filled(Heading.PREFERRED_LAST)
        if preferred and preferred_last and all(row.cell(preferred[0]) for row in self.rows):
            return [preferred, preferred_last]
        if whole and (first or last):
            return self._beside_whole_names(whole, first, last)
        if last:
            return [first or preferred, last]
        only = whole or first or preferred
        return [] if self._may_lack_a_part(only) else [only]

    def _beside_whole_names(
        self, whole: list[int], first: list[int], last: list[int]
    ) -> list[list[int]]:
        """Choose the columns of a list that has both whole names and parts of names."""
        if not first:
            # A "Name" that does not hold the "Surname" beside it is a first name.
            return [whole] if self._is_within(last[0], whole[0]) else [whole, last]
        if not self._is_within(first[0], whole[0]):
            # The two disagree, so the parts may be those of a parent's name.
            return []
        return [first, last] if last else [whole]

    def _is_within(self, part: int, whole: int) -> bool:
        """Whether, in most rows, the text of one column is part of the text of the other."""
        rows_alike = 0
        for row in self.rows:
            if row.cell(part).casefold() in row.cell(whole).casefold():
                rows_alike += 1
        return 2 * rows_alike > len(self.rows)

    def _may_lack_a_part(self, columns: list[int]) -> bool:
        """Whether another column may hold the rest of the names in these columns.

        It may if the names are mostly one word, and its heading is missing, or is one that we do
        not know with "name" in it.
        """
        of_two_words = [" " in row.cell(column) for column in columns for row in self.rows]
        if 2 * sum(of_two_words) > len(of_two_words):
            return False
        others = (self.heading(column) for column in self.worded if column not in columns)
        unknown = (heading.casefold() for heading in others if not heading_of(heading))
        return any(not heading or "name" in heading for heading in unknown)


def _heading_row(sheet: Sheet, answers: ListAnswers) -> SheetRow | None:
    """The row that a grown-up has said is the headings, or else the one that looks most like it."""
    if answers.heading_row is not None:
        return next((row for row in sheet.rows if row.number == answers.heading_row), None)
    unsettled = [row for row in sheet.rows if row.number not in answers.is_a_pupil]
    columns_named = [*answers.names, *answers.only, answers.grades or ""]
    given_headings = [name for name in columns_named if name and not name.isdecimal()]
    return find_headings(unsettled, given_headings)
