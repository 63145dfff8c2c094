"""A class list as a spreadsheet saves it, or as a plain list of names."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from exercises.answers import tidy
from exercises.errors import Illegal, Refused, Unreadable
from exercises.phrases import counted
from tutor.learner.names import MOST_LEARNERS, Learner, loose_key, new_name

_LARGEST_KILOBYTES, _TITLE_ROWS = 500, 30
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
"""What spreadsheets save. A few short names are too little to tell any more apart."""
_WHO = r"((student|pupil|learner|child)'?s? ?)"
_HEADINGS = {
    "first": rf"{_WHO}?(legal )?(first|given|fore) ?(names?)?",
    "preferred": rf"{_WHO}?(preferred (first )?|nick)name",
    "last": rf"{_WHO}?(legal )?((last|family) ?(names?|initials?)?|surname)",
    "whole": rf"{_WHO}?(full ?)?names?|{_WHO}|children",
    "grade": r"grade( ?level)?",
}
_TITLE = re.compile(
    r".*\b(class|roster|grade|year|room \w*\d\w*|students|pupils)\b.*"
    r"|((student|pupil|name) )?list\b.*|.*:|#.*|total\b.*|sep=.?"
)

Line = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


class Pupil(NamedTuple):
    """One name from a roster."""

    name: str
    grade: int | None = None


class Roster(NamedTuple):
    """Who is new, and who is a learner already."""

    new: list[Pupil]
    present: list[str]
    passed_over: list[str]
    """Rows that were taken for a title or a total."""

    @property
    def lines(self) -> list[str]:
        new = (
            it.name + ("" if it.grade is None else f", grade {it.grade or 'K'}") for it in self.new
        )
        total = counted(len(self.new) + len(self.present), "name")
        return [
            f"Read {total}:",
            *(f"  {it}" for it in new),
            *(f"  {it} (here already)" for it in self.present),
            *(f"Not a name: {it!r:.60}" for it in self.passed_over),
        ]


def read_roster(path: Path, learners: Sequence[Learner]) -> Roster:
    pupils, passed_over = _pupils(_lines(_text_of(path)))
    here = {loose_key(it.name): it.name for it in learners}
    new = [it for it in pupils if loose_key(it.name) not in here]
    if len(new) + len(learners) > MOST_LEARNERS:
        raise Illegal(f"That list has {len(pupils)} names. The limit is {MOST_LEARNERS} learners.")
    return Roster(
        new, [here[key] for it in pupils if (key := loose_key(it.name)) in here], passed_over
    )


def _text_of(path: Path) -> str:
    if not path.exists() or path.is_dir():
        raise Illegal(f"There is no file named {path}.")
    with path.open("rb") as file:
        data = file.read(_LARGEST_KILOBYTES * 1000 + 1)
    if len(data) > _LARGEST_KILOBYTES * 1000:
        raise Illegal(
            f"{path} is too large for a class list: the limit is {_LARGEST_KILOBYTES} KB."
        )
    text = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None or "\0" in str(text):
        raise Unreadable(
            f"{path} is not plain text. Save it from the spreadsheet as CSV, in UTF-8."
        )
    return str(text).lstrip("\ufeff").rstrip("\x1a")


def _lines(text: str) -> list[Line]:
    """The rows with something in them, split by whichever separator shows the most headings."""

    def split(separator: str) -> list[Line]:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        rows = ((reader.line_num, [" ".join(it.split()) for it in row]) for row in reader)
        return [(number, cells) for number, cells in rows if any(cells)]

    def merit(lines: list[Line]) -> tuple[int, int]:
        headings = max((len(_columns(cells)) for _, cells in lines[:_TITLE_ROWS]), default=0)
        return headings, sum(len(cells) > 1 for _, cells in lines)

    try:
        return max(map(split, "\t;,|"), key=merit)
    except csv.Error as error:
        raise Unreadable(f"That file cannot be read as CSV: {error}.") from error


def _columns(cells: Sequence[str]) -> dict[str, list[int]]:
    """Where each kind of heading is."""
    words = [re.sub(r"[\s_*:.-]+", " ", loose_key(it)).strip() for it in cells]
    found = {
        kind: [at for at, it in enumerate(words) if re.fullmatch(pattern, it)]
        for kind, pattern in _HEADINGS.items()
    }
    return {kind: places for kind, places in found.items() if places}


def _pupils(lines: list[Line]) -> tuple[list[Pupil], list[str]]:
    headers = [it for it in lines[:_TITLE_ROWS] if _columns(it[1]).keys() - {"grade"}]
    header = max(reversed(headers), key=lambda it: len(_columns(it[1])), default=None)
    rows = [it for it in lines if not header or (it[0] > header[0] and it[1] != header[1])]
    titles = [it for it in rows if _is_title(it[1])]
    rows = [it for it in rows if not _is_title(it[1])]
    numbered = [it for it in rows if re.search(r"\d", "".join(it[1]))]
    if not header and numbered == rows[:1] and rows[2:]:
        titles.append(rows.pop(0))  # Such as "Mrs Smith 3B", over names that have no digits.
    columns = _columns(header[1]) if header else {}
    places = _name_columns(columns, rows)
    names = [_name(number, [_cell(cells, it) for it in places]) for number, cells in rows]
    if all(it.isupper() for it in names) or all(it.islower() for it in names):
        names = [it.title() for it in names]
    seen: dict[str, int] = {}
    for (number, _), name in zip(rows, names, strict=True):
        if (first := seen.setdefault(loose_key(name), number)) != number:
            raise Illegal(
                f"{name} is on lines {first} and {number}. Add an initial to one, or take one out."
            )
    if not names:
        raise Unreadable("There are no names in that file.")
    grades = (
        _grade(_cell(cells, columns["grade"][0])) if "grade" in columns else None
        for _, cells in rows
    )
    return list(map(Pupil, names, grades)), [" ".join(it).strip() for _, it in titles]


def _cell(cells: Sequence[str], place: int) -> str:
    return "".join(cells[place : place + 1])


def _is_title(cells: Iterable[str]) -> bool:
    """Or a total at the foot."""
    first, *others = filter(None, cells)
    return bool(_TITLE.fullmatch(first.casefold())) and (
        not others or first.casefold().startswith("total")
    )


def _name_columns(columns: dict[str, list[int]], rows: Sequence[Line]) -> list[int]:
    width = max((len(cells) for _, cells in rows), default=0)
    worded = [
        place
        for place in range(width)
        if any(re.fullmatch(r"[^\d@]{2,}|[^\W\da-zA-Z]", _cell(cells, place)) for _, cells in rows)
    ]
    first, preferred, whole = (
        [it for it in columns.get(kind, ()) if it in worded]
        for kind in ("first", "preferred", "whole")
    )
    last = [it for it in columns.get("last", ()) if any(_cell(cells, it) for _, cells in rows)]
    parts = [first or whole or preferred, last] if last else [whole or first or preferred]
    if not columns and len(worded) > 1:
        number, cells = max(rows, key=lambda it: sum(map(bool, it[1])))
        raise Unreadable(
            f"Line {number} has more than one part ({', '.join(filter(None, cells)):.60}), and no "
            'heading says which is which. Add a top row, such as "First name, Last name".'
        )
    if any(len(part) > 1 for part in parts):
        raise Unreadable("More than one column is headed as the name. Rename all but one.")
    return [place for part in parts for place in part] or worded[:1]


def _name(number: int, parts: Sequence[str]) -> str:
    """ "Lovelace, Ada" is Ada Lovelace."""
    name = " ".join(filter(None, parts))
    last, comma, first = name.partition(",")
    if comma and len(parts) == 1 and not re.fullmatch(r" ?([JS]r\.?|I+)", first):
        name = f"{first} {last}"
    try:
        return new_name(name, ())
    except Refused as refusal:
        raise Illegal(f"Line {number}: {refusal}") from None


def _grade(cell: str) -> int | None:
    """One that cannot be read is left for the child to choose."""
    if found := re.fullmatch(
        r"(?:grade )?(?:(k|kg|kindergarten)|0?(1[0-2]|\d)(?:[.,]0+|st|nd|rd|th)?)", tidy(cell[:40])
    ):
        return int(found[2] or 0)
    return None
