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
    """Learners differ in how much a question's size matters to them, which is their slope."""
    found = {"base": 1, **worked_skill(question).features(question)}
    skill = question.skill
    loadings = [("overall", 1.0), (f"skill:{skill}", 1.0), (f"slope:{skill}", found["size"])]
    if fact := fact_of(question):
        loadings.append((f"fact:{fact}", 1.0))
    return Cue(sum(weight(name) * value for name, value in found.items()), tuple(loadings))


def cues(question: Question) -> Sequence[Cue]:
    """One for a total, and one for each number of a roll."""
    if isinstance(question, CrossOff):
        return list(number_cues(question).values())
    return [total_cue(question)]


@lru_cache(maxsize=1024)
def total_cue(question: OneAnswer) -> Cue:
    return weighed(question, partial(content.value, "skills", question.skill, "weights"))


@lru_cache(maxsize=128)
def number_cues(question: CrossOff) -> Mapping[int, Cue]:
    """A cue for each number to find, from its simplest way."""
    skill = question.skill
    dice = len(question.dice)
    return {
        number: _number_cue(skill, dice, ways[0].kind, ways[0].effort, len(ways))
        for number, ways in question.ways.items()
    }


@lru_cache(maxsize=4096)
def _number_cue(
    skill: str, dice: int, kind: WayKind, effort: tuple[int, int, int], ways: int
) -> Cue:
    weight = partial(content.value, "difficulty", "cross-off")
    dice_used, _, pips = effort
    prior = (
        weight(kind)
        + weight("size") * size(pips, 12)
        + weight("more-dice") * max(dice_used - 4, 0)
        + weight("crowd") * (dice - 3)
        + weight("spare-ways") * log(ways)
        + (weight("steal") if skill == "steal" else 0)
    )
    # Searching is only partly the same ability as working a sum.
    terms = ("search", f"skill:{skill}", f"way:{kind}")
    return Cue(prior, (("overall", 0.5), *((term, 1.0) for term in terms)))
