"""What some dice can make, when black and purple add, red takes away, and green multiplies.

Each minus here takes away one red die. `working.py` accepts these ways, and any others that keep
each color's meaning.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from exercises.dice import Color, Die


class Job(Enum):
    """What a die can do."""

    ADD = auto()
    TAKE = auto()
    MULTIPLY = auto()


_SIGNS = {Job.ADD: "+", Job.TAKE: "−", Job.MULTIPLY: "×"}


def job_of(die: Die) -> Job:
    return {Color.RED: Job.TAKE, Color.GREEN: Job.MULTIPLY}.get(die.color, Job.ADD)


def worth(die: Die) -> int:
    return die.value**2 if die.color is Color.SQUARE else die.value


class Way(NamedTuple):
    """It starts with a black or purple die, and applies each further die in turn."""

    dice: tuple[Die, ...]

    @property
    def results(self) -> list[int]:
        """After each die."""
        results = [worth(self.dice[0])]
        for die in self.dice[1:]:
            results.append(_applied(results[-1], die))
        return results

    @property
    def steps(self) -> list[str]:
        steps = zip(self.results, self.dice[1:], self.results[1:], strict=False)
        return [
            f"{before} {_SIGNS[job_of(die)]} {worth(die)} = {after}" for before, die, after in steps
        ]

    def __str__(self) -> str:
        text = str(worth(self.dice[0]))
        is_a_sum = False
        for die in self.dice[1:]:
            multiplies = job_of(die) is Job.MULTIPLY
            so_far = f"({text})" if multiplies and is_a_sum else text
            text = f"{so_far} {_SIGNS[job_of(die)]} {worth(die)}"
            is_a_sum = not multiplies
        return text


class Solution(NamedTuple):
    """How one number can be made."""

    fewest: int
    hands: int
    """How many different choices of dice make it."""
    way: Way | None
    """One with the fewest dice that never goes below 1, if there is such a one."""


def _applied(so_far: int, die: Die) -> int:
    if (job := job_of(die)) is Job.MULTIPLY:
        return so_far * worth(die)
    return so_far + (worth(die) if job is Job.ADD else -worth(die))


@lru_cache(maxsize=16)
def solve(dice: tuple[Die, ...]) -> Mapping[int, Solution]:
    """Every number that legal working makes. Each hand of dice builds on its smaller ones."""
    made: dict[tuple[int, ...], dict[int, Way | None]] = {}
    hands: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    best: dict[int, tuple[int, Way | None]] = {}
    for size in range(1, len(dice) + 1):
        for hand in combinations(range(len(dice)), size):
            made[hand] = _made_by(hand, dice, made)
            for number, way in made[hand].items():
                hands[number].add(tuple(sorted(str(dice[place]) for place in hand)))
                if best.setdefault(number, (size, way)) == (size, None):
                    best[number] = size, way
    return {number: Solution(size, len(hands[number]), way) for number, (size, way) in best.items()}


def _made_by(
    hand: tuple[int, ...],
    dice: Sequence[Die],
    made: Mapping[tuple[int, ...], Mapping[int, Way | None]],
) -> dict[int, Way | None]:
    """The numbers that take all of these dice."""
    own = [dice[place] for place in hand]
    jobs = set(map(job_of, own))
    if len(hand) == 1:
        return {worth(own[0]): Way((own[0],))} if jobs == {Job.ADD} else {}
    if len(hand) == 2 and jobs == {Job.MULTIPLY}:
        return {worth(own[0]) * worth(own[1]): None}
    numbers: dict[int, Way | None] = {}
    for last in reversed(hand):
        for before, way in made[tuple(place for place in hand if place != last)].items():
            after = _applied(before, dice[last])
            if not numbers.get(after):
                numbers[after] = Way((*way.dice, dice[last])) if way and after > 0 else None
    for size in range(2, len(hand) // 2 + 1):
        for part in combinations(hand, size):
            rest = tuple(place for place in hand if place not in part)
            for first, second in product(made[part], made[rest]):
                numbers.setdefault(first + second, None)
    return numbers
