"""Making the question itself, once a fact or a stop has been picked."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from operator import itemgetter
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.habits import ROLLS, shown_by
from exercises.path import Stop, stops_for
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.puzzle import puzzle_for
from tutor.learner.model.mastery import Mastery, topic
from tutor.learner.selection.constants import SELECTION, SelectionConstants
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.laws import needs_arithmetic
from tutor.learner.selection.plan import Plan
from tutor.learner.selection.rounds import Turn, turn_of_set

_MOST_PASSED_OVER = 12
"""How many fair questions are looked at, in search of one that suits."""
_MOST_ROLLS = 500
"""The search needs an end, since a family's own dice may be unable to show what is wanted."""


@dataclass
class Chooser:
    """Makes one learner's questions. It keeps no state, so any window can go on."""

    mastery: Mastery
    rng: Random
    focus: Focus = field(default_factory=Focus)
    dice: DiceSet = STANDARD_DICE
    constants: SelectionConstants = SELECTION

    def plan(self, today: date, skill: str = "") -> Plan:
        """Today's plan. With `skill`, it keeps to that skill alone."""
        focus = replace(self.focus, skills=(skill,)) if skill else self.focus
        return Plan(self.mastery, today, focus, self.dice, self.constants)

    def next(self, today: date) -> Question:
        """The next question of a set."""
        return self.question_for(turn_of_set(self.plan(today)))

    def question_for(self, turn: Turn) -> Question:
        """Make a question for the fact or the stop that a turn has picked."""
        laws = turn.laws
        if not isinstance(turn.pick, Stop):
            return self.rng.choice(laws.plan.ways_today(turn.pick))
        topics_today = [asked.topic for asked in laws.record.asked]
        avoid = self.mastery.last_topics + topics_today
        least_chance = laws.least_chance if laws.is_easing else 0.0
        return self.fair(laws.plan_for(turn.round), turn.pick, avoid, least_chance)

    def fair(
        self, plan: Plan, stop: Stop, avoid: Collection[str], least_chance: float = 0.0
    ) -> Question:
        """Roll a question for a stop: the first that suits the learner, or else the nearest.

        `avoid` has topics that must not come again.
        """
        habit = plan.habit_in(ROLLS if stop.uses_board else stop.skill)
        passed_over: list[tuple[tuple[float, ...], Question]] = []
        for question in islice(self._fair_questions(plan.focus, stop, avoid), _MOST_PASSED_OVER):
            chance = self.mastery.ability.chance(question)
            is_within_reach = self._is_within_reach(question, stop)
            can_show_the_habit = not habit or habit in shown_by(question)
            wishes = (is_within_reach, can_show_the_habit, chance >= least_chance)
            # A target puzzle always suits, since the rating has set its level.
            if all(wishes) or isinstance(question, Target):
                return question
            merit = (*wishes, chance)
            passed_over.append((merit, question))
        if not passed_over:
            return self._roll(plan.focus, stop)
        _, nearest = max(passed_over, key=itemgetter(0))
        return nearest

    def _fair_questions(
        self, focus: Focus, stop: Stop, avoid: Collection[str]
    ) -> Iterator[Question]:
        """Keep rolling, and yield each question that is new and is practice for the stop."""
        for _ in range(_MOST_ROLLS):
            question = self._roll(focus, stop)
            if topic(question) not in avoid and _is_practice_for(question, stop, focus):
                yield question

    def _is_within_reach(self, question: Question, stop: Stop) -> bool:
        """Whether the learner has met the arithmetic in it."""
        needs = SKILLS[stop.skill].rests_on(question)
        if stop.kind:
            return all(fact in self.mastery.fluency.facts for fact in needs)
        return all(self.mastery.can_work(fact.skill) for fact in needs)

    def _roll(self, focus: Focus, stop: Stop) -> Question:
        """Any one question of the stop's kind, whether or not it suits."""
        level = focus.level or self.mastery.rating.level
        if stop.kind == Target.kind:
            return Target.at(level, self.rng)
        if stop.skill == Puzzle.skill and not stop.kind:
            return puzzle_for(self.mastery.puzzle_stage, level, self.rng)
        if focus.tables and focus.skills:
            on_tables = list(_on_tables(focus, stop))
            if on_tables:
                return self.rng.choice(on_tables)
        question: Question = SKILLS[stop.skill].roll_kind(stop.kind, self.rng, self.dice)
        return question


def _on_tables(focus: Focus, stop: Stop) -> Iterator[Question]:
    """A skill's questions about the chosen times tables, if it can keep to them."""
    for ways in SKILLS["multiply"].all_facts().values():
        for product in filter(focus.allows, ways):
            if question := SKILLS[stop.skill].built_on(product):
                yield question


def _is_practice_for(question: Question, stop: Stop, focus: Focus) -> bool:
    """Whether a question keeps to the focus, belongs to the stop, and takes some work.

    A roll need not take work if its skill was chosen by hand, or at the stop for dice alone.
    """
    if not focus.allows(question):
        return False
    is_a_whole_skill = not stop.land
    if is_a_whole_skill:
        is_assigned = focus.beside is not None
        return not is_assigned or needs_arithmetic(question)
    return stop in stops_for(question) and (stop.kind == "alone" or needs_arithmetic(question))
