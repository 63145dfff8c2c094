"""The game that suits a child just now, and the games that the rivals offer."""

from exercises.path import STOPS, Stop
from exercises.rivals import RIVALS
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.household.earned import earned_by, waiting_games
from tutor.household.household import Household
from tutor.learner.names import Learner

_ENDINGS = [stop for stop in STOPS.values() if stop.game]


def against(household: Household, learner: Learner, rival: str, game: str = "") -> Setup:
    """By default, the rival's own game. A child who only adds is spared the red die."""
    kind = GAMES[game or RIVALS[rival].game]
    others = seated([], kind.sizes.start - 2, "easy") if kind.sizes.start > 2 else ()
    only_adds = "two_dice" in kind.options and not household.mastery(learner).subtracts
    return Setup(
        kind, (*seated([learner], 1, rival), *others), {"two_dice": True} if only_adds else {}
    )


def for_stop(household: Household, learner: Learner, stop: Stop) -> Setup:
    return against(household, learner, stop.rival, stop.game)


def for_learner(household: Household, learner: Learner) -> Setup:
    """A land's game, if one is waiting. Else the two games take turns, once both suit."""
    if waiting := waiting_games(household, learner):
        return for_stop(household, learner, waiting[0])
    passed = earned_by(household, learner).passed
    rival = next((it.rival for it in _ENDINGS if it.key not in passed), _ENDINGS[-1].rival)
    game = "13-up-steal" if "steals" in passed else "13-up"
    had_a_board = any(
        GAMES[it.key].family != "color-up" for it in household.store.games(learner)[-1:]
    )
    if had_a_board and household.mastery(learner).can_work("multiply"):
        game = "color-up"
    return against(household, learner, rival, game)
