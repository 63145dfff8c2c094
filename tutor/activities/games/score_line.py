"""A player as the scoreboard shows them."""

from dataclasses import dataclass

from exercises.dice import Die


@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """One player's name, score and dice."""

    name: str
    score: str
    active: bool = False
    won: bool = False
    share: float = 0.0
    """How far along the way to winning."""
    role: str = ""
    dice: tuple[Die, ...] = ()
    working: str = ""
