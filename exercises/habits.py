"""Habits, which are wrong methods: which ones a question can reveal, and which a miss fits."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import content
from exercises.mistakes import mark_slips, numbers_left_out, total_slips
from exercises.questions import CrossOff, Question, Total
from exercises.thirteen_up.marking import Judged

_MISTAKES = content.table("mistakes")
HABITS = frozenset(kind for kind, row in _MISTAKES.items() if "repair" in row)
"""The kinds of mistake that are a method, and so can be taught against."""
NEEDS = {kind: row["needs"] for kind, row in _MISTAKES.items() if "needs" in row}
"""For each mistake that is explained with a sign not in the question, the skill of that sign."""
ROLLS = "13-up"
"""A habit in rolls belongs to this skill, whatever the board."""
WAYS_LEFT_OUT = ("forgot-lone-red", "forgot-to-add", "red-unused", "forgot-big-ways")
"""The habits in rolls that miss numbers, as against marking false ones."""
_MOST_DICE = 3
"""With more dice, numbers are missed for too many reasons to blame any one habit."""


class Miss(NamedTuple):
    """One wrong total, false mark or missed number."""

    number: int
    luck: Mapping[str, float]
    """For each habit that could cause such a miss, the chance that a random slip would fit it."""
    fits: Collection[str]
    """The habits that would have made just this miss."""
    opposes: Collection[str] = ()
    """The habits that would have erred by just as much the other way."""


def skill_of(question: Question) -> str:
    """The skill that the habits in this question belong to."""
    return ROLLS if isinstance(question, CrossOff) else question.skill


@lru_cache(maxsize=512)
def shown_by(question: Question) -> frozenset[str]:
    """The habits that would answer this question wrongly."""
    if isinstance(question, CrossOff):
        return frozenset({*_false_marks(question), *_left_out(question)})
    if isinstance(question, Total):
        return frozenset(_wrong_totals(question))
    return frozenset()


def total_miss(question: Total, given: int) -> Miss:
    """What a wrong total says about each habit.

    A random slip is assumed to land near the answer, and as often over it as under.
    """
    answer = question.answer
    own_slips, common_slips = total_slips(question)
    own_fits = {slip.kind for slip in own_slips if slip.answer == given}
    common_fits = {slip.kind for slip in common_slips if slip.answer == given}
    # Where one of the skill's own slips fits, a common one that fits too counts for nothing.
    overruled = common_fits - own_fits if own_fits else set()
    mirror_image = 2 * answer - given
    luck = {}
    opposes = []
    for kind, wrong_totals in _wrong_totals(question).items():
        if kind not in overruled:
            distances = [abs(wrong - answer) for wrong in wrong_totals]
            luck[kind] = _chance_of_landing_at(distances)
        if mirror_image in wrong_totals:
            opposes.append(kind)
    fits = own_fits or common_fits
    return Miss(given, luck, fits & HABITS, opposes)


def _chance_of_landing_at(distances: Collection[int]) -> float:
    """The chance that a random slip gives one of some totals, at these distances from the answer.

    A child's slips land anywhere within some reach of the answer, on either side. The reach is
    unknown, so this takes the one that gives the highest chance.
    """
    chances = []
    for reach in distances:
        within_reach = sum(distance <= reach for distance in distances)
        chances.append(within_reach / (2 * reach))
    return max(chances)


def roll_misses(question: CrossOff, judged: Judged) -> Iterator[Miss]:
    """What each false mark in a roll says about each habit, and then each missed number."""
    yield from _false_mark_misses(question, judged.false)
    if judged.found:
        yield from _missed_number_misses(question, judged.missed)


def _false_mark_misses(question: CrossOff, false_marks: Iterable[int]) -> Iterator[Miss]:
    """A random slip is assumed to mark any of the numbers that cannot be made."""
    marks_by_habit = _false_marks(question)
    unmakeable_count = len(question.open) - len(question.ways)
    luck = {kind: len(marks) / unmakeable_count for kind, marks in marks_by_habit.items()}
    for number in false_marks:
        fits = [kind for kind, marks in marks_by_habit.items() if number in marks]
        yield Miss(number, luck, fits)


def _missed_number_misses(question: CrossOff, missed: Iterable[int]) -> Iterator[Miss]:
    left_out_by_habit = _left_out(question)
    for number in missed:
        luck = {}
        fits = []
        for kind, left_out in left_out_by_habit.items():
            # Missing a number that takes more dice says nothing against a habit with simpler ones.
            weights = _no_harder(question, left_out)
            if number in weights:
                luck[kind] = _chance_of_missing(left_out, weights)
            if number in left_out:
                fits.append(kind)
        yield Miss(number, luck, fits)


def _chance_of_missing(numbers: Collection[int], weights: Mapping[int, int]) -> float:
    """The chance that a random slip misses one of `numbers`, out of all those in `weights`.

    A child may miss every number equally often, or by its weight. This takes the higher chance.
    """
    even_chance = len(numbers) / len(weights)
    weight = sum(weights[number] for number in numbers)
    weighted_chance = weight / sum(weights.values())
    return max(even_chance, weighted_chance)


def _no_harder(question: CrossOff, numbers: Collection[int]) -> dict[int, int]:
    """The numbers that take no more dice than these do, weighted by how easily each is missed."""
    sizes = {number: ways[0].size for number, ways in question.ways.items()}
    most = max(sizes[number] for number in numbers)
    return {number: size**2 for number, size in sizes.items() if size <= most}


def _wrong_totals(question: Total) -> dict[str, set[int]]:
    """For each habit, the wrong totals that it would give."""
    own_slips, common_slips = total_slips(question)
    totals = defaultdict(set)
    for slip in (*own_slips, *common_slips):
        if slip.kind in HABITS:
            totals[slip.kind].add(slip.answer)
    return totals


def _false_marks(question: CrossOff) -> dict[str, set[int]]:
    """For each habit, the numbers that it would mark although the dice cannot make them."""
    unmakeable = set(question.open) - question.answer
    marks = defaultdict(set)
    for slip in mark_slips(question):
        if slip.answer in unmakeable:
            marks[slip.kind].add(slip.answer)
    return marks


def _left_out(question: CrossOff) -> dict[str, set[int]]:
    """For each habit that would miss some numbers of this roll, those numbers."""
    if len(question.dice) > _MOST_DICE:
        return {}
    return {kind: numbers for kind, numbers in numbers_left_out(question).items() if numbers}
