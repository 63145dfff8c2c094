"""What a page can be drawn with. The screens and the browser draw these."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exercises.challenges import Challenge
from exercises.prizes import Prize
from tutor.learner.records import Run
from tutor.learner.seasons import LeagueStanding, Season

if TYPE_CHECKING:  # These are imported late, so that home appears quickly.
    from tutor.activities.drills.results import Results
    from tutor.activities.games.session import GameSession
    from tutor.activities.practice.summary import Summary


class Logo(NamedTuple):
    """Three dice."""


class RivalCard(NamedTuple):
    """A rival's face, and how they play."""

    key: str


class PrizeCard(NamedTuple):
    """A prize, as it would look."""

    prize: Prize


class DrillHistory(NamedTuple):
    """A learner's runs of one drill."""

    challenge: Challenge
    runs: Sequence[Run]


class Ladder(NamedTuple):
    """The league's divisions, and the season so far."""

    standing: LeagueStanding


class SeasonCup(NamedTuple):
    """A season that is over, and what is said of it."""

    season: Season
    words: Sequence[str]


_Picture: TypeAlias = Logo | RivalCard | PrizeCard | DrillHistory | Ladder | SeasonCup
Illustration: TypeAlias = "_Picture | Summary | Results | GameSession[Any]"


def is_a_win(picture: Illustration) -> bool:
    """Whether an ending is worth a cheer."""
    from tutor.activities.drills.results import Results
    from tutor.activities.games.session import GameSession
    from tutor.activities.practice.summary import Summary

    match picture:
        case SeasonCup():
            return bool(picture.season.cup)
        case Results():
            return picture.is_best
        case GameSession():
            return picture.sheet.has_human_winner
        case Summary():
            return bool(picture.gains)
    return False
