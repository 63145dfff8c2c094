"""Which rows of a class list are pupils. No row is added or dropped on a guess."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from exercises.errors import Illegal
from tutor.household.roster.columns import Columns
from tutor.household.roster.headings import A_PUPIL, Heading, is_of_names
from tutor.household.roster.questions import ListAnswers, WhichValues, quoted
from tutor.household.roster.shapes import Shapes, name_in
from tutor.household.roster.sheet import Sheet, SheetRow
from tutor.learner.names import loose_key

_EXPORTS_OWN_ROWS = {
    # Google Classroom
    ("last name", "first name", "email address"): ("date", "points", "class average"),
    # Canvas
    ("student", "id"): ("", "points possible", "student, test"),
}
"""By the headings that a program writes, the rows that it always puts among the pupils."""
_MOST_TITLE_ROWS = 3


class Verdict(Enum):
    """What a row is taken for."""

    PUPIL = "pupil"
    HEADINGS = "headings"
    LEFT_OUT = "left out"
    UNCLEAR = "?"


@dataclass(frozen=True)
class Sorting:
    """Sorts one sheet's rows into pupils and others, by what has been answered so far."""

    sheet: Sheet
    columns: Columns
    name_columns: Sequence[int]
    answers: ListAnswers

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        """Each row's verdict, by its number. It raises `WhichValues` until that is answered."""
        verdicts = dict.fromkeys((row.number for row in self.sheet.rows), Verdict.LEFT_OUT)
        if self.columns.headings:
            verdicts[self.columns.headings.number] = Verdict.HEADINGS
        candidates = [row for row in self.columns.rows if not self._is_surely_no_pupil(row)]
        rows, without_a_role = self._filter_by_role(candidates)
        for row in rows:
            verdicts[row.number] = Verdict.PUPIL
        for number in self._unclear(rows) | without_a_role:
            verdicts[number] = Verdict.UNCLEAR
        for number, is_a_pupil in self.answers.is_a_pupil.items():
            if number in verdicts:
                verdicts[number] = Verdict.PUPIL if is_a_pupil else Verdict.LEFT_OUT
        return verdicts

    def rows_that_are(self, verdict: Verdict) -> list[SheetRow]:
        rows = {row.number: row for row in (*self.sheet.rows, *self.columns.rows)}
        return [rows[number] for number in self.verdicts if self.verdicts[number] is verdict]

    def _is_surely_no_pupil(self, row: SheetRow) -> bool:
        """Whether a row repeats the headings, was added by an export, or has no letters."""
        headings = self.columns.headings
        if headings and row.cells == headings.cells:
            return True
        if name_in(row, self.name_columns).casefold() in self._exports_own_rows:
            return True
        return not any(char.isalpha() for char in "".join(row.cells))

    @cached_property
    def _exports_own_rows(self) -> Sequence[str]:
        """What stands for a name in the extra rows of the program that exported this list."""
        cells = self.columns.headings.cells if self.columns.headings else ()
        headings = set(map(loose_key, cells))
        for its_headings, its_rows in _EXPORTS_OWN_ROWS.items():
            if headings.issuperset(its_headings):
                return its_rows
        return ()

    def _filter_by_role(self, rows: list[SheetRow]) -> tuple[list[SheetRow], set[int]]:
        """Keep the rows whose role or status is a pupil's, and ask if that is not plain.

        Also returns the numbers of the rows that were dropped only for having no role.
        """
        answered = self._answered_values()
        for column, values in answered.items():
            self._check_it_has(column, values)
            rows = _rows_with(rows, column, set(map(loose_key, values)))
        unsettled_columns = []
        without_a_role = set()
        role_columns = set(self.columns.headed(Heading.SORTS_PEOPLE))
        for column in role_columns - set(answered):
            if pupils_value := _value_for_a_pupil(_values_in(column, rows)):
                without_a_role |= {row.number for row in rows if not row.cell(column)}
                rows = _rows_with(rows, column, {pupils_value})
            else:
                unsettled_columns.append(column)
        self._ask_about_mixed_values(rows, sorted(unsettled_columns))
        return rows, without_a_role

    def _answered_values(self) -> dict[int, list[str]]:
        """For each column that a grown-up has settled, the values that mean a pupil."""
        by_column: dict[int, list[str]] = {}
        for name, values in self.answers.only.items():
            column = self.columns.find(name)
            by_column.setdefault(column, []).extend(values)
        return by_column

    def _ask_about_mixed_values(self, rows: Sequence[SheetRow], columns: Sequence[int]) -> None:
        """Raise `WhichValues` for the first of these columns in which the rows differ."""
        # An odd row is asked about by itself, so a footer's empty cell is not one more value.
        shapes = Shapes(rows, self.name_columns, self.columns.headings)
        asked_apart = shapes.odd | set(self.answers.is_a_pupil)
        for column in columns:
            counted = [row for row in rows if row.cell(column) or row.number not in asked_apart]
            counts = _values_in(column, counted)
            if len(counts) > 1:
                raise WhichValues(column, self.columns.heading(column), counts)

    def _check_it_has(self, column: int, values: Sequence[str]) -> None:
        """Refuse any of these values that no row has in this column."""
        present = list(_values_in(column, self.columns.rows))
        for value in values:
            if loose_key(value) not in map(loose_key, present):
                raise Illegal(
                    f"No row has {quoted([value])} in that column. It has {quoted(present)}."
                )

    def _unclear(self, rows: Sequence[SheetRow]) -> set[int]:
        """The numbers of the rows to ask about.

        They are those of an odd shape, any at the top that may be headings, and any above the
        headings that may be pupils.
        """
        headings = self.columns.headings
        shapes = Shapes(rows, self.name_columns, headings)
        top_rows = rows[:1] if headings else rows[:2]
        doubted = [row for row in top_rows if is_of_names(name_in(row, self.name_columns))]
        if headings:
            doubted += self._pupils_above(headings, shapes)
        return shapes.odd | {row.number for row in doubted}

    def _pupils_above(self, headings: SheetRow, shapes: Shapes) -> list[SheetRow]:
        """The rows above the headings that may be pupils, and not a title."""
        above = [row for row in self.sheet.rows if row.number < headings.number]
        like_pupils = list(filter(shapes.is_like_a_name, above))
        if len(like_pupils) > _MOST_TITLE_ROWS:
            return like_pupils
        # Rows between two rows of headings are another list, and no title.
        for earlier in above:
            if any(map(is_of_names, earlier.cells)):
                between = [row for row in like_pupils if row.number > earlier.number]
                return [row for row in between if len(row.cells) == len(earlier.cells)]
        return []


def _rows_with(rows: Sequence[SheetRow], column: int, keys: Collection[str]) -> list[SheetRow]:
    """The rows whose cell in this column has one of these loose keys."""
    return [row for row in rows if loose_key(row.cell(column)) in keys]


def _values_in(column: int, rows: Sequence[SheetRow]) -> Counter[str]:
    """How many rows have each value of a column. A value is spelled as it was first written."""
    first_written: dict[str, str] = {}
    counts = Counter[str]()
    for row in rows:
        cell = row.cell(column)
        spelling = first_written.setdefault(loose_key(cell), cell)
        counts[spelling] += 1
    return counts


def _value_for_a_pupil(values: Iterable[str]) -> str:
    """The value "student" or the like. Empty if there is none, or another has such a word too."""
    found = [key for key in map(loose_key, values) if re.search(A_PUPIL, key)]
    if len(found) == 1 and re.fullmatch(f"({A_PUPIL})s?", found[0]):
        return found[0]
    return ""
