"""Choose the next question: whatever the plan owes a turn, and else what is worth the most."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.habits import shown_by
from exercises.path import Stop
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import Question
from exercises.skills import SKILLS, fact_of
from exercises.skills.base import Skill
from exercises.skills.puzzle import puzzle_for
from tutor.learner.model.mastery import Mastery, topic
from tutor.learner.selection.constants import SELECTION, SelectionConstants
from tutor.learner.selection.facts import price_after
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.plan import Plan


@dataclass
class Chooser:
    """Picks one learner's questions. Sets run on from one another, since it keeps no state."""

    mastery: Mastery
    rng: Random
    focus: Focus = field(default_factory=Focus)
    dice: DiceSet = STANDARD_DICE
    constants: SelectionConstants = SELECTION

    def plan(self, today: date, skill: str = "") -> Plan:
        """With `skill`, for that one alone of those that were chosen."""
        focus = replace(self.focus, skills=(skill,)) if skill else self.focus
        return Plan(self.mastery, today, focus, self.dice, self.constants)

    def next(self, today: date) -> Question:
        by_turn = sorted(self.focus.skills, key=lambda it: self.mastery.skills[it].last_asked)
        skill = self.rng.choice(by_turn[:-1] or by_turn) if by_turn else ""
        plan = self.plan(today, skill)
        # One who is drowning may have so few easy facts that only the very last can be spared.
        avoid = self.mastery.last_topics[-1 if plan.rule.is_drowning else 0 :]
        for turn in plan.turns(avoid):
            if turn.fact:
                return self.rng.choice(plan.ways(turn.fact))
            if turn.stops:
                return self._of_stops(turn.stops, avoid, turn.habit)
        if skill:
            return self._relief(plan, avoid) or self.of_skill(plan, avoid)
        fact = plan.rule.best(plan.facts_with_room, avoid)
        others = [] if self.focus.stop else plan.beside(fact)
        if others and (not fact or plan.rule.worths[fact] < self._other_worth(plan)):
            return self._of_stops(others, avoid)
        if (
            fact := fact
            or plan.rule.best(plan.facts, avoid)
            or plan.rule.best(plan.facts, avoid[-1:])
        ):
            return self.rng.choice(plan.ways(fact))
        return self._of_stops(plan.stops, avoid)

    def _other_worth(self, plan: Plan) -> float:
        """Less if the last question was such a one too, so that reviews come in between."""
        mastery = self.mastery
        last = max(mastery.rolls.last_asked, mastery.longer_totals.last_asked)
        worth = self.constants.other_worth * (
            self.constants.other_again if last == mastery.total.asked else 1
        )
        return worth * float(self.constants.least_chance**plan.rule.price)

    def _relief(self, plan: Plan, avoid: Collection[str]) -> Question | None:
        """An assignment may hold too little that a child can do. Then the path lends some."""
        rule, own = plan.rule, plan.rule.best(plan.facts, avoid)
        if not (self.focus.with_rolls and rule.is_drowning):
            return None
        if own and rule.right(own) > 0.5 and rule.times_today(own) < self.constants.most_repeats:
            return None
        path = replace(plan, focus=replace(self.focus, skills=(), tables=frozenset()))
        fresh = (
            fact for fact in path.facts if fact not in plan.facts and not rule.times_today(fact)
        )
        easiest = max(fresh, key=path.rule.right, default=None)
        return self.rng.choice(path.ways(easiest)) if easiest else None

    def of_skill(self, plan: Plan, avoid: Collection[str]) -> Question:
        """For a plan of one skill."""
        skill: Skill[Question] = SKILLS[plan.focus.skills[0]]
        if self.focus.tables:
            products = (it for ways in SKILLS["multiply"].all_facts().values() for it in ways)
            built = map(skill.built_on, filter(self.focus.allows, products))
            if questions := [
                question for question in built if question and topic(question) not in avoid
            ]:
                return self.rng.choice(questions)
        unasked = (it for it in plan.facts if it not in avoid)
        if fact := plan.rule.best(plan.facts, avoid) or next(unasked, None):
            return self.rng.choice(plan.ways(fact))
        return self.fair(skill.key, "", avoid, plan.habit.kind if plan.habit else "")

    def _of_stops(self, stops: Sequence[Stop], avoid: Collection[str], habit: str = "") -> Question:
        stop = max(stops, key=self._pull)
        return self.fair(stop.skill, stop.kind, avoid, habit)

    def _pull(self, stop: Stop) -> float:
        """How long a stop has waited. Of those still to pass, the first two take turns.

        One that is passed waits longer each time that it goes well, and a basic total much longer.
        That is unless it has no ceiling.
        """
        mastery, constants = self.mastery, self.constants
        record = mastery.gaps.records[stop.key]
        waited = mastery.total.asked + 1 - record.last_asked
        if mastery.journey.is_past(stop) and record.doubt <= 0 and not stop.is_endless:
            power = constants.rest_powers[stop.is_basic and not stop.uses_board]
            return waited / float((1 + mastery.journey.records[stop.key].run) ** power)
        return min(waited, 2 * constants.roll_every) * constants.unpassed_pull

    def _was_just_asked(self, question: Question) -> bool:
        """Whether it is a fact that has come up on the latest day of practice."""
        record = (fact := fact_of(question)) and self.mastery.fluency.facts.get(fact)
        return bool(record and record.times_on(self.mastery.total.last_day))

    @property
    def _target_level(self) -> int:
        return self.focus.level or self.mastery.rating.level

    def _roll(self, skill: Skill[Question], kind: str) -> Question:
        if skill.key == Puzzle.skill and not kind:
            return puzzle_for(self.mastery.puzzle_stage, self._target_level, self.rng)
        return skill.roll_kind(kind, self.rng, self.dice)

    def fair(self, key: str, kind: str, avoid: Collection[str], habit: str = "") -> Question:
        """The first fair roll that the learner is ready for; failing that, the nearest."""
        mastery, constants, skill = self.mastery, self.constants, SKILLS[key]
        if kind == Target.kind:  # The rating has it at the right level already.
            return Target.at(self._target_level, self.rng)
        price = price_after(mastery.recent, self.focus, constants)
        tried: list[tuple[tuple[float, ...], Question]] = []
        while len(tried) < constants.most_rolls:
            question = self._roll(skill, kind)
            if not self.focus.allows(question):
                continue
            needs = skill.rests_on(question)
            wanted = (
                topic(question) not in avoid and not self._was_just_asked(question),
                all(
                    it in mastery.fluency.facts if kind else mastery.can_work(it.skill)
                    for it in needs
                ),
                not habit or habit in shown_by(question),
            )
            chance = mastery.ability.chance(question)
            is_doable = chance ** (1 + price) >= constants.least_chance
            if all(wanted) and (is_doable or isinstance(question, Target)):
                return question
            tried.append(((*wanted, chance), question))
        return max(tried, key=lambda it: it[0])[1]
