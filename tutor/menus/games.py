"""Choosing a game, setting it up, and playing it for as long as is wanted."""

from functools import partial
from typing import Any

from exercises.path import Stop
from exercises.rivals import RIVALS
from tutor.activities.games import form, lobby, suited
from tutor.activities.games.session import GameSession
from tutor.activities.games.setup import GAMES, GameKind, Setup
from tutor.activities.games.tally import against_computers
from tutor.menus.asking import doing, following, menu
from tutor.menus.forms import filling_in
from tutor.menus.illustrations import RivalCard
from tutor.menus.playing import playing
from tutor.menus.steps import Choose, Dialog, Ending, Form, Option, Place, Saved
from tutor.menus.visit import Visit

_CHANGE, _REMATCH, _UNDO = "change", "rematch", "undo"


def suited_game(visit: Visit) -> Dialog[None]:
    return starting(visit, todays_game(visit))


def todays_game(visit: Visit) -> Setup:
    return suited.for_today(visit.household, visit.learner)


def rival_of(setup: Setup) -> str:
    return setup.names[1]


def game_of_stop(visit: Visit, stop: Stop) -> Dialog[None]:
    return starting(visit, suited.for_stop(visit.household, visit.learner, stop))


def starting(visit: Visit, setup: Setup) -> Dialog[None]:
    """From somewhere other than the list of games."""
    if (yield from _new_game(visit, setup)):
        yield from all_games(visit)


def _new_game(visit: Visit, setup: Setup) -> Dialog[bool]:
    yield from visit.loading([seat.learner for seat in setup.seats])
    return (yield from playing_on(visit, lobby.start(visit.household, setup)))


def playing_on(visit: Visit, session: GameSession[Any]) -> Dialog[bool]:
    """With any rematches. True if another game is wanted instead."""
    change = Option("change game", _CHANGE, key="c")

    def buttons() -> list[Option]:
        return [] if session.has_begun or session.setup.own_dice else [change]

    def ending() -> Ending:
        undo = [Option("undo roll", _UNDO, key="u")] if session.prompt.can_take_back else []
        return Ending(
            session,
            [session.prompt.text, session.margin, *session.sheet.praise],
            title=session.title,
            corner=session.tally,
            help_page=session.help_page,
            buttons=[Option("play again", _REMATCH, key="enter"), change, *undo],
        )

    while True:
        try:
            reply = yield from playing(visit, session, buttons, "leave")
        finally:
            session.leave()
        if reply is True:
            reply = yield following(ending)
        if reply == _UNDO:
            yield from doing(session.take_back)
        elif reply == _REMATCH:
            session = lobby.start(visit.household, session.rematch)
        else:
            return bool(reply == _CHANGE)


def all_games(visit: Visit) -> Dialog[None]:
    place = Place(lobby.last_game(visit.household, visit.learner).title)

    def build() -> Choose:
        options = [
            Option(
                kind.title,
                partial(_setting_up, visit, kind),
                f"{kind.blurb:<28}{kind.players_text}",
                help_page=f"rules/{kind.key}",
            )
            for kind in GAMES.values()
        ]
        rivals = Option("rivals", partial(menu, partial(_rivals, visit)), key="r")
        sheets = Option(
            "print for real dice", lambda: _printing(visit, list(GAMES)[page.pointed_at]), key="p"
        )
        page: Choose = Choose(
            "Which game?",
            options,
            title="Play",
            tip="Help has the rules of this game.",
            buttons=[rivals, sheets],
            place=place,
        )
        return page

    return menu(build, place)


def _printing(visit: Visit, game: str) -> Dialog[None]:
    from tutor.reports.files import save_named
    from tutor.reports.game_sheets import game_sheets

    household = visit.household
    html = game_sheets(game, household.dice)
    yield Saved(save_named(household.documents(), f"{game}.html", html, household.store.path))


def _setting_up(visit: Visit, kind: GameKind) -> Dialog[bool]:
    """True once the game has been played and left, so that home comes next."""
    household = visit.household
    setup = lobby.last_setup(household, kind, visit.learner)

    def build() -> Form:
        fields = form.fields(lobby.as_it_stands(household, setup), household.store.learners)
        return Form(
            fields, "Play", True, title=f"Play · {kind.title}", help_page=f"rules/{kind.key}"
        )

    def changed(new: Setup) -> None:
        nonlocal setup
        setup = new

    if not (yield from filling_in(visit, build, changed)):
        return False
    setup.check()
    lobby.remember(household, visit.learner, setup)
    return not (yield from _new_game(visit, setup))


def _rivals(visit: Visit) -> Choose:
    record, options = against_computers(visit.household.store, visit.learner), []

    def play(key: str) -> Dialog[bool]:
        return _new_game(visit, suited.against(visit.household, visit.learner, key))

    for key, rival in RIVALS.items():
        so_far = "you won {} of {}".format(*record[key]) if key in record else "not played yet"
        detail = f"{GAMES[rival.game].title:<20}{so_far}"
        options.append(Option(rival.name, partial(play, key), detail))
    return Choose(
        "Which rival?",
        options,
        title="Play · Rivals",
        picture=lambda place: RivalCard(list(RIVALS)[place]),
    )
