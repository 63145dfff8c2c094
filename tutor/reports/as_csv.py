"""One row a question, written so that a spreadsheet reads text as text and numbers as numbers."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress

from exercises.answers import read_number
from exercises.errors import Refused
from exercises.questions import CrossOff, Total
from tutor.learner.attempt import Attempt, Outcome
from tutor.reports import words
from tutor.reports.summary import Summary

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as a local code page."""
_COLUMNS = (
    "learner date activity skill question answer right_answer correct found possible false_marks "
    "tries hint_level outcome mistakes seconds"
)


def as_csv(summaries: Sequence[Summary]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(_COLUMNS.split())
    for summary in summaries:
        name = _as_text(words.title(summary))
        questions = (it for it in summary.attempts if it.response.outcome is not Outcome.LEFT)
        writer.writerows([name, *_row(attempt)] for attempt in questions)
    return _BYTE_ORDER_MARK + out.getvalue()


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from seeing a formula, date, number or truth value."""
    plain = text[:1].isalpha() and not any(map(str.isdigit, text))
    return text if plain and text.lower() not in ("true", "false") else f"'{text}"


def _row(attempt: Attempt) -> list[object]:
    response = attempt.response
    question = response.question
    found: list[object] = ["", "", ""]
    given: object = _as_text(words.answered(response)) if response.typed else ""
    if isinstance(question, CrossOff):
        judged, asked = response.judged, f"{words.asked(response)} on 1 to {question.top}"
        given, right = [it.number for it in response.marks], str(sorted(question.answer))
        found = [len(judged.found), judged.possible, len(judged.false)]
    else:
        asked, right = f"{words.asked(response)} = ?", str(question.answer)
        if isinstance(question, Total) and response.typed:
            with suppress(Refused):
                given = read_number(response.typed[0])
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
        round(response.active_seconds, 1),
    ]
