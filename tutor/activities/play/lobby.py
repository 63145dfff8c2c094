"""Start a game, go on with a saved one, and remember how each learner likes to play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.activities.drills.match import Match
from tutor.activities.family_dice import own_faces
from tutor.activities.household import Household
from tutor.activities.play.color_up import ColorUpTable
from tutor.activities.play.setup import GAMES, GameKind, Setup, seated
from tutor.activities.play.table import Table
from tutor.activities.play.thirteen_up import ThirteenUpTable
from tutor.learner.names import Learner
from tutor.store.games import SavedGame

_TABLES: dict[str, type[Table[Any]]] = {"thirteen-up": ThirteenUpTable, "color-up": ColorUpTable}
_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError)
"""What spoiled data can make the rules raise."""


def start(household: Household, setup: Setup) -> Table[Any]:
    setup.check()
    setup = replace(setup, faces=own_faces(household.store.family.get("dice")))
    return _TABLES[setup.kind.family](household, setup)


def resume(household: Household, saved: SavedGame) -> Table[Any]:
    """The game as it was last saved, by this window or another."""
    store = household.store
    saved = store.moved_on(saved) or saved
    try:
        setup = Setup.from_data(saved.key, saved.setup, store.learner)
        table = (Match if setup.code else _TABLES[setup.kind.family])(household, setup, saved)
        _ = table.prompt, table.players, table.goal
    except _UNREADABLE as error:
        store.put_away(saved.id)
        raise Illegal("That saved game could not be read, so it was put away.") from error
    return table


def unfinished_games(household: Household, learner: Learner) -> list[SavedGame]:
    """Newest first. One whose set-up cannot be read is put away."""
    store = household.store
    for saved in store.unfinished_games(learner):
        try:
            describe(household, saved, learner)
        except _UNREADABLE:
            store.put_away_unreadable(saved.id)
    return store.unfinished_games(learner)


def describe(household: Household, saved: SavedGame, learner: Learner) -> str:
    """ "Color Up with Ben, round 4"."""
    setup = Setup.from_data(saved.key, saved.setup, household.store.learner)
    others = [name for name in setup.names if name != learner.name]
    company = f" with {listed(others) if len(others) < 3 else f'{len(others)} others'}"
    return f"{setup.kind.title}{company if others else ''}, {saved.progress}"


def usual_setup(kind: GameKind, learners: Sequence[Learner], fewest: int = 1) -> Setup:
    """These learners, with computers in the seats that the game still needs."""
    players = max(kind.sizes.start, fewest)
    return Setup(kind, seated(learners, max(players - len(learners), 0)))


def last_setup(household: Household, kind: GameKind, learner: Learner) -> Setup:
    """How this learner last set up this game; at first, against the computer."""
    store = household.store
    if data := store.learner(learner.id).settings.get(f"setup:{kind.key}"):
        with suppress(*_UNREADABLE):
            setup = Setup.from_data(kind.key, data, store.learner).tidied()
            setup.check()
            return setup
    return usual_setup(kind, [learner], fewest=2)


def last_game(household: Household, learner: Learner) -> GameKind:
    key = household.store.learner(learner.id).settings.get("game", "")
    return GAMES.get(str(key)) or next(iter(GAMES.values()))


def remember(household: Household, learner: Learner, setup: Setup) -> None:
    household.store.set_setting(learner, f"setup:{setup.kind.key}", setup.as_data())
    household.store.set_setting(learner, "game", setup.kind.key)
