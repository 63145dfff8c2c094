"""Game night: visitors' names, and the players who last sat down together."""

from contextlib import suppress
from dataclasses import replace

from tutor.activities.games.lobby import SPOILED
from tutor.activities.games.setup import GameKind, Setup, seated
from tutor.learner.names import Learner, name_key, new_name
from tutor.store.store import Store


def nameless_visitors(setup: Setup) -> list[int]:
    """Return the seats of the guests who need a name. One who plays only computers needs none."""
    if setup.people < 2:
        return []
    places = []
    for place, seat in enumerate(setup.seats):
        is_a_visitor = seat.is_person and not seat.is_learner
        if is_a_visitor and not seat.name:
            places.append(place)
    return places


def with_name(store: Store, setup: Setup, place: int, typed: str) -> Setup:
    """Name a visitor. The name must differ from every learner's, so that no game seems theirs."""
    if not name_key(typed):
        return setup
    visitors = [Learner("", seat.name) for seat in setup.seats if seat.name]
    name = new_name(typed, [*store.learners, *visitors])
    return setup.with_seat(place, replace(setup.seats[place], name=name))


def last_table(store: Store, learner: Learner) -> Setup | None:
    """Return the set-up of the latest game that the learner played with other people."""
    for saved in reversed(store.games.of(learner)):
        with suppress(*SPOILED):
            if not saved.is_against_computers:
                return Setup.from_data(saved.key, saved.setup, store.player)
    return None


def people_at(table: Setup) -> list[str]:
    return [name for name, seat in zip(table.names, table.seats, strict=True) if seat.is_person]


def at_the_same_table(table: Setup, kind: GameKind) -> Setup:
    """Set up a game for as many of the same people as it seats. Computers make up the numbers."""
    if kind is table.kind:
        return Setup(kind, table.seats, table.choices, table.own_dice).tidied()
    people = [replace(seat, seconds=0) for seat in table.seats if seat.is_person]
    people = people[: kind.sizes[-1]]
    empty_seats = max(kind.sizes.start - len(people), 0)
    computers = seated([], empty_seats)
    return Setup(kind, (*people, *computers), own_dice=table.own_dice)
