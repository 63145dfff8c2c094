"""Which of a class list's columns hold the names. Where that is not plain, it asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.errors import Illegal, Unreadable
from tutor.household.roster.headings import Heading, find_headings, heading_of
from tutor.household.roster.questions import Answers, WhichColumns, quoted
from tutor.household.roster.sheet import Row, Sheet
from tutor.learner.names import loose_key

NO_NAMES = "There are no names in that list."
_WORDS = re.compile(r"[^@]*[^\W\d]{2}[^@]*|[^\W\da-zA-Z]")
"""Two letters together or one that is not Latin, and no email address."""


@dataclass(frozen=True)
class Columns:
    """A list's row of headings, if it has one, and the rows that are under it."""

    headings: Row | None
    rows: Sequence[Row]

    @classmethod
    def of(cls, sheet: Sheet, answers: Answers) -> "Columns":
        if answers.heading_row is None:
            unsettled = [row for row in sheet.rows if row.number not in answers.is_a_pupil]
            named = [*answers.names, *answers.only, answers.grades or ""]
            headings = find_headings(
                unsettled, [name for name in named if name and not name.isdecimal()]
            )
        else:
            headings = next((row for row in sheet.rows if row.number == answers.heading_row), None)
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
        return max((len(row.cells) for row in (*self.rows, self.headings) if row), default=0)

    def headed(self, kind: Heading) -> list[int]:
        return [column for column in range(self.width) if heading_of(self.heading(column)) is kind]

    def find(self, name: str) -> int:
        """By its heading, or its number from 1."""
        for column in range(self.width):
            if name and loose_key(self.heading(column)) == loose_key(name):
                return column
        if name in map(str, range(1, self.width + 1)):
            return int(name) - 1
        how = f"Give a heading, or a number from 1 to {self.width}."
        raise Illegal(f"There is no column {quoted([name])}. {how}")

    @cached_property
    def worded(self) -> dict[int, str]:
        """The columns that have some words, each with its heading and its first."""
        samples: dict[int, str] = {}
        for row in self.rows:
            for column, cell in enumerate(row.cells):
                if column not in samples and _WORDS.fullmatch(cell[:200]):
                    samples[column] = str(Row(0, [self.heading(column)[:20], cell[:20]]))
        return dict(sorted(samples.items()))

    def _filled(self, kind: Heading) -> list[int]:
        return [column for column in self.headed(kind) if column in self.worded]

    @property
    def of_names(self) -> list[int]:
        """In the order that a name is said."""
        if not self.worded:
            raise Unreadable(NO_NAMES)
        has_a_choice = self.headings and len(self.worded) > 1
        parts = self._by_their_headings() if has_a_choice else [list(self.worded)]
        if not parts or any(len(columns) != 1 for columns in parts):
            raise WhichColumns(self.worded)
        return [column for [column] in parts]

    def _by_their_headings(self) -> list[list[int]]:
        """For each part of a name, the columns that claim to hold it."""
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
        """If they disagree, the parts may be a parent's. Name and Surname are one name, though."""
        if not first:
            return [whole] if self._is_within(last[0], whole[0]) else [whole, last]
        if not self._is_within(first[0], whole[0]):
            return []
        return [first, last] if last else [whole]

    def _is_within(self, part: int, whole: int) -> bool:
        alike = [row.cell(part).casefold() in row.cell(whole).casefold() for row in self.rows]
        return 2 * sum(alike) > len(alike)

    def _may_lack_a_part(self, columns: list[int]) -> bool:
        """Names mostly of one word, beside words with no heading or under another kind of name."""
        of_two_words = [" " in row.cell(column) for column in columns for row in self.rows]
        if 2 * sum(of_two_words) > len(of_two_words):
            return False
        others = (self.heading(column) for column in self.worded if column not in columns)
        unknown = (heading.casefold() for heading in others if not heading_of(heading))
        return any(not heading or "name" in heading for heading in unknown)
