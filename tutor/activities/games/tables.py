"""Game night: visitors' names, and the players who last sat down together."""

from contextlib import suppress
from dataclasses import replace

from tutor.activities.games.lobby import SPOILED
from tutor.activities.games.setup import GameKind, Setup, seated
from tutor.learner.names import Learner, name_key, new_name
from tutor.store.store import Store


def nameless_visitors(setup: Setup) -> list[int]:
    """Their seats. A guest who plays only computers needs no name."""
    if setup.people < 2:
        return []
    seats = enumerate(setup.seats)
    return [place for place, seat in seats if seat.is_person and not (seat.is_learner or seat.name)]


def with_name(store: Store, setup: Setup, place: int, typed: str) -> Setup:
    """It must differ from every learner's, so that no game seems to be theirs."""
    if not name_key(typed):
        return setup
    visitors = [Learner("", seat.name) for seat in setup.seats if seat.name]
    seats = list(setup.seats)
    seats[place] = replace(seats[place], name=new_name(typed, [*store.learners, *visitors]))
    return replace(setup, seats=tuple(seats))


def last_table(store: Store, learner: Learner) -> Setup | None:
    """Of the latest game that the learner played with other people."""
    for saved in reversed(store.games.of(learner)):
        with suppress(*SPOILED):
            if not saved.is_against_computers:
                return Setup.from_data(saved.key, saved.setup, store.player)
    return None


def people_at(table: Setup) -> list[str]:
    return [name for name, seat in zip(table.names, table.seats, strict=True) if seat.is_person]


def at_the_same_table(table: Setup, kind: GameKind) -> Setup:
    """As many of the same people as the game seats. Computers fill any seat that it still needs."""
    if kind is table.kind:
        return Setup(kind, table.seats, table.choices, table.own_dice).tidied()
    people = [replace(seat, seconds=0) for seat in table.seats if seat.is_person][: kind.sizes[-1]]
    computers = seated([], max(kind.sizes.start - len(people), 0))
    return Setup(kind, (*people, *computers), own_dice=table.own_dice)
