"""A lesson's steps, and the lessons that are written in content/lessons.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import content
from exercises.dice import Die, black, red
from exercises.strategies import Array, NumberLine, Picture, TenFrames

_WRITTEN_AS_THEY_ARE = ("say", "line", "why", "sum", "answer", "white")


@dataclass(frozen=True, kw_only=True)
class LessonStep:
    """One step of a lesson. The top of content/lessons.toml explains the fields."""

    say: str
    line: str = ""
    why: str = ""
    sum: str = ""
    answer: int | None = None
    dice: tuple[Die, ...] = ()
    white: str = ""
    lit: tuple[int, ...] = ()
    top: int = 0
    crossed: frozenset[int] = frozenset()
    picture: Picture | None = None


def written_lesson(key: str) -> list[LessonStep]:
    """The steps of a lesson in content/lessons.toml."""
    steps = []
    step = LessonStep(say="")
    for row in content.value("lessons", key):
        step = _step_after(step, row)
        steps.append(step)
    return steps


def _step_after(previous: LessonStep, row: Mapping[str, Any]) -> LessonStep:
    """The step in this row. The dice and the board carry over from the previous step."""
    as_written = {name: row[name] for name in _WRITTEN_AS_THEY_ARE if name in row}
    dice = tuple(map(_die, row.get("dice", ())))
    lit = tuple(row.get("lit", ()))
    top = row.get("top", previous.top)
    crossed = previous.crossed.union(row.get("crossed", ()))
    return LessonStep(
        **as_written,
        dice=dice or previous.dice,
        lit=lit,
        top=top,
        crossed=crossed,
        picture=_picture(row),
    )


def _die(text: str) -> Die:
    """The die that a lesson writes as "black 7" or "root 4"."""
    kind, digits = text.split()
    value = int(digits)
    if kind == "black":
        # No real die shows more than 13, so `black` would refuse it.
        return Die("black-advanced", value) if value > 13 else black(value)
    if kind == "red":
        return red(value)
    return Die(kind, value)


def _picture(row: Mapping[str, Any]) -> Picture | None:
    if "hops" in row:
        return NumberLine(tuple(row["hops"]))
    if "frames" in row:
        return TenFrames(*row["frames"])
    if "dots" in row:
        return Array(*row["dots"])
    return None
