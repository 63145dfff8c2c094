"""A game's set-up as a list of fields, each stepped through its values or typed as a number."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from exercises.challenges import LIMIT_SECONDS
from exercises.computers import STRENGTHS, USUAL_STRENGTH
from exercises.phrases import counted
from exercises.rivals import COMPUTERS
from tutor.activities.games.setup import MOST_ROUNDS, TARGETS, Seat, Setup
from tutor.family.field import Field
from tutor.learner.names import GUEST, Learner
from tutor.learner.records import LIMIT_STEPS

_TARGETS = (100, 200, 300, 400, 500)
_WINS = (2, 3, 4, 5, 7, 10)
_SWITCHES = {
    "together": ("Boards", "one each", "Together, on one"),
    "by_sum": ("Score", "count the numbers", "add the numbers"),
    "rerolls": ("Matching dice", "stay", "may be rerolled"),
    "cancel": ("False marks", "cost nothing", "cancel a right one"),
    "two_dice": ("Roll", "two black, one red", "two black: our easy way"),
}


def fields(setup: Setup, learners: Sequence[Learner]) -> list[Field]:
    kind, players = setup.kind, len(setup.seats)
    rows = []
    if len(kind.sizes) > 1:
        rows.append(Field("Players", players, kind.sizes, partial(_resized, setup), str(players)))
    rows += [_seat(setup, place, learners) for place in range(players)]
    for place, name in enumerate(setup.names):
        if (limit := setup.limit_seconds(place)) and setup.seats[place].is_person:
            set_to, text = partial(_with_limit, setup, place), f"{limit} seconds"
            field = Field(f"Time for {name}", limit, LIMIT_STEPS, set_to, text, LIMIT_SECONDS)
            rows.append(field._replace(is_for_grown_ups=True))
    rows += [_rule(setup, name) for name in kind.offered(players)]
    dice = "we roll real dice" if setup.own_dice else "the app rolls"
    return [*rows, Field("Dice", setup.own_dice, (False, True), partial(_with_dice, setup), dice)]


def _seat(setup: Setup, place: int, learners: Sequence[Learner]) -> Field:
    seat = setup.seats[place]
    elsewhere = {it.learner.id for at, it in enumerate(setup.seats) if at != place}
    people = [it for it in learners if it.id not in elsewhere] + [GUEST]
    choices = {it.id: Seat(it) for it in people} | {it: Seat(strength=it) for it in COMPUTERS}
    text = setup.names[place] + (
        f" ({seat.strength} computer)" if seat.strength in STRENGTHS else ""
    )
    return Field(
        f"Player {place + 1}",
        seat.strength or seat.learner.id,
        list(choices),
        lambda key: _with_seat(setup, place, choices[key]),
        text,
    )


def _rule(setup: Setup, name: str) -> Field:
    value, players = setup.rules[name], len(setup.seats)

    def set_to(chosen: Any) -> Setup:
        return replace(setup, choices={**setup.choices, name: chosen})

    if name == "target" and setup.rules.get("by_rounds_won"):
        return Field("Play to", value, _WINS, set_to, f"{counted(value, 'round')} won", TARGETS)
    if name == "target":
        return Field("Play to", value, _TARGETS, set_to, f"{value} points", TARGETS)
    if name == "rounds":
        return Field("Rounds", value, range(players, MOST_ROUNDS + 1, players), set_to, str(value))
    label, *texts = _SWITCHES[name]
    return Field(label, value, (False, True), set_to, texts[value])


def _with_seat(setup: Setup, place: int, seat: Seat) -> Setup:
    return replace(setup, seats=(*setup.seats[:place], seat, *setup.seats[place + 1 :]))


def _with_limit(setup: Setup, place: int, seconds: int) -> Setup:
    return _with_seat(setup, place, replace(setup.seats[place], seconds=seconds))


def _with_dice(setup: Setup, own_dice: bool) -> Setup:
    return replace(setup, own_dice=own_dice)


def _resized(setup: Setup, players: int) -> Setup:
    seats = (*setup.seats, *[Seat(strength=USUAL_STRENGTH)] * players)[:players]
    return replace(setup, seats=seats).tidied()
