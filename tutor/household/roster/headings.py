"""The few words that a class list's headings are known by."""

import re
from collections.abc import Collection, Sequence
from enum import Enum, auto

from tutor.household.roster.sheet import Row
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
    """Which may be a school grade, or a mark."""
    SCHOOL_GRADE = auto()
    YEAR = auto()
    SORTS_PEOPLE = auto()
    """A role, a status or the like, which may say who is a pupil."""
    OTHER = auto()


def _words_of(cell: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60])
    return re.sub(r"[\W_]+", " ", loose_key(spaced)).strip()


def heading_of(cell: str) -> Heading | None:
    words = _words_of(cell)
    if of_names := _of_names(words):
        return of_names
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


def _of_names(words: str) -> Heading | None:
    """In any order and with any spacing, such as "Name of pupil" or "LastFirst"."""
    letters = words.replace(" ", "")
    if not _NAME_WORDS.fullmatch(letters):
        return None
    first = re.search(_FIRST, letters)
    last = re.search(_LAST, letters)
    if first and last:
        return Heading.WHOLE if first.start() < last.start() else Heading.LAST_THEN_FIRST
    if re.search(_PREFERRED, letters) and (first or last or "name" in letters):
        return Heading.PREFERRED_LAST if last else Heading.PREFERRED
    if first or last:
        return Heading.FIRST if first else Heading.LAST
    return Heading.WHOLE if re.search(f"name|{A_PUPIL}", letters) else None


def is_of_names(cell: str) -> bool:
    return _of_names(_words_of(cell)) is not None


def has_a_heading_word(text: str) -> bool:
    """One that is in nobody's name."""
    return bool(re.search(r"\b(class|(student|pupil|learner|name)s?)\b", _words_of(text)))


def find_headings(rows: Sequence[Row], named: Collection[str]) -> Row | None:
    """`named` are headings that a grown-up has given."""
    wanted = set(map(loose_key, named))

    def merit(row: Row) -> int:
        """How many of its cells are known. A word such as "Child" may be a pupil's name."""
        given = [cell for cell in row.cells if loose_key(cell) in wanted]
        of_names = [cell for cell in row.cells if is_of_names(cell)]
        known = [cell for cell in row.cells if cell in given or heading_of(cell)]
        says_name = any("name" in cell.casefold() for cell in of_names)
        is_alone_on_top = row is rows[0] and len(list(filter(None, row.cells))) == 1
        is_sure = given or says_name or (of_names and (known[1:] or is_alone_on_top))
        return len(known) + says_name if is_sure else 0

    best = max(rows[:_TOP_ROWS], key=merit, default=None)
    return best if best and merit(best) else None
