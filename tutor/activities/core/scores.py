"""A player as the scoreboard shows them, and the score sheet of a finished game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, zip_longest

from exercises.dice import Die
from exercises.phrases import signed
from exercises.thirteen_up.review import Standing
from tutor.learner.claim import Claim, words_of
from tutor.learner.names import told_apart

_LEAST_ROOM_FOR_A_NAME = 8


def score_names(names: Sequence[str]) -> list[str]:
    """The players' names as they stand beside their scores, where a long one is cut short."""
    return [told_apart(name, names, _LEAST_ROOM_FOR_A_NAME) for name in names]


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
    """How near they are to winning, from 0 to 1."""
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
    """A row of headings, and then a row for each player, with a score for each turn or round."""
    has_human_winner: bool
    """Whether a person won and took some part in the win, which is worth a cheer."""
    round_winners: Sequence[Sequence[int]] = ()
    """For each round, the seats that did best in it, unless all tied."""
    key: str = ""
    """A legend that says how to read the rows."""

    @property
    def praise(self) -> list[str]:
        return words_of(self.claims)

    @classmethod
    def of(
        cls,
        is_person: Sequence[bool],
        winners: Sequence[int],
        praise: Sequence[Claim],
        rows: Sequence[Sequence[int]],
        names: Sequence[str],
        heading: str,
        key: str,
    ) -> "ScoreSheet":
        """Build a sheet. `is_person`, `praise`, `rows` and `names` have an item for each seat."""
        rounds = list(zip_longest(*rows, fillvalue=0))
        round_numbers = range(1, len(rounds) + 1)
        table = [[heading, *map(str, round_numbers)]]
        for name, row in zip(score_names(names), rows, strict=True):
            table.append([name, *map(signed, row)])
        return cls(
            claims=list(compress(praise, is_person)),
            rows=table,
            has_human_winner=any(is_person[seat] for seat in winners),
            round_winners=[_best_seats(scores) for scores in rounds],
            key=key,
        )


def _best_seats(scores: Sequence[int]) -> list[int]:
    """Return the seats with the highest score, or none if all tied."""
    best = max(scores)
    if best == min(scores):
        return []
    return [seat for seat, score in enumerate(scores) if score == best]
