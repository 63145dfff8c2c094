"""What makes a question hard, and which of a learner's terms bear on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import log

import content
from exercises.questions import Compare, CrossOff, Form, Question, Total
from exercises.thirteen_up.solver import WayKind
from tutor.learner.filter import Cue

Features = dict[str, float]
"""Each skill has a `size`, centered on a middling question, on which learners have a slope."""


def features(question: Total | Compare) -> Features:
    if isinstance(question, Compare):
        first, second = question.greens
        return {"base": 1, "size": _size(first * second, 25), "range": not question.blacks}
    return {"base": 1, **_FEATURES[question.skill](question)}


def weighed(question: Total | Compare, weights: Mapping[str, float]) -> Cue:
    found = features(question)
    skill = question.skill
    loadings = [("overall", 1.0), (f"skill:{skill}", 1.0), (f"slope:{skill}", found["size"])]
    if isinstance(question, Total) and question.fact:
        loadings.append((f"fact:{question.fact}", 1.0))
    return Cue(sum(weights[name] * value for name, value in found.items()), tuple(loadings))


def cues(question: Question) -> Sequence[Cue]:
    """One for a total, and one for each number of a roll."""
    if isinstance(question, CrossOff):
        return list(number_cues(question).values())
    return [total_cue(question)]


@lru_cache(maxsize=1024)
def total_cue(question: Total | Compare) -> Cue:
    return weighed(question, content.table("difficulty")[question.skill])


@lru_cache(maxsize=128)
def number_cues(question: CrossOff) -> Mapping[int, Cue]:
    """A cue for each number to find, from its simplest way."""
    skill, dice = question.skill, len(question.dice)
    return {
        number: _number_cue(skill, dice, ways[0].kind, ways[0].effort, len(ways))
        for number, ways in question.ways.items()
    }


@lru_cache(maxsize=4096)
def _number_cue(
    skill: str, dice: int, kind: WayKind, effort: tuple[int, int, int], ways: int
) -> Cue:
    weights: dict[str, float] = content.table("difficulty")["cross-off"]
    dice_used, _, pips = effort
    prior = (
        weights[kind]
        + weights["size"] * _size(pips, 12)
        + weights["more-dice"] * max(dice_used - 4, 0)
        + weights["crowd"] * (dice - 3)
        + weights["spare-ways"] * log(ways)
        + weights["steal"] * (skill == "steal")
    )
    # Searching is only partly the same ability as working a sum.
    terms = ("search", f"skill:{skill}", f"way:{kind}")
    return Cue(prior, (("overall", 0.5), *((term, 1.0) for term in terms)))


def _size(amount: float, middling: float) -> float:
    return log(max(amount, 1) / middling)


def _carries(terms: tuple[int, ...]) -> int:
    carries = carried = 0
    for place in (1, 10):
        carried = (carried + sum(abs(term) // place % 10 for term in terms)) // 10
        carries += carried
    return carries


def _add(question: Total) -> Features:
    small, big = sorted(question.terms)
    return {
        "size": _size(small + big, 10),
        "smaller": _size(small, 3),
        "double": small == big <= 10,
        "ten": small < big == 10,
        "tiny": small <= 1,
        "carry": big < 10 < small + big,
    }


def _subtract(question: Total) -> Features:
    start, taken, left = question.terms[0], -question.terms[1], question.answer
    return {
        "size": _size(start, 7),
        "smaller": _size(min(taken, left), 2),
        "double": taken == left,
        "ten": 10 in (start, taken, left),
        "tiny": min(taken, left) <= 1,
        "borrow": start > 10 and start % 10 < taken % 10,
        "teens": taken >= 10,
    }


def _multiply(question: Total) -> Features:
    small, big = sorted(question.terms)
    return {
        "size": _size(small * big, 25),
        "smaller": _size(small, 4),
        "double": small == big,
        "two": 2 in (small, big),
        "five": 5 in (small, big),
        "ten": 10 in (small, big),
        "tiny": small <= 1,
    }


def _black_sum(question: Total) -> Features:
    return {
        "size": _size(question.answer, 25),
        "addends": len(question.terms) - 3,
        "pair": any(sum(pair) % 10 == 0 for pair in combinations(question.terms, 2)),
        "carries": _carries(question.terms),
    }


def _running_total(question: Total) -> Features:
    return {
        "size": _size(sum(map(abs, question.terms)), 80),
        "carries": _carries(question.terms),
        "negative": min(question.terms) < 0,
    }


def _board_total(question: Total) -> Features:
    return {
        "size": _size(len(question.terms), 4),
        "taking": question.terms[-1] < 0,
        "big": question.top > 13,
    }


def _red_penalty(question: Total) -> Features:
    score, reds = question.terms[0], -question.terms[1]
    return {
        "size": _size(score + reds, 40),
        "negative": score < reds,
        "borrow": max(score, reds) % 10 < min(score, reds) % 10,
    }


_FEATURES: dict[str, Callable[[Total], Features]] = {
    "add": _add,
    "subtract": _subtract,
    "multiply": _multiply,
    "black-sum": _black_sum,
    "running-total": _running_total,
    "board-total": _board_total,
    "red-penalty": _red_penalty,
    "square": lambda it: {"size": _size(it.answer, 50), "ten": it.terms[0] == 10},
    "root": lambda it: {"size": _size(it.answer, 15), "product": it.form is Form.ROOT_PRODUCT},
}
