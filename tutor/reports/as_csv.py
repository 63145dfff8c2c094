"""One row a question, written so that a spreadsheet reads text as text and numbers as numbers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace

from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff, OneAnswer, Total
from tutor.learner.attempt import AWAY_SECONDS, Attempt, Outcome, Response
from tutor.reports import words

_BYTE_ORDER_MARK = "\ufeff"
"""Without this mark, Excel reads UTF-8 as a local code page."""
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
# `writerow` returns what its file's `write` returns. With `str` for that, it returns the line.
_line = csv.writer(SimpleNamespace(write=str)).writerow


def as_csv(histories: Iterable[tuple[str, Iterable[Attempt]]]) -> Iterator[str]:
    """Yield each named learner's attempts line by line, so that no history must fit in memory."""
    yield _BYTE_ORDER_MARK + _line(_COLUMNS.split())
    for name, attempts in histories:
        for attempt in attempts:
            if attempt.response.outcome is not Outcome.LEFT:
                yield _line([_as_text(name), *_row(attempt)])


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yield any table as CSV, with its headings in snake case."""
    headings = [column.lower().replace(" ", "_") for column in columns]
    yield _BYTE_ORDER_MARK + _line(headings)
    for row in rows:
        yield _line(map(_as_cell, row))


def _as_cell(value: object) -> object:
    return _as_text(value) if isinstance(value, str) else value


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from seeing a formula, date, number or truth value."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text.strip()) else text


def _row(attempt: Attempt) -> list[object]:
    """An attempt's cells, for every column after the learner's name."""
    response = attempt.response
    question = response.question
    if isinstance(question, CrossOff):
        question_and_answers = _cells_of_a_roll(question, response)
        judged = response.judged
        roll_counts: list[object] = [len(judged.found), judged.possible, len(judged.false)]
    else:
        question_and_answers = _cells_of_one_answer(question, response)
        roll_counts = ["", "", ""]
    seconds = response.active_seconds + min(response.doubtful_seconds, AWAY_SECONDS)
    return [
        attempt.day.isoformat(),
        attempt.activity,
        question.skill,
        *question_and_answers,
        int(response.unaided),
        *roll_counts,
        response.tries,
        response.hint_level,
        response.outcome.value,
        " ".join(response.mistakes),
        round(seconds, 1),
    ]


def _cells_of_a_roll(roll: CrossOff, response: Response) -> list[object]:
    """The roll, the numbers that were crossed off, and those that could have been."""
    asked = f"{words.asked(response)} on {roll.first} to {roll.top}"
    crossed_off = [mark.number for mark in response.marks]
    return [asked, crossed_off, sorted(roll.answer)]


def _cells_of_one_answer(question: OneAnswer, response: Response) -> list[object]:
    """The question, the answer that was given, and the right answer."""
    right = str(question.answer)
    if isinstance(question, Puzzle):
        asked = question.arithmetic
        if not right.isdecimal():
            right = _as_text(right)
    elif isinstance(question, Total):
        asked = question.equation()
    else:
        asked = f"{question.arithmetic} = ?"
    given: object = response.first_number
    if given is None:
        given = _as_text(words.answered(response)) if response.typed else ""
    return [asked, given, right]
