"""Earning stops. One that is passed stays so, even when a sitting is moved or the model changes."""

from collections.abc import Collection

from exercises.path import STOPS, Stop
from tutor.household.household import Household
from tutor.learner.earned import Earned
from tutor.learner.names import Learner


def earned_by(household: Household, learner: Learner) -> Earned:
    mastery = household.mastery(learner)
    passed = frozenset(key for key, it in STOPS.items() if mastery.journey.is_passed(it))
    gold = frozenset(key for key in passed if mastery.journey.is_gold(STOPS[key]))
    return Earned(mastery.stars, passed, gold) | household.store.learner(learner.id).earned


def keep_earned(household: Household, learner: Learner, games: Collection[str] = ()) -> None:
    """Write down the stops that the log shows now, and any of `games`."""
    earned = earned_by(household, learner)
    household.store.keep_stops(learner, earned.passed.union(games), earned.gold.union(games))


def waiting_games(household: Household, learner: Learner) -> list[Stop]:
    """The games that end a land which the learner has worked through, and are still to play."""
    journey, passed = household.mastery(learner).journey, earned_by(household, learner).passed
    games = (stop for stop in STOPS.values() if stop.game and stop.key not in passed)
    return [it for it in games if all(journey.is_passed(STOPS[key]) for key in it.needs)]


def note_game_played(household: Household, learner: Learner, game: str) -> None:
    """Playing a land's game to its end passes that stop, win or lose."""
    keys = frozenset(it.key for it in waiting_games(household, learner) if it.game == game)
    keep_earned(household, learner, keys)
