"""Start a game, and remember how each learner likes to play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tutor.activities.games.color_up import ColorUpSession
from tutor.activities.games.session import GameSession
from tutor.activities.games.setup import GAMES, GameKind, Setup, seated, with_players
from tutor.activities.games.thirteen_up import ThirteenUpSession
from tutor.activities.tasks.lesson import Lesson, first_board_lesson
from tutor.household.dice import own_faces
from tutor.household.household import Household
from tutor.learner.names import Learner

SESSIONS: dict[str, type[GameSession[Any]]] = {
    "thirteen-up": ThirteenUpSession,
    "color-up": ColorUpSession,
}
SPOILED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError)
"""The errors that the rules can raise when they are given spoiled data."""


def start(household: Household, setup: Setup) -> GameSession[Any]:
    """Start a new game, with the family's dice as they are now."""
    setup.check()
    setup = latest_copy(household, setup)
    setup = replace(setup, faces=own_faces(household.store.family.get("dice")))
    session = SESSIONS[setup.kind.family](household, setup)
    session.opening_lesson = board_lesson(household, setup)
    return session


def board_lesson(household: Household, setup: Setup) -> Lesson | None:
    """Return the lesson on the board, if the game has a board and a player has never seen one."""
    if "top" not in setup.rules:
        return None
    people = [seat.learner for seat in setup.seats if seat.is_person]
    key = "two-blacks" if setup.rules.get("two_dice") else "13-up"
    return first_board_lesson(household, people, key)


def latest_copy(household: Household, setup: Setup) -> Setup:
    """Update a set-up with today's names and settings, and a guest for anyone who has gone."""
    return replace(setup, seats=with_players(setup.seats, household.store.player))


def usual_setup(kind: GameKind, learners: Sequence[Learner], fewest: int = 1) -> Setup:
    """Seat these learners, with computers in the seats that the game still needs."""
    players = max(kind.sizes.start, fewest)
    empty_seats = max(players - len(learners), 0)
    return Setup(kind, seated(learners, empty_seats))


def last_setup(household: Household, kind: GameKind, learner: Learner) -> Setup:
    """Return how this learner last set up this game. By default, they play the computer."""
    store = household.store
    settings = store.learner(learner.id).settings
    if data := settings.get(f"setup:{kind.key}"):
        with suppress(*SPOILED):
            setup = Setup.from_data(kind.key, data, store.player).tidied()
            setup.check()
            return setup
    return usual_setup(kind, [learner], fewest=2)


def last_game(household: Household, learner: Learner) -> GameKind:
    """Return the game that this learner last set up, or else the first game on the list."""
    key = household.store.learner(learner.id).settings.get("game", "")
    return GAMES.get(str(key)) or next(iter(GAMES.values()))


def remember(household: Household, learner: Learner, setup: Setup) -> None:
    """Make this the learner's usual set-up, without visitors' names, which only a game keeps."""
    nameless = tuple(replace(seat, name="") for seat in setup.seats)
    data = replace(setup, seats=nameless).as_data()
    household.store.set_setting(learner, f"setup:{setup.kind.key}", data)
    household.store.set_setting(learner, "game", setup.kind.key)
