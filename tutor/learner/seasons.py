"""A child's seasons in the league, worked out from the games that they have finished."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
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


class Dealt(NamedTuple):
    """Where in the league a game was dealt."""

    season: int
    division: Division


class Played(NamedTuple):
    """A finished game of the league."""

    id: str
    day: date
    dealt: Dealt | None
    """None if it was dealt to another child, and then moved to this one."""
    work: Work
    won: bool
    """A tie is a win for both, as in the games' own rules."""
    is_timed: bool = False

    @property
    def points(self) -> int:
        """A game that was mostly skipped or guessed has none, even if luck won it."""
        if not self.work.was_tried:
            return 0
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
    def is_climbing(self) -> bool:
        """Whether there is a division above, and more points are needed to reach it."""
        return self.points_wanted > 0 and self.division.above is not None

    @property
    def can_still_climb(self) -> bool:
        return self.points_wanted <= self.games_left * (POINTS_FOR_WORK + POINTS_FOR_A_WIN)

    @property
    def cup(self) -> str:
        """The metal of the season's cup. Empty if the season was mostly skipped or guessed."""
        if not Work.summed(game.work for game in self.games).was_tried:
            return ""
        return next(metal for metal, fewest in CUPS.items() if self.points >= fewest)

    @property
    def speed(self) -> int:
        """Numbers a minute against the clock. It is 0 unless there were points enough to climb."""
        if self.points_wanted:
            return 0
        work = Work.summed(game.work for game in self.games if game.is_timed)
        return round(60 * work.found / max(work.seconds, 1.0))


@dataclass(frozen=True)
class LeagueStanding:
    """The season under way, and those that are over."""

    season: Season
    past: tuple[Season, ...] = ()
    can_take_away: bool = True

    @property
    def division(self) -> Division:
        return self.season.division

    @property
    def has_won_a_place(self) -> bool:
        """Whether a season has earned the next division, which the red die has kept shut."""
        if self.division.has_red_die:
            return False
        seasons_here = [season for season in self.past if season.division is self.division]
        return any(season.points_wanted == 0 for season in seasons_here)

    def season_of(self, game_id: str) -> Season | None:
        for season in (self.season, *self.past):
            if any(game.id == game_id for game in season.games):
                return season
        return None

    def best_at_the_top(self, before: Season) -> Season | None:
        """The best earlier season in the top division: the fastest, and then by points."""
        earlier = [season for season in self.past if season.number < before.number]
        at_the_top = [season for season in earlier if not season.division.above]
        return max(at_the_top, key=lambda season: (season.speed, season.points), default=None)


def standing_after(
    games: Sequence[Played], waiting: Dealt | None, start: Division, *, can_take_away: bool
) -> LeagueStanding:
    """Sort a child's finished games into seasons, and find the division that they have reached.

    `games` are in the order that they ended. `waiting` is the deal of any unfinished game, and
    `start` is the division for a child who has never been dealt one.

    Each game stays in the season that it was dealt in, so neither a wrong clock nor games from
    another computer can undo a season.
    """
    deals = [game.dealt for game in games if game.dealt]
    if waiting:
        deals.append(waiting)
    last_dealt_season = max((deal.season for deal in deals), default=0)
    reached = _highest(deal.division for deal in deals) if deals else start
    by_season = _by_season(games)
    past: list[Season] = []
    left_over: list[Played] = []
    for number in count(1):
        counted, left_over = _fill_season(by_season.pop(number, []), left_over)
        is_under_way = len(counted) < SEASON_GAMES and number >= last_dealt_season
        if is_under_way:
            break
        if not counted:
            continue
        divisions = _divisions_dealt_in(number, counted)
        if divisions or number >= last_dealt_season:
            season = Season(number, _highest(divisions or [reached]), counted)
            reached = _highest([reached, _division_after(season)])
        else:
            # All its games were moved here. The games dealt since then say where it led.
            division = past[-1].division if past else start
            season = Season(number, division, counted)
        past.append(season)
    standing = LeagueStanding(Season(number, reached, counted), tuple(past), can_take_away)
    has_begun = counted or (waiting and waiting.season == number)
    may_meet_the_red_die = standing.has_won_a_place and can_take_away
    if reached.above and may_meet_the_red_die and not has_begun:
        return replace(standing, season=Season(number, reached.above))
    return standing


def _divisions_dealt_in(season_number: int, games: Iterable[Played]) -> list[Division]:
    """The divisions of those games that were dealt to this child in this season."""
    deals = [game.dealt for game in games if game.dealt]
    return [deal.division for deal in deals if deal.season == season_number]


def _by_season(games: Sequence[Played]) -> dict[int, list[Played]]:
    """Group games by season. One that was moved to the child goes with their game before it."""
    seasons: dict[int, list[Played]] = defaultdict(list)
    number = 1
    for game in games:
        if game.dealt:
            number = game.dealt.season
        seasons[number].append(game)
    return seasons


def _fill_season(
    games: Sequence[Played], left_over: Sequence[Played]
) -> tuple[tuple[Played, ...], list[Played]]:
    """Return the games that count in a season, and those left over for the next.

    After a merge or an import a season may have too many of its own, and then the best five count.
    Any room goes first to games left over from earlier seasons.
    """
    own = [game for game in games if game.dealt]
    best = sorted(own, key=lambda game: -game.points)[:SEASON_GAMES]
    best_in_order = [game for game in own if game in best]
    others = [game for game in games if game not in best]
    in_line = [*best_in_order, *left_over, *others]
    return tuple(in_line[:SEASON_GAMES]), in_line[SEASON_GAMES:]


def _division_after(season: Season) -> Division:
    """Where a season's points lead. They alone never open the first division with a red die."""
    division = season.division
    if division.above and division.has_red_die and not season.points_wanted:
        return division.above
    return division


def _highest(divisions: Iterable[Division]) -> Division:
    return max(divisions, key=lambda division: division.number)
