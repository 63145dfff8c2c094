"""Making the question itself, once a fact or a stop has been picked."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.habits import ROLLS, shown_by
from exercises.path import Stop, stops_for
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.puzzle import puzzle_for
from tutor.learner.attempt import Round
from tutor.learner.model.mastery import Mastery, topic
from tutor.learner.selection.constants import SELECTION, SelectionConstants
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.laws import needs_arithmetic
from tutor.learner.selection.plan import Plan
from tutor.learner.selection.rounds import Turn, turn_of_set

_MOST_PASSED_OVER = 12
"""Fair rolls, in search of one that suits."""
_MOST_THROWS = 500
"""A family's own dice may be unable to show what is wanted."""


@dataclass
class Chooser:
    """Makes one learner's questions. It keeps no state, so any window can go on."""

    mastery: Mastery
    rng: Random
    focus: Focus = field(default_factory=Focus)
    dice: DiceSet = STANDARD_DICE
    constants: SelectionConstants = SELECTION

    def plan(self, today: date, skill: str = "") -> Plan:
        """With `skill`, for that one alone."""
        focus = replace(self.focus, skills=(skill,)) if skill else self.focus
        return Plan(self.mastery, today, focus, self.dice, self.constants)

    def next(self, today: date) -> Question:
        """Of a set."""
        return self.question_for(turn_of_set(self.plan(today)))

    def question_for(self, turn: Turn) -> Question:
        plan = turn.laws.plan
        if not isinstance(turn.pick, Stop):
            return self.rng.choice(plan.ways_today(turn.pick))
        asked = [*self.mastery.last_topics, *(asked.topic for asked in turn.laws.record.asked)]
        plan = plan if turn.round is Round.LEARN else plan.beside
        least_chance = turn.laws.least_chance if turn.laws.is_easing else 0.0
        return self.fair(plan, turn.pick, asked, least_chance)

    def fair(
        self, plan: Plan, stop: Stop, avoid: Collection[str], least_chance: float = 0.0
    ) -> Question:
        """The first fair roll that suits the learner; failing that, the nearest."""
        throws = (self._throw(plan.focus, stop) for _ in range(_MOST_THROWS))
        lawful = (
            question
            for question in throws
            if topic(question) not in avoid and _stands_for(question, stop, plan.focus)
        )
        habit = plan.habit_in(ROLLS if stop.uses_board else stop.skill)
        nearest: list[tuple[tuple[float, ...], Question]] = []
        for question in islice(lawful, _MOST_PASSED_OVER):
            chance = self.mastery.ability.chance(question)
            wishes = (
                self._is_within_reach(question, stop),
                not habit or habit in shown_by(question),
                chance >= least_chance,
            )
            # The rating has a target puzzle at the right level already.
            if all(wishes) or isinstance(question, Target):
                return question
            nearest.append(((*wishes, chance), question))
        if not nearest:
            return self._throw(plan.focus, stop)
        return max(nearest, key=lambda tried: tried[0])[1]

    def _is_within_reach(self, question: Question, stop: Stop) -> bool:
        """Whether the learner has met the arithmetic in it."""
        needs = SKILLS[stop.skill].rests_on(question)
        if stop.kind:
            return all(fact in self.mastery.fluency.facts for fact in needs)
        return all(self.mastery.can_work(fact.skill) for fact in needs)

    def _throw(self, focus: Focus, stop: Stop) -> Question:
        level = focus.level or self.mastery.rating.level
        if stop.kind == Target.kind:
            return Target.at(level, self.rng)
        if stop.skill == Puzzle.skill and not stop.kind:
            return puzzle_for(self.mastery.puzzle_stage, level, self.rng)
        if focus.tables and focus.skills and (built := list(_on_tables(focus, stop))):
            return self.rng.choice(built)
        question: Question = SKILLS[stop.skill].roll_kind(stop.kind, self.rng, self.dice)
        return question


def _on_tables(focus: Focus, stop: Stop) -> Iterator[Question]:
    """A skill's questions about the chosen times tables, if it can keep to them."""
    for ways in SKILLS["multiply"].all_facts().values():
        for product in filter(focus.allows, ways):
            if question := SKILLS[stop.skill].built_on(product):
                yield question


def _stands_for(question: Question, stop: Stop, focus: Focus) -> bool:
    """It must be practice for its stop. Unless it was chosen by hand, a roll must take work."""
    if not focus.allows(question):
        return False
    if not stop.land:
        return not focus.beside or needs_arithmetic(question)
    return stop in stops_for(question) and (stop.kind == "alone" or needs_arithmetic(question))
