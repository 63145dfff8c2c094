"""The rows of a class list that are unlike the rest. It goes by shape, and never by their words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutor.household.roster.headings import has_a_heading_word
from tutor.household.roster.sheet import SheetRow

_NUMBERING = re.compile(r"^(\d+[.):]|[-•*]) *")
_NOT_IN_NAMES = re.compile(r"[\d@:#=]|['’]s\b")
_DATA = re.compile(r".*[\d@].*|..?")
"""A number, an email address or a short code."""
_MOST_APART = 2
_RARE_SHARE = 0.1


def name_in(row: SheetRow, name_columns: Sequence[int]) -> str:
    """A row's name as it is written, less any number or bullet before it."""
    parts = [row.cell(column) for column in name_columns]
    name = " ".join(part for part in parts if part)
    return _NUMBERING.sub("", name)


@dataclass(frozen=True)
class Shapes:
    """Compares the shapes of the rows that may be pupils, to find the odd ones."""

    rows: Sequence[SheetRow]
    name_columns: Sequence[int]
    headings: SheetRow | None

    @property
    def odd(self) -> set[int]:
        """The numbers of the rows that are unlike the rest."""
        odd_rows = [*self._with_odd_names(), *self._beyond_the_gap(), *self._labels_at_the_ends()]
        odd = {row.number for row in odd_rows}
        odd |= {row.number for row in self._under_a_label(odd)}
        # Many a pupil lacks a note or a mark, so these count only if nearly nobody else does.
        rest = [row for row in self.rows if row.number not in odd]
        for is_odd in (self._is_only_a_name, self._has_no_data):
            lacking = list(filter(is_odd, rest))
            are_rare = len(lacking) <= max(1, _RARE_SHARE * len(rest))
            if len(rest) > 2 and are_rare:
                odd.update(row.number for row in lacking)
        return odd

    def is_like_a_name(self, row: SheetRow) -> bool:
        return not (self._lacks_a_part(row) or self._has_signs(row) or self._is_a_phrase(row))

    def _with_odd_names(self) -> Iterator[SheetRow]:
        """The rows with no name, and those that are odd in a way that at most half of all are."""
        yield from (row for row in self.rows if not row.cell(self.name_columns[0]))
        for is_odd in (self._lacks_a_part, self._has_signs, self._is_a_phrase, self._is_too_wide):
            odd_rows = list(filter(is_odd, self.rows))
            if 2 * len(odd_rows) <= len(self.rows):
                yield from odd_rows

    def _under_a_label(self, odd: set[int]) -> Sequence[SheetRow]:
        """A short last block that starts with an odd row. It is another list, such as leavers."""
        starts = self._places_after_gaps()
        if not starts:
            return ()
        block = self.rows[starts[-1] :]
        is_labeled = block[0].number in odd
        is_short = 2 * len(block) < len(self.rows)
        return block if is_labeled and is_short else ()

    def _places_after_gaps(self) -> list[int]:
        """The index in `rows` of each row that has an empty one before it."""
        return [place for place, row in enumerate(self.rows) if row.follows_a_gap]

    def _words(self, row: SheetRow) -> list[str]:
        return name_in(row, self.name_columns).split()

    def _other_cells(self, row: SheetRow) -> list[str]:
        """The cells that are filled, other than those of the name."""
        others = [cell for column, cell in enumerate(row.cells) if column not in self.name_columns]
        return [cell for cell in others if cell]

    def _lacks_a_part(self, row: SheetRow) -> bool:
        return not all(map(row.cell, self.name_columns))

    def _has_signs(self, row: SheetRow) -> bool:
        """Whether the name has something that no name has, such as a digit, or has no letter."""
        name = name_in(row, self.name_columns)
        return bool(_NOT_IN_NAMES.search(name)) or not any(char.isalpha() for char in name)

    def _is_a_phrase(self, row: SheetRow) -> bool:
        """Whether the name starts with a capital but its last word has none, as "Class list"."""
        words = self._words(row)
        if not words:
            return False
        first_letter = words[0][0]
        return first_letter.isupper() and words[-1].islower()

    def _is_too_wide(self, row: SheetRow) -> bool:
        return bool(self.headings and len(row.cells) > len(self.headings.cells))

    def _is_only_a_name(self, row: SheetRow) -> bool:
        return not self._other_cells(row)

    def _has_no_data(self, row: SheetRow) -> bool:
        return not any(_DATA.fullmatch(cell[:200]) for cell in self._other_cells(row))

    def _beyond_the_gap(self) -> Sequence[SheetRow]:
        """A row or two that the list's only gap parts from the rest, such as a title or footer."""
        gaps = self._places_after_gaps()
        if self.headings:
            # A gap just under the headings parts nothing.
            gaps = [place for place in gaps if place > 0]
        if len(gaps) != 1:
            return ()
        above = self.rows[: gaps[0]]
        below = self.rows[gaps[0] :]
        if _are_few_beside(below, above):
            return below
        if _are_few_beside(above, below) and not self.headings:
            return above
        return ()

    def _labels_at_the_ends(self) -> list[SheetRow]:
        """The last row if it may be a label, and likewise the first if there are no headings."""
        ends = list(self.rows[-1:])
        if not self.headings:
            ends += self.rows[:1]
        return [row for row in ends if self._is_the_only_one_word(row) or self._says_label(row)]

    def _is_the_only_one_word(self, row: SheetRow) -> bool:
        """Whether this alone, of four names or more, is a single word in plain Latin letters."""
        of_one_word = [other for other in self.rows if len(self._words(other)) == 1]
        is_ascii = name_in(row, self.name_columns).isascii()
        return len(self.rows) > 3 and of_one_word == [row] and is_ascii

    def _says_label(self, row: SheetRow) -> bool:
        """Whether the name has a word such as "class" in it, as at most half of the names do."""
        labels = [
            other for other in self.rows if has_a_heading_word(name_in(other, self.name_columns))
        ]
        return row in labels and 2 * len(labels) <= len(self.rows)


def _are_few_beside(rows: Sequence[SheetRow], others: Sequence[SheetRow]) -> bool:
    """Whether there are only one or two rows, and at least twice as many others."""
    return len(rows) <= min(_MOST_APART, len(others) / 2)
