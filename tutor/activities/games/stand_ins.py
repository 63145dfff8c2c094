"""The robots that stand in for children who drop out of a game at several devices."""

from collections.abc import Iterable
from typing import Any

from tutor.activities.games.log import Move
from tutor.activities.games.setup import Setup


def absent_seats(setup: Setup) -> list[int]:
    """Return the seats in which a robot is standing in."""
    return [place for place, seat in enumerate(setup.seats) if seat.is_stood_in]


def without_idle_robots(setup: Setup, moves: Iterable[Move[Any]]) -> Setup:
    """Give back each seat whose robot never had to play, so that the result is the child's own."""
    played_by_a_robot = {move.before.seat for move in moves if move.is_by_a_stand_in}
    for place in absent_seats(setup):
        if place not in played_by_a_robot:
            setup = setup.with_seat(place, setup.seats[place].given_back())
    return setup
