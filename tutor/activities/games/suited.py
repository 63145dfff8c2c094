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
"""For two or three minutes, and six rounds or more where products are the point."""


def against(household: Household, learner: Learner, rival: str, game: str = "") -> Setup:
    """By default, the rival's own game. A child who only adds is spared the red die."""
    kind = GAMES[game or RIVALS[rival].game]
    others = seated([], kind.sizes.start - 2, "easy") if kind.sizes.start > 2 else ()
    only_adds = "two_dice" in kind.options and not can_take_away(household.mastery(learner))
    return Setup(
        kind, (*seated([learner], 1, rival), *others), {"two_dice": True} if only_adds else {}
    )


def for_stop(household: Household, learner: Learner, stop: Stop) -> Setup:
    setup = against(household, learner, stop.rival, stop.game)
    return replace(setup, choices={**setup.choices, **_SHORT_RULES.get(setup.kind.key, {})})
