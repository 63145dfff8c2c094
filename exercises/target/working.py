"""Working that is meant to make a number with some dice, and whether it keeps to their colors.

Black and purple dice add, red ones are taken away, and green ones multiply. A number in a step may
stand for a die or for an earlier step's result, so every reading is tried. Any legal one counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from exercises.arithmetic import (
    DIVIDED,
    MINUS,
    NEGATIVE,
    PLUS,
    SQUARED,
    TIMES,
    Expression,
    Step,
    first_falsehood,
    read_steps,
)
from exercises.dice import Color, Die
from exercises.errors import Illegal, Unreadable
from exercises.phrases import listed, signed
from exercises.target.solver import Job, job_of, worth

_MOST_NUMBERS = 16
_MOST_STEPS = 9
"""No working with seven dice takes more of either, and they keep the search short."""
_OPPOSITE = {Job.ADD: Job.TAKE, Job.TAKE: Job.ADD, Job.MULTIPLY: Job.MULTIPLY}
_NEEDS_GREEN = "Each × needs a green die on one side."


class _Used(NamedTuple):
    """The places of the dice and of the earlier steps that a reading has used so far."""

    dice: frozenset[int] = frozenset()
    steps: frozenset[int] = frozenset()


_Faults = tuple[str, ...]
_Readings = dict[_Used, _Faults]
"""For each choice of what is used, the fewest rules that are broken in using it."""


class Working:
    """What a child typed to make a `target`."""

    def __init__(self, text: str, dice: Sequence[Die], target: int) -> None:
        self._dice = dice
        self._target = target
        can_multiply = any(die.color in (Color.GREEN, Color.SQUARE) for die in dice)
        self._how = f"Type it like this: 9+4-2{', or (10-3)x4' if can_multiply else ''}."
        steps = read_steps(text, f"Show how you make it. {self._how}")
        self._steps = _without_checking(steps, target)
        if not all(step.sums for step in self._steps):
            ask = (
                "Put a sign between each two dice." if self._steps[1:] else "Show how you make it."
            )
            raise Unreadable(f"{ask} {self._how}")
        signs = {part.sign for step in self._steps for side in step.sums for part in side.within()}
        if not can_multiply and signs & {TIMES, DIVIDED}:
            raise Illegal("These dice only add and take away.")
        if DIVIDED in signs:
            raise Illegal("No die divides. Green multiplies, red takes away, and the rest add.")
        numbers = sum(max(map(_count_numbers, step.sums)) for step in self._steps)
        if numbers > _MOST_NUMBERS or len(self._steps) > _MOST_STEPS:
            raise Illegal("That takes more dice than there are.")
        self._last = self._steps[-1]
        self._value = int(self._last.sums[0].value)
        self._read = cache(self._read_afresh)

    def __str__(self) -> str:
        return ", ".join(map(str, self._steps))

    def check_gets_a_verdict(self) -> None:
        """Only a wrong number is a miss. Whatever else needs mending gets a prompt."""
        is_reached = self._value == self._target
        has_slipped_midway = len(self._last.sums) > 1
        to_check = self._steps if is_reached or has_slipped_midway else self._steps[:-1]
        if falsehood := first_falsehood(to_check):
            raise Unreadable(falsehood)
        if is_reached and self._broken_rule:
            raise Illegal(self._broken_rule)
        is_true_statement = len(self._last.sides) > 1 and not self._last.falsehood
        if is_true_statement and not is_reached:
            raise Illegal(f"That is true, but we need {self._target}. Keep going.")

    @property
    def dice_counts(self) -> set[int]:
        """How many dice each legal reading takes. It is empty unless the working is right."""
        if self._value != self._target or first_falsehood(self._steps):
            return set()
        return {len(used.dice) for used, faults in self._readings.items() if not faults}

    @property
    def fault(self) -> str:
        """What is wrong with it, if anything is."""
        if self._broken_rule or self._value == self._target:
            return self._broken_rule
        made = f"That makes {signed(self._value)}."
        last = self._last.sums[0]
        mixes_signs = last.sign in (PLUS, MINUS) and TIMES in last.text and "(" not in last.text
        return f"{made} With no brackets, × comes first." if mixes_signs else made

    @property
    def _broken_rule(self) -> str:
        """The first that is broken by the reading that comes nearest to being legal."""
        faults = min(self._readings.values(), key=len)
        return faults[0] if faults else ""

    @cached_property
    def _readings(self) -> _Readings:
        """Of the last step. Every earlier one must lead up to it."""
        last = len(self._steps) - 1
        readings = _best_of(self._read(side, Job.ADD, last, _Used()) for side in self._last.sums)
        for used, faults in readings.items():
            if len(used.steps) < last:
                readings[used] = (*faults, "Each step must lead to a later one. Show just one way.")
        return readings

    def _read_afresh(self, part: Expression, job: Job, step: int, used: _Used) -> _Readings:
        """The readings of a part of that step, whose dice must all do this job."""
        if part.sign in (PLUS, MINUS, NEGATIVE):
            if job is Job.MULTIPLY:
                return _with_fault(_NEEDS_GREEN, self._read(part, Job.ADD, step, used))
            *first, last = part.parts
            last_job = job if part.sign == PLUS else _OPPOSITE[job]
            jobs = [*((one, job) for one in first), (last, last_job)]
            return self._read_each(jobs, step, used)
        if part.sign == TIMES:
            choices = self._jobs_in_a_product(_factors(part), job)
            return _best_of(self._read_each(jobs, step, used) for jobs in choices)
        # With its sign, as in 6² or √49, a number can only be a die.
        steps_before = 0 if part.sign else step
        return _best_of(self._read_number(int(part.value), job, steps_before, used))

    def _read_each(
        self, jobs: Iterable[tuple[Expression, Job]], step: int, used: _Used
    ) -> _Readings:
        readings: _Readings = {used: ()}
        for part, job in jobs:
            readings = _best_of(
                {after: faults + more}
                for before, faults in readings.items()
                for after, more in self._read(part, job, step, before).items()
            )
        return readings

    def _jobs_in_a_product(
        self, factors: list[Expression], job: Job
    ) -> Iterator[list[tuple[Expression, Job]]]:
        """One factor is the amount that is added or taken away, and the others multiply it."""

        def multiplying(*left_out: int) -> list[tuple[Expression, Job]]:
            others = (one for place, one in enumerate(factors) if place not in left_out)
            return [(one, Job.MULTIPLY) for one in others]

        for place, amount in enumerate(factors):
            yield [(amount, job), *multiplying(place)]
        if job is not Job.ADD:
            return
        yield multiplying()  # Green dice may multiply each other.
        # A purple 6² may be worked as 6 × 6.
        squares = {die.value for die in self._dice if die.color is Color.SQUARE}
        for first, second in combinations(range(len(factors)), 2):
            side = factors[first]
            if side == factors[second] and side.is_number and side.value in squares:
                square = Expression(side.value**2, f"{side.text}{SQUARED}", SQUARED, (side,))
                yield [(square, job), *multiplying(first, second)]

    def _read_number(self, number: int, job: Job, step: int, used: _Used) -> Iterator[_Readings]:
        """As each die that shows it, and as each earlier step that made it."""
        showing = [place for place, die in enumerate(self._dice) if worth(die) == number]
        # Of two dice that look alike and do the same job, it is enough to try one.
        free = {job_of(self._dice[place]): place for place in showing if place not in used.dice}
        for place in free.values():
            yield {used._replace(dice=used.dice | {place}): _misuse(self._dice[place], job)}
        was_made = False
        for earlier in set(range(step)) - used.steps:
            after = used._replace(steps=used.steps | {earlier})
            for side in self._steps[earlier].sums:
                # In −6 + 9, the 6 is a result of −6 with its sign written apart.
                if abs(side.value) == number:
                    was_made = True
                    its_job = job if side.value == number else _OPPOSITE[job]
                    yield self._read(side, its_job, earlier, after)
        if showing:
            yield {used: (f"Each die is used just once. That uses {number} too often.",)}
        elif not was_made:
            yield {used: (f"No die shows {number}. They are {listed(map(worth, self._dice))}.",)}


def _without_checking(steps: list[Step], target: int) -> list[Step]:
    """Having made the target, a child may say it again, or check it with more true statements."""
    making = [place for place, step in enumerate(steps) if step.makes(target)]
    if not making:
        return steps
    end = making[-1] + 1
    for step in steps[end:]:
        is_said = len(step.sides) > 1 or step.result == target
        if step.falsehood or not is_said:
            return steps
    return steps[:end]


def _count_numbers(expression: Expression) -> int:
    return sum(part.is_number for part in expression.within())


def _factors(expression: Expression) -> list[Expression]:
    if expression.sign != TIMES:
        return [expression]
    return [factor for part in expression.parts for factor in _factors(part)]


def _misuse(die: Die, job: Job) -> _Faults:
    own_job = job_of(die)
    if own_job is job:
        return ()
    if job is Job.TAKE:
        return (f"Only red dice take away, and {die.face} is {die.color_name}.",)
    if own_job is Job.ADD:
        return (_NEEDS_GREEN,)
    return (f"The {die} can only {'take away' if own_job is Job.TAKE else 'multiply'}.",)


def _with_fault(fault: str, readings: _Readings) -> _Readings:
    return {used: (fault, *faults) for used, faults in readings.items()}


def _best_of(choices: Iterable[_Readings]) -> _Readings:
    best: _Readings = {}
    for readings in choices:
        for used, faults in readings.items():
            if used not in best or len(faults) < len(best[used]):
                best[used] = faults
    return best
