"""The rows of a class list that are unlike the rest. It goes by shape, and never by their words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutor.household.roster.headings import has_a_heading_word
from tutor.household.roster.sheet import Row

_NUMBERING = re.compile(r"^(\d+[.):]|[-•*]) *")
_NOT_IN_NAMES = re.compile(r"[\d@:#=]|['’]s\b")
_DATA = re.compile(r".*[\d@].*|..?")
"""A number, an email address or a short code."""
_MOST_APART = 2
_RARE_SHARE = 0.1


def name_in(row: Row, places: Sequence[int]) -> str:
    """As it is written, less any number or bullet before it."""
    return _NUMBERING.sub("", " ".join(filter(None, map(row.cell, places))))


@dataclass(frozen=True)
class Shapes:
    """Of the rows that may be pupils. `places` are the columns of their names."""

    rows: Sequence[Row]
    places: Sequence[int]
    headings: Row | None

    @property
    def odd(self) -> set[int]:
        """The rows' numbers."""
        odd = {row.number for row in (*self._with_odd_names(), *self._at_either_end())}
        odd |= {row.number for row in self._under_a_label(odd)}
        # Many a pupil lacks a note or a mark, so these count only if nearly nobody else does.
        rest = [row for row in self.rows if row.number not in odd]
        for is_odd in (self._is_only_a_name, self._has_no_data):
            few = list(filter(is_odd, rest))
            if len(rest) > 2 and len(few) <= max(1, _RARE_SHARE * len(rest)):
                odd.update(row.number for row in few)
        return odd

    def is_like_a_name(self, row: Row) -> bool:
        return not (self._lacks_a_part(row) or self._has_signs(row) or self._is_a_phrase(row))

    def _with_odd_names(self) -> Iterator[Row]:
        yield from (row for row in self.rows if not row.cell(self.places[0]))
        for is_odd in (self._lacks_a_part, self._has_signs, self._is_a_phrase, self._is_too_wide):
            few = list(filter(is_odd, self.rows))
            if 2 * len(few) <= len(self.rows):
                yield from few

    def _under_a_label(self, odd: set[int]) -> Sequence[Row]:
        """A short last block that starts with an odd row is another list, as of leavers."""
        starts = [at for at, row in enumerate(self.rows) if row.follows_a_gap]
        block = self.rows[starts[-1] :] if starts else ()
        is_labeled = block and block[0].number in odd
        return block if is_labeled and 2 * len(block) < len(self.rows) else ()

    def _words(self, row: Row) -> list[str]:
        return name_in(row, self.places).split()

    def _others(self, row: Row) -> list[str]:
        return [cell for column, cell in enumerate(row.cells) if cell and column not in self.places]

    def _lacks_a_part(self, row: Row) -> bool:
        return not all(map(row.cell, self.places))

    def _has_signs(self, row: Row) -> bool:
        name = name_in(row, self.places)
        return bool(_NOT_IN_NAMES.search(name)) or not any(char.isalpha() for char in name)

    def _is_a_phrase(self, row: Row) -> bool:
        """It starts with a capital and its last word does not, as in "Class list"."""
        words = self._words(row)
        return bool(words) and words[0][0].isupper() and words[-1].islower()

    def _is_too_wide(self, row: Row) -> bool:
        return bool(self.headings and len(row.cells) > len(self.headings.cells))

    def _is_only_a_name(self, row: Row) -> bool:
        return not self._others(row)

    def _has_no_data(self, row: Row) -> bool:
        return not any(_DATA.fullmatch(cell[:200]) for cell in self._others(row))

    def _at_either_end(self) -> Iterator[Row]:
        """A row or two beyond the list's only gap; or a first or last row that may be a label."""
        rows = self.rows
        gaps = [
            at for at, row in enumerate(rows) if row.follows_a_gap and (at or not self.headings)
        ]
        if len(gaps) == 1:
            above = rows[: gaps[0]]
            below = rows[gaps[0] :]
            if len(below) <= min(_MOST_APART, len(above) / 2):
                yield from below
            if len(above) <= min(_MOST_APART, len(below) / 2) and not self.headings:
                yield from above
        one_word = [row for row in rows if len(self._words(row)) == 1]
        labels = [row for row in rows if has_a_heading_word(name_in(row, self.places))]
        for row in (*rows[: 0 if self.headings else 1], *rows[-1:]):
            name = name_in(row, self.places)
            is_the_only_short_one = len(rows) > 3 and one_word == [row] and name.isascii()
            if is_the_only_short_one or (row in labels and 2 * len(labels) <= len(rows)):
                yield row
