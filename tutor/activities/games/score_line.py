"""A player as the scoreboard shows them, and the score sheet of a finished game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

from exercises.dice import Die
from exercises.thirteen_up.review import Standing


@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """One player's name and score, with their dice or their board."""

    name: str
    score: str
    active: bool = False
    won: bool = False
    share: float = 0.0
    """How far along the way to winning."""
    role: str = ""
    dice: tuple[Die, ...] = ()
    working: str = ""
    top: int = 0
    cells: Mapping[int, Standing] = field(default_factory=dict)
    is_totaled: bool = True
    """False while a sum is hidden, for its player to work out."""
    gold: int = 0
    """How many of the numbers they found alone."""
    on_table: bool = False
    """Whether theirs is the board that the prompt shows."""


@dataclass(frozen=True)
class ScoreSheet:
    """What is shown at the end, beside each player's line."""

    praise: Sequence[str]
    """One true thing that each person did well."""
    rows: Sequence[Sequence[str]]
    """A heading and then each player, turn by turn or round by round."""
    has_human_winner: bool
    """And one who took some part in it, which is worth a cheer."""

    @classmethod
    def of(
        cls,
        people: Sequence[bool],
        winners: Sequence[int],
        praise: Sequence[str],
        rows: Sequence[Sequence[object]],
    ) -> "ScoreSheet":
        """`people` and `praise` go by seat."""
        shown = [list(map(str, row)) for row in rows]
        return cls(list(compress(praise, people)), shown, any(people[it] for it in winners))
