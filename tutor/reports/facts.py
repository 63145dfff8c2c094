"""The fact grids: where each fact stands today."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum

from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery


class Grasp(Enum):
    """How well a fact is known. Each has a sign of its own, so that no grid relies on color."""

    QUICK = "✓"
    RIGHT = "●"
    NEEDS_PRACTICE = "!"
    TOO_FEW = "·"

    @property
    def label(self) -> str:
        labels = {
            Grasp.QUICK: "known by heart",
            Grasp.RIGHT: "right so far",
            Grasp.NEEDS_PRACTICE: "needs practice",
            Grasp.TOO_FEW: "not checked yet",
        }
        return labels[self]

    @property
    def key(self) -> str:
        """Its name in JSON, where "quick" stands for known by heart."""
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class GridCell:
    fact: str
    grasp: Grasp


@dataclass(frozen=True)
class Grid:
    """One skill's facts in rows, each with how it stands."""

    key: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[GridCell | None, ...]], ...]
    """Each row's name and cells. None is a fact that the dice never ask."""

    @property
    def cells(self) -> dict[str, Grasp]:
        return {cell.fact: cell.grasp for _, row in self.rows for cell in row if cell}

    @property
    def is_empty(self) -> bool:
        """Whether none of its facts has been checked yet."""
        return set(self.cells.values()) == {Grasp.TOO_FEW}


def grids(mastery: Mastery, today: date, *, whole: bool) -> Iterator[Grid]:
    """A grid for each skill that has one. Unless `whole`, it is cropped to the facts in view."""
    for skill in SKILLS.values():
        layout = skill.grid()
        if not layout:
            continue
        if not whole and (in_view := mastery.facts_in_view(skill.key, today)):
            layout = layout.cropped(set(in_view))
        rows = []
        for name, facts in layout.rows.items():
            cells = tuple(_cell(mastery, fact, today) for fact in facts)
            rows.append((name, cells))
        yield Grid(skill.key, layout.title, layout.columns, tuple(rows))


def _cell(mastery: Mastery, fact: Fact | None, today: date) -> GridCell | None:
    if not fact:
        return None
    fluency = mastery.fluency
    if fluency.is_known(fact, today.toordinal()):
        return GridCell(fact, Grasp.QUICK)
    if fluency.is_weak(fact):
        return GridCell(fact, Grasp.NEEDS_PRACTICE)
    if fact in fluency.facts:
        return GridCell(fact, Grasp.RIGHT)
    return GridCell(fact, Grasp.TOO_FEW)
