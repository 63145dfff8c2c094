"""What a class list's headings mean. Where that is not plain, it asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from exercises.errors import Illegal, Unreadable
from exercises.phrases import listed
from tutor.household.roster.sheet import TOP_ROWS, Row
from tutor.learner.names import loose_key

_WHO = r"((student|pupil|learner|child)'?s? ?)"
_FIRST, _LAST = "(first|given|fore) ?(names?)?", "((last|family) ?(names?|initials?)?|surname)"
_HEADINGS = {
    "first": rf"{_WHO}?(legal )?{_FIRST}",
    "last": rf"{_WHO}?(legal )?{_LAST}",
    "whole": rf"{_WHO}?(full ?)?names?|{_WHO}|children|{_FIRST} (and )?{_LAST}",
    "last first": rf"{_WHO}?{_LAST} ?{_FIRST}",
    "preferred": rf"{_WHO}?((preferred|chosen) ({_FIRST}|name)|nick ?name)",
    "preferred last": rf"{_WHO}?(preferred|chosen) {_LAST}",
    "grade": r"grades?",
    "school grade": r"(grade ?level|school grade)",
    "year": r"(nc |school )?year( group)?",
    "role": r"(user |enroll?ment )?(role|type)",
    "status": r"(enroll?(ment)? )?status",
}
_OF_NAMES = list(_HEADINGS)[:6]


class WhichColumns(Unreadable):
    """It is not plain which columns hold the names. `samples` has a few cells of each."""

    def __init__(self, samples: dict[int, str]) -> None:
        shown = listed(f"{column + 1} ({sample})" for column, sample in list(samples.items())[:6])
        super().__init__(f"It is not plain which columns hold the names. There are {shown}.")
        self.samples = samples


def _kind_of(cell: str) -> str:
    words = re.sub(r"[\s_*:.,/-]+", " ", loose_key(cell[:60]).replace("(s)", "")).strip()
    return next((kind for kind, it in _HEADINGS.items() if re.fullmatch(it, words)), "")


@dataclass(frozen=True)
class Columns:
    """A list's row of headings, if it has one, and the rows that are under it."""

    headings: Row | None
    rows: Sequence[Row]

    @classmethod
    def of(cls, rows: Sequence[Row], named: Sequence[str] = ()) -> "Columns":
        """`named` are headings that a grown-up has given."""
        wanted = set(map(loose_key, named))

        def merit(row: Row) -> int:
            count = sum(
                _kind_of(cell) in _OF_NAMES or loose_key(cell) in wanted for cell in row.cells
            )
            is_like_the_first = len(row.cells) in (1, len(rows[0].cells))
            could_be_a_name = is_like_the_first and count == 1 and "name" not in str(row).lower()
            return 0 if could_be_a_name and row is not rows[0] else count

        best = max(rows[:TOP_ROWS], key=merit, default=None)
        if best is None or not merit(best):
            return cls(None, rows)
        under = [row for row in rows if row.number > best.number]
        if not best.cells[1:]:  # With one column, a comma is part of a name.
            under = [Row(row.number, [", ".join(filter(None, row.cells))]) for row in under]
        return cls(best, under)

    def headed(self, kind: str) -> list[int]:
        cells = self.headings.cells if self.headings else ()
        return [column for column, cell in enumerate(cells) if _kind_of(cell) == kind]

    def find(self, column: str) -> int:
        """By its heading, or its number from 1."""
        headings = list(map(loose_key, self.headings.cells if self.headings else ()))
        width = max((len(row.cells) for row in self.rows), default=0)
        if loose_key(column) in headings:
            return headings.index(loose_key(column))
        if column in map(str, range(1, width + 1)):
            return int(column) - 1
        raise Illegal(
            f'There is no column "{column}". Give a heading, or a number from 1 to {width}.'
        )

    def _worded(self) -> dict[int, str]:
        """The columns that have some words, each with its heading and its first."""
        samples: dict[int, str] = {}
        for row in self.rows:
            for column, cell in enumerate(row.cells):
                if column not in samples and re.fullmatch(
                    r"[^@]*[^\W\d]{2}[^@]*|[^\W\da-zA-Z]", cell[:200]
                ):
                    heading = self.headings.cell(column) if self.headings else ""
                    samples[column] = str(Row(0, [heading[:20], cell[:20]]))
        return dict(sorted(samples.items()))

    @property
    def of_names(self) -> list[int]:
        """In the order that a name is said."""
        worded = self._worded()
        first, whole, backward, preferred = (
            [column for column in self.headed(kind) if column in worded]
            for kind in ("first", "whole", "last first", "preferred")
        )
        last = self.headed("last") or self.headed("preferred last")
        preferred_last = [column for column in self.headed("preferred last") if column in worded]
        if not self.headings:
            parts = [list(worded)]
        elif preferred and preferred_last and all(row.cell(preferred[0]) for row in self.rows):
            parts = [preferred, preferred_last]
        elif last and (first or not (backward or (whole and not preferred))):
            parts = [first or preferred, last]
        else:
            parts = [whole or backward or first or preferred]
        if last and parts == [whole] and not self._has_whole_names(whole[0]):
            parts.append(last)
        if not worded:
            raise Unreadable("There are no names in that list.")
        if any(len(part) != 1 for part in parts):
            raise WhichColumns(worded)
        return [part[0] for part in parts]

    def _has_whole_names(self, column: int) -> bool:
        """Beside a Surname, a column that is headed Name may be just first names."""
        last = (self.headed("last") or self.headed("preferred last"))[0]
        return all(row.cell(last).casefold() in row.cell(column).casefold() for row in self.rows)
