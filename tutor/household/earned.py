"""Earning stops and prizes. They stay earned, even when a sitting is moved or the model changes."""

from collections.abc import Collection

from exercises.path import STOPS, Stop
from tutor.household.household import Household
from tutor.learner.earned import Earned, Win
from tutor.learner.names import Learner


def earned_by(household: Household, learner: Learner) -> Earned:
    mastery = household.mastery(learner)
    passed = frozenset(key for key, it in STOPS.items() if mastery.journey.is_passed(it))
    gold = frozenset(key for key in passed if mastery.journey.is_gold(STOPS[key]))
    return Earned(mastery.stars, passed, gold) | household.store.learner(learner.id).earned


def keep_earned(household: Household, learner: Learner, games: Collection[str] = ()) -> None:
    """Write down the stops that the log shows now, and any of `games`."""
    earned = earned_by(household, learner)
    household.store.earnings.keep_stops(
        learner, earned.passed.union(games), earned.gold.union(games)
    )


def award_a_prize(household: Household, learner: Learner) -> bool:
    """The one that they are working toward, if a milestone is waiting and today has had none."""
    learner, today = household.store.learner(learner.id), household.clock.today()
    earned, mastery = earned_by(household, learner), household.mastery(learner)
    milestone = earned.next_milestone(len(mastery.seconds_by_day), len(mastery.known(today)))
    prize = earned.wish(learner.settings)
    if not (milestone and prize) or earned.won_on(today.toordinal()):
        return False
    household.store.earnings.keep_win(learner, Win(today.toordinal(), milestone, prize))
    household.store.set_setting(learner, prize.kind, prize.key)
    return True


def waiting_games(household: Household, learner: Learner) -> list[Stop]:
    """The games that end a land which the learner has worked through, and are still to play."""
    journey, passed = household.mastery(learner).journey, earned_by(household, learner).passed
    games = (stop for stop in STOPS.values() if stop.game and stop.key not in passed)
    return [stop for stop in games if all(journey.is_passed(STOPS[key]) for key in stop.needs)]


def note_game_played(household: Household, learner: Learner, game: str, rival: str) -> None:
    """Playing a land's game to its end passes that stop, win or lose. Early, it takes its rival."""
    waiting, stops = waiting_games(household, learner), STOPS.values()
    keys = {
        stop.key for stop in stops if stop.game == game and (stop in waiting or stop.rival == rival)
    }
    keep_earned(household, learner, keys)
