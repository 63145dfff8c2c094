"""Noticing when a fact that a child has only just learned does something for them in a game."""

from exercises.path import HOMES
from exercises.phrases import sum_text
from exercises.questions import CrossOff
from exercises.skills import fact_of
from exercises.skills.base import Fact
from tutor.learner.attempt import Response
from tutor.learner.model.mastery import Mastery

_FRESH_DAYS = 2


def new_fact_used(response: Response, mastery: Mastery, day: int) -> str:
    """A sentence, or nothing. Ask before the mastery has learned from the response."""
    for fact, gain in _facts_in(response):
        record = mastery.fluency.facts.get(fact)
        if not (record and fact in HOMES and record.has_stumbled):
            continue
        if day - max(record.first_day, record.learned_on) < _FRESH_DAYS:
            return f"{fact} is one you have just been learning{gain}!"
    return ""


def _facts_in(response: Response) -> list[tuple[Fact, str]]:
    question = response.question
    if not isinstance(question, CrossOff):
        return [(fact, "")] if response.unaided and (fact := fact_of(question)) else []
    own = (
        mark.number for mark in response.marks if not mark.hinted and mark.number in question.answer
    )
    ways = (question.ways[number][0] for number in own)
    return [
        (
            Fact.of("subtract", str(way))
            if way.reds
            else Fact.of("add", sum_text(sorted(way.blacks))),
            f", and it found you {way.value}",
        )
        for way in ways
        if way.size == 2
    ]
