"""One game on several devices: opening a table or joining one, and playing there."""

from dataclasses import dataclass, replace
from functools import partial

from tutor.activities.games import form, lobby
from tutor.activities.games.setup import GAMES, GameKind, Setup, seated
from tutor.activities.saved_games import describe, unfinished_games
from tutor.activities.together.gathering import Gathering, Player
from tutor.activities.together.hall import Hall
from tutor.activities.together.seated import Seated
from tutor.menus.asking import doing, live_page, menu
from tutor.menus.forms import filling_in
from tutor.menus.games import game_over
from tutor.menus.playing import playing, reviewing
from tutor.menus.steps import Choose, Dialog, Form, Meeting, Option, Place, Say, Type
from tutor.menus.visit import Visit
from tutor.store.games import SavedGame

_HELP = "help/together"
_AGAIN = Option("play again", "again", key="enter")
_REVIEW = Option("review", "review", key="v")


@dataclass(kw_only=True)
class WaitingRoom(Meeting):
    """A table, with whoever has come so far."""

    word: str
    setup: Setup


def _hall(visit: Visit) -> Hall:
    assert visit.hall
    return visit.hall


def _player(visit: Visit) -> Player:
    return Player(visit.learner, visit.presence)


def playing_together(visit: Visit) -> Dialog[None]:
    hall = _hall(visit)

    def open_tables() -> list[tuple[Gathering, str, str]]:
        """Each table that can be joined, with its option's label and detail."""
        return [(gathering, *_label_and_detail(gathering)) for gathering in hall.open_tables]

    def build() -> Choose:
        tables = [
            Option(label, partial(_joining, visit, gathering), detail)
            for gathering, label, detail in open_tables()
        ]
        options = [
            *_own_games(visit),
            Option(
                "Open a table",
                partial(_opening_a_table, visit),
                "pick a game, and wait for friends",
            ),
            Option("I have a word", partial(_joining_by_word, visit), "from a friend's table"),
            *tables,
        ]
        question = "Join a friend, or open a table." if tables else "Play a game with friends!"
        tip = "Each of you plays on your own device."
        return Choose(question, options, title="Play together", tip=tip, help_page=_HELP)

    with visit.following_news(open_tables):
        yield from menu(build)


def _own_games(visit: Visit) -> list[Option]:
    """An option for each game on several devices that is keeping a seat for this learner."""

    def back_to(saved: SavedGame) -> Dialog[bool]:
        yield from back_at_the_table(visit, saved)
        return True

    household = visit.household
    options = []
    for saved in unfinished_games(household, visit.learner):
        if saved.is_apart:
            detail = describe(household, saved, visit.learner)
            options.append(Option("Back to my seat", partial(back_to, saved), detail))
    return options


def _label_and_detail(gathering: Gathering) -> tuple[str, str]:
    names = [player.learner.name for player in gathering.players] or [""]
    kind = gathering.wishes.kind
    most_players = kind.sizes[-1]
    label = f"Join {names[0]}"
    detail = f"{kind.title}, {len(names)} of {most_players} players"
    return label, detail


def _opening_a_table(visit: Visit) -> Dialog[bool]:
    options = []
    for key, game in GAMES.items():
        detail = f"{game.blurb}  up to {game.sizes[-1]} players"
        options.append(Option(game.title, game, detail, help_page=f"rules/{key}"))
    kind: GameKind | None = yield Choose("Which game?", options, title="Play together")
    if not kind:
        return False
    gathering = _hall(visit).open_table(Setup(kind, ()), _player(visit))
    return (yield from _from_the_start(visit, gathering))


def _joining_by_word(visit: Visit) -> Dialog[bool]:
    question = "What is the table's word?"
    tip = "It is on your friend's page."
    gathering = yield Type(question, tip, _hall(visit).named, title="Play together", enter="join")
    if not gathering:
        return False
    return (yield from _joining(visit, gathering))


def _joining(visit: Visit, gathering: Gathering) -> Dialog[bool]:
    _hall(visit).join(gathering, _player(visit))
    return (yield from _from_the_start(visit, gathering))


def _from_the_start(visit: Visit, gathering: Gathering) -> Dialog[bool]:
    """Wait for the game, and play it. Returns True if it was played, so that home comes next."""
    seat = yield from _waiting_for_the_game(visit, gathering)
    if seat:
        yield from _playing_on(visit, seat)
    return bool(seat)


def back_at_the_table(visit: Visit, saved: SavedGame) -> Dialog[None]:
    seat = _hall(visit).come_back_to(saved, visit.household, _player(visit))
    yield from _playing_on(visit, seat)


# Before the game


def _waiting_for_the_game(visit: Visit, gathering: Gathering) -> Dialog[Seated | None]:
    """Show the waiting room. Returns the learner's seat, or None if they left before the start."""
    hall = _hall(visit)
    place = Place()
    try:
        with visit.following_news(lambda: (gathering.setup, gathering.table)):
            while not gathering.table:
                reply = yield live_page(partial(_waiting_room, visit, gathering), place)
                if reply is None:
                    break
                if callable(reply):
                    yield from doing(reply)
    finally:
        hall.go_away(gathering, visit.presence)
    table = gathering.table
    if not table:
        return None
    return hall.sit_at(table, visit.household, _player(visit))


def _waiting_room(visit: Visit, gathering: Gathering) -> WaitingRoom:
    setup = gathering.setup
    host = gathering.host or visit.learner
    is_host = host.id == visit.learner.id
    whose_move = "Start when your friends are here." if is_host else f"{host.name} starts the game."
    buttons = _hosts_buttons(visit, gathering, setup) if is_host else []
    return WaitingRoom(
        [f"This table's word is {gathering.word}.", whose_move],
        word=gathering.word,
        setup=setup,
        title=f"Play together · {setup.kind.title}",
        help_page=_HELP,
        buttons=buttons,
        settled=lambda: gathering.table,
    )


def _hosts_buttons(visit: Visit, gathering: Gathering, setup: Setup) -> list[Option]:
    hall = _hall(visit)
    size = len(setup.seats)
    computers = size - setup.people
    with_computers = partial(hall.change, gathering, gathering.wishes)
    buttons = [Option("start", partial(hall.start, gathering), key="enter")]
    if form.rule_fields(setup):
        buttons.append(Option("change rules", partial(_choosing_rules, visit, gathering), key="r"))
    if size < setup.kind.sizes[-1]:
        buttons.append(Option("add a computer", partial(with_computers, computers + 1), key="a"))
    if computers and size > gathering.fewest_seats:
        buttons.append(Option("one less computer", partial(with_computers, computers - 1), key="l"))
    return buttons


def _choosing_rules(visit: Visit, gathering: Gathering) -> Dialog[bool]:
    def build() -> Form:
        setup = gathering.setup
        return Form(form.rule_fields(setup), title=f"Play together · {setup.kind.title}")

    def changed(wishes: Setup) -> None:
        _hall(visit).change(gathering, wishes, gathering.computers)

    return filling_in(visit, build, changed)


# The game


def _playing_on(visit: Visit, seat: Seated | None) -> Dialog[None]:
    """Play a game, and any rematches."""
    while seat:
        is_finished = yield from _playing_one_game(visit, seat)
        if not is_finished:
            return
        if not (yield from _wants_another(visit, seat)):
            return
        gathering = _hall(visit).play_again(seat.table, _player(visit))
        seat = yield from _waiting_for_the_game(visit, gathering)


def _playing_one_game(visit: Visit, seat: Seated) -> Dialog[bool]:
    """Returns False if the game was left, or had to stop."""
    table = seat.table
    try:
        # Only this learner may need the board's lesson here, so ask as if they played alone.
        alone = replace(table.session.setup, seats=seated([visit.learner], 0))
        if lesson := lobby.board_lesson(visit.household, alone):
            yield from playing(visit, lesson)
        with visit.following_news(lambda: (table.version, table.missing)):
            seat.data_changed()
            is_over = yield from playing(visit, seat, back="leave")
    finally:
        _hall(visit).leave(seat)
    if table.is_broken:
        yield Say("The game had to stop. It is saved, under Continue.")
    elif not is_over:
        yield Say("Your seat is kept. It is under Play together.")
    return bool(is_over) and not table.is_broken


def _wants_another(visit: Visit, seat: Seated) -> Dialog[bool]:
    """Show the ending, where each player can review their own moves. True means play again."""
    session = seat.table.session
    buttons = [_AGAIN]
    if session.setup.seats[seat.place].is_person:
        buttons.append(_REVIEW)
    while True:
        reply = yield game_over(session, buttons)
        if reply != _REVIEW.value:
            return bool(reply)
        yield from reviewing(visit, session, seat.place)
