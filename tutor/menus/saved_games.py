"""Going back to a game that was left, or ending it for good."""

from functools import partial

from tutor.activities import saved_games
from tutor.activities.drills.match import Match
from tutor.menus.asking import menu, pick, wants_undo
from tutor.menus.drills import running
from tutor.menus.games import all_games, playing_on
from tutor.menus.steps import Choose, Dialog, Option, Say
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
    if (games := _waiting(visit))[1:]:
        choosing = partial(menu, partial(_which_game, visit))
        return [Option("Continue", choosing, f"{len(games)} games are waiting", "7")]
    return [
        Option("Continue", partial(resuming, visit, saved), _described(visit, saved), "7")
        for saved in games
    ]


def _which_game(visit: Visit) -> Choose:
    options = [
        Option(_described(visit, saved), partial(resuming, visit, saved), _day(saved))
        for saved in _waiting(visit)
    ]
    buttons = [Option("end a game", partial(_ending_one, visit), key="x")]
    return Choose("Which game shall we go on with?", options, title="Continue", buttons=buttons)


def _ending_one(visit: Visit) -> Dialog[bool]:
    """True if no game is left to choose."""
    store, describe = visit.household.store, partial(_described, visit)
    question = "Which game shall end, with no winner?"
    if saved := (yield from pick(question, partial(_waiting, visit), describe, _day)):
        store.put_away(saved)
        if (yield from wants_undo("That game has ended, for all of its players.")):
            store.take_out_again(saved)
            yield Say("The game is back.")
    return not _waiting(visit)


def resuming(visit: Visit, saved: SavedGame) -> Dialog[bool]:
    """Always True, so that home comes next."""
    yield from visit.loading(list(map(visit.household.store.player, saved.player_ids)))
    session = saved_games.resume(visit.household, saved)
    if isinstance(session, Match):
        yield from running(visit, session)
    elif (yield from playing_on(visit, session)):
        yield from all_games(visit)
    return True
