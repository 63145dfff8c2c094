"""What some dice can make, when black and purple add, red takes away, and green multiplies.

In these ways, each minus takes away a single red die. `working.py` accepts them, and also any other
way that keeps each color's meaning.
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


_JOBS = {Color.RED: Job.TAKE, Color.GREEN: Job.MULTIPLY}
_SIGNS = {Job.ADD: "+", Job.TAKE: "−", Job.MULTIPLY: "×"}


def job_of(die: Die) -> Job:
    return _JOBS.get(die.color, Job.ADD)


def worth(die: Die) -> int:
    """The number that a die stands for: 49 for 7², and 7 for √49."""
    return die.value**2 if die.color is Color.SQUARE else die.value


class Way(NamedTuple):
    """A way to make a number: start with a black or purple die, and apply each other in turn."""

    dice: tuple[Die, ...]

    @property
    def results(self) -> list[int]:
        """The number reached after each die."""
        results = [worth(self.dice[0])]
        for die in self.dice[1:]:
            results.append(_applied(results[-1], die))
        return results

    @property
    def steps(self) -> list[str]:
        """One line of working for each die after the first, such as "10 − 3 = 7"."""
        steps = []
        before = worth(self.dice[0])
        for die in self.dice[1:]:
            after = _applied(before, die)
            steps.append(f"{before} {_sign_and_worth(die)} = {after}")
            before = after
        return steps

    def __str__(self) -> str:
        text = str(worth(self.dice[0]))
        is_a_sum = False
        for die in self.dice[1:]:
            multiplies = job_of(die) is Job.MULTIPLY
            if multiplies and is_a_sum:
                text = f"({text})"
            text += f" {_sign_and_worth(die)}"
            is_a_sum = not multiplies
        return text


class Solution(NamedTuple):
    """How one number can be made."""

    fewest: int
    """The fewest dice that make it."""
    hands: int
    """How many different choices of dice make it."""
    way: Way | None
    """A way with the fewest dice that never goes below 1, if there is one."""


def _sign_and_worth(die: Die) -> str:
    """What a die does in some working, such as "− 3"."""
    return f"{_SIGNS[job_of(die)]} {worth(die)}"


def _applied(so_far: int, die: Die) -> int:
    """The number reached once this die has done its job."""
    job = job_of(die)
    if job is Job.MULTIPLY:
        return so_far * worth(die)
    if job is Job.ADD:
        return so_far + worth(die)
    return so_far - worth(die)


@lru_cache(maxsize=16)
def solve(dice: tuple[Die, ...]) -> Mapping[int, Solution]:
    """Every number that legal working makes.

    A hand is a choice of some of the dice, by their places. Each builds on the smaller hands.
    """
    made: dict[tuple[int, ...], dict[int, Way | None]] = {}
    hands: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    fewest: dict[int, int] = {}
    best_ways: dict[int, Way | None] = {}
    places = range(len(dice))
    for size in range(1, len(dice) + 1):
        for hand in combinations(places, size):
            made[hand] = _made_by(hand, dice, made)
            # Hands whose dice look alike count as one.
            names = tuple(sorted(str(dice[place]) for place in hand))
            for number, way in made[hand].items():
                hands[number].add(names)
                fewest.setdefault(number, size)
                if size == fewest[number] and not best_ways.get(number):
                    best_ways[number] = way
    solutions = {}
    for number, way in best_ways.items():
        solutions[number] = Solution(fewest[number], len(hands[number]), way)
    return solutions


def _made_by(
    hand: tuple[int, ...],
    dice: Sequence[Die],
    made: Mapping[tuple[int, ...], Mapping[int, Way | None]],
) -> dict[int, Way | None]:
    """The numbers that use every die of a hand, given what each smaller hand has `made`.

    A number has None for its way if its working goes below 1, or cannot be written as a `Way`.
    """
    own_dice = [dice[place] for place in hand]
    jobs = set(map(job_of, own_dice))
    if len(hand) == 1:
        [die] = own_dice
        return {worth(die): Way((die,))} if jobs == {Job.ADD} else {}
    if len(hand) == 2 and jobs == {Job.MULTIPLY}:
        one_green, other_green = own_dice
        return {worth(one_green) * worth(other_green): None}
    numbers: dict[int, Way | None] = {}
    # Apply one last die to whatever the others make.
    for last in reversed(hand):
        die = dice[last]
        others = tuple(place for place in hand if place != last)
        for before, way in made[others].items():
            after = _applied(before, die)
            if way and after > 0 and not numbers.get(after):
                numbers[after] = Way((*way.dice, die))
            else:
                numbers.setdefault(after, None)
    # Or add up what two parts of the hand make, each with two dice or more.
    for size in range(2, len(hand) // 2 + 1):
        for part in combinations(hand, size):
            rest = tuple(place for place in hand if place not in part)
            for first, second in product(made[part], made[rest]):
                numbers.setdefault(first + second, None)
    return numbers
