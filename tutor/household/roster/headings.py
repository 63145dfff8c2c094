"""The few words that a class list's headings are known by."""

import re
from collections.abc import Collection, Sequence
from enum import Enum, auto

from tutor.household.roster.sheet import SheetRow
from tutor.learner.names import loose_key

_TOP_ROWS = 30
"""Headings are looked for this far down."""
A_PUPIL = "student|pupil|learner|child"
_FIRST = "first|given|fore"
_LAST = "last|family|sur"
_PREFERRED = "preferred|chosen|nick"
_SMALL_WORDS = "legal|full|initial|of|the|and|ren|s"
_NAME_WORDS = re.compile(f"({A_PUPIL}|{_FIRST}|{_LAST}|{_PREFERRED}|name|{_SMALL_WORDS})+")
_SORTS_PEOPLE = re.compile(r"\b(role|status|type|enroll?ment|relationship)\b")
_OF_ONE_ENTRY = re.compile(r"\b(date|id|number)\b")
_OTHER_WORDS = re.compile(r"\b(id|number|e ?mail|class|section)\b")


class Heading(Enum):
    """What a column holds."""

    FIRST = auto()
    LAST = auto()
    WHOLE = auto()
    LAST_THEN_FIRST = auto()
    PREFERRED = auto()
    PREFERRED_LAST = auto()
    GRADE = auto()
    """A heading of just "Grade", which may mean a school grade or a mark."""
    SCHOOL_GRADE = auto()
    YEAR = auto()
    SORTS_PEOPLE = auto()
    """A role, a status or the like, which may say who is a pupil."""
    OTHER = auto()


def _words_of(cell: str) -> str:
    """A heading in plain lowercase words, so that "FirstName" and "first_name" are the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60])
    return re.sub(r"[\W_]+", " ", loose_key(spaced)).strip()


def heading_of(cell: str) -> Heading | None:
    """What a column with this heading holds. None if the heading is not one that we know."""
    words = _words_of(cell)
    if name_heading := _name_heading(words):
        return name_heading
    if re.fullmatch("grades?", words):
        return Heading.GRADE
    if re.fullmatch("grade ?level|school grade", words):
        return Heading.SCHOOL_GRADE
    if re.fullmatch("(nc |school )?year( group)?", words):
        return Heading.YEAR
    sorts_people = _SORTS_PEOPLE.search(words) and not _OF_ONE_ENTRY.search(words)
    if sorts_people or re.fullmatch("active|leaving date", words):
        return Heading.SORTS_PEOPLE
    return Heading.OTHER if _OTHER_WORDS.search(words) else None


def _name_heading(words: str) -> Heading | None:
    """Which part of a name a heading stands for, if any.

    Its words may have any order and spacing, as in "Name of pupil" or "LastFirst".
    """
    letters = words.replace(" ", "")
    if not _NAME_WORDS.fullmatch(letters):
        return None
    first = re.search(_FIRST, letters)
    last = re.search(_LAST, letters)
    if first and last:
        return Heading.WHOLE if first.start() < last.start() else Heading.LAST_THEN_FIRST
    if re.search(_PREFERRED, letters) and (first or last or "name" in letters):
        return Heading.PREFERRED_LAST if last else Heading.PREFERRED
    if first:
        return Heading.FIRST
    if last:
        return Heading.LAST
    return Heading.WHOLE if re.search(f"name|{A_PUPIL}", letters) else None


def is_of_names(cell: str) -> bool:
    return _name_heading(_words_of(cell)) is not None


def has_a_heading_word(text: str) -> bool:
    """Whether the text has a word such as "class" or "pupils", which is in nobody's name."""
    return bool(re.search(r"\b(class|(student|pupil|learner|name)s?)\b", _words_of(text)))


def find_headings(rows: Sequence[SheetRow], named: Collection[str]) -> SheetRow | None:
    """The row that is most like headings, if any is. `named` are headings given by a grown-up."""
    named_keys = set(map(loose_key, named))
    best = None
    best_score = 0
    for row in rows[:_TOP_ROWS]:
        score = _heading_score(row, named_keys, is_top_row=row is rows[0])
        if score > best_score:
            best = row
            best_score = score
    return best


def _heading_score(row: SheetRow, named_keys: Collection[str], *, is_top_row: bool) -> int:
    """How many of a row's cells are known headings, plus one if any says "name".

    It is 0 unless the row is surely headings, since a word such as "Child" may be a pupil's name.
    """
    named = [cell for cell in row.cells if loose_key(cell) in named_keys]
    known = [cell for cell in row.cells if cell in named or heading_of(cell)]
    name_headings = [cell for cell in row.cells if is_of_names(cell)]
    if any("name" in cell.casefold() for cell in name_headings):
        return len(known) + 1
    if named:
        return len(known)
    filled = [cell for cell in row.cells if cell]
    is_alone_on_top = is_top_row and len(filled) == 1
    is_sure = name_headings and (len(known) > 1 or is_alone_on_top)
    return len(known) if is_sure else 0
