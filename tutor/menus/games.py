"""Choosing a game, setting it up, and playing it for as long as is wanted."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from exercises.path import Stop
from exercises.phrases import listed
from exercises.rivals import RIVALS
from tutor.activities.games import form, lobby, suited, tables
from tutor.activities.games.session import GameSession
from tutor.activities.games.setup import GAMES, GameKind, Setup
from tutor.activities.games.tally import against_computers
from tutor.menus.asking import doing, live_page, menu
from tutor.menus.forms import filling_in
from tutor.menus.illustrations import RivalCard
from tutor.menus.playing import playing, reviewing
from tutor.menus.signing_in import seating
from tutor.menus.steps import Choose, Dialog, Ending, Form, Option, Place, Saved, Type
from tutor.menus.visit import Visit

_REMATCH = "rematch"
_CHANGE_GAME = Option("change game", "change", key="c")
_REVIEW = Option("review", "review", key="v")
_UNDO = Option("undo roll", "undo", key="u")


def game_of_stop(visit: Visit, stop: Stop) -> Dialog[None]:
    return starting(visit, suited.for_stop(visit.household, visit.learner, stop))


def starting(visit: Visit, setup: Setup) -> Dialog[None]:
    """Start a game from outside the list of games. That list follows if another game is wanted."""
    wants_another_game = yield from _new_game(visit, setup)
    if wants_another_game:
        yield from all_games(visit)


def _new_game(visit: Visit, setup: Setup) -> Dialog[bool]:
    """Seat the players and play. Returns True if they want to choose another game."""
    learners = [seat.learner for seat in setup.seats]
    if not (yield from seating(visit, learners)):
        return True
    yield from visit.loading(learners)
    named = yield from _naming_visitors(visit, setup)
    if named is None:
        return True
    session = lobby.start(visit.household, named)
    return (yield from playing_on(visit, session))


def _naming_visitors(visit: Visit, setup: Setup) -> Dialog[Setup | None]:
    """Ask each visitor's name. Returns the set-up with those names, or None for going back."""
    for place in tables.nameless_visitors(setup):
        with_name = partial(tables.with_name, visit.household.store, setup, place)
        named: Setup | None = yield Type(
            f"Player {place + 1}, what is your name?",
            "It is kept only in this game. Leave it empty to be a guest.",
            with_name,
            title=f"Play · {setup.kind.title}",
        )
        if named is None:
            return None
        setup = named
    return setup


def playing_on(visit: Visit, session: GameSession[Any]) -> Dialog[bool]:
    """Play a game and any rematches. Returns True if the players want to choose another game."""
    onward = [Option("play again", _REMATCH, key="enter"), _CHANGE_GAME]
    while True:
        reply = yield from played_to_its_ending(visit, session, onward)
        if reply != _REMATCH:
            return bool(reply == _CHANGE_GAME.value)
        session = lobby.start(visit.household, session.rematch)


def played_to_its_ending(
    visit: Visit, session: GameSession[Any], onward: Sequence[Option]
) -> Dialog[Any]:
    """Play a game and show its ending, which has the buttons `onward`.

    Returns the value of the button that was chosen, or None for going back. Reviewing the game and
    undoing its last roll are dealt with here.
    """

    def buttons() -> list[Option]:
        return [] if session.is_settled else [_CHANGE_GAME]

    while True:
        try:
            reply = yield from playing(visit, session, buttons, "leave")
        finally:
            session.leave()
        if reply is not True:
            return reply
        reply = yield from _showing_the_ending(visit, session, onward)
        if reply != _UNDO.value:
            return reply
        yield from doing(session.take_back)


def _showing_the_ending(
    visit: Visit, session: GameSession[Any], onward: Sequence[Option]
) -> Dialog[Any]:
    """Show the ending again after each review. Returns the first reply that is not for a review."""
    while True:
        reply = yield live_page(partial(_ending_page, session, onward))
        if reply != _REVIEW.value:
            return reply
        yield from reviewing(visit, session)


def _ending_page(session: GameSession[Any], onward: Sequence[Option]) -> Ending:
    buttons = list(onward)
    if session.setup.people:
        buttons.append(_REVIEW)
    if session.prompt.can_take_back:
        buttons.append(_UNDO)
    return game_over(session, buttons)


def game_over(session: GameSession[Any], buttons: Sequence[Option]) -> Ending:
    prompt = session.prompt
    words = [prompt.text, session.margin, *session.sheet.praise, prompt.tip]
    return Ending(
        session,
        words,
        title=session.title,
        corner=session.tally,
        help_page=session.help_page,
        buttons=buttons,
    )


def all_games(visit: Visit) -> Dialog[None]:
    """The menu of games, which starts at the one that the learner played last."""
    last_game = lobby.last_game(visit.household, visit.learner)
    place = Place(last_game.title)

    def pointed_at() -> GameKind:
        return next(kind for kind in GAMES.values() if kind.title == place.label)

    def with_same_players(table: Setup) -> Dialog[bool]:
        return _setting_up(visit, tables.at_the_same_table(table, pointed_at()))

    def as_last_time(kind: GameKind) -> Dialog[bool]:
        return _setting_up(visit, lobby.last_setup(visit.household, kind, visit.learner))

    def build() -> Choose:
        options = []
        for kind in GAMES.values():
            set_up = partial(as_last_time, kind)
            detail = f"{kind.blurb:<28}{kind.players_text}"
            options.append(Option(kind.title, set_up, detail, help_page=f"rules/{kind.key}"))
        rivals = Option("rivals", partial(menu, partial(_rivals_page, visit)), key="r")
        sheets = Option(
            "print for real dice",
            lambda: _printing(visit, pointed_at().key),
            key="p",
            asks_which="Which game shall I print?",
        )
        buttons = [rivals, sheets]
        tip = "Help has the rules of each game."
        if table := tables.last_table(visit.household.store, visit.learner):
            question = "Which game, with the same players?"
            play = partial(with_same_players, table)
            buttons.insert(0, Option("same players", play, key="t", asks_which=question))
            tip = f"Last time: {listed(tables.people_at(table))}."
        return Choose(
            "Which game?",
            options,
            title="Play",
            tip=tip,
            buttons=buttons,
        )

    return menu(build, place)


def _printing(visit: Visit, game: str) -> Dialog[None]:
    from tutor.reports.files import save_named
    from tutor.reports.game_sheets import game_sheets

    household = visit.household
    html = game_sheets(game, household.dice)
    path = save_named(household.documents(), f"{game}.html", html, household.store.path)
    yield Saved(path)


def _setting_up(visit: Visit, setup: Setup) -> Dialog[bool]:
    """Set a game up and play it. Returns True once it is left, so that home comes next."""
    household = visit.household
    kind = setup.kind

    def build() -> Form:
        fields = form.fields(lobby.latest_copy(household, setup), household.store)
        return Form(
            fields,
            done="Play",
            starts_at_done=True,
            title=f"Play · {kind.title}",
            help_page=f"rules/{kind.key}",
        )

    def changed(new: Setup) -> None:
        nonlocal setup
        setup = new

    if not (yield from filling_in(visit, build, changed)):
        return False
    setup.check()
    lobby.remember(household, visit.learner, setup)
    wants_another_game = yield from _new_game(visit, setup)
    return not wants_another_game


def _rivals_page(visit: Visit) -> Choose:
    record = against_computers(visit.household.store, visit.learner)
    options = []

    def play(key: str) -> Dialog[bool]:
        return _new_game(visit, suited.against(visit.household, visit.learner, key))

    for key, rival in RIVALS.items():
        so_far = "not played yet"
        if key in record:
            won, played = record[key]
            so_far = f"you won {won} of {played}"
        detail = f"{GAMES[rival.game].title:<20}{so_far}"
        options.append(Option(rival.name, partial(play, key), detail))
    return Choose(
        "Which rival?",
        options,
        title="Play · Rivals",
        picture=lambda row: RivalCard(list(RIVALS)[row]),
    )
