"""The one solver: which numbers a roll makes, and how.

Blacks add and reds subtract, each die at most once. A red die alone counts at face value, but
several reds with no black make nothing.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from types import MappingProxyType

from exercises.dice import Color, Die
from exercises.phrases import signed, sum_text


class WayKind(StrEnum):
    """The kinds of way that a searcher tends to find or overlook together."""

    ONE_BLACK = "one-black"
    LONE_RED = "lone-red"
    TWO_ADDED = "two-added"
    TWO_SUBTRACTED = "two-subtracted"
    THREE_DICE = "three-dice"
    MANY_DICE = "many-dice"


@dataclass(frozen=True, slots=True)
class Way:
    """Some of a roll's dice, by value, biggest first."""

    blacks: tuple[int, ...]
    reds: tuple[int, ...]

    @property
    def terms(self) -> tuple[int, ...]:
        """The numbers to add up. Reds are negative, except for a red by itself."""
        if not self.blacks:
            return self.reds
        return (*self.blacks, *(-red for red in self.reds))

    @property
    def value(self) -> int:
        if not self.blacks:
            return sum(self.reds)
        return sum(self.blacks) - sum(self.reds)

    @property
    def size(self) -> int:
        """How many dice it uses."""
        return len(self.blacks) + len(self.reds)

    @property
    def kind(self) -> WayKind:
        if self.size == 1:
            return WayKind.LONE_RED if self.reds else WayKind.ONE_BLACK
        if self.size == 2:
            return WayKind.TWO_SUBTRACTED if self.reds else WayKind.TWO_ADDED
        return WayKind.THREE_DICE if self.size == 3 else WayKind.MANY_DICE

    @property
    def effort(self) -> tuple[int, int, int]:
        """A sort key that puts simple ways first: few dice, few reds, small numbers."""
        blacks = self.blacks
        reds = self.reds
        return len(blacks) + len(reds), len(reds), sum(blacks) + sum(reds)

    @property
    def equation(self) -> str:
        """Such as "10 − 3 = 7", or "red 3" for one die."""
        if self.size == 1:
            color = Color.RED if self.reds else Color.BLACK
            return f"{color} {self.value}"
        return f"{self} = {signed(self.value)}"

    def __str__(self) -> str:
        return sum_text(self.terms)


def solve(dice: Iterable[Die], top: int = 13) -> Mapping[int, tuple[Way, ...]]:
    """Every number from 1 to `top` that the dice make, in order, with its ways, simplest first."""
    return _solve(*_split(dice), top)


def makeable(dice: Iterable[Die], top: int = 13) -> list[int]:
    """The numbers of `solve` without their ways, fast enough to weigh every possible reroll."""
    return _makeable(*_split(dice), top)


def _makeable(blacks: tuple[int, ...], reds: tuple[int, ...], top: int) -> list[int]:
    # Bit n of `sums` is set when some blacks, less some reds, make n.
    sums = 1
    for value in blacks:
        sums |= sums << value
    for value in reds:
        sums |= sums >> value
    return [number for number in range(1, top + 1) if sums >> number & 1 or number in reds]


def simplest_kinds(dice: Sequence[Die], top: int = 13) -> dict[int, WayKind]:
    """The kind of each number's simplest way, fast enough for years of history."""
    blacks, reds = _split(dice)
    terms = (*blacks, *(-value for value in reds))
    # Each kind overwrites the harder ones before it.
    kinds = dict.fromkeys(map(sum, combinations(terms, 3)), WayKind.THREE_DICE)
    kinds |= {black - red: WayKind.TWO_SUBTRACTED for black in blacks for red in reds}
    kinds |= dict.fromkeys(map(sum, combinations(blacks, 2)), WayKind.TWO_ADDED)
    kinds |= dict.fromkeys(reds, WayKind.LONE_RED)
    kinds |= dict.fromkeys(blacks, WayKind.ONE_BLACK)
    return {number: kinds.get(number, WayKind.MANY_DICE) for number in _makeable(blacks, reds, top)}


def every_way(dice: Iterable[Die]) -> list[Way]:
    """Every legal way to combine the dice, simplest first, whether or not it lands on a board."""
    return _every_way(*_split(dice))


def _split(dice: Iterable[Die]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The values of the black dice and of the red dice, each biggest first."""
    shown: dict[Color, list[int]] = {Color.BLACK: [], Color.RED: []}
    for die in dice:
        shown.setdefault(die.color, []).append(die.value)
    blacks = sorted(shown[Color.BLACK], reverse=True)
    reds = sorted(shown[Color.RED], reverse=True)
    return tuple(blacks), tuple(reds)


@lru_cache(maxsize=128)
def _solve(
    blacks: tuple[int, ...], reds: tuple[int, ...], top: int
) -> Mapping[int, tuple[Way, ...]]:
    ways: dict[int, list[Way]] = {}
    for way in _every_way(blacks, reds):
        number = way.value
        if 1 <= number <= top:
            ways.setdefault(number, []).append(way)
    return MappingProxyType({number: tuple(ways[number]) for number in sorted(ways)})


def _every_way(blacks: tuple[int, ...], reds: tuple[int, ...]) -> list[Way]:
    choices_of_reds = _subsets(reds)
    ways = []
    for added in _subsets(blacks):
        for subtracted in choices_of_reds:
            if added or len(subtracted) == 1:
                ways.append(Way(added, subtracted))
    return sorted(ways, key=lambda way: way.effort)


def _subsets(numbers: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Each different choice of some of the numbers: equal dice are not told apart."""
    subsets: list[tuple[int, ...]] = []
    for size in range(len(numbers) + 1):
        subsets += combinations(numbers, size)
    return list(dict.fromkeys(subsets))
