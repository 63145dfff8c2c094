"""The school grades in a class list."""

import re
from collections.abc import Mapping, Sequence

from exercises.answers import tidy
from exercises.phrases import listed
from tutor.household.roster.columns import Columns
from tutor.household.roster.headings import Heading
from tutor.household.roster.sheet import SheetRow

_LAST_GRADE = 12
_LAST_GRADE_UNLIKE_A_MARK = 6
_KINDERGARTEN = re.compile(r"(grade )?(k|kg|kindergarten)|reception|(year )?r")
_NUMBERED = re.compile(
    r"(?P<before>gr(ade|\.)? ?|y(ear|r)? ?)?"
    r"0?(?P<number>1[0-3]|\d)(st|nd|rd|th|\.0+)?"
    r"(?P<after> grade)?"
)


def grades_of(
    rows: Sequence[SheetRow], columns: Columns, named: str | None
) -> tuple[list[int | None], str]:
    """A grade or None for each row, and a remark for the grown-up, which may be empty.

    `named` is the column that a grown-up has given. With none, one that may hold marks is unused.
    """
    no_grades: list[int | None] = [None] * len(rows)
    year_columns = columns.headed(Heading.YEAR)
    if named:
        sure_columns = [columns.find(named)]
    else:
        sure_columns = columns.headed(Heading.SCHOOL_GRADE) + year_columns
    candidates = sure_columns or columns.headed(Heading.GRADE)
    if not candidates:
        return no_grades, ""
    column = candidates[0]
    cells = [row.cell(column) for row in rows]
    by_cell = {cell: _grade(cell, is_a_year=column in year_columns) for cell in cells if cell}
    if by_cell and not sure_columns and _may_be_marks(by_cell):
        return no_grades, "The Grade column may hold marks, so no grades were taken from it."
    grades = [by_cell.get(cell) for cell in cells]
    unread = listed(cell[:20] for cell, grade in by_cell.items() if grade is None)
    if not unread:
        return grades, ""
    return grades, f"These are not school grades, so those pupils will be asked: {unread:.80}."


def _may_be_marks(by_cell: Mapping[str, int | None]) -> bool:
    """Whether a column headed only "Grade" may hold marks, going by how each cell was read."""
    readable = {cell: grade for cell, grade in by_cell.items() if grade is not None}
    # No mark is written like "K" or "3rd".
    if not all(cell.isdecimal() for cell in readable):
        return False
    if len(readable) < len(by_cell):
        return True
    grades = set(readable.values())
    return len(grades) > 1 and max(grades) > _LAST_GRADE_UNLIKE_A_MARK


def _grade(cell: str, *, is_a_year: bool) -> int | None:
    """Read a cell as a US grade. `is_a_year` says that a bare number is an English school year."""
    text = tidy(cell[:40])
    if _KINDERGARTEN.fullmatch(text):
        return 0
    found = _NUMBERED.fullmatch(text)
    if not found:
        return None
    if found["before"] or found["after"]:
        is_a_year = text.startswith("y")
    grade = int(found["number"])
    if is_a_year:
        # England's Year 4 is the US grade 3.
        grade = max(grade - 1, 0)
    return grade if grade <= _LAST_GRADE else None
