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
    """A gap or a habit gets its lesson when it is found, and every few days while it lasts."""
    today = household.clock.today().toordinal()
    given = given_on(household, learner, key)
    return given < found_on <= today or abs(today - given) >= _DAYS_BEFORE_AGAIN


def lesson_before(
    household: Household, learner: Learner, plan: Plan, question: Question, round: Round
) -> Lesson | None:
    if round in (Round.WARM_UP, Round.ROLLS):
        plan = plan.beside
    for key, found_on in _lessons_again(plan, question, round):
        if key in content.table("lessons") and _is_due(household, learner, key, found_on):
            return Lesson(household, learner, key)
    key = _first_lesson(plan, question)
    if round is not Round.WARM_UP and plan.gap and plan.gap in stops_for(question):
        key = plan.gap.lesson
    if key in content.table("lessons") and not given_on(household, learner, key):
        return Lesson(household, learner, key)
    return None


def _lessons_again(plan: Plan, question: Question, round: Round) -> Iterator[tuple[str, int]]:
    """For a gap, and for a stop that has gone badly day after day: each with when that showed."""
    mastery = plan.mastery
    gap = plan.gap
    is_of_the_gap = gap and (fact_of(question) in gap.facts or gap in stops_for(question))
    if gap and is_of_the_gap and gap in mastery.gaps and round is not Round.WARM_UP:
        yield gap.lesson, mastery.gaps.records[gap.key].opened_on
    for stop in stops_for(question):
        if mastery.rests.was_stuck_before(stop.key, plan.day):
            is_news = mastery.rests.bad_days_before(stop.key, plan.day) == BAD_DAYS
            yield stop.lesson, plan.day if is_news else 0


def _first_lesson(plan: Plan, question: Question) -> str:
    """The key of the one that a question needs, or "" if that is beneath the learner."""
    mastery = plan.mastery
    fact = fact_of(question)
    if isinstance(question, Target):
        return "targets" * question.has(Color.GREEN)
    if isinstance(question, Puzzle) and not question.has(Color.RED):
        return ""  # That lesson takes red dice for granted.
    if plan.focus.skills:
        return "" if mastery.skills[question.skill].asked else question.skill
    stop = next((home for home in stops_for(question) if not mastery.journey.is_passed(home)), None)
    if stop and stop.uses_board and stop.foundations & _WHOLE_ROLLS and not mastery.rolls.asked:
        return "13-up"  # Steals and the big boards take its rules for granted.
    return stop.lesson if stop and _needs_lesson(plan, stop, fact) else ""


def _needs_lesson(plan: Plan, stop: Stop, fact: Fact | None) -> bool:
    """A child who may well know it tries it first, and gets the lesson if that goes badly."""
    mastery = plan.mastery
    records = plan.mastery.journey.records
    is_behind = stop.is_behind(mastery.grade)
    can_work = mastery.can_work(stop.skill)
    starts_with_skill = len(mastery.fluency.facts) < mastery.constants.known_run and any(
        other.skill == stop.skill and other.is_behind(mastery.grade) for other in STOPS.values()
    )
    may_know = is_behind or (can_work and (starts_with_skill or mastery.fluency.is_finding_it_easy))
    if fact and fact in stop.facts:
        chance = mastery.fluency.chance(fact, plan.today.toordinal())
        return not may_know and (not can_work or chance < mastery.constants.skip_chance)
    if stop.uses_board:
        may_know = any(
            records[later.key].right for later in STOPS.values() if stop in later.foundations
        )
    record = records[stop.key]
    return record.right < record.asked or not (record.asked or may_know)


class Relapse(NamedTuple):
    """A miss that fits the learner's habit, with the number that was given or left out."""

    habit: Habit
    question: Total | CrossOff
    number: int

    def lesson(self, household: Household, learner: Learner) -> Lesson | None:
        key = f"{self.habit.skill}:{self.habit.kind}"
        if not _is_due(household, learner, key, self.habit.named_on):
            return None
        steps = repair_lesson(self.habit.kind, self.question, self.number)
        return Lesson(household, learner, key, steps)


def relapse_in(response: Response, mastery: Mastery) -> Relapse | None:
    question = response.question
    if isinstance(question, Total | CrossOff) and (
        habit := mastery.habits.in_skill(skill_of(question))
    ):
        fitting = (miss.number for miss in misses_in(response) if habit.kind in miss.fits)
        return next((Relapse(habit, question, lesson) for lesson in fitting), None)
    return None
