"""The pupils of a class list. No row is left out or added without a word about it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.answers import tidy
from exercises.errors import Illegal, Refused, Unreadable
from exercises.phrases import counted, listed
from tutor.household.roster.columns import Columns
from tutor.household.roster.sheet import HOW_TO_SAVE, Row, Sheet
from tutor.learner.names import MOST_LEARNERS, Learner, loose_key, new_name

_NO_PUPIL = re.compile(
    r"points( possible)?|(class )?average|date|page \d+( of \d+)?|test student|student, test"
    r"|total\b.*|#.*|.*:|sep=?.?|(.* )?(class list|roster|register)\b.*|[\W\d_]*"
)
_PERHAPS_NO_PUPIL = re.compile(
    r".*\b(class|grade|year|room|students|pupils|teacher|list|printed)\b.*|(mrs?|ms|miss|dr)\b.*|.*@.*"
)
_PUPILS_ROLE = re.compile(r"(student|pupil|learner|child).*")
_ADULTS_ROLE = re.compile(r"(co-?)?(teacher|aide|admin|parent|guardian|staff|observer|ta\b).*")
_GONE = re.compile("tobedeleted|inactive|withdrawn|left")
_NUMBERING = re.compile(r"^(\d+[.):]|[-•*]) *")
_MISREAD_UTF_8 = re.compile("\ufffd|[ÃÂ][\x80-\xbf]")
_MISREAD_OTHERWISE = re.compile(r"[^\w\s.,'’()-]|[ƒªº²³¹¼½¾ˆðþýÐÞÝ]|[a-z][À-ÞŠŒŽŸ]")
_LAST_GRADE_UNLIKE_A_MARK = 6


class IsItAPupil(Unreadable):
    """Some rows may not be pupils."""

    def __init__(self, rows: Sequence[Row]) -> None:
        shown = listed(f'row {row.number} ("{row}")' for row in rows[:5])
        super().__init__(f"It is not plain whether this is a pupil: {shown}.")
        self.rows = rows


class Namesakes(Illegal):
    """Two rows have one name."""

    def __init__(self, name: str, first: int, second: int) -> None:
        super().__init__(f"{name} is on rows {first} and {second}. Add an initial to one.")
        self.name, self.row = name, second


@dataclass
class Answers:
    """What a grown-up has said about a list. Rows go by their numbers."""

    names: Sequence[str] = ()
    grades: str | None = None
    is_a_pupil: dict[int, bool] = field(default_factory=dict)
    renamed: dict[int, str] = field(default_factory=dict)


class Pupil(NamedTuple):
    """One name from a class list."""

    name: str
    grade: int | None = None


class Roster(NamedTuple):
    """Who is new, who is a learner already, and what else there is to say."""

    new: list[Pupil]
    present: list[str]
    remarks: list[str]

    @property
    def lines(self) -> list[str]:
        new = (
            it.name + ("" if it.grade is None else f", grade {it.grade or 'K'}") for it in self.new
        )
        return [
            f"Read {counted(len(self.new) + len(self.present), 'name')}:",
            *(f"  {it}" for it in new),
            *(f"  {it} (here already)" for it in self.present),
            *self.remarks,
        ]


def read_roster(sheet: Sheet, learners: Sequence[Learner], answers: Answers) -> Roster:
    wanted = [row for row in sheet.rows if answers.is_a_pupil.get(row.number, True)]
    columns = Columns.of(wanted, [*answers.names, *filter(None, [answers.grades])])
    places = list(map(columns.find, answers.names)) or columns.of_names
    rows = _pupils_rows(columns, places, answers.is_a_pupil)
    names = _names(rows, places, columns, sheet, answers.renamed)
    grades, about_grades = _grades(rows, columns, answers.grades)
    here = {loose_key(learner.name): learner.name for learner in learners}
    new = [it for it in map(Pupil, names, grades) if loose_key(it.name) not in here]
    if len(new) + len(learners) > MOST_LEARNERS:
        raise Illegal(f"That list has {len(names)} names. The limit is {MOST_LEARNERS} learners.")
    read = {row.number for row in (*rows, columns.headings) if row}
    left_out = [f"Left out row {it.number}: {it}" for it in sheet.rows if it.number not in read]
    present = [here[key] for key in map(loose_key, names) if key in here]
    return Roster(new, present, list(filter(None, (*left_out, about_grades, sheet.remark))))


def _pupils_rows(columns: Columns, places: Sequence[int], told: Mapping[int, bool]) -> list[Row]:
    roles, statuses = columns.headed("role")[:1], columns.headed("status")[:1]

    def is_a_pupil(row: Row) -> bool | None:
        parts = [row.cell(place) for place in places]
        name, role = " ".join(parts).strip().casefold(), "".join(map(row.cell, roles)).casefold()
        is_heading = columns.headings and row.cells == columns.headings.cells
        if is_heading or _NO_PUPIL.fullmatch(name[:200]) or _ADULTS_ROLE.fullmatch(role):
            return False
        has_gone = any(_GONE.fullmatch(row.cell(it).casefold()) for it in statuses)
        is_odd = has_gone or (role and not _PUPILS_ROLE.fullmatch(role)) or not parts[0]
        return None if is_odd or _PERHAPS_NO_PUPIL.fullmatch(name[:200]) else True

    verdicts = [(row, told.get(row.number, is_a_pupil(row))) for row in columns.rows]
    if unclear := [row for row, verdict in verdicts if verdict is None]:
        raise IsItAPupil(unclear)
    if not (rows := [row for row, verdict in verdicts if verdict]):
        raise Unreadable("There are no names in that list.")
    return rows


def _names(
    rows: Sequence[Row],
    places: Sequence[int],
    columns: Columns,
    sheet: Sheet,
    renamed: Mapping[int, str],
) -> list[str]:
    is_backward = places == columns.headed("last first")
    names = [_name(row, places, sheet, is_backward=is_backward) for row in rows]
    if all(it.isupper() for it in names) or all(it.islower() for it in names):
        names = [it.title() for it in names]
    names = [renamed.get(row.number, name) for row, name in zip(rows, names, strict=True)]
    seen: dict[str, int] = {}
    for row, name in zip(rows, names, strict=True):
        if (first := seen.setdefault(loose_key(name), row.number)) != row.number:
            raise Namesakes(name, first, row.number)
    return names


def _name(row: Row, places: Sequence[int], sheet: Sheet, *, is_backward: bool) -> str:
    """ "Lovelace, Ada" is Ada Lovelace."""
    name = _NUMBERING.sub("", " ".join(filter(None, map(row.cell, places))))
    if _MISREAD_UTF_8.search(name) or (
        not sheet.is_unicode and _MISREAD_OTHERWISE.search(name) and not name.isascii()
    ):
        raise Unreadable(f'Row {row.number}: the accents in "{row}" look garbled. {HOW_TO_SAVE}')
    last, comma, first = name.rpartition(",")
    if comma and len(places) == 1 and not re.fullmatch(r" ?([JS]r\.?|I+)", first):
        name = f"{first} {last}"
    elif is_backward and name.count(" ") == 1:  # With more, there is no telling where to cut.
        last, _, first = name.rpartition(" ")
        name = f"{first} {last}"
    try:
        return new_name(name, ())
    except Refused as refusal:
        raise Illegal(f"Row {row.number}: {refusal}") from None


def _grades(
    rows: Sequence[Row], columns: Columns, named: str | None
) -> tuple[list[int | None], str]:
    """A column that is just headed Grade may hold marks. Where it might, it is not taken."""
    plain = columns.headed("school grade") + columns.headed("year")
    found = [columns.find(named)] if named else plain or columns.headed("grade")
    cells = [row.cell(column) for column in found[:1] for row in rows]
    grades = [_grade(cell, is_a_year=found[0] in columns.headed("year")) for cell in cells]
    given = [(cell, grade) for cell, grade in zip(cells, grades, strict=True) if cell]
    if not given:
        return [None] * len(rows), ""
    known = [grade for _, grade in given if grade is not None]
    is_low = len(known) == len(given) and (
        max(known) <= _LAST_GRADE_UNLIKE_A_MARK or len(set(known)) == 1
    )
    is_worded = any(grade is not None and not cell.isdecimal() for cell, grade in given)
    if not (named or plain or is_low or is_worded):
        return [None] * len(
            rows
        ), "The Grade column may hold marks, so no grades were taken from it."
    unread = listed(dict.fromkeys(cell[:20] for cell, grade in given if grade is None))
    return (
        grades,
        f"These are not school grades, so those pupils will be asked: {unread:.80}."
        if unread
        else "",
    )


def _grade(cell: str, *, is_a_year: bool) -> int | None:
    """England's Year 4 is the US grade 3."""
    text = tidy(cell[:40])
    if re.fullmatch(r"(grade )?(k|kg|kindergarten)|reception|(year )?r", text):
        return 0
    found = re.fullmatch(
        r"(gr(?:ade|\.)? ?|y(?:ear|r)? ?)?0?(1[0-3]|\d)(?:st|nd|rd|th|\.0+)?( grade)?", text
    )
    if not found:
        return None
    is_a_year = found[1].startswith("y") if found[1] else is_a_year and not found[3]
    grade = max(int(found[2]) - is_a_year, 0)
    return grade if grade <= 12 else None
