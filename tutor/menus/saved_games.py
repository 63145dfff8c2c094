"""Going back to a game that was left, or ending it for good."""

from functools import partial

from exercises.errors import Illegal
from tutor.activities import saved_games
from tutor.activities.drills.match import Match
from tutor.menus.asking import confirm, menu, wants_undo
from tutor.menus.dates import short_date
from tutor.menus.drills import running
from tutor.menus.games import all_games, playing_on
from tutor.menus.league import league_game
from tutor.menus.signing_in import seating
from tutor.menus.steps import Choose, Dialog, Option, Place, Say
from tutor.menus.together import back_at_the_table
from tutor.menus.visit import Visit
from tutor.store.games import SavedGame


def _waiting_games(visit: Visit) -> list[SavedGame]:
    return saved_games.unfinished_games(visit.household, visit.learner)


def _described(visit: Visit, saved: SavedGame) -> str:
    return saved_games.describe(visit.household, saved, visit.learner)


def continue_option(visit: Visit) -> Option | None:
    """Home's option to go on with a game, or None if no game is waiting."""
    games = _waiting_games(visit)
    if not games:
        return None
    detail = f"{len(games)} games are waiting" if len(games) > 1 else _described(visit, games[0])
    return Option("Continue", partial(_choosing, visit), detail)


def _choosing(visit: Visit) -> Dialog[None]:
    place = Place()
    return menu(partial(_games_page, visit, place), place)


def _games_page(visit: Visit, place: Place) -> Choose:
    games = _waiting_games(visit)
    options = []
    for saved in games:
        resume = partial(resuming, visit, saved)
        options.append(Option(_described(visit, saved), resume, short_date(saved.day)))

    def end() -> Dialog[bool]:
        return _ending(visit, games[page.pointed_at])

    buttons = []
    if games:
        buttons.append(Option("end this game", end, key="x", asks_which="Which game shall end?"))
    question = "Shall we go on with this game?"
    if len(games) > 1:
        question = "Which game shall we go on with?"
    page = Choose(question, options, title="Continue", buttons=buttons, place=place)
    return page


def _ending(visit: Visit, saved: SavedGame) -> Dialog[bool]:
    """End a saved game for good. Returns True if no game is left to choose."""
    if saved.division:
        raise Illegal("A league game waits for you. Finish it, and you get a new one.")
    store = visit.household.store
    described = _described(visit, saved)
    if visit.sign_in or saved.is_apart:  # The others' copies are not this player's to change.
        if (yield from confirm(f"{described}: end it for you?", "you cannot go back to it")):
            store.games.put_away(saved, for_all=False)
        return not _waiting_games(visit)
    store.games.put_away(saved)
    if (yield from wants_undo(f"{described}: it has ended, for all of its players.")):
        store.games.take_out_again(saved)
        yield Say("The game is back.")
    return not _waiting_games(visit)


def resuming(visit: Visit, saved: SavedGame) -> Dialog[bool]:
    """Go on with a saved game. It always returns True, so that home comes next."""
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
    else:
        wants_another_game = yield from playing_on(visit, session)
        if wants_another_game:
            yield from all_games(visit)
    return True
