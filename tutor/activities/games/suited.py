"""The games that the rivals offer, and those that end the lands of the path."""

from dataclasses import replace
from typing import Any

from exercises.path import Stop
from exercises.rivals import RIVALS
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.household.household import Household
from tutor.household.league import can_take_away
from tutor.learner.names import Learner

_SHORT_RULES: dict[str, dict[str, Any]] = {
    "color-up": {"target": 6},
    "color-up-race": {"target": 170},
    "color-up-advanced": {"target": 150},
}
"""The targets for a game on the path.

They make it last two or three minutes, and six rounds or more where products are the point.
"""


def against(household: Household, learner: Learner, rival: str, game: str = "") -> Setup:
    """Set up a game against a rival, by default its own. A child who only adds gets no red die."""
    kind = GAMES[game or RIVALS[rival].game]
    empty_seats = max(kind.sizes.start - 2, 0)
    seats = seated([learner], 1, rival) + seated([], empty_seats, "easy")
    only_adds = "two_dice" in kind.options and not can_take_away(household.mastery(learner))
    choices = {"two_dice": True} if only_adds else {}
    return Setup(kind, seats, choices)


def for_stop(household: Household, learner: Learner, stop: Stop) -> Setup:
    """Set up the short game that ends a land of the path."""
    setup = against(household, learner, stop.rival, stop.game)
    short_rules = _SHORT_RULES.get(setup.kind.key, {})
    return replace(setup, choices={**setup.choices, **short_rules})
