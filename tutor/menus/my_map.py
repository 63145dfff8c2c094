"""The child's own map, with their facts and prizes."""

from dataclasses import dataclass
from functools import partial

from exercises.errors import Illegal
from exercises.path import STOPS, Stop
from exercises.skills import SKILLS
from tutor.activities.core.device import ButtonSign
from tutor.activities.practice.overview import GRID_SKILLS, Overview, StopState
from tutor.activities.tasks.lesson import Lesson
from tutor.menus.asking import menu
from tutor.menus.games import game_of_stop
from tutor.menus.playing import playing
from tutor.menus.practice import practicing
from tutor.menus.prizes import prizes
from tutor.menus.skills import all_skills
from tutor.menus.steps import Choose, Dialog, Option, Place, Show
from tutor.menus.visit import Visit
from tutor.reports.parts import Section, Words

_STATES = {
    StopState.GOLD: "Gold!",
    StopState.PASSED: "Passed.",
    StopState.HERE: "You are here.",
    StopState.OPEN: "Open.",
    StopState.LATER: "Still to come. You can try it now.",
}


@dataclass(kw_only=True)
class MapPage(Choose):
    """An option for each stop of the path, in order."""

    overview: Overview
    points_first = True


@dataclass(kw_only=True)
class MyFacts(Show):
    """A tab for each skill of `GRID_SKILLS`, in order."""

    overview: Overview


def my_map(visit: Visit) -> Dialog[None]:
    """The path of stops, which starts at the one where the child is."""
    current_stop = Overview(visit.household, visit.learner).stop
    place = Place(current_stop.title)

    def build() -> MapPage:
        visit.leave_if_mastery_is_slow()
        overview = Overview(visit.household, visit.learner)
        options = []
        for stop in STOPS.values():
            detail = overview.about(stop) or _STATES[overview.stop_state(stop)]
            options.append(Option(stop.title, partial(_trying, visit, stop), detail))
        facts = partial(menu, partial(_facts_page, visit))
        buttons = [
            Option("lesson", partial(_lesson_of_stop, visit, place), key="l"),
            Option("facts", facts, key="f"),
            Option("prizes", partial(prizes, visit), key="p", sign=ButtonSign.STAR),
            Option("skills", partial(all_skills, visit), key="s"),
            Option("facts", facts, key="tab", is_hidden=True),
        ]
        return MapPage(
            "Which stop?",
            options,
            title="My map",
            corner=f"{len(overview.earned.passed)} of {len(STOPS)} stops",
            help_page="help/map",
            buttons=buttons,
            overview=overview,
        )

    return menu(build, place)


def _trying(visit: Visit, stop: Stop) -> Dialog[None]:
    if stop.game:
        return game_of_stop(visit, stop)
    return practicing(visit, stop=stop)


def _lesson_of_stop(visit: Visit, place: Place) -> Dialog[None]:
    """Teach the lesson of the stop that is pointed at, and then practice that stop."""
    stop = next(stop for stop in STOPS.values() if stop.title == place.label)
    if stop.game:
        raise Illegal("That stop is a game. Its rules are in the game's help.")
    lesson = Lesson(visit.household, visit.learner, stop.lesson)
    if (yield from playing(visit, lesson)):
        yield from _trying(visit, stop)


def _facts_page(visit: Visit) -> MyFacts:
    overview = Overview(visit.household, visit.learner)
    known = overview.mastery.known(overview.today)
    sections = []
    for skill in GRID_SKILLS:
        facts = ", ".join(fact for fact in known if fact.skill == skill) or "none yet"
        by_heart = Words(f"By heart: {facts}.")
        sections.append(Section("", [by_heart], tab=SKILLS[skill].title))
    return MyFacts(sections, title="My facts", help_page="help/map", overview=overview)
