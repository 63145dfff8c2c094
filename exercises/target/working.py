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
    TypedStep,
    first_falsehood,
    read_steps,
)
from exercises.dice import Color, Die, values
from exercises.errors import Illegal, Unreadable
from exercises.phrases import listed, signed
from exercises.target.solver import Job, job_of, worth

_MOST_NUMBERS = 16
_MOST_STEPS = 9
"""No working with seven dice needs more numbers or steps. The limits keep the search short."""
_OPPOSITE = {Job.ADD: Job.TAKE, Job.TAKE: Job.ADD, Job.MULTIPLY: Job.MULTIPLY}
_NEEDS_GREEN = "Each × needs a green die on one side."


class _Used(NamedTuple):
    """The places of the dice and of the earlier steps that a reading has used so far."""

    dice: frozenset[int] = frozenset()
    steps: frozenset[int] = frozenset()


_Faults = tuple[str, ...]
"""A sentence for each rule that is broken."""
_Readings = dict[_Used, _Faults]
"""For each choice of dice and steps, the faults of the reading that has the fewest."""
_Jobs = list[tuple[Expression, Job]]
"""Some parts of an expression, each with the job that its dice must do."""


class Working:
    """What a child typed to make a `target`."""

    def __init__(self, text: str, dice: Sequence[Die], target: int) -> None:
        """Raises `Refused` unless the text is working that these dice could possibly do."""
        self._dice = dice
        self._target = target
        can_multiply = any(die.color in (Color.GREEN, Color.SQUARE) for die in dice)
        example = "9+4-2, or (10-3)x4" if can_multiply else "9+4-2"
        how_to_type = f"Type it like this: {example}."
        steps = read_steps(text, f"Show how you make it. {how_to_type}")
        self._steps = _without_afterthoughts(steps, target)
        _check_each_has_a_sum(self._steps, how_to_type)
        _check_signs(self._steps, can_multiply=can_multiply)
        _check_length(self._steps)
        self._last = self._steps[-1]
        self._value = int(self._last.sums[0].value)
        self._read = cache(self._read_afresh)

    def __str__(self) -> str:
        return ", ".join(map(str, self._steps))

    def check_gets_a_verdict(self) -> None:
        """Raise `Refused` if the working should get a prompt, and not be judged right or wrong.

        Only reaching a wrong number is a miss. Anything else that needs mending gets a prompt.
        """
        is_reached = self._value == self._target
        # A false last step with one sum is a wrong answer. With two, it is a slip along the way.
        may_be_a_miss = not is_reached and len(self._last.sums) == 1
        to_check = self._steps[:-1] if may_be_a_miss else self._steps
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
        """A sentence that says what is wrong with the working, or ""."""
        if self._broken_rule or self._value == self._target:
            return self._broken_rule
        made = f"That makes {signed(self._value)}."
        last = self._last.sums[0]
        mixes_signs = last.sign in (PLUS, MINUS) and TIMES in last.text
        if mixes_signs and "(" not in last.text:
            return f"{made} With no brackets, × comes first."
        return made

    @property
    def _broken_rule(self) -> str:
        """The first fault of the reading that comes nearest to being legal, or "" if one is."""
        faults = min(self._readings.values(), key=len)
        return faults[0] if faults else ""

    @cached_property
    def _readings(self) -> _Readings:
        """The readings of the last step. It is a fault to leave an earlier step unused."""
        last = len(self._steps) - 1
        of_each_side = (self._read(side, Job.ADD, last, _Used()) for side in self._last.sums)
        readings = _best_of(of_each_side)
        for used, faults in readings.items():
            if len(used.steps) < last:
                readings[used] = (*faults, "Each step must lead to a later one. Show just one way.")
        return readings

    def _read_afresh(self, part: Expression, job: Job, step: int, used: _Used) -> _Readings:
        """The readings of a `part` of step number `step`, where that part must do this `job`.

        They go on from what is `used` already. Call `_read`, which caches the results.
        """
        if part.sign in (PLUS, MINUS, NEGATIVE):
            if job is Job.MULTIPLY:
                readings = self._read(part, Job.ADD, step, used)
                return _with_fault(_NEEDS_GREEN, readings)
            return self._read_each(_jobs_in_a_sum(part, job), step, used)
        if part.sign == TIMES:
            choices = self._jobs_in_a_product(_factors(part), job)
            return _best_of(self._read_each(jobs, step, used) for jobs in choices)
        # With its sign, as in 6² or √49, a number can only be a die.
        steps_before = 0 if part.sign else step
        return _best_of(self._read_number(int(part.value), job, steps_before, used))

    def _read_each(self, jobs: _Jobs, step: int, used: _Used) -> _Readings:
        """The readings of several parts together. Each uses only what the earlier parts left."""
        readings: _Readings = {used: ()}
        for part, job in jobs:
            extended = []
            for used_before, faults_before in readings.items():
                of_part = self._read(part, job, step, used_before)
                extended.append(
                    {after: faults_before + faults for after, faults in of_part.items()}
                )
            readings = _best_of(extended)
        return readings

    def _jobs_in_a_product(self, factors: list[Expression], job: Job) -> Iterator[_Jobs]:
        """Each way to share out jobs among the factors of a product that must do this `job`.

        One factor is the amount that is added or taken away, and the others multiply it.
        """

        def multiplying_all_but(*left_out: int) -> _Jobs:
            others = (factor for place, factor in enumerate(factors) if place not in left_out)
            return [(factor, Job.MULTIPLY) for factor in others]

        for place, amount in enumerate(factors):
            yield [(amount, job), *multiplying_all_but(place)]
        if job is not Job.ADD:
            return
        yield multiplying_all_but()  # Green dice may multiply each other.
        # A purple 6² may be worked as 6 × 6.
        square_dice = values(self._dice, Color.SQUARE)
        for first, second in combinations(range(len(factors)), 2):
            side = factors[first]
            is_a_square = side == factors[second] and side.is_number
            if is_a_square and side.value in square_dice:
                square = Expression(side.value**2, f"{side.text}{SQUARED}", SQUARED, (side,))
                yield [(square, job), *multiplying_all_but(first, second)]

    def _read_number(
        self, number: int, job: Job, steps_before: int, used: _Used
    ) -> Iterator[_Readings]:
        """Read a number as each die that shows it, and as each earlier step that made it.

        In case none of those is free, it is also read as a fault that uses nothing.
        """
        showing = [place for place, die in enumerate(self._dice) if worth(die) == number]
        # Of two dice that look alike and do the same job, it is enough to try one.
        free = {job_of(self._dice[place]): place for place in showing if place not in used.dice}
        for place in free.values():
            with_die = used._replace(dice=used.dice | {place})
            yield {with_die: _misuse(self._dice[place], job)}
        as_steps = list(self._read_as_a_result(number, job, steps_before, used))
        yield from as_steps
        if showing:
            yield {used: (f"Each die is used just once. That uses {number} too often.",)}
        elif not as_steps:
            shown = listed(map(worth, self._dice))
            yield {used: (f"No die shows {number}. They are {shown}.",)}

    def _read_as_a_result(
        self, number: int, job: Job, steps_before: int, used: _Used
    ) -> Iterator[_Readings]:
        """Read a number as each earlier step that made it, and that is not used yet."""
        for earlier in set(range(steps_before)) - used.steps:
            with_step = used._replace(steps=used.steps | {earlier})
            for side in self._steps[earlier].sums:
                # In −6 + 9, the 6 is a result of −6 with its sign written apart.
                if abs(side.value) == number:
                    its_job = job if side.value == number else _OPPOSITE[job]
                    yield self._read(side, its_job, earlier, with_step)


def _without_afterthoughts(steps: list[TypedStep], target: int) -> list[TypedStep]:
    """The steps up to the last that makes the target, if those after it are harmless.

    Having made the target, a child may say it again, or check it with more true statements.
    """
    making = [place for place, step in enumerate(steps) if step.makes(target)]
    if not making:
        return steps
    end = making[-1] + 1
    for step in steps[end:]:
        is_an_afterthought = len(step.sides) > 1 or step.result == target
        if step.falsehood or not is_an_afterthought:
            return steps
    return steps[:end]


def _check_each_has_a_sum(steps: Sequence[TypedStep], how_to_type: str) -> None:
    """Refuse a step that is only a number."""
    if all(step.sums for step in steps):
        return
    if len(steps) > 1:
        raise Unreadable(f"Put a sign between each two dice. {how_to_type}")
    raise Unreadable(f"Show how you make it. {how_to_type}")


def _check_signs(steps: Sequence[TypedStep], *, can_multiply: bool) -> None:
    """Refuse a sign that none of the dice can use."""
    sums = [side for step in steps for side in step.sums]
    signs = {part.sign for side in sums for part in side.within()}
    if not can_multiply and signs & {TIMES, DIVIDED}:
        raise Illegal("These dice only add and take away.")
    if DIVIDED in signs:
        raise Illegal("No die divides. Green multiplies, red takes away, and the rest add.")


def _check_length(steps: Sequence[TypedStep]) -> None:
    """Refuse working that is too long for any hand. Each step counts by its longest side."""
    numbers = sum(max(map(_count_numbers, step.sums)) for step in steps)
    if numbers > _MOST_NUMBERS or len(steps) > _MOST_STEPS:
        raise Illegal("That takes more dice than there are.")


def _jobs_in_a_sum(expression: Expression, job: Job) -> _Jobs:
    """The job of each part of a + b, a − b or −b. A minus gives b the opposite job."""
    *earlier_parts, last_part = expression.parts
    last_job = job if expression.sign == PLUS else _OPPOSITE[job]
    jobs = [(part, job) for part in earlier_parts]
    return [*jobs, (last_part, last_job)]


def _count_numbers(expression: Expression) -> int:
    return sum(part.is_number for part in expression.within())


def _factors(expression: Expression) -> list[Expression]:
    """All the factors of a product such as 2 × 3 × 4. Anything else is its own only factor."""
    if expression.sign != TIMES:
        return [expression]
    return [factor for part in expression.parts for factor in _factors(part)]


def _misuse(die: Die, job: Job) -> _Faults:
    """The fault in giving a die this job, or no fault if the job is its own."""
    own_job = job_of(die)
    if own_job is job:
        return ()
    if job is Job.TAKE:
        return (f"Only red dice take away, and {die.face} is {die.color_name}.",)
    if own_job is Job.ADD:
        return (_NEEDS_GREEN,)
    verb = "take away" if own_job is Job.TAKE else "multiply"
    return (f"The {die} can only {verb}.",)


def _with_fault(fault: str, readings: _Readings) -> _Readings:
    return {used: (fault, *faults) for used, faults in readings.items()}


def _best_of(choices: Iterable[_Readings]) -> _Readings:
    """Merge some readings. Where two use the same dice and steps, keep that with fewer faults."""
    best: _Readings = {}
    for readings in choices:
        for used, faults in readings.items():
            if used not in best or len(faults) < len(best[used]):
                best[used] = faults
    return best
