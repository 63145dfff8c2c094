"""The school grades in a class list."""

import re
from collections.abc import Mapping, Sequence

from exercises.answers import tidy
from exercises.phrases import listed
from tutor.household.roster.columns import Columns
from tutor.household.roster.headings import Heading
from tutor.household.roster.sheet import Row

_LAST_GRADE = 12
_LAST_GRADE_UNLIKE_A_MARK = 6
_KINDERGARTEN = re.compile(r"(grade )?(k|kg|kindergarten)|reception|(year )?r")
_NUMBERED = re.compile(
    r"(?P<before>gr(ade|\.)? ?|y(ear|r)? ?)?"
    r"0?(?P<number>1[0-3]|\d)(st|nd|rd|th|\.0+)?"
    r"(?P<after> grade)?"
)


def grades_of(
    rows: Sequence[Row], columns: Columns, named: str | None
) -> tuple[list[int | None], str]:
    """One for each row, and any remark. A column that may hold marks is not taken."""
    none: list[int | None] = [None] * len(rows)
    years = columns.headed(Heading.YEAR)
    sure = [columns.find(named)] if named else columns.headed(Heading.SCHOOL_GRADE) + years
    column = next(iter(sure or columns.headed(Heading.GRADE)), None)
    if column is None:
        return none, ""
    cells = [row.cell(column) for row in rows]
    read = {cell: _grade(cell, is_a_year=column in years) for cell in cells if cell}
    if read and not sure and _may_be_marks(read):
        return none, "The Grade column may hold marks, so no grades were taken from it."
    unread = listed(cell[:20] for cell, grade in read.items() if grade is None)
    remark = f"These are not school grades, so those pupils will be asked: {unread:.80}."
    return list(map(read.get, cells)), remark if unread else ""


def _may_be_marks(read: Mapping[str, int | None]) -> bool:
    grades = {cell: grade for cell, grade in read.items() if grade is not None}
    if not all(cell.isdecimal() for cell in grades):
        return False
    if len(grades) < len(read):
        return True
    return max(grades.values()) > _LAST_GRADE_UNLIKE_A_MARK and len(set(grades.values())) > 1


def _grade(cell: str, *, is_a_year: bool) -> int | None:
    """England's Year 4 is the US grade 3."""
    text = tidy(cell[:40])
    if _KINDERGARTEN.fullmatch(text):
        return 0
    found = _NUMBERED.fullmatch(text)
    if not found:
        return None
    if found["before"] or found["after"]:
        is_a_year = text.startswith("y")
    grade = max(int(found["number"]) - is_a_year, 0)
    return grade if grade <= _LAST_GRADE else None
