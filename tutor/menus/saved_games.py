"""Going back to a game that was left, or ending it for good."""

from functools import partial

from exercises.errors import Illegal
from tutor.activities import saved_games
from tutor.activities.drills.match import Match
from tutor.menus.asking import confirm, menu, wants_undo
from tutor.menus.drills import running
from tutor.menus.games import all_games, playing_on
from tutor.menus.league import league_game
from tutor.menus.signing_in import seating
from tutor.menus.steps import Choose, Dialog, Option, Place, Say
from tutor.menus.together import back_at_the_table
from tutor.menus.visit import Visit
from tutor.store.games import SavedGame


def _waiting(visit: Visit) -> list[SavedGame]:
    return saved_games.unfinished_games(visit.household, visit.learner)


def _described(visit: Visit, saved: SavedGame) -> str:
    return saved_games.describe(visit.household, saved, visit.learner)


def _day(saved: SavedGame) -> str:
    return f"{saved.day:%b} {saved.day.day}"


def continue_option(visit: Visit) -> list[Option]:
    """For home. It is empty if no game is waiting."""
    if not (games := _waiting(visit)):
        return []
    detail = f"{len(games)} games are waiting" if games[1:] else _described(visit, games[0])
    return [Option("Continue", partial(_choosing, visit), detail)]


def _choosing(visit: Visit) -> Dialog[None]:
    place = Place()
    return menu(partial(_which_game, visit, place), place)


def _which_game(visit: Visit, place: Place) -> Choose:
    games = _waiting(visit)
    options = [
        Option(_described(visit, saved), partial(resuming, visit, saved), _day(saved))
        for saved in games
    ]

    def end() -> Dialog[bool]:
        return _ending(visit, games[page.pointed_at])

    buttons = (
        [Option("end this game", end, key="x", asks_which="Which game shall end?")] if games else []
    )
    question = "Which game shall we go on with?" if games[1:] else "Shall we go on with this game?"
    page = Choose(question, options, title="Continue", buttons=buttons, place=place)
    return page


def _ending(visit: Visit, saved: SavedGame) -> Dialog[bool]:
    """True if no game is left to choose."""
    if saved.division:
        raise Illegal("A league game waits for you. Finish it, and you get a new one.")
    store = visit.household.store
    described = _described(visit, saved)
    if visit.sign_in or saved.is_apart:  # The others' copies are not this player's to change.
        if (yield from confirm(f"{described}: end it for you?", "you cannot go back to it")):
            store.games.put_away(saved, for_all=False)
        return not _waiting(visit)
    store.games.put_away(saved)
    if (yield from wants_undo(f"{described}: it has ended, for all of its players.")):
        store.games.take_out_again(saved)
        yield Say("The game is back.")
    return not _waiting(visit)


def resuming(visit: Visit, saved: SavedGame) -> Dialog[bool]:
    """Always True, so that home comes next."""
    if saved.is_apart and visit.hall:
        yield from back_at_the_table(visit, saved)
        return True
    players = list(map(visit.household.store.player, saved.player_ids))
    if not (yield from seating(visit, players)):
        return True
    yield from visit.loading(players)
    session = saved_games.resume(visit.household, saved)
    if isinstance(session, Match):
        yield from running(visit, session)
    elif saved.division:
        yield from league_game(visit, session)
    elif (yield from playing_on(visit, session)):
        yield from all_games(visit)
    return True
