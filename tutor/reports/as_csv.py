"""One row a question, written so that a spreadsheet reads text as text and numbers as numbers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace

from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff, Total
from tutor.learner.attempt import AWAY_SECONDS, Attempt, Outcome
from tutor.reports import words

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as a local code page."""
_COLUMNS = (
    "learner date activity skill question answer right_answer correct found possible false_marks "
    "tries hint_level outcome mistakes seconds"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(
    rf"[-=+@＝＋－＠#].*|true|false|(?=.*\d)(?:[\d\s.,:/%$€£()+e-]|{_MONTH}\b|{_MONTH}(?=\d)|[ap]m?$)+",
    re.I | re.S,
)
"""What a spreadsheet could take for a formula, a truth value, a number, a date or a time."""
# A writer returns whatever its file's `write` does, which here is the line itself.
_line = csv.writer(SimpleNamespace(write=str)).writerow


def as_csv(histories: Iterable[tuple[str, Iterable[Attempt]]]) -> Iterator[str]:
    """Each name's attempts, a line at a time, so that no history has to fit in memory."""
    yield _BYTE_ORDER_MARK + _line(_COLUMNS.split())
    for name, attempts in histories:
        for attempt in attempts:
            if attempt.response.outcome is not Outcome.LEFT:
                yield _line([_as_text(name), *_row(attempt)])


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _line([column.lower().replace(" ", "_") for column in columns])
    for row in rows:
        yield _line([_as_text(cell) if cell and isinstance(cell, str) else cell for cell in row])


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from seeing a formula, date, number or truth value."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text.strip()) else text


def _row(attempt: Attempt) -> list[object]:
    response = attempt.response
    question = response.question
    found: list[object] = ["", "", ""]
    given: object = _as_text(words.answered(response)) if response.typed else ""
    if isinstance(question, CrossOff):
        judged = response.judged
        asked = f"{words.asked(response)} on {question.first} to {question.top}"
        given = [mark.number for mark in response.marks]
        right = str(sorted(question.answer))
        found = [len(judged.found), judged.possible, len(judged.false)]
    else:
        asked = question.equation() if isinstance(question, Total) else f"{question.arithmetic} = ?"
        right = str(question.answer)
        if isinstance(question, Puzzle):
            asked = question.arithmetic
            right = right if right.isdecimal() else _as_text(right)
        first_number = response.first_number
        if first_number is not None:
            given = first_number
    return [
        attempt.day.isoformat(),
        attempt.activity,
        question.skill,
        asked,
        given,
        right,
        int(response.unaided),
        *found,
        response.tries,
        response.hint_level,
        response.outcome.value,
        " ".join(response.mistakes),
        round(response.active_seconds + min(response.doubtful_seconds, AWAY_SECONDS), 1),
    ]
