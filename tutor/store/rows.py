"""Attempts as the columns of a row, and back. Every stored key is a stable string."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from exercises.dice import STANDARD_DICE, Die
from exercises.questions import Compare, CrossOff, Form, Question, Total
from exercises.skills import SKILLS
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Outcome, Response

Row = dict[str, Any]
Columns = ParamSpec("Columns")
Decoded = TypeVar("Decoded")


class SpoiledRow(Exception):
    """A stored row holds something that was never written to it."""


def decoder(decode: Callable[Columns, Decoded]) -> Callable[Columns, Decoded]:
    """Only a failure in here counts as damage. A fault anywhere else must not cost a good file."""

    @wraps(decode)
    def decoding(*columns: Columns.args, **named: Columns.kwargs) -> Decoded:
        try:
            return decode(*columns, **named)
        except (ValueError, LookupError, TypeError) as error:
            raise SpoiledRow from error

    return decoding


def packed(value: object) -> str:
    """Compact JSON, in ASCII so that even a broken character in a child's typing is kept."""
    return json.dumps(value, separators=(",", ":"))


def utc_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def attempt_row(attempt: Attempt) -> Row:
    response = attempt.response
    question = response.question
    return {
        "id": attempt.id,
        "learner_id": attempt.learner_id,
        "sitting": attempt.sitting,
        "activity": attempt.activity,
        "skill": question.skill,
        "dice": packed([[die.kind, die.value] for die in question.dice]),
        "question": packed(_details(question)),
        "marks": packed(response.marks),
        "typed": packed(response.typed),
        "correct": response.correct,
        "mistakes": packed(response.mistakes),
        "tries": response.tries,
        "hint_level": response.hint_level,
        "helped": response.helped,
        "outcome": response.outcome.value,
        "seconds": response.seconds,
        "at": utc_text(attempt.at),
        "day": attempt.day.isoformat(),
    }


@decoder
def setting_from(row: Mapping[Any, Any]) -> tuple[str, Any]:
    return row["key"], json.loads(row["value"])


@decoder
def attempt_from(row: Mapping[Any, Any]) -> Attempt:
    return Attempt(
        id=row["id"],
        learner_id=row["learner_id"],
        sitting=row["sitting"],
        activity=row["activity"],
        at=datetime.fromisoformat(row["at"]),
        day=date.fromisoformat(row["day"]),
        response=Response(
            question=_question(row["skill"], row["dice"], row["question"]),
            outcome=Outcome(row["outcome"]),
            correct=bool(row["correct"]),
            typed=_strings(row["typed"]),
            marks=() if row["marks"] == "[]" else tuple(map(Mark._make, json.loads(row["marks"]))),
            mistakes=_strings(row["mistakes"]),
            tries=row["tries"],
            hint_level=row["hint_level"],
            helped=bool(row["helped"]),
            seconds=row["seconds"],
        ),
    )


@lru_cache(maxsize=1024)
def _strings(text: str) -> tuple[str, ...]:
    return tuple(json.loads(text))


def _details(question: Question) -> Row:
    match question:
        case Total():
            extras = {"operator": question.operator, "top": question.top}
            return {
                "shape": "total",
                "form": question.form.value,
                "terms": question.terms,
                **{key: value for key, value in extras.items() if value},
            }
        case CrossOff():
            return {"shape": "cross-off", "top": question.top, "open": question.open}
    return {"shape": "compare"}


@lru_cache(maxsize=2048)
def _question(skill: str, dice_text: str, details_text: str) -> Question:
    dice = tuple(Die(*die) for die in json.loads(dice_text))
    if skill not in SKILLS or any(die.kind not in STANDARD_DICE.faces for die in dice):
        raise ValueError(f"No question has the skill {skill} and the dice {dice_text}.")
    details = json.loads(details_text)
    top = details.get("top", 0)
    match details["shape"]:
        case "total":
            form, terms = Form(details["form"]), tuple(details["terms"])
            return Total(skill, form, terms, dice, details.get("operator", ""), top)
        case "cross-off":
            return CrossOff(skill, dice, top, frozenset(range(1, top + 1)) - set(details["open"]))
    return Compare(skill, dice)
