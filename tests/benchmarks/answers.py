"""Read a file of children's answers: learner, op, a, b, correct, seconds."""

import csv
from dataclasses import dataclass
from pathlib import Path

from exercises.questions import PRODUCT, SUM, Total

COLUMNS = ("learner", "op", "a", "b", "correct")


@dataclass(frozen=True)
class Row:
    learner: str
    question: Total
    correct: bool


def question_of(op, a, b):
    if op == "+":
        return Total("add", SUM, (a, b))
    if op in ("-", "−"):
        return Total("subtract", SUM, (a, -b))
    if op in ("x", "X", "×", "*"):
        return Total("multiply", PRODUCT, (a, b))
    raise ValueError(f"op must be +, - or x, not {op!r}")


def read_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        if missing := [name for name in COLUMNS if name not in (reader.fieldnames or ())]:
            raise ValueError(f"{path} has no column named {', '.join(missing)}.")
        return [_row(row, f"{path}, line {reader.line_num}") for row in reader]


def _row(row, where):
    try:
        question = question_of(row["op"].strip(), int(row["a"]), int(row["b"]))
        if row["correct"].strip() not in ("0", "1"):
            raise ValueError(f"correct must be 0 or 1, not {row['correct']!r}")
        return Row(row["learner"], question, row["correct"].strip() == "1")
    except (ValueError, TypeError, AttributeError) as error:
        raise ValueError(f"{where}: {error}.") from error
