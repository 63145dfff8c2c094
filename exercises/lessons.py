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
    """content/lessons.toml explains the fields."""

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
    steps = []
    before = LessonStep(say="")
    for row in content.value("lessons", key):
        before = LessonStep(
            **{name: row[name] for name in _WRITTEN_AS_THEY_ARE if name in row},
            dice=tuple(map(_die, row.get("dice", ()))) or before.dice,
            lit=tuple(row.get("lit", ())),
            top=row.get("top", before.top),
            crossed=before.crossed.union(row.get("crossed", ())),
            picture=_picture(row),
        )
        steps.append(before)
    return steps


def _die(text: str) -> Die:
    kind, value = text.split()
    by_color = {"black": black, "red": red}.get(kind)
    if kind == "black" and int(value) > 13:
        return Die("black-advanced", int(value))
    return by_color(int(value)) if by_color else Die(kind, int(value))


def _picture(row: Mapping[str, Any]) -> Picture | None:
    if "hops" in row:
        return NumberLine(tuple(row["hops"]))
    if "frames" in row:
        return TenFrames(*row["frames"])
    return Array(*row["dots"]) if "dots" in row else None
