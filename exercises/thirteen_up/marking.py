"""Marks on a board: whether one may be made, and how a finished roll is judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from exercises.answers import Entry
from exercises.dice import Color, Die, values
from exercises.errors import Illegal
from exercises.phrases import signed
from exercises.questions import CrossOff


class Mark(NamedTuple):
    """A number that the learner says the dice make."""

    number: int
    seconds: float = 0.0
    """How long after the dice showed."""
    hinted: bool = False
    """Whether a hint had pointed at this number."""


@dataclass(frozen=True, slots=True)
class Judged:
    """A roll's numbers, each group in rising order."""

    found: tuple[int, ...]
    missed: tuple[int, ...]
    false: tuple[int, ...]

    @property
    def possible(self) -> int:
        return len(self.found) + len(self.missed)

    @property
    def perfect(self) -> bool:
        return not self.missed and not self.false

    @property
    def cancelled(self) -> tuple[int, ...]:
        """In an unaided game, each false mark cancels the highest right mark."""
        return self.found[max(0, len(self.found) - len(self.false)) :]


def judge(question: CrossOff, marked: Iterable[int]) -> Judged:
    marked, answer = set(marked), question.answer
    return Judged(
        found=tuple(sorted(marked & answer)),
        missed=tuple(sorted(answer - marked)),
        false=tuple(sorted(marked - answer)),
    )


def check_working(dice: Sequence[Die], entry: Entry) -> None:
    """Refuse typed working that does not use the rolled dice by the rules."""
    blacks = Counter(values(dice, Color.BLACK))
    reds = Counter(values(dice, Color.RED))
    used = Counter(entry.working)
    for term in used:
        if not blacks[abs(term)] and not reds[abs(term)]:
            raise Illegal(f"No die shows {abs(term)}. Use the numbers on the dice.")
    if used and not any(blacks[abs(term)] for term in used) and reds.total() > 1:
        raise Illegal("Red dice need a black die to take away from.")
    for term, count in used.items():
        value, right_color = abs(term), blacks if term > 0 else reds
        if not right_color[value]:
            job = "red, so it takes away" if term > 0 else "black, so it adds"
            raise Illegal(f"The {value} is {job}.")
        if count > right_color[value]:
            raise Illegal(f"You used the {value} too many times. Use each die once.")


def check_open(question: CrossOff, number: int) -> None:
    """Refuse a number that has no open place on the board."""
    if not question.first <= number <= question.top:
        span = f"{question.first} to {question.top}"
        raise Illegal(f"{signed(number)} is not on the board. It goes from {span}.")
    if number in question.crossed:
        raise Illegal(f"{number} is already crossed off.")
