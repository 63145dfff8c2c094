"""What a question can show of a wrong method, and how well each miss fits one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import content
from exercises.mistakes import mark_slips, numbers_left_out, total_slips
from exercises.questions import CrossOff, Question, Total
from exercises.thirteen_up.marking import Judged

HABITS = frozenset(kind for kind, row in content.table("mistakes").items() if "repair" in row)
"""The kinds of mistake that are a method, and so can be taught against."""
NEEDS = {kind: row["needs"] for kind, row in content.table("mistakes").items() if "needs" in row}
"""For a mistake whose words bring in another sign, the skill that teaches that sign."""
ROLLS = "13-up"
"""A habit in rolls belongs to this skill, whatever the board."""
WAYS_LEFT_OUT = ("forgot-lone-red", "forgot-to-add", "red-unused", "forgot-big-ways")
"""The habits in rolls that miss numbers, as against marking false ones."""
_MOST_DICE = 3
"""With more, numbers are missed for too many reasons to tell one."""


class Miss(NamedTuple):
    """One wrong total, false mark or missed number."""

    number: int
    luck: Mapping[str, float]
    """For each habit that could have caused such a miss, the chance that a slip would fit it."""
    fits: Collection[str]
    opposes: Collection[str] = ()
    """The habits that would have erred by just as much the other way."""


def skill_of(question: Question) -> str:
    return ROLLS if isinstance(question, CrossOff) else question.skill


@lru_cache(maxsize=512)
def shown_by(question: Question) -> frozenset[str]:
    """The habits that would answer this question wrongly."""
    if isinstance(question, CrossOff):
        return frozenset({*_false_marks(question), *_left_out(question)})
    return frozenset(_wrong_totals(question) if isinstance(question, Total) else ())


def total_miss(question: Total, given: int) -> Miss:
    """A slip is taken to land near the answer, and as often over it as under."""
    answers = _wrong_totals(question)
    answer = question.answer
    own, common = (
        {slip.kind for slip in slips if slip.answer == given} for slips in total_slips(question)
    )
    luck = {
        kind: _luck_of([abs(given - answer) for given in wrong])
        for kind, wrong in answers.items()
        if not (own and kind in common - own)
    }
    opposes = [kind for kind, wrong in answers.items() if 2 * answer - given in wrong]
    return Miss(given, luck, (own or common) & HABITS, opposes)


def _luck_of(distances: Collection[int]) -> float:
    """At its most, for a child whose slips land anywhere within some reach."""
    return max(
        sum(distance <= reach for distance in distances) / (2 * reach) for reach in distances
    )


def roll_misses(question: CrossOff, judged: Judged) -> Iterator[Miss]:
    """A slip may mark any number. It may miss any, or be likelier to the more dice one takes."""
    marks = _false_marks(question)
    left_out = _left_out(question)
    ways = question.ways
    luck = {
        kind: len(numbers) / (len(question.open) - len(ways)) for kind, numbers in marks.items()
    }
    for number in judged.false:
        yield Miss(number, luck, [kind for kind in marks if number in marks[kind]])
    for number in judged.missed if judged.found else ():
        # Missing a number that takes more dice says nothing against a habit with simpler ones.
        peers = {kind: _no_harder(question, numbers) for kind, numbers in left_out.items()}
        luck = {
            kind: max(
                len(left_out[kind]) / len(weights),
                sum(map(weights.__getitem__, left_out[kind])) / sum(weights.values()),
            )
            for kind, weights in peers.items()
            if number in weights
        }
        yield Miss(number, luck, [kind for kind in left_out if number in left_out[kind]])


def _no_harder(question: CrossOff, numbers: Collection[int]) -> dict[int, int]:
    """The numbers that take no more dice than these do, each with how easily it is missed."""
    sizes = {number: ways[0].size for number, ways in question.ways.items()}
    most = max(sizes[number] for number in numbers)
    return {number: size**2 for number, size in sizes.items() if size <= most}


def _wrong_totals(question: Total) -> dict[str, set[int]]:
    answers = defaultdict(set)
    for slip in (each for slips in total_slips(question) for each in slips if each.kind in HABITS):
        answers[slip.kind].add(slip.answer)
    return answers


def _false_marks(question: CrossOff) -> dict[str, set[int]]:
    unmakeable = set(question.open) - question.answer
    marks = defaultdict(set)
    for slip in (each for each in mark_slips(question) if each.answer in unmakeable):
        marks[slip.kind].add(slip.answer)
    return marks


def _left_out(question: CrossOff) -> dict[str, set[int]]:
    numbers = numbers_left_out(question) if len(question.dice) <= _MOST_DICE else {}
    return {kind: found for kind, found in numbers.items() if found}
