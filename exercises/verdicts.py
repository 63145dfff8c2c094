"""The one rule for an answer that is typed as a statement: a true statement is never a miss.

A true statement is right if it is the asked fact, in any order or as its inverse, or if it is steps
that start from the question's numbers and end in the answer. Any other true one gets a prompt.
A false statement is never right. It is a miss if it shows which wrong number was meant.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from exercises.answers import as_arithmetic, read_number
from exercises.arithmetic import (
    DIVIDED,
    MINUS,
    PLUS,
    ROOT,
    SQUARED,
    TIMES,
    Expression,
    TypedStep,
    first_falsehood,
    read_steps,
)
from exercises.errors import Unreadable

_TYPE_JUST_THE_NUMBER = "Type just the number that you get."
TRUE_BUT_NO_ANSWER = "That is true. Now type just the answer to this one."
_FAMILIES = {PLUS: PLUS, MINUS: PLUS, TIMES: TIMES, DIVIDED: TIMES, SQUARED: TIMES, ROOT: TIMES}
"""A fact and its inverse use signs of one family."""


def is_statement(text: str) -> bool:
    """Whether the text says that some numbers are equal. "? = 56" only gives a number."""
    return bool(re.search(r"\d.*=.*\d", as_arithmetic(text)))


def read_total(text: str, fact: str, answer: int) -> int:
    """The number given for a total. `fact` is the question with its answer: "72 ÷ 8 = 9"."""
    if not is_statement(text):
        return read_number(text)
    [asked] = read_steps(fact, _TYPE_JUST_THE_NUMBER)
    shown_numbers = _numbers_in(asked.sides)
    shown_numbers.remove(answer)
    return read_answer(text, shown_numbers, answer, asked)


def read_answer(
    text: str, numbers: Sequence[int], answer: int, asked: TypedStep | None = None
) -> int:
    """The number that the text gives, alone or after steps, for a question that shows `numbers`.

    `asked` is the question with its answer, if it is a single fact. Raises `Unreadable` for typing
    that should get a prompt and no verdict.
    """
    if not is_statement(text):
        return read_number(text)
    steps = read_steps(text, _TYPE_JUST_THE_NUMBER)
    statements = [step for step in steps if len(step.sides) > 1]
    given = _number_given(statements, numbers, answer, asked)
    # Only that number may stand by itself, as it does in "7 + 5 = 12, so 12".
    lone_steps = [step for step in steps if step not in statements]
    if any(step.result != given for step in lone_steps):
        raise Unreadable(_TYPE_JUST_THE_NUMBER)
    return given


def _number_given(
    steps: Sequence[TypedStep], numbers: Sequence[int], answer: int, asked: TypedStep | None
) -> int:
    """The number that these statements give as the answer, by the rule at the top of this file."""
    if falsehood := first_falsehood(steps):
        meant = _wrong_number_meant(steps, numbers, answer)
        if meant is None:
            raise Unreadable(falsehood)
        return meant
    if asked and any(_is_same_fact(step, asked) for step in steps):
        return answer
    if steps[-1].result == answer and _starts_from(numbers, steps):
        return answer
    raise Unreadable(TRUE_BUT_NO_ANSWER)


def _numbers_in(sides: Sequence[Expression], *, takes_roots: bool = True) -> list[int]:
    """Every number that is written in the sides. √49 counts as 7 if `takes_roots`, else as 49."""
    numbers = []
    for side in sides:
        if side.is_number or (takes_roots and side.sign == ROOT):
            numbers.append(int(side.value))
        else:
            numbers += _numbers_in(side.parts, takes_roots=takes_roots)
    return numbers


def _families(step: TypedStep) -> set[str]:
    """The families of the signs in a step, each named by its + or ×."""
    signs = (part.sign for side in step.sides for part in side.within())
    return {_FAMILIES[sign] for sign in signs if sign in _FAMILIES}


def _is_same_fact(step: TypedStep, asked: TypedStep) -> bool:
    """Whether a true step has just the numbers of the asked fact, and signs of the same family."""
    if not step.sums or not _families(step).issubset(_families(asked)):
        return False
    for takes_roots in (True, False):
        typed_numbers = _numbers_in(step.sides, takes_roots=takes_roots)
        asked_numbers = _numbers_in(asked.sides, takes_roots=takes_roots)
        if set(typed_numbers) == set(asked_numbers):
            return True
    return False


def _starts_from(numbers: Collection[int], steps: Sequence[TypedStep]) -> bool:
    """Whether the steps are one piece of working on the question's numbers.

    Longer working may bring in numbers of its own, as making ten does, or split one of the
    question's in two. A lone sum may not, or 50 + 6 = 56 would answer 7 × 8. But it may have
    put some of them together already, as 10 + 13 = 23 has for 6 + 4 + 13.
    """
    if not _is_connected(steps):
        return False
    sums = _sums_in(steps)
    shown = set(map(abs, numbers))
    used = [abs(number) for number in _numbers_in(sums)]
    is_a_lone_sum = len(used) <= 2
    if is_a_lone_sum:
        uses_a_shown_number = not shown.isdisjoint(used)
        return uses_a_shown_number and _put_together(numbers).issuperset(used)
    rejoined = set(map(sum, combinations(used, 2)))
    return not shown.isdisjoint(_values_in(sums) | rejoined)


def _is_connected(steps: Sequence[TypedStep]) -> bool:
    """Whether each step but the last shares a number or a result with some later step."""
    for place, step in enumerate(steps[:-1]):
        later_sums = _sums_in(steps[place + 1 :])
        if _values_in(step.sums).isdisjoint(_values_in(later_sums)):
            return False
    return True


def _sums_in(steps: Sequence[TypedStep]) -> list[Expression]:
    return [side for step in steps for side in step.sums]


def _values_in(sums: Sequence[Expression]) -> set[int]:
    """The absolute value of every number in the sums, and of every result along the way."""
    return {abs(int(part.value)) for side in sums for part in side.within()}


def _put_together(numbers: Collection[int]) -> set[int]:
    """The absolute value of each result of adding and taking away some of these numbers."""
    made: set[int] = set()
    for number in map(abs, numbers):
        added = {so_far + number for so_far in made}
        taken = {abs(so_far - number) for so_far in made}
        made |= {number} | added | taken
    return made


def _wrong_number_meant(
    steps: Sequence[TypedStep], numbers: Sequence[int], answer: int
) -> int | None:
    """The wrong answer that some false steps give.

    It is None if the right one may have been meant, or if the slip is in a step along the way.
    """
    sides = [side for step in steps for side in step.sides]
    typed = Counter(_numbers_in(sides))
    shown = Counter(numbers)
    brought_in = list((typed - shown).elements())
    if answer in brought_in:
        return None
    is_whole_question = shown <= typed
    if len(steps) == 1 and not is_whole_question:
        return None
    if len(brought_in) == 1:
        return brought_in[0]  # It stands in the answer's place, as 7 does in 7 × 8 = 72 for 72 ÷ 8.
    last_result = steps[-1].result
    return last_result if last_result in brought_in else None
