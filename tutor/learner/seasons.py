"""A child's seasons in the league, worked out from the games that they have finished."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from exercises.divisions import (
    CUPS,
    POINTS_FOR_A_WIN,
    POINTS_FOR_WORK,
    POINTS_TO_CLIMB,
    SEASON_GAMES,
    Division,
)
from tutor.learner.work import Work


class Played(NamedTuple):
    """A finished game of the league."""

    id: str
    day: date
    division: Division | None
    """Where it was dealt. None if it was dealt to another child, and then moved to this one."""
    work: Work
    won: bool
    """A tie is a win for both, as in the games' own rules."""
    is_timed: bool = False

    @property
    def points(self) -> int:
        for_work = POINTS_FOR_WORK if self.work.is_careful else 0
        for_the_win = POINTS_FOR_A_WIN if self.won else 0
        return for_work + for_the_win


@dataclass(frozen=True)
class Season:
    """Up to five games in one division."""

    number: int
    division: Division
    games: tuple[Played, ...] = ()

    @property
    def points(self) -> int:
        return sum(game.points for game in self.games)

    @property
    def games_left(self) -> int:
        return SEASON_GAMES - len(self.games)

    @property
    def points_wanted(self) -> int:
        """How many more it takes to climb."""
        return max(POINTS_TO_CLIMB - self.points, 0)

    @property
    def can_still_climb(self) -> bool:
        return self.points_wanted <= self.games_left * (POINTS_FOR_WORK + POINTS_FOR_A_WIN)

    @property
    def cup(self) -> str:
        """Its metal. A season that was mostly skipped or guessed has none."""
        if not Work.summed(game.work for game in self.games).was_tried:
            return ""
        return next(metal for metal, fewest in CUPS.items() if self.points >= fewest)

    @property
    def speed(self) -> int:
        """Numbers a minute against the clock. It is 0 unless there were points enough to climb."""
        work = Work.summed(game.work for game in self.games if game.is_timed)
        if self.points_wanted:
            return 0
        return round(60 * work.found / max(work.seconds, 1.0))


@dataclass(frozen=True)
class Standing:
    """The season under way, and those that are over."""

    season: Season
    past: tuple[Season, ...] = ()

    @property
    def division(self) -> Division:
        return self.season.division

    @property
    def has_won_a_place(self) -> bool:
        """Whether a season has earned the next division, which the red die has kept shut."""
        earned = (season for season in self.past if not season.points_wanted)
        was_here = any(season.division is self.division for season in earned)
        return was_here and self.division.above is not None

    def season_of(self, game_id: str) -> Season | None:
        for season in (self.season, *self.past):
            if any(game.id == game_id for game in season.games):
                return season
        return None

    def best_at_the_top(self, before: Season) -> Season | None:
        """The fastest, or with no clock the one with most points."""
        earlier = [season for season in self.past if season.number < before.number]
        at_the_top = [season for season in earlier if not season.division.above]
        return max(at_the_top, key=lambda season: (season.speed, season.points), default=None)

    def moved_to(self, division: Division) -> "Standing":
        return replace(self, season=Season(len(self.past) + 1, division))


def standing_after(games: Sequence[Played], start: Division, *, can_take_away: bool) -> Standing:
    """`start` is where the child would be placed today. Their first game settles that for good."""
    first = next((game.division for game in games if game.division), start)
    standing = Standing(Season(1, first))
    for game in games:
        if can_take_away and not game.division:
            standing = _let_through(standing)
        standing = _after(standing, game)
    return _let_through(standing) if can_take_away else standing


def _let_through(standing: Standing) -> Standing:
    """For a child who is ready for the red die."""
    above = standing.division.above
    return standing.moved_to(above) if above and standing.has_won_a_place else standing


def _after(standing: Standing, game: Played) -> Standing:
    if game.division and game.division.number > standing.division.number:
        # The child did get there, whatever has become of their earlier games. Nobody goes down.
        standing = standing.moved_to(game.division)
    season = replace(standing.season, games=(*standing.season.games, game))
    if season.games_left:
        return replace(standing, season=season)
    return Standing(season, (*standing.past, season)).moved_to(_division_after(season))


def _division_after(season: Season) -> Division:
    """The first division with a red die is not entered by points alone."""
    division = season.division
    if division.above and division.has_red_die and not season.points_wanted:
        return division.above
    return division


def highest(standings: Iterable[Standing]) -> Standing:
    """Of equals, the first."""
    return max(standings, key=lambda standing: standing.division.number)
