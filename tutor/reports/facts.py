"""The fact grids: where each fact stands today."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum

from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery

_USUAL_SIZE = 8


class Grasp(Enum):
    """Each has a sign of its own, so that no grid relies on color."""

    QUICK = "✓"
    RIGHT = "●"
    NEEDS_PRACTICE = "!"
    TOO_FEW = "·"

    @property
    def label(self) -> str:
        labels = {Grasp.QUICK: "known by heart", Grasp.RIGHT: "right so far"}
        return (labels | {Grasp.TOO_FEW: "too few answers"}).get(self, self.key)

    @property
    def key(self) -> str:
        """Its name in JSON, where "quick" stands for known by heart."""
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Cell:
    fact: str
    grasp: Grasp


@dataclass(frozen=True)
class Grid:
    """One skill's facts in rows, each with how it stands."""

    key: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Cell | None, ...]], ...]
    """Each row's name and cells. None is a fact that the dice never ask."""

    @property
    def cells(self) -> dict[str, Grasp]:
        return {cell.fact: cell.grasp for _, row in self.rows for cell in row if cell}

    @property
    def is_empty(self) -> bool:
        return set(self.cells.values()) == {Grasp.TOO_FEW}

    @property
    def trimmed(self) -> "Grid":
        """Without the last rows and columns, where nothing has been shown yet past 9."""

        def size(lines: Sequence[Sequence[Cell | None]]) -> int:
            used = (
                at
                for at, line in enumerate(lines, 1)
                if any(it and it.grasp is not Grasp.TOO_FEW for it in line)
            )
            return max(_USUAL_SIZE, *used)

        cells = [row for _, row in self.rows]
        width = size(list(zip(*cells, strict=True)))
        rows = tuple((name, row[:width]) for name, row in self.rows[: size(cells)])
        return replace(self, columns=self.columns[:width], rows=rows)


def _cell(mastery: Mastery, fact: Fact, today: date) -> Cell:
    fluency = mastery.fluency
    if fluency.is_known(fact, today.toordinal()):
        return Cell(fact, Grasp.QUICK)
    if fluency.is_weak(fact):
        return Cell(fact, Grasp.NEEDS_PRACTICE)
    is_right = fact in fluency.facts and fluency.facts[fact].run >= 2
    return Cell(fact, Grasp.RIGHT if is_right else Grasp.TOO_FEW)


def grids(mastery: Mastery, today: date) -> Iterator[Grid]:
    for skill in SKILLS.values():
        if grid := skill.grid():
            rows = tuple(
                (name, tuple(_cell(mastery, fact, today) if fact else None for fact in facts))
                for name, facts in grid.rows.items()
            )
            yield Grid(skill.key, grid.title, grid.columns, rows)
