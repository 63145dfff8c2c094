"""The fact grids: where each fact stands today."""

from dataclasses import dataclass
from enum import Enum

from exercises.rolling import every_fact
from tutor.learner.mastery import Mastery

_FACES, _GREENS = range(2, 14), range(2, 10)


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
    key: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Cell | None, ...]], ...]
    """Each row's name and cells. None is a fact that the dice never ask."""

    @property
    def cells(self) -> dict[str, Grasp]:
        return {cell.fact: cell.grasp for _, row in self.rows for cell in row if cell}


def _cell(mastery: Mastery, skill: str, fact: str) -> Cell:
    tally = mastery.fact(fact)
    if tally.is_weak:
        return Cell(fact, Grasp.NEEDS_PRACTICE)
    if not tally.is_known:
        return Cell(fact, Grasp.TOO_FEW)
    return Cell(fact, Grasp.QUICK if mastery.pace.is_quick(skill, fact) else Grasp.RIGHT)


def _grid(mastery: Mastery, skill: str, title: str, sign: str, rows: range, columns: range) -> Grid:
    def cell(first: int, second: int) -> Cell | None:
        ordered = (first, second) if sign == "−" else sorted((first, second))
        fact = f" {sign} ".join(map(str, ordered))
        return _cell(mastery, skill, fact) if fact in every_fact(skill) else None

    cells = tuple((str(row), tuple(cell(row, column) for column in columns)) for row in rows)
    return Grid(skill, title, tuple(map(str, columns)), cells)


def grids(mastery: Mastery) -> list[Grid]:
    return [
        _grid(mastery, "add", "Adding", "+", _FACES, _FACES),
        _grid(mastery, "subtract", "Taking away (row − column)", "−", _FACES[1:], _FACES[:-1]),
        _grid(mastery, "multiply", "Times tables", "×", _GREENS, _GREENS),
    ]


def strips(mastery: Mastery) -> list[Grid]:
    facts = {"square": [f"{it}²" for it in _FACES], "root": [f"√{it * it}" for it in _GREENS]}
    return [
        Grid(
            skill,
            f"{skill.capitalize()}s",
            tuple(names),
            (("", tuple(_cell(mastery, skill, it) for it in names)),),
        )
        for skill, names in facts.items()
    ]
