"""When practice stops for a lesson: before a new idea or a gap, and after a habit shows."""

from collections.abc import Iterator
from typing import NamedTuple

import content
from exercises.dice import Color
from exercises.habits import skill_of
from exercises.path import STOPS, Stop, stops_for
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import CrossOff, Question, Total
from exercises.repairs import repair_lesson
from exercises.skills import fact_of
from exercises.skills.base import Fact
from tutor.activities.tasks.lesson import Lesson, given_on
from tutor.household.household import Household
from tutor.learner.attempt import Response, Round
from tutor.learner.model.habits import Habit, misses_in
from tutor.learner.model.mastery import Mastery
from tutor.learner.model.rests import BAD_DAYS
from tutor.learner.names import Learner
from tutor.learner.selection.plan import Plan

_DAYS_BEFORE_AGAIN = 4
_WHOLE_ROLLS = {STOPS["all-three"]}


def _is_due(household: Household, learner: Learner, key: str, found_on: int) -> bool:
    """Whether to teach a gap or a habit: when it is found, and every few days while it lasts."""
    today = household.clock.today().toordinal()
    last_given = given_on(household, learner, key)
    is_found_since = last_given < found_on <= today
    return is_found_since or abs(today - last_given) >= _DAYS_BEFORE_AGAIN


def lesson_before(
    household: Household, learner: Learner, plan: Plan, question: Question, round: Round
) -> Lesson | None:
    """Return the lesson to give before a question: a repeat that is due, or else a new one."""
    if round in (Round.WARM_UP, Round.ROLLS):
        plan = plan.beside
    written = content.table("lessons")
    for key, found_on in _lessons_to_repeat(plan, question, round):
        if key in written and _is_due(household, learner, key, found_on):
            return Lesson(household, learner, key)
    key = _first_lesson(plan, question)
    if round is not Round.WARM_UP and plan.gap and plan.gap in stops_for(question):
        key = plan.gap.lesson
    if key in written and not given_on(household, learner, key):
        return Lesson(household, learner, key)
    return None


def _lessons_to_repeat(plan: Plan, question: Question, round: Round) -> Iterator[tuple[str, int]]:
    """Yield the lessons for this question's gap, and for its stops that go badly day after day.

    Each key comes with the day when the trouble was found, or with 0 if that is old news.
    """
    mastery = plan.mastery
    gap = plan.gap
    if gap and gap in mastery.gaps and round is not Round.WARM_UP:
        is_about_the_gap = fact_of(question) in gap.facts or gap in stops_for(question)
        if is_about_the_gap:
            yield gap.lesson, mastery.gaps.records[gap.key].opened_on
    for stop in stops_for(question):
        if mastery.rests.was_stuck_before(stop.key, plan.day):
            is_newly_stuck = mastery.rests.bad_days_before(stop.key, plan.day) == BAD_DAYS
            found_on = plan.day if is_newly_stuck else 0
            yield stop.lesson, found_on


def _first_lesson(plan: Plan, question: Question) -> str:
    """Return the key of the lesson that introduces a question, or "" if the learner needs none."""
    mastery = plan.mastery
    if isinstance(question, Target):
        return "targets" if question.has(Color.GREEN) else ""
    if isinstance(question, Puzzle) and not question.has(Color.RED):
        return ""  # The lesson on puzzles takes red dice for granted.
    if plan.focus.skills:
        return "" if mastery.skills[question.skill].asked else question.skill
    not_passed = [stop for stop in stops_for(question) if not mastery.journey.is_passed(stop)]
    if not not_passed:
        return ""
    stop = not_passed[0]
    if stop.uses_board and stop.foundations & _WHOLE_ROLLS and not mastery.rolls.asked:
        return "13-up"  # Steals and the big boards take the rules of 13 Up for granted.
    return stop.lesson if _needs_lesson(plan, stop, fact_of(question)) else ""


def _needs_lesson(plan: Plan, stop: Stop, fact: Fact | None) -> bool:
    """Whether to teach a stop before asking about it.

    A child who may well know it tries it first, and gets the lesson only if that goes badly.
    """
    mastery = plan.mastery
    if fact and fact in stop.facts:
        if _may_know(mastery, stop):
            return False
        chance = mastery.fluency.chance(fact, plan.day)
        return not mastery.can_work(stop.skill) or chance < mastery.constants.skip_chance
    record = mastery.journey.records[stop.key]
    if record.asked:
        return record.right < record.asked
    if stop.uses_board:
        return not _has_got_a_harder_one_right(mastery, stop)
    return not _may_know(mastery, stop)


def _may_know(mastery: Mastery, stop: Stop) -> bool:
    """Whether the learner's grade, or how they are doing, suggests that they know a stop."""
    if stop.is_behind(mastery.grade):
        return True
    if not mastery.can_work(stop.skill):
        return False
    # `is_finding_it_easy` needs `known_run` facts to judge by. Until then, we go by the grade.
    is_just_starting = len(mastery.fluency.facts) < mastery.constants.known_run
    stops_of_skill = [other for other in STOPS.values() if other.skill == stop.skill]
    grade_covers_part = any(other.is_behind(mastery.grade) for other in stops_of_skill)
    return (is_just_starting and grade_covers_part) or mastery.fluency.is_finding_it_easy


def _has_got_a_harder_one_right(mastery: Mastery, stop: Stop) -> bool:
    """Whether the learner has had a right answer at any stop that builds on this one."""
    harder_stops = [later for later in STOPS.values() if stop in later.foundations]
    return any(mastery.journey.records[later.key].right for later in harder_stops)


class Relapse(NamedTuple):
    """A miss that fits the learner's habit, with the number that was given or left out."""

    habit: Habit
    question: Total | CrossOff
    number: int

    def lesson(self, household: Household, learner: Learner) -> Lesson | None:
        """Return a lesson on this very miss, unless the habit has had one lately."""
        key = f"{self.habit.skill}:{self.habit.kind}"
        if not _is_due(household, learner, key, self.habit.named_on):
            return None
        steps = repair_lesson(self.habit.kind, self.question, self.number)
        return Lesson(household, learner, key, steps)


def relapse_in(response: Response, mastery: Mastery) -> Relapse | None:
    """Return the first miss in a response that fits the learner's habit in its skill."""
    question = response.question
    if not isinstance(question, Total | CrossOff):
        return None
    habit = mastery.habits.in_skill(skill_of(question))
    if not habit:
        return None
    for miss in misses_in(response):
        if habit.kind in miss.fits:
            return Relapse(habit, question, miss.number)
    return None
