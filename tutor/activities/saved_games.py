"""Go on with a game or a match that was left unfinished."""

from functools import partial
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.activities.drills.choices import repeat
from tutor.activities.drills.match import Match
from tutor.activities.games.lobby import SESSIONS, SPOILED
from tutor.activities.games.session import GameSession
from tutor.activities.games.setup import Setup
from tutor.household.household import Household
from tutor.learner.names import Learner
from tutor.store.games import SavedGame


def resume(household: Household, saved: SavedGame) -> GameSession[Any]:
    """Return the game as it was last saved, by this window or another.

    A game that cannot be read is put away, and `Illegal` is raised.
    """
    store = household.store
    household.reload()
    saved = store.games.latest_copy(saved)
    try:
        setup = Setup.from_data(saved.key, saved.setup, store.player)
        session_class = Match if setup.code else SESSIONS[setup.kind.family]
        session = session_class(household, setup, saved)
        if isinstance(session, Match):
            session.again = partial(repeat, session)
        # Work these out now, so that spoiled data fails here and not in a front end.
        _ = session.prompt, session.players, session.goal
    except SPOILED as error:
        store.games.put_away(saved)
        raise Illegal("That saved game could not be read, so it was put away.") from error
    return session


def unfinished_games(household: Household, learner: Learner) -> list[SavedGame]:
    """List them newest first. A game whose set-up cannot be read is put away."""
    store = household.store
    for saved in store.games.unfinished(learner):
        try:
            describe(household, saved, learner)
        except SPOILED:
            store.games.put_away(saved)
            store.games.notice_unreadable(saved.id)
    return store.games.unfinished(learner)


def describe(household: Household, saved: SavedGame, learner: Learner) -> str:
    """Name a saved game for a list, such as "Color Up with Ben, round 4"."""
    setup = Setup.from_data(saved.key, saved.setup, household.store.player)
    others = [name for name in setup.names if name != learner.name]
    if not others:
        company = ""
    elif len(others) < 3:
        company = f" with {listed(others)}"
    else:
        company = f" with {len(others)} others"
    league = "League: " if setup.division else ""
    return f"{league}{setup.kind.title}{company}, {saved.progress}"
