"""Attempts as the columns of a row, and back. Every stored key is a stable string."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, assert_never

from exercises.dice import Die
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, Question, Total
from exercises.skills import SKILLS
from exercises.skills.puzzle import KINDS
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Outcome, Response

Row = dict[str, Any]
Columns = ParamSpec("Columns")
Decoded = TypeVar("Decoded")


def decoder(decode: Callable[Columns, Decoded]) -> Callable[Columns, Decoded | None]:
    """A row that holds what we never wrote decodes to None. It is kept, and passed over."""

    @wraps(decode)
    def decoding(*columns: Columns.args, **named: Columns.kwargs) -> Decoded | None:
        try:
            return decode(*columns, **named)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            return None

    return decoding


def of_type(kind: type[Decoded], value: object) -> Decoded:
    """SQLite and JSON hold any type anywhere, so a decoder checks each value that it takes."""
    if not isinstance(value, kind):
        raise TypeError(f"{value!r} is no {kind.__name__}.")
    return value


def count_of(value: object) -> int:
    if not 0 <= (count := of_type(int, value)) < 1_000_000:
        raise ValueError(f"Nothing is counted to {count}.")
    return count


def seconds_of(value: Any) -> float:
    if not 0 <= value < 1e9:
        raise ValueError(f"Nothing takes {value} seconds.")
    return float(value)


def moment_of(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)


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
    return of_type(str, row["key"]), json.loads(row["value"])


@decoder
def attempt_from(row: Mapping[Any, Any]) -> Attempt:
    return Attempt(
        id=row["id"],
        learner_id=row["learner_id"],
        sitting=of_type(str, row["sitting"]),
        activity=of_type(str, row["activity"]),
        at=moment_of(row["at"]),
        day=date.fromisoformat(row["day"]),
        response=Response(
            question=_question(row["skill"], row["dice"], row["question"]),
            outcome=Outcome(row["outcome"]),
            correct=bool(count_of(row["correct"])),
            typed=_strings(row["typed"]),
            marks=() if row["marks"] == "[]" else _marks(row["marks"]),
            mistakes=_strings(row["mistakes"]),
            tries=count_of(row["tries"]),
            hint_level=count_of(row["hint_level"]),
            helped=bool(count_of(row["helped"])),
            seconds=seconds_of(row["seconds"]),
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


def _details(question: Question) -> Row:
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
