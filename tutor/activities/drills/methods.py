"""The method that an aimed drill trains, taught first in a few steps with no clock."""

import content
from exercises.challenges import Challenge
from exercises.lessons import LessonStep, written_lesson
from exercises.repairs import working_step
from exercises.skills import worked_skill
from tutor.activities.tasks.lesson import Lesson, given_on
from tutor.household.household import Household
from tutor.learner.names import Learner

_DAYS_REMEMBERED = 7


def method_lesson(household: Household, learner: Learner, challenge: Challenge) -> Lesson | None:
    """Return the lesson on an aimed drill's method, unless it was taught within the week."""
    if challenge.facts:
        return _for_facts(household, learner, challenge)
    key = f"method-{challenge.focus}"
    days_ago = household.clock.today().toordinal() - given_on(household, learner, key)
    if not challenge.focus or 0 <= days_ago < _DAYS_REMEMBERED:
        return None
    about = str(content.value("hints", "short-kinds", challenge.focus)).capitalize()
    return Lesson(household, learner, key, written_lesson(key), about=about)


def _for_facts(household: Household, learner: Learner, challenge: Challenge) -> Lesson | None:
    """Return a lesson on how to work out each fact, unless the last run trained them."""
    runs = household.store.runs.of(learner)
    if runs and runs[-1].challenge.mode == challenge.mode:
        return None
    steps: list[LessonStep] = []
    for question in challenge.aimed_at:
        strategy = worked_skill(question).strategy(question)
        steps.append(working_step(question, strategy))
    return Lesson(household, learner, "method-facts", steps, about="Your facts")
