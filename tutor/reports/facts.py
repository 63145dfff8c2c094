"""The fact grids: where each fact stands today."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.mastery import Mastery


class Grasp(Enum):
    """Each has a sign of its own, so that no grid relies on color."""

    QUICK = "★"
    RIGHT = "✓"
    NEEDS_PRACTICE = "!"
    TOO_FEW = "·"

    @property
    def label(self) -> str:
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


def _cell(mastery: Mastery, fact: Fact) -> Cell:
    tally = mastery.fact(fact)
    if tally.is_weak:
        return Cell(fact, Grasp.NEEDS_PRACTICE)
    if not tally.is_known:
        return Cell(fact, Grasp.TOO_FEW)
    return Cell(fact, Grasp.QUICK if mastery.pace.is_quick(fact.skill, fact) else Grasp.RIGHT)


def grids(mastery: Mastery) -> Iterator[Grid]:
    for skill in SKILLS.values():
        if grid := skill.grid():
            rows = tuple(
                (name, tuple(_cell(mastery, fact) if fact else None for fact in facts))
                for name, facts in grid.rows.items()
            )
            yield Grid(skill.key, grid.title, grid.columns, rows)
