"""A game's set-up as a list of fields, with a row for each seat."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from exercises.challenges import LIMIT_SECONDS
from exercises.phrases import counted
from exercises.rivals import COMPUTERS, described
from tutor.activities.games.setup import TARGETS, Seat, Setup, fair_round_counts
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
"""Each rule that is off or on: its label, its words when off, and its words when on."""


def fields(setup: Setup, store: Store) -> list[Field]:
    """Return the whole form: the seats, each person's time limit, the rules and the dice."""
    # While there is room at the table, one more seat is offered, with nobody in it.
    seat_count = min(len(setup.seats) + 1, setup.kind.sizes[-1])
    rows = [_seat_field(setup, place, store.learners) for place in range(seat_count)]
    for place, seat in enumerate(setup.seats):
        if setup.limit_seconds(place) and seat.is_person and store.may_show(seat.learner):
            rows.append(_limit_field(setup, place))
    dice = {False: "the app rolls", True: "we roll real dice"}
    own_dice = Field("Dice", setup.own_dice, dice, partial(_with_dice, setup))
    return [*rows, *rule_fields(setup), own_dice]


def rule_fields(setup: Setup) -> list[Field]:
    return [_rule_field(setup, name) for name in setup.kind.offered(len(setup.seats))]


def _numbers(value: int, offered: Iterable[int], noun: str) -> dict[int, str]:
    """Label the numbers on offer, and the current value even if it is not one of them."""
    return {number: counted(number, noun) for number in sorted({value, *offered})}


def _seat_field(setup: Setup, place: int, learners: Sequence[Learner]) -> Field:
    """Return the field that chooses who sits here. `place` may be the spare seat at the end."""
    before = setup.seats[:place]
    after = setup.seats[place + 1 :]
    current = setup.seats[place] if place < len(setup.seats) else None
    seated_elsewhere = {seat.learner.id for seat in (*before, *after)}
    free_learners = [learner for learner in by_name(learners) if learner.id not in seated_elsewhere]
    labels = {}
    seats = {}
    if current is None or len(setup.seats) > setup.kind.sizes.start:
        labels[_NOBODY] = "nobody"
    for learner in (*free_learners, GUEST):
        labels[learner.id] = learner.name
        seats[learner.id] = Seat(learner)
    for computer in COMPUTERS:
        labels[computer] = described(computer)
        seats[computer] = Seat(strength=computer)
    if current and current.name:
        labels[GUEST.id] = current.name

    def set_to(key: str) -> Setup:
        chosen = () if key == _NOBODY else (seats[key],)
        return replace(setup, seats=(*before, *chosen, *after)).tidied()

    value = _NOBODY
    if current:
        value = current.strength or current.learner.id
    return Field(f"Player {place + 1}", value, labels, set_to)


def _limit_field(setup: Setup, place: int) -> Field:
    seconds = setup.limit_seconds(place)
    choices = _numbers(seconds, LIMIT_STEPS, "second")
    set_to = partial(_with_limit, setup, place)
    label = f"Time for {setup.names[place]}"
    return Field(label, seconds, choices, set_to, typed=LIMIT_SECONDS, is_for_grown_ups=True)


def _rule_field(setup: Setup, name: str) -> Field:
    value = setup.rules[name]

    def set_to(chosen: Any) -> Setup:
        return replace(setup, choices={**setup.choices, name: chosen})

    if name == "target" and setup.rules.get("by_rounds_won"):
        return Field("Play to", value, _numbers(value, _WINS, "won round"), set_to, TARGETS)
    if name == "target":
        return Field("Play to", value, _numbers(value, _TARGETS, "point"), set_to, TARGETS)
    if name == "rounds":
        offered = fair_round_counts(len(setup.seats))
        return Field("Rounds", value, _numbers(value, offered, "round"), set_to)
    label, off, on = _SWITCHES[name]
    return Field(label, value, {False: off, True: on}, set_to)


def _with_limit(setup: Setup, place: int, seconds: int) -> Setup:
    return setup.with_seat(place, replace(setup.seats[place], seconds=seconds))


def _with_dice(setup: Setup, own_dice: bool) -> Setup:
    return replace(setup, own_dice=own_dice)
