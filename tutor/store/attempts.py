"""An attempt as a row, and back. Every stored key is a stable string."""

import json
from datetime import date
from functools import lru_cache
from typing import Any, assert_never

from exercises.dice import Die
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, Question, Total
from exercises.skills import SKILLS
from exercises.skills.puzzle import KINDS
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Outcome, Response
from tutor.store.tables import AttemptRow
from tutor.store.values import count_of, decoder, moment_of, of_type, packed, seconds_of, utc_text


def attempt_row(attempt: Attempt) -> AttemptRow:
    response = attempt.response
    question = response.question
    return AttemptRow(
        id=attempt.id,
        learner_id=attempt.learner_id,
        sitting=attempt.sitting,
        activity=attempt.activity,
        skill=question.skill,
        dice=packed([[die.kind, die.value] for die in question.dice]),
        question=packed(_details(question)),
        marks=packed(response.marks),
        typed=packed(response.typed),
        correct=bool(response.correct),
        mistakes=packed(response.mistakes),
        tries=response.tries,
        hint_level=response.hint_level,
        helped=bool(response.helped),
        outcome=response.outcome.value,
        seconds=float(response.seconds),
        doubtful_seconds=float(response.doubtful_seconds),
        at=utc_text(attempt.at),
        day=attempt.day.isoformat(),
    )


@decoder
def attempt_from(row: AttemptRow) -> Attempt:
    return Attempt(
        id=of_type(str, row.id),
        learner_id=row.learner_id,
        sitting=of_type(str, row.sitting),
        activity=of_type(str, row.activity),
        at=moment_of(row.at),
        day=date.fromisoformat(row.day),
        response=Response(
            question=_question(row.skill, row.dice, row.question),
            outcome=Outcome(row.outcome),
            correct=row.correct,
            typed=_strings(row.typed),
            marks=() if row.marks == "[]" else _marks(row.marks),
            mistakes=_strings(row.mistakes),
            tries=count_of(row.tries),
            hint_level=count_of(row.hint_level),
            helped=row.helped,
            seconds=seconds_of(row.seconds),
            doubtful_seconds=seconds_of(row.doubtful_seconds),
        ),
    )


@lru_cache(maxsize=1024)
def _strings(text: str) -> tuple[str, ...]:
    return tuple(of_type(str, it) for it in of_type(list, json.loads(text)))


def _marks(text: str) -> tuple[Mark, ...]:
    return tuple(
        Mark(count_of(number), seconds_of(seconds), bool(hinted))
        for number, seconds, hinted in json.loads(text)
    )


def _details(question: Question) -> dict[str, Any]:
    match question:
        case Total():
            extras = {"operator": question.operator, "top": question.top}
            return {
                "shape": "total",
                "form": question.operation.key,
                "terms": question.terms,
                **{key: value for key, value in extras.items() if value},
            }
        case CrossOff():
            window = {"first": question.first} if question.first > 1 else {}
            return {"shape": "cross-off", "top": question.top, "open": question.open, **window}
        case Compare():
            return {"shape": "compare"}
        case Puzzle():
            details = {"kind": question.kind, "top": question.top, "numbers": question.numbers}
            return {"shape": "puzzle", **details}
        case _:
            assert_never(question)


@lru_cache(maxsize=2048)
def _question(skill: str, dice_text: str, details_text: str) -> Question:
    dice = tuple(Die(kind, count_of(value)) for kind, value in json.loads(dice_text))
    details = json.loads(details_text)
    top = count_of(details.get("top", 0))
    question: Question
    match details["shape"]:
        case "total":
            [operation] = (it for it in SKILLS[skill].operations if it.key == details["form"])
            terms = tuple(of_type(int, it) for it in details["terms"])
            question = Total(skill, operation, terms, dice, details.get("operator", ""), top)
        case "cross-off":
            first = count_of(details.get("first", 1))
            crossed = frozenset(range(first, top + 1)) - set(map(count_of, details["open"]))
            question = CrossOff(skill, dice, top, crossed, first)
        case "compare":
            question = Compare(skill, dice)
        case "puzzle":
            question = KINDS[details["kind"]](dice, top, tuple(map(count_of, details["numbers"])))
        case shape:
            raise ValueError(f"No question has the shape {shape}.")
    if not SKILLS[skill].could_ask(question):
        raise ValueError(f"{question} is not a question of its skill.")
    return question
