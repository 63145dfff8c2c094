"""Earning stops and buying prizes. They stay, even when a sitting is moved or the model changes."""

from exercises.errors import Illegal
from exercises.path import STOPS, Stop
from exercises.phrases import counted
from exercises.prizes import Prize
from tutor.household.household import Household
from tutor.learner.earned import Earned, Win
from tutor.learner.names import Learner


def earned_by(household: Household, learner: Learner) -> Earned:
    """What the learner's log shows now, together with whatever was saved before."""
    mastery = household.mastery(learner)
    journey = mastery.journey
    passed = frozenset(key for key in STOPS if journey.is_passed(STOPS[key]))
    gold = frozenset(key for key in passed if journey.is_gold(STOPS[key]))
    from_the_log = Earned(mastery.stars.in_all, passed, gold, old_stars=mastery.stars.before_rounds)
    saved = household.store.learner(learner.id).earned
    return from_the_log | saved


def save_earned(household: Household, learner: Learner) -> None:
    """Write down the stops that the log shows now."""
    earned = earned_by(household, learner)
    household.store.earnings.save_stops(learner, earned.passed, earned.gold)


def stars_wanted(earned: Earned) -> str:
    """A sentence on how many more stars the next prize takes. Empty if there are enough."""
    short = earned.price - earned.to_spend
    return f"You need {counted(short, 'more star')} for it." if short > 0 else ""


def check_can_buy(earned: Earned, prize: Prize) -> None:
    if prize in earned.prizes:
        raise Illegal(f"You have the {prize.title} already.")
    if wanted := stars_wanted(earned):
        raise Illegal(wanted)


def buy(household: Household, learner: Learner, prize: Prize, price: int) -> None:
    """Buy a prize at the price that the child was told, and put it to use at once."""
    earned = earned_by(household, learner)
    check_can_buy(earned, prize)
    today = household.clock.today().toordinal()
    household.store.earnings.save_win(learner, Win.bought(prize, price, today))
    household.store.set_setting(learner, prize.kind, prize.key)


def waiting_games(household: Household, learner: Learner) -> list[Stop]:
    """The games that end a land which the learner has worked through, and are still to play."""
    journey = household.mastery(learner).journey
    passed = earned_by(household, learner).passed
    games = (stop for stop in STOPS.values() if stop.game and stop.key not in passed)
    return [stop for stop in games if all(journey.is_passed(STOPS[key]) for key in stop.needs)]


def note_game_played(
    household: Household, learner: Learner, game: str, rival: str, *, has_won: bool
) -> None:
    """Playing a land's game to its end passes that stop, and a win turns it gold.

    Until the land has been worked through, only a game against the stop's own rival counts.
    """
    waiting = waiting_games(household, learner)
    stops = [stop for stop in STOPS.values() if stop.game == game]
    passed = {stop.key for stop in stops if stop in waiting or stop.rival == rival}
    gold = passed if has_won else set()
    save_earned(household, learner)
    household.store.earnings.save_stops(learner, passed, gold)
