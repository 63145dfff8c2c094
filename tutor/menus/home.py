"""The whole app as one dialog: who is playing, and then home."""

from dataclasses import dataclass
from functools import partial

from exercises.errors import Refused
from tutor.activities.core.device import ButtonSign, Device
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.today import Today
from tutor.household.settings import READ_ALOUD, may_want_a_voice
from tutor.menus import day, learners
from tutor.menus.asking import doing, live_page
from tutor.menus.illustrations import Logo
from tutor.menus.prizes import prizes
from tutor.menus.signing_in import sign_out
from tutor.menus.steps import Choose, Dialog, Option, Place, Say
from tutor.menus.visit import BackHome, Opening, StartPlaying, Visit
from tutor.store.errors import CannotGoOn, StoreError

_CONTINUE_KEY = "7"


@dataclass(kw_only=True)
class Home(Choose):
    """The first option is the thing to do next."""

    today: Today
    invitation: Option | None = None
    """The one of its buttons that is to stand out, if any."""


def whole_app(visit: Visit, opening: Opening | None = None) -> Dialog[None]:
    """Ask who is playing, go to any `opening`, and then show home.

    A dialog that raises `BackHome` or `StartPlaying` ends here, and the loop starts again.
    """
    while True:
        try:
            visit.lock_up()
            if visit.news_of_learner or visit.is_signed_out:
                visit.play_as(None)
            if not visit.player:
                newcomers_opening = yield from learners.who_is_playing(visit, opening)
                opening = newcomers_opening or opening
            if not visit.player:
                return
            yield from visit.loading([visit.learner])
            first = opening
            opening = None  # It must not be run again if it ends by going home.
            if first:
                yield from doing(partial(first, visit))
            yield from _home(visit)
            return
        except StartPlaying as wish:
            visit.play_as(wish.learner)
            opening = wish.opening
        except BackHome as reason:
            yield Say(str(reason))
        except CannotGoOn:
            raise
        except (Refused, StoreError) as refusal:
            visit.play_as(None)
            yield Say(str(refusal))


def _home(visit: Visit) -> Dialog[None]:
    place = Place()

    def build() -> Home:
        visit.leave_if_mastery_is_slow()
        today = Today(Overview(visit.household, visit.learner))
        invitation = _invitation(visit)
        greeting = today.greeting
        options = _options(visit, today)
        buttons = _buttons(visit)
        if invitation:
            buttons.append(invitation)
        return Home(
            greeting,
            options,
            title="Dice Tutor",
            help_page="help/home",
            buttons=buttons,
            is_first=True,
            is_read_to_anyone=_may_not_read(visit),
            today=today,
            invitation=invitation,
        )

    while True:
        visit.lock_up()
        visit.check_learner()
        yield from visit.loading([visit.learner])
        yield from map(Say, visit.household.store.database.take_notices())
        with visit.following_news(lambda: visit.hall and visit.hall.race_to_join):
            task = yield live_page(build, place)
        went_back_in_line_mode = task is None and visit.device is Device.LINES
        if task is _quit or went_back_in_line_mode:
            return
        if task:
            yield from doing(task)
        else:
            yield Say("This is home.")


def _may_not_read(visit: Visit) -> bool:
    """Whether the learner is new, and may be unable to read.

    A beginner whom a grown-up added reaches home before they have been asked about a voice.
    """
    learner = visit.learner
    was_never_asked = learner.grade is None and READ_ALOUD.key not in learner.settings
    is_new = not (learner.is_guest or visit.household.mastery(learner).total.asked)
    return is_new and (was_never_asked or may_want_a_voice(learner))


def _quit() -> None:
    """Stands for leaving the app."""


def _options(visit: Visit, today: Today) -> list[Option]:
    """One big button and three small ones, with the rest behind them. Line mode lists them all."""
    next_up = day.next_up(visit, today)._replace(key="1")
    my_map = Option("My map", partial(_map, visit), "your stops and your facts", "2")
    can_buy = today.overview.earned.can_buy
    about = "you can pick one!" if can_buy else "spend your stars"
    shelf = Option("Prizes", partial(prizes, visit), about, "p")
    if visit.device is Device.LINES:
        first = next_up._replace(label="Practice", detail=f"{next_up.label}. {next_up.detail}")
        return [first, my_map, *_places(visit), shelf]
    play, *others = _places(visit)
    if others[-1].key == _CONTINUE_KEY:  # A game that is waiting takes the place of a new one.
        play, others[-1] = others[-1], play
    hidden = [other._replace(is_hidden=True) for other in others]
    return [next_up, my_map, play, shelf, *hidden]


def _places(visit: Visit) -> list[Option]:
    """The places that a digit reaches from home. The last is Continue, if a game is waiting."""
    places = [
        Option("Play", partial(_league, visit), "the league, and all the games", "3"),
        Option("Drill", partial(_drills, visit), "beat the clock, and your best", "4"),
        Option("Progress", partial(_progress, visit), "for you and your grown-ups", "5"),
        Option("Puzzle", partial(_puzzles, visit), "today's, and more", "6"),
    ]
    if visit.household.store.games.unfinished(visit.learner):
        from tutor.menus.saved_games import continue_option

        if option := continue_option(visit):
            places.append(option._replace(key=_CONTINUE_KEY))
    return places


def _buttons(visit: Visit) -> list[Option]:
    is_line_mode = visit.device is Device.LINES
    someone_else = Option("learners", partial(learners.switching, visit), key="l")
    if visit.sign_in:
        someone_else = Option("sign out", partial(sign_out, visit), key="l")
    buttons = [
        Option("more", partial(_more, visit), key="m", is_hidden=is_line_mode),
        Option("all games", partial(_games, visit), key="c", is_hidden=not is_line_mode),
        someone_else,
        Option("settings", partial(_settings, visit), key="s", is_hidden=not is_line_mode),
        Option("grown-ups", partial(learners.for_grown_ups, visit), key="g"),
    ]
    if visit.hall and not visit.learner.is_guest:
        buttons.insert(1, Option("play together", partial(_together, visit), key="t"))
    if visit.device is not Device.TOUCH:  # A browser's tab is just closed.
        buttons.append(Option("quit", _quit, key="q", is_hidden=is_line_mode))
    return buttons


def _invitation(visit: Visit) -> Option | None:
    if visit.hall and visit.hall.race_to_join and not visit.learner.is_guest:
        return Option("join the class race", partial(_race, visit), key="r", sign=ButtonSign.FLAG)
    return None


def _more(visit: Visit) -> Dialog[None]:
    """A menu of the places that home has no button for, each with the key that it has at home."""

    def build() -> Choose:
        options = [
            *_places(visit),
            Option("All games", partial(_games, visit), "and the rivals", "c"),
            Option("Settings", partial(_settings, visit), "how it looks, and how long", "s"),
        ]
        return Choose("Where to?", options, title="More", picture=lambda _: Logo())

    if task := (yield live_page(build)):
        yield from doing(task)


# These places are imported when they are first visited, which keeps the start quick.


def _map(visit: Visit) -> Dialog[None]:
    from tutor.menus.my_map import my_map

    return my_map(visit)


def _league(visit: Visit) -> Dialog[None]:
    from tutor.menus.league import league

    return league(visit)


def _puzzles(visit: Visit) -> Dialog[None]:
    from tutor.menus.puzzles import all_puzzles

    return all_puzzles(visit)


def _games(visit: Visit) -> Dialog[None]:
    from tutor.menus.games import all_games

    return all_games(visit)


def _together(visit: Visit) -> Dialog[None]:
    from tutor.menus.together import playing_together

    return playing_together(visit)


def _race(visit: Visit) -> Dialog[None]:
    from tutor.menus.race import racing

    return racing(visit)


def _drills(visit: Visit) -> Dialog[None]:
    from tutor.menus.drills import all_drills

    return all_drills(visit)


def _progress(visit: Visit) -> Dialog[None]:
    from tutor.menus.progress import progress

    return progress(visit, visit.learner)


def _settings(visit: Visit) -> Dialog[None]:
    from tutor.menus.settings import all_settings

    return all_settings(visit)
