"""A game's set-up as a list of fields, with a row for each seat."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from exercises.challenges import LIMIT_SECONDS
from exercises.phrases import counted
from exercises.rivals import COMPUTERS, described
from tutor.activities.games.setup import MOST_ROUNDS, TARGETS, Seat, Setup
from tutor.household.field import Field
from tutor.learner.names import GUEST, Learner, by_name
from tutor.learner.records import LIMIT_STEPS
from tutor.store.store import Store

_NOBODY = "nobody"
_TARGETS = (100, 200, 300, 400, 500)
_WINS = (2, 3, 4, 5, 7, 10)
_SWITCHES = {
    "together": ("Boards", "one each", "Together, on one"),
    "by_sum": ("Score", "count the numbers", "add the numbers"),
    "rerolls": ("Matching dice", "stay", "may be rerolled"),
    "cancel": ("False marks", "cost nothing", "cancel a right one"),
    "two_dice": ("Roll", "two black, one red", "two black: our easy way"),
}


def fields(setup: Setup, store: Store) -> list[Field]:
    """While there is room at the table, one more seat is offered, with nobody in it."""
    places = range(min(len(setup.seats) + 1, setup.kind.sizes[-1]))
    rows = [_seat(setup, place, store.learners) for place in places]
    for place, seat in enumerate(setup.seats):
        limit = setup.limit_seconds(place)
        if limit and seat.is_person and store.may_show(seat.learner):
            choices = _numbers(limit, LIMIT_STEPS, "second")
            set_to = partial(_with_limit, setup, place)
            label = f"Time for {setup.names[place]}"
            rows.append(Field(label, limit, choices, set_to, LIMIT_SECONDS, True))
    dice = {False: "the app rolls", True: "we roll real dice"}
    own_dice = Field("Dice", setup.own_dice, dice, partial(_with_dice, setup))
    return [*rows, *rule_fields(setup), own_dice]


def rule_fields(setup: Setup) -> list[Field]:
    return [_rule(setup, name) for name in setup.kind.offered(len(setup.seats))]


def _numbers(value: int, offered: Iterable[int], noun: str) -> dict[int, str]:
    return {number: counted(number, noun) for number in sorted({value, *offered})}


def _seat(setup: Setup, place: int, learners: Sequence[Learner]) -> Field:
    elsewhere = {seat.learner.id for at, seat in enumerate(setup.seats) if at != place}
    people = [learner for learner in by_name(learners) if learner.id not in elsewhere] + [GUEST]
    seats = {learner.id: Seat(learner) for learner in people} | {
        computer: Seat(strength=computer) for computer in COMPUTERS
    }
    names = {learner.id: learner.name for learner in people} | {
        computer: described(computer) for computer in COMPUTERS
    }
    if setup.seats[place:] and setup.seats[place].name:
        names[GUEST.id] = setup.seats[place].name
    seated = [seat.strength or seat.learner.id for seat in setup.seats[place : place + 1]]
    if not seated or len(setup.seats) > setup.kind.sizes.start:
        names = {_NOBODY: "nobody"} | names

    def set_to(key: str) -> Setup:
        chosen = [] if key == _NOBODY else [seats[key]]
        changed = (*setup.seats[:place], *chosen, *setup.seats[place + 1 :])
        return replace(setup, seats=changed).tidied()

    return Field(f"Player {place + 1}", seated[0] if seated else _NOBODY, names, set_to)


def _rule(setup: Setup, name: str) -> Field:
    value = setup.rules[name]
    players = len(setup.seats)

    def set_to(chosen: Any) -> Setup:
        return replace(setup, choices={**setup.choices, name: chosen})

    if name == "target" and setup.rules.get("by_rounds_won"):
        return Field("Play to", value, _numbers(value, _WINS, "won round"), set_to, TARGETS)
    if name == "target":
        return Field("Play to", value, _numbers(value, _TARGETS, "point"), set_to, TARGETS)
    if name == "rounds":
        offered = range(players, MOST_ROUNDS + 1, players)
        return Field("Rounds", value, _numbers(value, offered, "round"), set_to)
    label, off, on = _SWITCHES[name]
    return Field(label, value, {False: off, True: on}, set_to)


def _with_limit(setup: Setup, place: int, seconds: int) -> Setup:
    return setup.with_seat(place, replace(setup.seats[place], seconds=seconds))


def _with_dice(setup: Setup, own_dice: bool) -> Setup:
    return replace(setup, own_dice=own_dice)
