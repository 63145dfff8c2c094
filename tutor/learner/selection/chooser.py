"""Choose the next question: mostly a fact, and at steady turns a roll or a longer total."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.path import HOMES, STOPS, Stop
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.base import Fact, Skill
from tutor.learner.model.mastery import Mastery, topic
from tutor.learner.selection.constants import SELECTION, SelectionConstants
from tutor.learner.selection.facts import FactRule
from tutor.learner.selection.focus import Focus


@dataclass
class Chooser:
    """Picks one learner's questions. Sets run on from one another, since it keeps no state."""

    mastery: Mastery
    rng: Random
    focus: Focus = field(default_factory=Focus)
    dice: DiceSet = STANDARD_DICE
    constants: SelectionConstants = SELECTION

    def open_stops(self, today: date) -> list[Stop]:
        """Those that a parent asked for come first. If all are turned off, none is."""
        focus, journey = self.focus, self.mastery.journey
        stops = [it for it in STOPS.values() if it.skill]
        on_path = [it for it in stops if journey.is_open(it, today.toordinal(), focus.off)]
        wanted = [it for it in stops if it.skill in focus.on]
        others = [it for it in on_path if it.skill not in focus.off | focus.on]
        return [focus.stop] if focus.stop else wanted + others or on_path

    def current_stop(self, today: date) -> Stop:
        """The first that is still to pass, where stops with facts come before the rest."""
        journey, stops = self.mastery.journey, self.open_stops(today)
        stops = [it for it in stops if not it.facts or any(map(self.ways, it.own_facts))] or stops
        ahead = [it for it in stops if not (journey.is_passed(it) or it.is_behind(journey.grade))]
        return next((it for it in ahead if it.facts), (ahead or stops[::-1])[0])

    def rule(self, facts: Iterable[Fact], today: date) -> FactRule:
        askable = {fact: ways[0] for fact in facts if (ways := self.ways(fact))}
        return FactRule(self.mastery, self.focus, askable, today.toordinal(), self.constants)

    def path_rule(self, today: date) -> FactRule:
        return self.rule((fact for stop in self.open_stops(today) for fact in stop.facts), today)

    def next(self, today: date) -> Question:
        mastery, constants = self.mastery, self.constants
        is_rolls_turn = mastery.total.asked % constants.every[0] == constants.every[0] - 1
        if (skills := self.focus.skills) and not (self.focus.with_rolls and is_rolls_turn):
            by_turn = sorted(skills, key=lambda it: mastery.skills[it].last_asked)
            return self.of_skill(self.rng.choice(by_turn[:-1] or by_turn), today)
        stops, rule = self.open_stops(today), self.path_rule(today)
        others = without_outgrown([it for it in stops if not it.facts])
        rolls, totals = ([it for it in others if it.uses_board is want] for want in (True, False))
        due_before = mastery.total.asked + 1 - constants.every[not rule.has_work]
        is_warm = mastery.total.asked_on(rule.today) >= constants.new_at_a_time
        lacks_roll = is_warm and not mastery.rolls.asked_on(rule.today)
        if rolls and (skills or lacks_roll or mastery.rolls.last_asked <= due_before):
            others = rolls
        elif totals and mastery.longer_totals.last_asked <= due_before:
            others = totals
        elif question := self._best_fact(rule, mastery.last_topics):
            return question
        if not others:
            return self.of_skill(stops[0].skill, today)
        stop = max(others, key=self._pull)
        return self.fair(stop.skill, stop.kind, rule.price, mastery.last_topics)

    def of_skill(self, key: str, today: date, avoid: Collection[str] = ()) -> Question:
        """For a skill chosen by hand, whatever the path has opened."""
        avoid = avoid or self.mastery.last_topics
        if self.focus.tables:
            products = (it for ways in SKILLS["multiply"].all_facts().values() for it in ways)
            skill: Skill[Question] = SKILLS[key]
            built = map(skill.built_on, filter(self.focus.allows, products))
            if questions := [it for it in built if it and topic(it) not in avoid]:
                return self.rng.choice(questions)
        in_order = [fact for it in STOPS.values() if it.skill == key for fact in it.own_facts]
        rule = self.rule([*in_order, *SKILLS[key].facts(self.dice)], today)
        best = self._best_fact(rule, avoid) or self._best_fact(rule, ())
        return best or self.fair(key, "", rule.price, avoid)

    def _best_fact(self, rule: FactRule, avoid: Collection[str]) -> Question | None:
        fresh = [fact for fact in rule.facts if fact not in avoid]
        best = max(fresh, key=lambda fact: rule.worths.get(fact, 0.0), default=None)
        return self.rng.choice(self.ways(best)) if best else None

    def ways(self, fact: Fact) -> list[Question]:
        """The questions that ask a fact, within the focus: with the family's dice, if they can."""
        skill = SKILLS[fact.skill]
        ways = skill.facts(self.dice).get(fact, ())
        if not ways and fact in HOMES:
            ways = skill.all_facts()[fact]
        return [it for it in ways if self.focus.allows(it)]

    def _pull(self, stop: Stop) -> float:
        """How long a stop has waited. Of those still to pass, the first two take turns."""
        record, constants = self.mastery.journey.records[stop.key], self.constants
        waited = self.mastery.total.asked + 1 - record.last_asked
        if record.passed_on or stop.is_behind(self.mastery.grade):
            return waited
        return min(waited, 2 * constants.every[0]) * constants.unpassed_pull

    def fair(self, key: str, kind: str, price: float, avoid: Collection[str]) -> Question:
        """The first fair roll that the learner is ready for; failing that, the nearest."""
        skill, met, tried = (
            SKILLS[key],
            self.mastery.fluency.facts,
            list[tuple[tuple[float, ...], Question]](),
        )
        while len(tried) < self.constants.most_rolls:
            question: Question = skill.roll_kind(kind, self.rng, self.dice)
            if not self.focus.allows(question):
                continue
            is_fresh = topic(question) not in avoid
            needs = skill.rests_on(question)
            is_ready = all(it in met if kind else self.mastery.can_work(it.skill) for it in needs)
            chance = self.mastery.ability.chance(question)
            if is_fresh and is_ready and chance ** (1 + price) >= self.constants.least_chance:
                return question
            tried.append(((is_fresh, is_ready, chance), question))
        return max(tried, key=lambda it: it[0])[1]


def without_outgrown(stops: Sequence[Stop]) -> list[Stop]:
    """A stop gives way to an open one that builds on it in the same skill."""
    outgrown = {
        key for it in stops for key in it.needs if STOPS[key].skill == it.skill and not it.facts
    }
    return [stop for stop in stops if stop.facts or stop.key not in outgrown]
