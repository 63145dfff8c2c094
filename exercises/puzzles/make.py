"""Make a number, with more stars for the fewest dice or for all of them."""

import re
from collections.abc import Sequence

from exercises.answers import Entry, read_entries, tidy
from exercises.dice import Color
from exercises.errors import Illegal, Unreadable
from exercises.phrases import sum_text
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.marking import check_working
from exercises.thirteen_up.solver import Way, solve

_FEWEST_STARS, _ALL_STARS = 2, 3


class Make(Puzzle):
    """Its one number is the target. Any legal working is right."""

    kind = "make"
    is_answered_with_dice = True

    @property
    def _ways(self) -> Sequence[Way]:
        return solve(self.dice, self.top).get(self.numbers[0], ())

    @property
    def is_sound(self) -> bool:
        """With more than three dice there is always a choice between ways."""
        sizes = {way.size for way in self._ways}
        return len(sizes) > (len(self.dice) > 3) and min(sizes) >= max(len(self.dice) - 2, 2)

    @property
    def can_use_all(self) -> bool:
        return self._ways[-1].size == len(self.dice)

    @property
    def answer(self) -> str:
        return str(self._ways[0])

    @property
    def sentence(self) -> str:
        return f"Make {self.numbers[0]}."

    @property
    def effort(self) -> int:
        return self._ways[0].size

    @property
    def explanation(self) -> Sequence[str]:
        one_of_each = {way.size: way for way in reversed(self._ways)}
        steps = [f"{way.equation} {'★' * self._stars(size)}" for size, way in one_of_each.items()]
        return [f"It takes {self.effort} dice at the fewest.", *steps[::-1]]

    def read(self, text: str) -> str:
        """ "black 13 + 10 - red 4", or in steps: "13+10=23, 23-4=19"."""
        text = re.sub(r"\b(black|red)\b|=\s*\??\s*$", " ", tidy(text))
        text = re.sub(r"= ?(\d+) ?(?:,|then|and| )+\1\b", r"=\1", text)
        entries = (
            read_entries(text) if re.fullmatch(r".*[\w)] *(?:[-+]|plus|minus|take).*", text) else []
        )
        if len(entries) != 1 or not entries[0].working:
            raise Unreadable("Show how you make it. Type it like this: 9+4-2.")
        return sum_text(entries[0].working)

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("+", "-") if self.has(Color.RED) else ("+",)

    def fault(self, given: int | str) -> str:
        entry = _entry(str(given))
        try:
            check_working(self.dice, entry)
        except Illegal as fault:
            return str(fault)
        return "" if entry.number == self.numbers[0] else f"That makes {sum_text([entry.number])}."

    def stars(self, given: int | str) -> int:
        return 0 if self.fault(str(given)) else self._stars(len(_entry(str(given)).working))

    def _stars(self, size: int) -> int:
        return _ALL_STARS if size == len(self.dice) else _FEWEST_STARS if size == self.effort else 1


def _entry(working: str) -> Entry:
    return read_entries(working)[0]
