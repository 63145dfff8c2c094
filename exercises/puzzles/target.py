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
_JOINING_LEVELS = {
    "black-basic": (1, 1),
    "black-advanced": (4,),
    "red-basic": (1, 7),
    "green": (2, 6),
    "root": (5,),
    "square": (8,),
}
"""For each kind of die, the levels at which one more of that kind joins the box."""
_BIGGEST_TARGET = 200
_FEWEST_STARS = 2
_VERBS = {Job.ADD: "adds", Job.TAKE: "takes away", Job.MULTIPLY: "multiplies"}


def level_of(target: int, solution: Solution) -> int:
    """A target's level: two for each die that it takes, and up to three for being big or rare."""
    for_dice = 2 * solution.fewest - 3
    doublings_over_12 = max(log2(target / 12), 0)
    for_being_big = min(doublings_over_12 * 0.6, 2)
    for_being_rare = 0.99 / solution.hands
    level = int(for_dice + for_being_big + for_being_rare)
    return min(level, TARGET_LEVELS[-1])


def _hand(level: int, rng: Random) -> list[str]:
    """The kinds of dice in the box at this level. Beyond seven, some are left out at random."""
    kinds = []
    for kind, joining_levels in _JOINING_LEVELS.items():
        kinds += [kind for joins_at in joining_levels if joins_at <= level]
    while len(kinds) > MOST_DICE:
        kinds.pop(rng.choice(range(len(kinds))))
    return kinds


def _suits(level: int, target: int, solution: Solution) -> bool:
    """Whether a number is a fair target at this level, with a way that can be shown."""
    if not 0 < target <= _BIGGEST_TARGET:
        return False
    if solution.fewest == 1 or not solution.way:
        return False
    return level_of(target, solution) == level


class Target(WorkedPuzzle):
    """A puzzle whose `numbers` are its target, its level and the fewest dice that it takes.

    The last two are saved so that a learner's history can be read without solving it again.
    """

    kind = "target"

    @classmethod
    def at(cls, level: int, rng: Random) -> Self:
        """A puzzle of this level.

        Only `rng.choice` is used, so that the day's puzzle is the same everywhere.
        """
        while True:
            dice = STANDARD_DICE.roll(_hand(level, rng), rng)
            on_dice = set(map(worth, dice))
            candidates = []
            for target, solution in sorted(solve(dice).items()):
                if target not in on_dice and _suits(level, target, solution):
                    candidates.append((target, level, solution.fewest))
            if candidates:
                return cls(dice, top=0, numbers=rng.choice(candidates))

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
        if len(self.numbers) != 3:
            return False
        has_enough_dice = 2 <= self.effort <= len(self.dice) <= MOST_DICE
        return has_enough_dice and self.grade in TARGET_LEVELS

    @property
    def is_sound(self) -> bool:
        solution = solve(self.dice).get(self.target)
        return bool(solution and solution.way)

    @property
    def way(self) -> Way:
        """A way with the fewest dice. If damaged data leaves none, it is just the first die."""
        solution = solve(self.dice).get(self.target)
        if solution and solution.way:
            return solution.way
        return Way(self.dice[:1])

    @property
    def answer(self) -> str:
        return str(self.way)

    @property
    def jobs(self) -> str:
        """A sentence for each color that was rolled, saying what it does."""
        jobs = {die.color_name: _VERBS[job_of(die)] for die in self.dice}
        return " ".join(f"{color.capitalize()} {verb}." for color, verb in jobs.items())

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("+", "-", "x", "(", ")") if self.has(Color.GREEN) else ("+", "-")

    @property
    def clues(self) -> tuple[str, str]:
        """The nudge says which dice. The plan gives the last step, leaving a smaller puzzle."""
        way = self.way
        dice = listed(sorted(way.dice, key=self.dice.index))
        last_die = way.dice[-1]
        before_last_die = way.results[-2]
        if self.effort == 2:
            return f"It takes 2 dice. One is the {last_die}.", f"Try {dice}."
        nudge = f"It takes {self.effort} dice: {dice}."
        plan = f"First make {before_last_die}. Then use the {last_die}."
        return nudge, plan

    @property
    def explanation(self) -> Sequence[str]:
        way = self.way
        dice_count = counted(self.effort, "die", "dice")
        lines = [f"{way} = {self.target}, with {dice_count}."]
        for die in way.dice:
            if die.color in (Color.ROOTS, Color.SQUARE):
                lines.append(f"{die.face} = {worth(die)}")
        if self.effort > 2:
            lines += way.steps
        return lines

    def _stars_for(self, dice_used: int) -> int:
        return _FEWEST_STARS if dice_used <= self.effort else 1
