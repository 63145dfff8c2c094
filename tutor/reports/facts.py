"""The fact grids: where each fact stands today."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum

from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery


class Grasp(Enum):
    """Each has a sign of its own, so that no grid relies on color."""

    QUICK = "✓"
    RIGHT = "●"
    NEEDS_PRACTICE = "!"
    TOO_FEW = "·"

    @property
    def label(self) -> str:
        labels = {Grasp.QUICK: "known by heart", Grasp.RIGHT: "right so far"}
        return (labels | {Grasp.TOO_FEW: "not checked yet"}).get(self, self.key)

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


def _cell(mastery: Mastery, fact: Fact, today: date) -> Cell:
    fluency = mastery.fluency
    if fluency.is_known(fact, today.toordinal()):
        return Cell(fact, Grasp.QUICK)
    if fluency.is_weak(fact):
        return Cell(fact, Grasp.NEEDS_PRACTICE)
    return Cell(fact, Grasp.RIGHT if fact in fluency.facts else Grasp.TOO_FEW)


def grids(mastery: Mastery, today: date, *, whole: bool) -> Iterator[Grid]:
    """Unless `whole`, each has just the facts that the learner's counts are of."""
    for skill in SKILLS.values():
        if grid := skill.grid():
            if not whole and (in_view := mastery.facts_in_view(skill.key, today)):
                grid = grid.cropped(set(in_view))
            rows = tuple(
                (name, tuple(_cell(mastery, fact, today) if fact else None for fact in facts))
                for name, facts in grid.rows.items()
            )
            yield Grid(skill.key, grid.title, grid.columns, rows)
