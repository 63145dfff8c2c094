"""Which rows of a class list are pupils. No row is added or dropped on a guess."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from exercises.errors import Illegal
from tutor.household.roster.columns import Columns
from tutor.household.roster.headings import A_PUPIL, Heading, is_of_names
from tutor.household.roster.questions import Answers, WhichValues, quoted
from tutor.household.roster.shapes import Shapes, name_in
from tutor.household.roster.sheet import Row, Sheet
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
    """One sheet's rows, by what has been answered so far."""

    sheet: Sheet
    columns: Columns
    places: Sequence[int]
    """The columns of the names."""
    answers: Answers

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        """By each row's number. It raises WhichValues until that has been answered."""
        verdicts = dict.fromkeys((row.number for row in self.sheet.rows), Verdict.LEFT_OUT)
        if self.columns.headings:
            verdicts[self.columns.headings.number] = Verdict.HEADINGS
        candidates = [row for row in self.columns.rows if not self._is_surely_no_pupil(row)]
        rows, without_a_role = self._by_their_values(candidates)
        verdicts |= dict.fromkeys((row.number for row in rows), Verdict.PUPIL)
        verdicts |= dict.fromkeys(self._unclear(rows) | without_a_role, Verdict.UNCLEAR)
        for number, is_a_pupil in self.answers.is_a_pupil.items():
            if number in verdicts:
                verdicts[number] = Verdict.PUPIL if is_a_pupil else Verdict.LEFT_OUT
        return verdicts

    def rows_that_are(self, verdict: Verdict) -> list[Row]:
        rows = {row.number: row for row in (*self.sheet.rows, *self.columns.rows)}
        return [rows[number] for number, its in self.verdicts.items() if its is verdict]

    def _is_surely_no_pupil(self, row: Row) -> bool:
        headings = self.columns.headings
        if headings and row.cells == headings.cells:
            return True
        if name_in(row, self.places).casefold() in self._exports_own_rows:
            return True
        return not any(char.isalpha() for char in "".join(row.cells))

    @cached_property
    def _exports_own_rows(self) -> Sequence[str]:
        cells = self.columns.headings.cells if self.columns.headings else ()
        headings = set(map(loose_key, cells))
        known = (rows for written, rows in _EXPORTS_OWN_ROWS.items() if headings >= set(written))
        return next(known, ())

    def _by_their_values(self, rows: list[Row]) -> tuple[list[Row], set[int]]:
        """Those that a role or a status lets through, and the numbers of any with no role."""
        settled: dict[int, list[str]] = {}
        for name, values in self.answers.only.items():
            settled.setdefault(self.columns.find(name), []).extend(values)
        for column, values in settled.items():
            self._check_it_has(column, values)
            wanted = set(map(loose_key, values))
            rows = [row for row in rows if loose_key(row.cell(column)) in wanted]
        unsettled = []
        without_a_role = set()
        for column in set(self.columns.headed(Heading.SORTS_PEOPLE)) - set(settled):
            if pupils_value := _plainly_a_pupil(_values_in(column, rows)):
                without_a_role |= {row.number for row in rows if not row.cell(column)}
                rows = [row for row in rows if loose_key(row.cell(column)) == pupils_value]
            else:
                unsettled.append(column)
        # An odd row is asked about by itself, so a footer's empty cell is not one more value.
        apart = Shapes(rows, self.places, self.columns.headings).odd | set(self.answers.is_a_pupil)
        for column in sorted(unsettled):
            telling = [row for row in rows if row.cell(column) or row.number not in apart]
            counts = _values_in(column, telling)
            if len(counts) > 1:
                raise WhichValues(column, self.columns.heading(column), counts)
        return rows, without_a_role

    def _check_it_has(self, column: int, values: Sequence[str]) -> None:
        held = list(_values_in(column, self.columns.rows))
        for value in values:
            if loose_key(value) not in map(loose_key, held):
                raise Illegal(
                    f"No row has {quoted([value])} in that column. It has {quoted(held)}."
                )

    def _unclear(self, rows: Sequence[Row]) -> set[int]:
        headings = self.columns.headings
        shapes = Shapes(rows, self.places, headings)
        near_the_top = rows[: 1 if headings else 2]
        doubted = [row for row in near_the_top if is_of_names(name_in(row, self.places))]
        above = [row for row in self.sheet.rows if headings and row.number < headings.number]
        like_pupils = list(filter(shapes.is_like_a_name, above))
        if len(like_pupils) > _MOST_TITLE_ROWS:
            doubted += like_pupils
        # Rows between two rows of headings are another list, and no title.
        if earlier := next((row for row in above if any(map(is_of_names, row.cells))), None):
            between = (row for row in like_pupils if row.number > earlier.number)
            doubted += [row for row in between if len(row.cells) == len(earlier.cells)]
        return shapes.odd | {row.number for row in doubted}


def _values_in(column: int, rows: Sequence[Row]) -> Counter[str]:
    """Each as it is first written, with how many rows have it."""
    first_written: dict[str, str] = {}
    cells = (row.cell(column) for row in rows)
    return Counter(first_written.setdefault(loose_key(cell), cell) for cell in cells)


def _plainly_a_pupil(values: Counter[str]) -> str:
    """The value "student" or the like, unless another value has such a word in it too."""
    found = [key for key in map(loose_key, values) if re.search(A_PUPIL, key)]
    return found[0] if len(found) == 1 and re.fullmatch(f"({A_PUPIL})s?", found[0]) else ""
