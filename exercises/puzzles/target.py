"""Make a number with up to seven dice, each color in its own way."""

from collections.abc import Sequence
from math import log2
from random import Random
from typing import Self

from exercises.dice import STANDARD_DICE, Color
from exercises.phrases import counted, listed
from exercises.puzzles.worked import WorkedPuzzle
from exercises.target.solver import Job, Solution, Way, job_of, solve, worth

TARGET_LEVELS = range(1, 11)
MOST_DICE = 7
_JOINING = {
    "black-basic": (1, 1),
    "black-advanced": (4,),
    "red-basic": (1, 7),
    "green": (2, 6),
    "root": (5,),
    "square": (8,),
}
"""The levels at which each kind of die joins the box. A hand is the newest seven or fewer."""
_BIGGEST = 200
_FEWEST_STARS = 2
_VERBS = {Job.ADD: "adds", Job.TAKE: "takes away", Job.MULTIPLY: "multiplies"}


def level_of(target: int, solution: Solution) -> int:
    """Two levels for each die that it takes, and up to three for being big or rare."""
    big = min(max(log2(target / 12), 0) * 0.6, 2)
    rare = 0.99 / solution.hands
    return min(int(2 * solution.fewest - 3 + big + rare), TARGET_LEVELS[-1])


def _hand(level: int, rng: Random) -> list[str]:
    kinds = [kind for kind, levels in _JOINING.items() for first in levels if first <= level]
    while len(kinds) > MOST_DICE:
        kinds.pop(rng.choice(range(len(kinds))))
    return kinds


class Target(WorkedPuzzle):
    """Its numbers are the target, the level and the fewest dice, so history needs no solving."""

    kind = "target"

    @classmethod
    def at(cls, level: int, rng: Random) -> Self:
        """Only `rng.choice` is used, so that the day's puzzle is the same everywhere."""
        while True:
            dice = STANDARD_DICE.roll(_hand(level, rng), rng)
            fitting = [
                (target, level, solution.fewest)
                for target, solution in sorted(solve(dice).items())
                if 0 < target <= _BIGGEST and solution.fewest > 1 and solution.way
                if level_of(target, solution) == level and target not in map(worth, dice)
            ]
            if fitting:
                return cls(dice, 0, rng.choice(fitting))

    @property
    def grade(self) -> int:
        """Its level, from 1 to 10."""
        return self.numbers[1]

    @property
    def effort(self) -> int:
        return self.numbers[2]

    @property
    def level(self) -> str:
        return f"level {self.grade}"

    @property
    def is_well_formed(self) -> bool:
        fits = len(self.numbers) == 3 and 2 <= self.effort <= len(self.dice) <= MOST_DICE
        return fits and self.grade in TARGET_LEVELS

    @property
    def is_sound(self) -> bool:
        return bool(self.target in solve(self.dice) and solve(self.dice)[self.target].way)

    @property
    def way(self) -> Way:
        """A saved puzzle that has been spoiled may have none, and shows its first die."""
        solution = solve(self.dice).get(self.target)
        return (solution and solution.way) or Way(self.dice[:1])

    @property
    def answer(self) -> str:
        return str(self.way)

    @property
    def jobs(self) -> str:
        """What each color does, of those that were rolled."""
        jobs = {die.color_name: _VERBS[job_of(die)] for die in self.dice}
        return " ".join(f"{color.capitalize()} {verb}." for color, verb in jobs.items())

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("+", "-", "x", "(", ")") if self.has(Color.GREEN) else ("+", "-")

    @property
    def clues(self) -> tuple[str, str]:
        """Which dice; and then the last step, which leaves a smaller puzzle."""
        way = self.way
        dice = listed(sorted(way.dice, key=self.dice.index))
        last = f"First make {way.results[-2]}. Then use the {way.dice[-1]}."
        if self.effort == 2:
            return f"It takes 2 dice. One is the {way.dice[-1]}.", f"Try {dice}."
        return f"It takes {self.effort} dice: {dice}.", last

    @property
    def explanation(self) -> Sequence[str]:
        purples = [die for die in self.way.dice if die.color in (Color.ROOTS, Color.SQUARE)]
        steps = [f"{die.face} = {worth(die)}" for die in purples]
        steps += self.way.steps if self.effort > 2 else []
        return [f"{self.way} = {self.target}, with {counted(self.effort, 'die', 'dice')}.", *steps]

    def _stars_for(self, dice_used: int) -> int:
        return _FEWEST_STARS if dice_used <= self.effort else 1
