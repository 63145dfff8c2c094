"""The pupils of a class list. No row is left out or added without a word about it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from exercises.errors import Illegal, Refused, Unreadable
from exercises.phrases import counted
from tutor.household.roster.columns import NO_NAMES, Columns
from tutor.household.roster.files import Book
from tutor.household.roster.grades import grades_of
from tutor.household.roster.headings import Heading
from tutor.household.roster.questions import IsItAPupil, ListAnswers, Namesakes, WhichSheet, quoted
from tutor.household.roster.rows import Sorting, Verdict
from tutor.household.roster.shapes import name_in
from tutor.household.roster.sheet import HOW_TO_SAVE, Sheet, SheetRow
from tutor.learner.names import MOST_LEARNERS, Learner, loose_key, new_name

_MISREAD_UTF_8 = re.compile("\ufffd|[ÃÂ][\x80-\xbf]")
_MISREAD_OTHERWISE = re.compile(r"[^\w\s.,'’()-]|[ƒªº²³¹¼½¾ˆðþýÐÞÝ]|[a-z][À-ÞŠŒŽŸ]")
_SUFFIX = re.compile(r" ?([JS]r\.?|I+)")


class Pupil(NamedTuple):
    """One name from a class list."""

    name: str
    grade: int | None = None

    def __str__(self) -> str:
        if self.grade is None:
            return self.name
        return f"{self.name}, grade {self.grade or 'K'}"


class Roster(NamedTuple):
    """Who is new, who is a learner already, and what else there is to say."""

    new: list[Pupil]
    present: list[str]
    headings: list[SheetRow]
    left_out: list[SheetRow]
    remarks: list[str]
    by_row: dict[int, Pupil]

    @property
    def lines(self) -> list[str]:
        """What was read and what was left out, to show to the grown-up."""
        name_count = len(self.new) + len(self.present)
        lines = [f"Read {counted(name_count, 'name')}:"]
        lines += [f"  {pupil}" for pupil in self.new]
        lines += [f"  {name} (here already)" for name in self.present]
        lines += [f"Took row {row.number} for the headings." for row in self.headings]
        lines += [f"Left out row {row.number}: {row}" for row in self.left_out]
        return lines + self.remarks


@dataclass(frozen=True)
class ClassList:
    """A file, and what has been answered so far. Each step raises a Question until it is plain."""

    book: Book
    answers: ListAnswers

    @cached_property
    def sheet(self) -> Sheet:
        """The sheet that a grown-up has chosen, or else the only one."""
        titles = list(self.book)
        wanted = self.answers.sheet
        if wanted is None and len(titles) > 1:
            raise WhichSheet(titles)
        for title in titles:
            if wanted is None or loose_key(title) == loose_key(wanted):
                return self.book[title]()
        choose = f"Choose {quoted(titles, 'or')}." if any(titles) else "This is not a workbook."
        raise Illegal(f"There is no sheet {quoted([wanted or ''])} in view. {choose}")

    @cached_property
    def columns(self) -> Columns:
        return Columns.of(self.sheet, self.answers)

    @cached_property
    def sorting(self) -> Sorting:
        """Settle which columns hold the names, so that the rows can be sorted."""
        chosen = [self.columns.find(name) for name in self.answers.names]
        name_columns = chosen or self.columns.of_names
        headings = {self.columns.heading(column) for column in name_columns}
        if len(headings) < len(name_columns) and all(headings):
            raise Illegal(
                "Those columns have one heading, so they are two lists. Add one at a time."
            )
        in_view = {row.number for row in self.sheet.rows}
        for number, is_a_pupil in self.answers.is_a_pupil.items():
            if is_a_pupil and number not in in_view:
                raise Illegal(f"Row {number} is empty or hidden, so it cannot be kept.")
        return Sorting(self.sheet, self.columns, name_columns, self.answers)

    def roster(self, learners: Sequence[Learner]) -> Roster:
        """Read the pupils, and tell the new ones from those who are among `learners` already."""
        if unclear := self.sorting.rows_that_are(Verdict.UNCLEAR):
            raise IsItAPupil(unclear)
        rows = self.sorting.rows_that_are(Verdict.PUPIL)
        if not rows:
            raise Unreadable(NO_NAMES)
        grades, about_grades = grades_of(rows, self.columns, self.answers.grades)
        pupils = list(map(Pupil, self._names(rows), grades))
        by_row = self._once_each(rows, pupils)
        new, present = _new_and_present(by_row.values(), learners)
        if len(new) + len(learners) > MOST_LEARNERS:
            raise Illegal(
                f"That list has {len(by_row)} names. The limit is {MOST_LEARNERS} learners."
            )
        headings = self.sorting.rows_that_are(Verdict.HEADINGS)
        left_out = [
            row for row in self.sheet.rows if row.number not in by_row and row not in headings
        ]
        any_remarks = (about_grades, self._about_other_names, self.sheet.remark)
        remarks = [remark for remark in any_remarks if remark]
        return Roster(new, present, headings, left_out, remarks, by_row)

    @property
    def _about_other_names(self) -> str:
        """A remark, if a second list stands beside this one under the same heading."""
        name_columns = self.sorting.name_columns
        heading = self.columns.heading(name_columns[0])
        if not heading:
            return ""
        for column in self.columns.worded:
            if column not in name_columns and self.columns.heading(column) == heading:
                return f"Column {column + 1} has the same heading, and was not read. Add it next."
        return ""

    def _once_each(self, rows: Sequence[SheetRow], pupils: Sequence[Pupil]) -> dict[int, Pupil]:
        """The pupils by row number. A repeated name is asked about, and then kept only once."""
        first_rows: dict[str, int] = {}
        by_row = {}
        for row, pupil in zip(rows, pupils, strict=True):
            first = first_rows.setdefault(loose_key(pupil.name), row.number)
            if first == row.number:
                by_row[row.number] = pupil
            elif not self.answers.joins_namesakes:
                raise Namesakes(pupil.name, first, row.number)
        return by_row

    def _names(self, rows: Sequence[SheetRow]) -> list[str]:
        """Each row's name, or the one typed in its place. A list all in one case gets capitals."""
        names = list(map(self._name, rows))
        if all(name.isupper() for name in names) or all(name.islower() for name in names):
            names = [name.title() for name in names]
        renamed = self.answers.renamed
        return [renamed.get(row.number, name) for row, name in zip(rows, names, strict=True)]

    def _name(self, row: SheetRow) -> str:
        """A row's name, tidied. It is refused if its accents look garbled, or it is unfit."""
        name = name_in(row, self.sorting.name_columns)
        may_be_misread = not (self.sheet.is_unicode or name.isascii())
        if _MISREAD_UTF_8.search(name) or (may_be_misread and _MISREAD_OTHERWISE.search(name)):
            raise Unreadable(
                f'Row {row.number}: the accents in "{row}" look garbled. {HOW_TO_SAVE}'
            )
        try:
            return new_name(self._first_name_first(name), ())
        except Refused as refusal:
            raise Illegal(f"Row {row.number}: {refusal}") from None

    def _first_name_first(self, name: str) -> str:
        """Turn "Lovelace, Ada" into "Ada Lovelace"."""
        name_columns = self.sorting.name_columns
        last, comma, first = name.rpartition(",")
        if comma and len(name_columns) == 1 and not _SUFFIX.fullmatch(first):
            return f"{first} {last}"
        is_last_name_first = name_columns == self.columns.headed(Heading.LAST_THEN_FIRST)
        # With more than two words, there is no telling where to cut.
        if is_last_name_first and name.count(" ") == 1:
            return " ".join(reversed(name.split()))
        return name


def _new_and_present(
    pupils: Iterable[Pupil], learners: Iterable[Learner]
) -> tuple[list[Pupil], list[str]]:
    """The pupils who are new, and the names that the others already have as learners."""
    names_here = {loose_key(learner.name): learner.name for learner in learners}
    new = []
    present = []
    for pupil in pupils:
        key = loose_key(pupil.name)
        if key in names_here:
            present.append(names_here[key])
        else:
            new.append(pupil)
    return new, present
