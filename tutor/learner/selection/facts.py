"""The one rule that chooses a fact: new ones, reviews, retries and easing off all come from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from exercises.path import HOMES
from exercises.questions import Question
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery
from tutor.learner.selection.constants import SelectionConstants
from tutor.learner.selection.focus import Focus


@dataclass
class FactRule:
    """What each of some open facts is worth to one learner at one moment."""

    mastery: Mastery
    focus: Focus
    facts: Mapping[Fact, Question]
    """In the order that they are taught, each with a way to ask it."""
    today: int
    constants: SelectionConstants

    @cached_property
    def price(self) -> float:
        """It rises with each miss, and makes a likely miss cost more."""
        constants, price = self.constants, 0.0
        floor = constants.success_floor + constants.floor_step * self.focus.gentler
        for hit in self.mastery.recent:
            price = max(price + constants.miss_price * (1 - hit / floor), 0)
        return price

    @cached_property
    def _quick(self) -> dict[Fact, float]:
        return {fact: self.mastery.fluency.chance(fact, self.today) for fact in self.facts}

    @cached_property
    def worths(self) -> dict[Fact, float]:
        """Of the facts met so far, and of the next new one in each skill."""
        constants, ability = self.constants, self.mastery.ability
        return {
            fact: (q**constants.lean * (1 - q) * rested)
            * ability.chance(self.facts[fact]) ** self.price
            * (constants.behind_share if self._is_behind(fact) else 1)
            for fact, q, rested in (*self._met(), *self._new())
        }

    @cached_property
    def to_teach(self) -> list[Fact]:
        """In order, the facts not yet met that are unlikely to be quick already."""
        met, sure = self.mastery.fluency.facts, self.mastery.constants.skip_chance
        return [fact for fact, q in self._quick.items() if fact not in met and q < sure]

    @cached_property
    def owed(self) -> list[Fact]:
        """The new facts that today still has to bring."""
        brought = sum(not self._is_behind(fact) for fact in self._taught_today)
        ahead = [fact for fact in self.to_teach if not self._is_behind(fact)]
        return ahead[: max(self.constants.new_at_a_time - brought, 0)]

    @property
    def has_work(self) -> bool:
        """Whether any fact is still to be learned or checked."""
        sure = self.mastery.constants.sure_chance
        return any(q < sure or self._holds_back(fact) for fact, q in self._quick.items())

    @cached_property
    def _taught_today(self) -> list[Fact]:
        records = self.mastery.fluency.facts.items()
        return [fact for fact, it in records if it.first_day == self.today and not it.quick_days]

    def _is_behind(self, fact: Fact) -> bool:
        """From before the learner's starting point, or not one to learn by heart."""
        is_wanted = self.focus.is_by_hand or fact.skill in self.focus.on
        return fact not in HOMES or (HOMES[fact].is_behind(self.mastery.grade) and not is_wanted)

    def _holds_back(self, fact: Fact) -> bool:
        return fact in HOMES and not self.mastery.journey.is_passed(HOMES[fact])

    def _is_awaited(self, fact: Fact) -> bool:
        """A stop with a miss standing waits for that, and checking its other facts is no help."""
        return self._holds_back(fact) and not self.mastery.journey.has_miss_standing(HOMES[fact])

    def _met(self) -> Iterator[tuple[Fact, float, float]]:
        for fact, q in self._quick.items():
            if record := self.mastery.fluency.facts.get(fact):
                days = self.today - record.last_day
                questions = self.mastery.total.asked - record.last_asked
                same_day = min(questions / self.constants.resting_questions, 1) / 2
                if not record.run and self._holds_back(fact):
                    q = min(q, 0.5)
                yield fact, q, 1 - 0.5 ** (days + 1) if days > 0 else same_day

    def _new(self) -> Iterator[tuple[Fact, float, float]]:
        """The next fact to teach. Failing that, the hardest of those skipped, as a check.

        One that a stop is waiting for counts as an even chance, which is worth nearly the most.
        Any other counts as no more than fairly sure, so that each is checked in time.
        """
        met, total, few = (
            self.mastery.fluency.facts,
            self.mastery.total,
            self.constants.new_at_a_time,
        )
        hands_full = sum(not met[fact].is_steady for fact in self._taught_today) >= few
        is_warm = total.asked_on(self.today) >= min(few, total.days)
        sure = self.mastery.constants.sure_chance
        unmet = [fact for fact in self.facts if fact not in met]
        for skill in dict.fromkeys(fact.skill for fact in unmet):
            if first := next((it for it in self.to_teach if it.skill == skill), None):
                is_owed = is_warm and first in self.owed
                if not hands_full:
                    yield first, 0.5, 1.0 if is_owed else self.constants.further_new
            else:
                skipped = [it for it in unmet if it.skill == skill]
                awaited = list(filter(self._is_awaited, skipped))
                hardest = min(awaited or skipped, key=self._quick.__getitem__)
                yield hardest, 0.5 if awaited else min(self._quick[hardest], sure), 1.0
