"""What a child is told of the league: a game's points, a season's end, and the way up."""

from exercises.divisions import (
    POINTS_FOR_A_WIN,
    POINTS_FOR_WORK,
    POINTS_TO_CLIMB,
    RED_DIE_STOP,
    SEASON_GAMES,
)
from exercises.path import STOPS
from exercises.phrases import counted
from tutor.activities.games.setup import Setup
from tutor.household.household import Household
from tutor.household.league import standing_of
from tutor.learner.seasons import LeagueStanding, Played, Season

_FOR_WORK = counted(POINTS_FOR_WORK, "point")
_MOST_POINTS = SEASON_GAMES * (POINTS_FOR_WORK + POINTS_FOR_A_WIN)
_WAY_TO_RED = f"Pass {STOPS[RED_DIE_STOP].name} on your map"


def after_game(household: Household, setup: Setup, game_id: str) -> list[str]:
    """Say what a game earned in the league, and how the season stands. Empty if it is not in it."""
    if not setup.division:
        return []
    learner = setup.seats[0].learner
    standing = standing_of(household.store, learner, household.mastery(learner))
    season = standing.season_of(game_id)
    if season is None:
        return []
    game = next(game for game in season.games if game.id == game_id)
    so_far = f"This season: {counted(season.points, 'point')}."
    is_season_still_on = season is standing.season
    if is_season_still_on:
        return [_points_of(game), f"{so_far} {how_far(standing)}"]
    return [_points_of(game), *season_ending(standing, season)]


def _points_of(game: Played) -> str:
    """Say what a game earned for careful work and for a win, or how to earn it next time."""
    work = game.work
    if not work.was_tried:
        return "Take your time and try each one, to get points."
    if work.is_careful:
        text = f"Careful work gets you {_FOR_WORK}!"
    else:
        slips = counted(work.slips, "slip")
        allowed = f"{work.slips_allowed} at most" if work.slips_allowed else "none"
        text = f"You had {slips}. Have {allowed}, to get {_FOR_WORK}."
    if game.won:
        return f"{text} First place gets you {counted(POINTS_FOR_A_WIN, 'point')}!"
    return text


def how_far(standing: LeagueStanding) -> str:
    """Say what the child still needs in this season, to move up or to beat their best."""
    season = standing.season
    above = season.division.above
    to_play = f"You have {counted(season.games_left, 'game')} to play."
    if above is None:
        return f"{_to_beat(standing.best_at_the_top(season))} {to_play}"
    if standing.has_won_a_place and standing.can_take_away:
        return f"{above.name} opens after this season! {to_play}"
    if standing.has_won_a_place:
        return f"You won a place in {above.name}! {_WAY_TO_RED} to open it."
    if not season.points_wanted:
        return f"That is enough for {above.name}! {to_play}"
    if not season.can_still_climb:
        return f"{to_play} Next season, try again for {above.name}."
    noun = "more point" if season.points else "point"
    points = counted(season.points_wanted, noun)
    return f"Get {points} to reach {above.name}. {to_play}"


def _to_beat(best: Season | None) -> str:
    """Give a goal in the top division, where there is no climbing left to do."""
    if best is None:
        return "Set your best season at the top!"
    if best.speed:
        return f"Beat your best season: {best.speed} numbers a minute."
    if best.points == _MOST_POINTS:
        return f"Can you get all {_MOST_POINTS} points again?"
    return f"Beat your best season: {counted(best.points, 'point')}."


def season_ending(standing: LeagueStanding, season: Season) -> list[str]:
    """Say how a finished season went, and then what it led to."""
    cup = f"You win a {season.cup} cup!" if season.cup else "Try each question to win a cup."
    points = counted(season.points, "point")
    ended = f"Season {season.number} ends with {points}. {cup}"
    return [ended, _what_it_led_to(standing, season)]


def _what_it_led_to(standing: LeagueStanding, season: Season) -> str:
    above = season.division.above
    if above is None:
        return _against_the_best(season, standing.best_at_the_top(season))
    if standing.division.number >= above.number:
        return f"You move up to {above.name}!"
    if standing.has_won_a_place:
        return f"You won a place in {above.name}! {_WAY_TO_RED} to open it."
    return f"It takes {POINTS_TO_CLIMB} points to reach {above.name}. You can try again!"


def _against_the_best(season: Season, best: Season | None) -> str:
    """Compare a season in the top division with the best one before it."""
    speed = f"You found {season.speed} numbers a minute. " if season.speed else ""
    if best is None:
        return f"{speed}Now try to beat this season!"
    if (season.speed, season.points) > (best.speed, best.points):
        return f"{speed}That is your best season yet!"
    return f"{speed}{_to_beat(best)}"
