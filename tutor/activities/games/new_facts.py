"""Noticing when a fact that a child has only just learned does something for them in a game."""

from exercises.path import HOMES
from exercises.phrases import sum_text
from exercises.questions import CrossOff
from exercises.skills import fact_of
from exercises.skills.base import Fact
from exercises.thirteen_up.solver import Way
from tutor.learner.attempt import Response
from tutor.learner.model.mastery import Mastery

_FRESH_DAYS = 2


def new_fact_used(response: Response, mastery: Mastery, day: int) -> str:
    """Return a cheer if the response used a fact that was hard and is newly learned, or else "".

    Call this before the mastery has learned from the response.
    """
    for fact, gain in _facts_in(response):
        record = mastery.fluency.facts.get(fact)
        if not (record and fact in HOMES and record.has_stumbled):
            continue
        met_or_learned_on = max(record.first_day, record.learned_on)
        if day - met_or_learned_on < _FRESH_DAYS:
            return f"{fact} is one you have just been learning{gain}!"
    return ""


def _facts_in(response: Response) -> list[tuple[Fact, str]]:
    """Return each fact that was used with no help, with a clause on what it gained in a roll."""
    question = response.question
    if not isinstance(question, CrossOff):
        fact = fact_of(question) if response.unaided else None
        return [(fact, "")] if fact else []
    facts = []
    for mark in response.marks:
        if mark.hinted or mark.number not in question.answer:
            continue
        way = question.ways[mark.number][0]
        if way.size == 2:
            facts.append((_fact_of_two_dice(way), f", and it found you {way.value}"))
    return facts


def _fact_of_two_dice(way: Way) -> Fact:
    if way.reds:
        return Fact.of("subtract", str(way))
    return Fact.of("add", sum_text(sorted(way.blacks)))
