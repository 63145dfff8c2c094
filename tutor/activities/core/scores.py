"""A player as the scoreboard shows them, and the score sheet of a finished game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, zip_longest

from exercises.dice import Die
from exercises.phrases import signed
from exercises.thirteen_up.review import Standing
from tutor.learner.claim import Claim, words_of


@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """One player's name and score, with their dice or their board."""

    name: str
    score: str
    points: str = ""
    """The score as a bare number."""
    active: bool = False
    won: bool = False
    share: float = 0.0
    """How far along the way to winning."""
    role: str = ""
    dice: tuple[Die, ...] = ()
    working: str = ""
    top: int = 0
    cells: Mapping[int, Standing] = field(default_factory=dict)
    gold: int = 0
    """How many of the numbers they found alone."""
    on_table: bool = False
    """Whether theirs is the board that the prompt shows."""


@dataclass(frozen=True)
class Scoreboard:
    """All the players, and what the first computer among them has just said."""

    players: Sequence[ScoreLine]
    rival: str
    remark: str
    is_shared: bool
    """Whether they have one board between them."""


@dataclass(frozen=True)
class ScoreSheet:
    """What is shown at the end, beside each player's line."""

    claims: Sequence[Claim]
    """One true thing that each person did well."""
    rows: Sequence[Sequence[str]]
    """A heading and then each player, turn by turn or round by round."""
    has_human_winner: bool
    """And one who took some part in it, which is worth a cheer."""
    round_winners: Sequence[Sequence[int]] = ()
    """For each round, the seats that did best in it, unless all tied."""
    key: str = ""
    """How to read the rows."""

    @property
    def praise(self) -> list[str]:
        return words_of(self.claims)

    @classmethod
    def of(
        cls,
        people: Sequence[bool],
        winners: Sequence[int],
        praise: Sequence[Claim],
        rows: Sequence[Sequence[int]],
        names: Sequence[str],
        heading: str,
        key: str,
    ) -> "ScoreSheet":
        """`people`, `praise`, `rows` and `names` go by seat."""
        rounds = list(zip_longest(*rows, fillvalue=0))
        shown = [[name, *map(signed, row)] for name, row in zip(names, rows, strict=True)]
        return cls(
            list(compress(praise, people)),
            [[heading, *(str(number) for number, _ in enumerate(rounds, 1))], *shown],
            any(people[seat] for seat in winners),
            [
                [seat for seat, score in enumerate(scores) if min(scores) < score == max(scores)]
                for scores in rounds
            ],
            key,
        )
