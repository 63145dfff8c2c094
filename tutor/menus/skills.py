"""Practicing a whole skill, or a mix of several."""

from functools import partial

from exercises.skills import SKILLS
from tutor.activities.tasks.lesson import Lesson
from tutor.learner.model.mastery import SkillStatus
from tutor.menus.asking import TICKED, menu
from tutor.menus.playing import playing
from tutor.menus.practice import practicing
from tutor.menus.steps import Choose, Dialog, Option, Place
from tutor.menus.visit import Visit

_STANDINGS = {
    SkillStatus.MASTERED: "★ mastered",
    SkillStatus.GROWING: "● started",
    SkillStatus.NEXT: "→ next",
    SkillStatus.LATER: "later",
}


def all_skills(visit: Visit) -> Dialog[None]:
    skills_menu = _SkillsMenu(visit)
    return menu(skills_menu.page, skills_menu.place)


class _SkillsMenu:
    """Choosing a skill practices it. While a mix is being made, choosing ticks it instead."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.place = Place()
        self._mix: list[str] | None = None
        """The skills ticked so far, or None if no mix is being made."""

    def page(self) -> Choose:
        question = "What would you like to practice?"
        if self._mix is not None:
            question = "Pick each one for the mix."
        return Choose(
            question,
            self._options(),
            title="Skills",
            help_page="help/skills",
            place=self.place,
            buttons=self._buttons(),
        )

    def _options(self) -> list[Option]:
        household = self._visit.household
        mastery = household.mastery(self._visit.learner)
        today = household.clock.today()
        options = []
        for key, skill in SKILLS.items():
            is_ticked = self._mix and key in self._mix
            standing = TICKED if is_ticked else _STANDINGS[mastery.status(key, today)]
            detail = f"{standing:<12}{skill.example}"
            options.append(Option(skill.title, partial(self._choose, key), detail))
        return options

    def _buttons(self) -> list[Option]:
        if self._mix:
            mix_button = Option("start the mix", self._begin_or_end_mix, key="enter")
        else:
            mix_button = Option("mix a few", self._begin_or_end_mix, key="m")
        return [
            mix_button,
            Option("pick", self._tick_pointed_at, key="space", is_hidden=True),
            Option("lesson", self._lesson, key="l", asks_which="Which lesson?"),
        ]

    def _pointed_at(self) -> str:
        """The key of the skill that is pointed at."""
        return list(SKILLS)[self.page().pointed_at]

    def _choose(self, key: str) -> Dialog[None] | None:
        if self._mix is None:
            return practicing(self._visit, [key])
        ticked = set(self._mix) ^ {key}  # This ticks it, or unticks it if it was ticked.
        self._mix = [skill for skill in SKILLS if skill in ticked]
        return None

    def _tick_pointed_at(self) -> None:
        """Tick a skill, which begins a mix if none is being made."""
        self._mix = self._mix or []
        self._choose(self._pointed_at())

    def _begin_or_end_mix(self) -> Dialog[None] | None:
        """Ending a mix practices the skills that were ticked, if there are any."""
        if self._mix is None:
            self._mix = []
            return None
        ticked = self._mix
        self._mix = None
        return practicing(self._visit, ticked) if ticked else None

    def _lesson(self) -> Dialog[None]:
        """Teach the skill that is pointed at, and then practice it."""
        visit = self._visit
        key = self._pointed_at()
        lesson = Lesson(visit.household, visit.learner, key)
        if (yield from playing(visit, lesson)):
            yield from practicing(visit, [key])
