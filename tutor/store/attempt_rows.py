"""An attempt as a row, and back. Every stored key is a stable string."""

from datetime import date
from functools import lru_cache
from itertools import starmap
from typing import assert_never

from pydantic import BaseModel, TypeAdapter

from exercises.dice import Die
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, Question, Total
from exercises.skills import SKILLS
from exercises.skills.puzzle import KINDS
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Count, Outcome, Response, Round, Seconds
from tutor.store.tables import AttemptRow
from tutor.store.values import Moment, Unpacked, none_if_spoiled, packed, utc_text

_DICE = TypeAdapter(list[tuple[str, Count]])


class _Details(BaseModel):
    """What the column `question` holds. Each shape of question uses a few of these."""

    shape: str
    form: str = ""
    terms: tuple[int, ...] = ()
    operator: str = ""
    kind: str = ""
    top: Count = 0
    open: tuple[Count, ...] = ()
    first: Count = 1
    numbers: tuple[Count, ...] = ()


class _Stored(BaseModel, from_attributes=True):
    """What the other columns must hold, for a row to be read."""

    id: str
    sitting: str
    activity: str
    at: Moment
    day: date
    outcome: Outcome
    typed: Unpacked[tuple[str, ...]]
    marks: Unpacked[list[tuple[Count, Seconds, bool]]]
    mistakes: Unpacked[tuple[str, ...]]
    tries: Count
    hint_level: Count
    seconds: Seconds
    doubtful_seconds: Seconds
    round: Round | None
    ends_round: bool


def attempt_row(attempt: Attempt) -> AttemptRow:
    response = attempt.response
    question = response.question
    dice = [[die.kind, die.value] for die in question.dice]
    return AttemptRow(
        id=attempt.id,
        learner_id=attempt.learner_id,
        sitting=attempt.sitting,
        activity=attempt.activity,
        skill=question.skill,
        dice=packed(dice),
        question=_details(question).model_dump_json(exclude_defaults=True),
        marks=packed(response.marks),
        typed=packed(response.typed),
        correct=response.correct,
        mistakes=packed(response.mistakes),
        tries=response.tries,
        hint_level=response.hint_level,
        helped=response.helped,
        outcome=response.outcome.value,
        seconds=response.seconds,
        doubtful_seconds=response.doubtful_seconds,
        at=utc_text(attempt.at),
        day=attempt.day.isoformat(),
        round=attempt.round,
        ends_round=attempt.ends_round,
    )


@none_if_spoiled
def attempt_from(row: AttemptRow) -> Attempt:
    """The attempt that a row holds, or None if the row is spoiled."""
    stored = _Stored.model_validate(row)
    response = Response(
        question=_question(row.skill, row.dice, row.question),
        outcome=stored.outcome,
        correct=row.correct,
        typed=stored.typed,
        marks=tuple(map(Mark._make, stored.marks)),
        mistakes=stored.mistakes,
        tries=stored.tries,
        hint_level=stored.hint_level,
        helped=row.helped,
        seconds=stored.seconds,
        doubtful_seconds=stored.doubtful_seconds,
    )
    return Attempt(
        id=stored.id,
        learner_id=row.learner_id,
        sitting=stored.sitting,
        activity=stored.activity,
        at=stored.at,
        day=stored.day,
        round=stored.round,
        ends_round=stored.ends_round,
        response=response,
    )


def _details(question: Question) -> _Details:
    match question:
        case Total(operation=operation, terms=terms, operator=operator, top=top):
            return _Details(
                shape="total", form=operation.key, terms=terms, operator=operator, top=top
            )
        case CrossOff(top=top, first=first):
            return _Details(shape="cross-off", top=top, open=question.open, first=first)
        case Compare():
            return _Details(shape="compare")
        case Puzzle(top=top, numbers=numbers):
            return _Details(shape="puzzle", kind=question.kind, top=top, numbers=numbers)
        case _:
            assert_never(question)


@lru_cache(maxsize=2048)
def _question(skill: str, dice_text: str, details_text: str) -> Question:
    """The question that these columns hold. It is cached, since a log repeats its questions."""
    dice = tuple(starmap(Die, _DICE.validate_json(dice_text)))
    details = _Details.model_validate_json(details_text)
    question: Question
    match details.shape:
        case "total":
            operations = SKILLS[skill].operations
            [operation] = (known for known in operations if known.key == details.form)
            question = Total(skill, operation, details.terms, dice, details.operator, details.top)
        case "cross-off":
            board = frozenset(range(details.first, details.top + 1))
            crossed = board.difference(details.open)
            question = CrossOff(skill, dice, details.top, crossed, details.first)
        case "compare":
            question = Compare(skill, dice)
        case "puzzle":
            question = KINDS[details.kind](dice, details.top, details.numbers)
        case shape:
            raise ValueError(f"No question has the shape {shape}.")
    if not SKILLS[skill].could_ask(question):
        raise ValueError(f"{question} is not a question of its skill.")
    return question
