"""Start a game, go on with a saved one, and remember how each learner likes to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.activities.drills.match import Match
from tutor.activities.household import Household
from tutor.activities.play.color_up import ColorUpTable
from tutor.activities.play.setup import GAMES, GameKind, Setup, seated
from tutor.activities.play.table import Table
from tutor.activities.play.thirteen_up import ThirteenUpTable
from tutor.learner.names import Learner
from tutor.store.games import SavedGame, Status

_TABLES: dict[str, type[Table[Any]]] = {"thirteen-up": ThirteenUpTable, "color-up": ColorUpTable}


def start(household: Household, setup: Setup) -> Table[Any]:
    setup.check()
    setup = replace(setup, faces=household.store.family.get("dice", {}))
    return _TABLES[setup.kind.family](household, setup)


def resume(household: Household, saved: SavedGame) -> Table[Any]:
    try:
        setup = Setup.from_data(saved.key, saved.setup, household.store.learner)
        return (Match if setup.code else _TABLES[setup.kind.family])(household, setup, saved)
    except (KeyError, TypeError, ValueError) as error:
        raise Illegal("That saved game can't be read, so it can't go on.") from error


def put_away(household: Household, saved: SavedGame) -> None:
    """Stop offering to continue a game. Its answers still count."""
    household.store.save_game(replace(saved, status=Status.PUT_AWAY))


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
        return Setup.from_data(kind.key, data, store.learner).tidied()
    return usual_setup(kind, [learner], fewest=2)


def last_game(household: Household, learner: Learner) -> GameKind:
    key = household.store.learner(learner.id).settings.get("game", "")
    return GAMES.get(key) or next(iter(GAMES.values()))


def remember(household: Household, learner: Learner, setup: Setup) -> None:
    household.store.set_setting(learner, f"setup:{setup.kind.key}", setup.as_data())
    household.store.set_setting(learner, "game", setup.kind.key)
