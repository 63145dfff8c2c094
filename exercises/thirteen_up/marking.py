"""Marks on a board: whether one may be made, and how a finished roll is judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from exercises.answers import Entry
from exercises.dice import Color, Die, values
from exercises.errors import Illegal
from exercises.phrases import signed
from exercises.questions import CrossOff

_STEPS_IN_MIND = 6
"""How many earlier steps a piece of working may build on."""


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
        kept_count = max(0, len(self.found) - len(self.false))
        return self.found[kept_count:]


def judge(question: CrossOff, marked: Iterable[int]) -> Judged:
    marked = set(marked)
    answer = question.answer
    found = sorted(marked & answer)
    missed = sorted(answer - marked)
    false = sorted(marked - answer)
    return Judged(tuple(found), tuple(missed), tuple(false))


def check_working(dice: Sequence[Die], entry: Entry) -> None:
    """Refuse typed working that does not use the rolled dice by the rules."""
    blacks = Counter(values(dice, Color.BLACK))
    reds = Counter(values(dice, Color.RED))
    used = Counter(entry.working)
    used_values = [abs(term) for term in used]
    for value in used_values:
        if not blacks[value] and not reds[value]:
            raise Illegal(f"No die shows {value}. Use the numbers on the dice.")
    uses_a_black = any(blacks[value] for value in used_values)
    if used and not uses_a_black and reds.total() > 1:
        raise Illegal("Red dice need a black die to take away from.")
    for term, count in used.items():
        value = abs(term)
        right_color = blacks if term > 0 else reds
        if not right_color[value]:
            job = "red, so it takes away" if term > 0 else "black, so it adds"
            raise Illegal(f"The {value} is {job}.")
        if count > right_color[value]:
            raise Illegal(f"You used the {value} too many times. Use each die once.")


def numbers_worked(
    dice: Sequence[Die], entries: Sequence[Entry], earlier: Sequence[Entry] = ()
) -> list[int]:
    """The numbers that some entries name. Raises `Illegal` if any working breaks the rules.

    Working may go on from the steps before it, as in "10+5=15, 15-3=12". A step that is not legal
    by itself, such as adding two reds, is allowed if a later step uses its result.
    """
    steps = list(earlier)
    numbers = []
    loose_ends: list[Entry] = []
    for entry in entries:
        used = _steps_behind(dice, entry, steps[-_STEPS_IN_MIND:])
        if used is None:
            loose_ends.append(entry)
        else:
            numbers.append(entry.number)
            loose_ends = [step for step in loose_ends if step not in used]
        if entry.working:
            steps.append(entry)
    # No later step used these, so this raises with the reason why the first is illegal.
    for entry in loose_ends:
        check_working(dice, entry)
    return numbers


def _steps_behind(dice: Sequence[Die], entry: Entry, steps: Sequence[Entry]) -> list[Entry] | None:
    """The earlier steps whose results make an entry's working legal.

    The list is empty if the working is legal by itself. It is None if no steps make it legal.
    """
    with suppress(Illegal):
        check_working(dice, entry)
        return []
    if not steps or len(entry.working) >= len(dice):
        return None
    # Try each term as the latest step's result, and then try without that step.
    *earlier_steps, latest = steps
    for place, term in enumerate(entry.working):
        if abs(term) == abs(latest.number):
            used = _steps_behind(dice, _written_out(entry, place, latest), earlier_steps)
            if used is not None:
                return [*used, latest]
    return _steps_behind(dice, entry, earlier_steps)


def _written_out(entry: Entry, place: int, step: Entry) -> Entry:
    """The entry with the term at `place` replaced by the working of the step that made it."""
    terms = list(entry.working)
    sign = 1 if terms[place] == step.number else -1
    terms[place : place + 1] = [sign * term for term in step.working]
    return entry._replace(working=tuple(terms))


def check_open(question: CrossOff, number: int) -> None:
    """Refuse a number that has no open place on the board."""
    if not question.first <= number <= question.top:
        span = f"{question.first} to {question.top}"
        raise Illegal(f"{signed(number)} is not on the board. It goes from {span}.")
    if number in question.crossed:
        raise Illegal(f"{number} is already crossed off.")
