"""After a roll: every way laid out in order, and the one next thing to try."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

import content
from exercises.questions import CrossOff
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.solver import Way, WayKind, every_way

_SMALL_ROLL = 3


class Standing(StrEnum):
    """How a number stands on a board."""

    OPEN = "open"
    CROSSED = "crossed"
    MARKED = "marked"
    FOUND = "found"
    GOLD = "gold"
    """In a game, found alone."""
    HELPED = "helped"
    """Found with help, or at a second look."""
    MISSED = "missed"
    FALSE = "false"
    CANCELLED = "cancelled"
    STOLEN = "stolen"
    TAKEN = "taken"
    """Crossed off as the prize for a steal."""


class Line(NamedTuple):
    """One way in a roll's review."""

    text: str
    standing: Standing
    """OPEN for a way that lands off the board."""


class Column(NamedTuple):
    """A titled list of ways in a roll's review."""

    title: str
    lines: tuple[Line, ...]


def standings(question: CrossOff, judged: Judged) -> dict[int, Standing]:
    """How each number stands once a roll is judged. Untouched numbers are left out."""
    return {
        **dict.fromkeys(question.crossed, Standing.CROSSED),
        **dict.fromkeys(judged.found, Standing.FOUND),
        **dict.fromkeys(judged.missed, Standing.MISSED),
        **dict.fromkeys(judged.false, Standing.FALSE),
    }


def lay_out(
    question: CrossOff, judged: Judged, cells: Mapping[int, Standing] | None = None
) -> list[Column]:
    """For a small roll, every way by its number of dice. For a big one, just the misses."""
    cells = cells or standings(question, judged)
    if len(question.dice) > _SMALL_ROLL:
        return _missed_column(question, judged, cells)
    titles = ("One die", "Two dice", "All three")[: len(question.dice)]
    ways = every_way(question.dice)
    columns = []
    for size, title in enumerate(titles, 1):
        lines = tuple(_line(way, question.top, cells) for way in ways if way.size == size)
        columns.append(Column(title, lines))
    return columns


def _missed_column(
    question: CrossOff, judged: Judged, cells: Mapping[int, Standing]
) -> list[Column]:
    """One column with the simplest way to each missed number, or no column if none was missed."""
    if not judged.missed:
        return []
    ways = question.ways
    simplest = [ways[number][0] for number in judged.missed]
    simplest.sort(key=lambda way: way.size)
    lines = tuple(Line(way.equation, cells[way.value]) for way in simplest)
    return [Column("Missed", lines)]


def _line(way: Way, top: int, cells: Mapping[int, Standing]) -> Line:
    if way.value > top:
        return Line(f"{way.equation}, too big", Standing.OPEN)
    if way.value == 0:
        return Line(f"{way} = 0, too small", Standing.OPEN)
    if way.value < 1:
        return Line(f"{way} is too small", Standing.OPEN)
    return Line(way.equation, cells[way.value])


def missed_kinds(question: CrossOff, missed: Iterable[int]) -> Counter[WayKind]:
    """The missed numbers, counted by the kind of their simplest way."""
    ways = question.ways
    return Counter(ways[number][0].kind for number in missed)


def advice(question: CrossOff, missed: Iterable[int]) -> str:
    """What would have found the simplest of the missed numbers."""
    kinds = missed_kinds(question, missed)
    if not kinds:
        return ""
    simplest_kind = next(kind for kind in WayKind if kinds[kind])
    return str(content.table("hints")["advice"][simplest_kind])
