"""The child's own map, with their facts and prizes; and practicing whole skills."""

from dataclasses import dataclass
from functools import partial

from exercises.errors import Illegal
from exercises.path import STOPS, Stop
from exercises.skills import SKILLS
from tutor.activities.core.device import Sign
from tutor.activities.practice.overview import GRID_SKILLS, Overview, StopState
from tutor.activities.tasks.lesson import Lesson
from tutor.learner.model.mastery import SkillStatus
from tutor.menus.asking import menu
from tutor.menus.games import game_of_stop
from tutor.menus.playing import playing
from tutor.menus.practice import practicing
from tutor.menus.prizes import prizes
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
_STANDINGS = {
    SkillStatus.MASTERED: "★ mastered",
    SkillStatus.GROWING: "● started",
    SkillStatus.NEXT: "→ next",
    SkillStatus.LATER: "later",
}


@dataclass(kw_only=True)
class Journey(Choose):
    """An option for each stop of the path, in order."""

    overview: Overview
    points_first = True


@dataclass(kw_only=True)
class MyFacts(Show):
    """A tab for each skill of `GRID_SKILLS`, in order."""

    overview: Overview


def my_map(visit: Visit) -> Dialog[None]:
    place = Place(Overview(visit.household, visit.learner).stop.title)

    def build() -> Journey:
        visit.check_mastery()
        overview = Overview(visit.household, visit.learner)
        options = [
            Option(
                stop.title,
                partial(_trying, visit, stop),
                overview.about(stop) or _STATES[overview.stop_state(stop)],
            )
            for stop in STOPS.values()
        ]
        buttons = [
            Option("lesson", partial(_lesson_of_stop, visit, place), key="l"),
            Option("facts", partial(menu, partial(_facts, visit)), key="f"),
            Option("prizes", partial(prizes, visit), key="p", sign=Sign.STAR),
            Option("skills", partial(_skills, visit), key="s"),
            Option("facts", partial(menu, partial(_facts, visit)), key="tab", is_hidden=True),
        ]
        return Journey(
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
    return game_of_stop(visit, stop) if stop.game else practicing(visit, stop=stop)


def _lesson_of_stop(visit: Visit, place: Place) -> Dialog[None]:
    stop = next(stop for stop in STOPS.values() if stop.title == place.label)
    if stop.game:
        raise Illegal("That stop is a game. Its rules are in the game's help.")
    if (yield from playing(visit, Lesson(visit.household, visit.learner, stop.lesson))):
        yield from _trying(visit, stop)


def _facts(visit: Visit) -> MyFacts:
    overview = Overview(visit.household, visit.learner)
    known = overview.mastery.known(overview.today)
    sections = []
    for skill in GRID_SKILLS:
        own = ", ".join(fact for fact in known if fact.skill == skill) or "none yet"
        sections.append(Section("", [Words(f"By heart: {own}.")], SKILLS[skill].title))
    return MyFacts(sections, title="My facts", help_page="help/map", overview=overview)


def _skills(visit: Visit) -> Dialog[None]:
    household = visit.household
    place = Place()
    mix: list[str] | None = None
    """The skills picked so far, while a mix is being made."""

    def chosen(key: str) -> Dialog[None] | None:
        if mix is None:
            return practicing(visit, [key])
        mix[:] = [skill for skill in SKILLS if (skill in mix) != (skill == key)]
        return None

    def mixing() -> Dialog[None] | None:
        nonlocal mix
        picked = mix
        mix = [] if mix is None else None
        return practicing(visit, picked) if picked else None

    def pick_this_one() -> None:
        nonlocal mix
        mix = mix or []
        chosen(list(SKILLS)[build().pointed_at])

    def lesson() -> Dialog[None]:
        key = list(SKILLS)[build().pointed_at]
        if (yield from playing(visit, Lesson(household, visit.learner, key))):
            yield from practicing(visit, [key])

    def build() -> Choose:
        mastery = household.mastery(visit.learner)
        today = household.clock.today()
        options = []
        for key, skill in SKILLS.items():
            standing = "✓ picked" if key in (mix or ()) else _STANDINGS[mastery.status(key, today)]
            options.append(
                Option(skill.title, partial(chosen, key), f"{standing:<12}{skill.example}")
            )
        return Choose(
            "What would you like to practice?" if mix is None else "Pick each one for the mix.",
            options,
            title="Skills",
            help_page="help/skills",
            place=place,
            buttons=[
                Option("start the mix", mixing, key="enter")
                if mix
                else Option("mix a few", mixing, key="m"),
                Option("pick", pick_this_one, key="space", is_hidden=True),
                Option("lesson", lesson, key="l", asks_which="Which lesson?"),
            ],
        )

    return menu(build, place)
