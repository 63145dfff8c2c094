"""What makes a question hard, and which of a learner's terms bear on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from math import log

import content
from exercises.questions import CrossOff, OneAnswer, Question
from exercises.skills import fact_of, worked_skill
from exercises.skills.base import size
from exercises.thirteen_up.solver import WayKind
from tutor.learner.model.filter import Cue


def weighed(question: OneAnswer, weight: Callable[[str], float]) -> Cue:
    """A question's cue, where `weight` gives the weight of each of its features by name.

    Learners differ in how much a question's size matters to them, which is their slope.
    """
    features = {"base": 1, **worked_skill(question).features(question)}
    prior = sum(weight(name) * value for name, value in features.items())
    loadings = {
        "overall": 1.0,
        f"skill:{question.skill}": 1.0,
        f"slope:{question.skill}": features["size"],
    }
    if fact := fact_of(question):
        loadings[f"fact:{fact}"] = 1.0
    return Cue(prior, tuple(loadings.items()))


def cues(question: Question) -> Sequence[Cue]:
    """A total has one cue, and a roll has one for each number to find."""
    if isinstance(question, CrossOff):
        return list(number_cues(question).values())
    return [total_cue(question)]


@lru_cache(maxsize=1024)
def total_cue(question: OneAnswer) -> Cue:
    return weighed(question, partial(content.value, "skills", question.skill, "weights"))


@lru_cache(maxsize=128)
def number_cues(question: CrossOff) -> Mapping[int, Cue]:
    """A cue for each number to find, from its simplest way."""
    dice_count = len(question.dice)
    by_number = {}
    for number, ways in question.ways.items():
        simplest = ways[0]
        by_number[number] = _number_cue(
            question.skill, dice_count, simplest.kind, simplest.effort, len(ways)
        )
    return by_number


@lru_cache(maxsize=4096)
def _number_cue(
    skill: str, dice_count: int, kind: WayKind, effort: tuple[int, int, int], way_count: int
) -> Cue:
    """The cue for one number of a roll. `kind` and `effort` are those of its simplest way."""
    weight = partial(content.value, "difficulty", "cross-off")
    dice_used, _, pips = effort
    prior = weight(kind)
    prior += weight("size") * size(pips, 12)
    prior += weight("more-dice") * max(dice_used - 4, 0)
    prior += weight("crowd") * (dice_count - 3)
    prior += weight("spare-ways") * log(way_count)
    if skill == "steal":
        prior += weight("steal")
    # Searching is only partly the same ability as working a sum.
    loadings = {"overall": 0.5, "search": 1.0, f"skill:{skill}": 1.0, f"way:{kind}": 1.0}
    return Cue(prior, tuple(loadings.items()))


def weight_of_a_number(number_count: int, roll_weight: float) -> float:
    """How many answers each number of a roll is worth: an equal share of the roll, up to one."""
    return min(1.0, roll_weight / max(number_count, 1))
