"""The game and the rival that suit a child just now, and the games that the rivals offer."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from exercises.path import STOPS, Stop
from exercises.rivals import COMPUTERS, RIVALS
from exercises.skills import SKILLS
from exercises.thirteen_up.solver import WayKind
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.games.tally import contests, winners_of
from tutor.household.assignment import focus_for
from tutor.household.earned import waiting_games
from tutor.household.household import Household
from tutor.learner.model.ability import taught
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.selection.plan import Plan

_SHORT_RULES: dict[str, dict[str, Any]] = {
    "color-up": {"target": 6},
    "color-up-race": {"target": 170},
    "color-up-advanced": {"target": 150},
}
"""For two or three minutes, and six rounds or more where products are the point."""
_WITH_STEALS, _WITH_PRODUCTS = "13-up-steal", "color-up"
_IN_TURN = (_WITH_STEALS, "color-up-race", _WITH_STEALS, "21-up", _WITH_STEALS, "color-up-advanced")
"""For a child with nothing left to learn."""
_FOR_A_CHANGE = {
    "13-up": "13-up-sum",
    _WITH_PRODUCTS: "bingo-bango-bongo",
    "color-up-race": _WITH_STEALS,
}
"""Every third day, a game that still has today's work in it."""
_SHARE_TO_WIN = 0.6
_LADDER = list(RIVALS)


def against(household: Household, learner: Learner, rival: str, game: str = "") -> Setup:
    """By default, the rival's own game. A child who only adds is spared the red die."""
    kind = GAMES[game or RIVALS[rival].game]
    others = seated([], kind.sizes.start - 2, "easy") if kind.sizes.start > 2 else ()
    only_adds = "two_dice" in kind.options and not _is_ready_for_red(household.mastery(learner))
    return Setup(
        kind, (*seated([learner], 1, rival), *others), {"two_dice": True} if only_adds else {}
    )


def _is_ready_for_red(mastery: Mastery) -> bool:
    """One right answer to 5 − 2 is not enough."""
    is_past = mastery.journey.is_past
    stops = (STOPS[key] for key in ("count-back", "black-less-red"))
    return taught("subtract", mastery.grade) or any(map(is_past, stops))


def for_stop(household: Household, learner: Learner, stop: Stop) -> Setup:
    return _short(against(household, learner, stop.rival, stop.game))


def _short(setup: Setup) -> Setup:
    return replace(setup, choices={**setup.choices, **_SHORT_RULES.get(setup.kind.key, {})})


def for_today(household: Household, learner: Learner) -> Setup:
    """A game that uses today's work. A land's game comes first, unless it would be too easy."""
    game, rung = _game_for(household, learner), _rung(household, learner)
    for stop in waiting_games(household, learner):
        is_a_match = _LADDER.index(stop.rival) >= rung
        if stop.game == game if game == _WITH_PRODUCTS else is_a_match:
            return for_stop(household, learner, stop)
    days = _day_number(household, learner)
    if not days % 3:
        game = _FOR_A_CHANGE.get(game, game)
    if game != _WITH_STEALS and not days % 2:
        rung = min(rung + 1, len(_LADDER) - 1)  # Luck decides these, so a new face costs nothing.
    return _short(against(household, learner, _LADDER[rung], game))


def _day_number(household: Household, learner: Learner) -> int:
    """Among the learner's days of practice. It is the same all day, so home can name the game."""
    today = household.clock.today().toordinal()
    return len(household.mastery(learner).seconds_by_day.keys() - {today}) + 1


def _game_for(household: Household, learner: Learner) -> str:
    mastery, today = household.mastery(learner), household.clock.today()
    learner = household.store.learner(learner.id)
    plan = Plan(mastery, today, focus_for(learner, today), household.dice)
    stop = plan.gap if plan.gap and plan.main.land != "tables" else plan.main
    if mastery.journey.is_passed(stop) and not (plan.gap or plan.focus.skills):
        return _IN_TURN[_day_number(household, learner) % len(_IN_TURN)]
    game = _WITH_PRODUCTS if stop.land == "tables" else SKILLS[stop.skill].game
    can_search = mastery.journey.is_past(STOPS["whole-search"])
    return _WITH_STEALS if game == "13-up" and can_search else game


def _rung(household: Household, learner: Learner) -> int:
    """It starts below the child's own searching. Then each game of skill moves it a little."""
    mastery = household.mastery(learner)
    if not mastery.journey.is_past(STOPS["all-three"]):
        return int(_is_ready_for_red(mastery))
    level = mastery.ability.level("13-up")
    rung = float(max(sum(_finds(rival) < level for rival in _LADDER) - 1, 0))
    for saved, setup in contests(household.store, learner):
        if setup.rules.get("unaided") and any(seat.strength in RIVALS for seat in setup.seats):
            has_won = winners_of(saved, setup) == [saved.place]
            rung = min(max(rung + has_won - _SHARE_TO_WIN, 0), len(_LADDER) - 1)
    return round(rung)


def _finds(rival: str) -> float:
    return fmean(COMPUTERS[rival].finds[kind] for kind in WayKind if kind is not WayKind.MANY_DICE)
