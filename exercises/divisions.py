"""The league's divisions and its points, as content/league.toml lists them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import content

_TABLE = content.table("league")
SEASON_GAMES: int = _TABLE["season_games"]
POINTS_FOR_WORK: int = _TABLE["points_for_work"]
POINTS_FOR_A_WIN: int = _TABLE["points_for_a_win"]
POINTS_TO_CLIMB: int = _TABLE["points_to_climb"]
SLIP_IN_EVERY: int = _TABLE["slip_in_every"]
RED_DIE_STOP: str = _TABLE["red_die_stop"]
CUPS: dict[str, int] = _TABLE["cups"]


@dataclass(frozen=True)
class DivisionGame:
    """How one game is played in a division."""

    game: str
    lesson: str
    rules: Mapping[str, Any] = field(default_factory=dict)
    seconds: int = 0
    without_clock: str = ""


@dataclass(frozen=True, eq=False)
class Division:
    """One rung of the league. They are numbered from 1, at the bottom."""

    number: int
    name: str
    rivals: list[str]
    thirteen_up: DivisionGame
    color_up: DivisionGame | None
    starts_after: str

    @property
    def above(self) -> "Division | None":
        return DIVISIONS.get(self.number + 1)

    @property
    def has_red_die(self) -> bool:
        return not self.thirteen_up.rules.get("two_dice")

    @property
    def label(self) -> str:
        """Its name with a capital letter, to stand outside a sentence."""
        return self.name[0].upper() + self.name[1:]

    @property
    def title(self) -> str:
        return f"Division {self.number}: {self.label}"


def _division(number: int, row: Mapping[str, Any]) -> Division:
    color_up = DivisionGame(**row["color_up"]) if "color_up" in row else None
    return Division(
        number=number,
        name=row["name"],
        rivals=row["rivals"],
        thirteen_up=DivisionGame(**row["thirteen_up"]),
        color_up=color_up,
        starts_after=row.get("starts_after", ""),
    )


DIVISIONS = {number: _division(number, row) for number, row in enumerate(_TABLE["divisions"], 1)}
