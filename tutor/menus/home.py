"""The whole app as one dialog: who is playing, and then home."""

from dataclasses import dataclass
from functools import partial

from exercises.errors import Refused
from tutor.activities.core.device import Device
from tutor.activities.practice.overview import Overview
from tutor.learner.assignment import Assignment
from tutor.menus import learners, practice
from tutor.menus.asking import doing, following
from tutor.menus.steps import Choose, Dialog, Option, Place, Say
from tutor.menus.visit import BackHome, Opening, StartPlaying, Visit
from tutor.store.errors import CannotGoOn, StoreError


@dataclass(kw_only=True)
class Home(Choose):
    """The first option is the thing to do next."""

    overview: Overview
    is_simple: bool
    """Whether it offers only what a beginner can use."""


def whole_app(visit: Visit, opening: Opening | None = None) -> Dialog[None]:
    while True:
        try:
            if visit.news_of_learner:
                visit.play_as(None)
            if not visit.player:
                opening = (yield from learners.who_is_playing(visit, opening)) or opening
            if not visit.player:
                return
            yield from visit.loading([visit.learner])
            first, opening = opening, None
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
    place, wanting_all = Place(), set[str]()

    def show_all() -> None:
        wanting_all.add(visit.learner.id)

    def build() -> Home:
        visit.check_mastery()
        overview = Overview(visit.household, visit.learner)
        shows_all = visit.device is Device.LINES or visit.learner.id in wanting_all
        is_simple = not (shows_all or overview.mastery.can_work("multiply"))
        buttons = [
            Option("all games", partial(_games, visit), key="c", is_hidden=is_simple),
            Option("learners", partial(learners.switching, visit), key="l"),
            Option("settings", partial(_settings, visit), key="s", is_hidden=is_simple),
            Option("grown-ups", partial(learners.for_grown_ups, visit), key="g"),
            Option("more", show_all, key="m", is_hidden=not is_simple),
            Option("quit", _quit, key="q", is_hidden=visit.device is not Device.KEYS),
        ]
        options = _options(visit, overview, is_simple=is_simple)
        return Home(
            overview.greeting,
            options,
            title="Dice Tutor",
            help_page="help/home",
            buttons=buttons,
            overview=overview,
            is_simple=is_simple,
        )

    while True:
        visit.household.pin_given = None  # Whoever is back here may be a child.
        visit.check_learner()
        yield from visit.loading([visit.learner])
        yield from map(Say, visit.household.store.database.take_notices())
        task = yield following(build, place)
        if task is _quit or (task is None and visit.device is Device.LINES):
            return
        if task:
            yield from doing(task)
        else:
            yield Say("This is home.")


def _quit() -> None:
    """Stands for leaving the app."""


def _options(visit: Visit, overview: Overview, *, is_simple: bool) -> list[Option]:
    usual = Option("Practice", partial(practice.going_on, visit), _next_up(visit, overview), "1")
    options = [
        usual,
        Option("My map", partial(_map, visit), "your stops, facts and prizes", "2"),
        Option("Play", partial(_suited_game, visit), "a game picked for you", "3"),
        Option("Drill", partial(_drills, visit), "beat the clock, and your best", "4", is_simple),
        Option("Progress", partial(_progress, visit), "for you and your grown-ups", "5", is_simple),
        Option("Puzzle", partial(_puzzles, visit), "today's, and more", "6", is_simple),
    ]
    if visit.household.store.games.unfinished(visit.learner):
        from tutor.menus.saved_games import continue_option

        options += continue_option(visit)
    task = overview.assignment
    if task and (task.challenge or not task.holds_on(overview.today)):
        first = Option(
            "Your task", partial(_task, visit, task, overview.left_to_do), task.for_a_child, "1"
        )
        return [first, *options[1:], usual._replace(key="p")]
    return options


def _task(visit: Visit, task: Assignment, left: int) -> Dialog[None]:
    """A drill, or work that is late, which Practice does not bring by itself."""
    from tutor.menus.drills import drilling

    if task.challenge:
        return drilling(visit, task.challenge)
    return practice.practicing(visit, task.skills, left, task.tables)


def _next_up(visit: Visit, overview: Overview) -> str:
    if visit.left_set and visit.left_set.left_at:
        return f"go on with {visit.left_set.left_at}"
    return overview.plan


# These places are imported when they are first visited, which keeps the start quick.


def _map(visit: Visit) -> Dialog[None]:
    from tutor.menus.my_map import my_map

    return my_map(visit)


def _suited_game(visit: Visit) -> Dialog[None]:
    from tutor.menus.games import suited_game

    return suited_game(visit)


def _puzzles(visit: Visit) -> Dialog[None]:
    from tutor.menus.puzzles import all_puzzles

    return all_puzzles(visit)


def _games(visit: Visit) -> Dialog[None]:
    from tutor.menus.games import all_games

    return all_games(visit)


def _drills(visit: Visit) -> Dialog[None]:
    from tutor.menus.drills import all_drills

    return all_drills(visit)


def _progress(visit: Visit) -> Dialog[None]:
    from tutor.menus.progress import progress

    return progress(visit, visit.learner)


def _settings(visit: Visit) -> Dialog[None]:
    from tutor.menus.settings import all_settings

    return all_settings(visit)
