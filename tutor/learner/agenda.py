"""The facts that are owed a turn: weak ones that must come back, and ones never yet asked.

Aiming at a success rate alone would avoid both.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import inf
from random import Random

from exercises.questions import Total
from exercises.skills.base import Fact
from tutor.learner.mastery import Mastery, Tally
from tutor.learner.mix import NEW_SKILL_ANSWERS
from tutor.learner.schedule import Review
from tutor.learner.target import DifficultyTarget

Facts = Mapping[Fact, Sequence[Total]]
"""Each fact of a skill, with the questions that ask it."""

Queue = list[tuple[str, Review]]

_REVIEW_EVERY, _REVIEW_EVERY_SWAMPED = 4, 7
_PROMISED_LAPSES = 2
_QUESTIONS_PER_TOTAL = 1.5
"""Every third question may be a roll, which a review cannot take."""
_UNTRIED_SHARE, _EARLY_SHARE, _SETTLING_QUESTIONS = 0.3, 0.2, 200
_REACH, _REACH_SINKING, _REACH_COASTING = 0.75, 0.83, 0.55
"""The least chance of success at which a new fact is asked."""
_QUESTIONS_PER_PRODUCT = 1.5
_STUBBORN_FACTS, _COPING_SHARE, _FAIR_TRIAL = 3, 0.75, 12


@dataclass
class Agenda:
    """Finds a fact that must be asked now."""

    mastery: Mastery
    rng: Random
    facts: Callable[[str], Facts]
    heed_speed: bool
    _last_review: int = -_REVIEW_EVERY

    def next(self, skills: Sequence[str], target: DifficultyTarget, today: date) -> Total | None:
        """A question of one of these skills that is owed now, if there is one."""
        if questions := self._review(skills, target, today):
            self._last_review = self.mastery.total.asked
        else:
            questions = self._overdue_product(skills, target) or self._untried(skills, target)
        return self.rng.choice(questions) if questions else None

    def _review(
        self, skills: Sequence[str], target: DifficultyTarget, today: date
    ) -> Sequence[Total]:
        """Reviews get one question in four, outside a bad patch, and more to be on time."""
        asked, swamped = self.mastery.total.asked, self._is_swamped(target)
        due = self._due(skills, today)
        most_lapses = _PROMISED_LAPSES if swamped else inf
        promised = [it for it in due if 0 < it[1].lapses <= most_lapses]
        every = _REVIEW_EVERY_SWAMPED if swamped else _REVIEW_EVERY
        has_slot = not target.struggling and asked - self._last_review >= every
        queue = _if_pressing(promised, asked) or (due if has_slot else [])
        return next(
            (self.facts(review.skill)[Fact.of(review.skill, fact)] for fact, review in queue), ()
        )

    def _is_swamped(self, target: DifficultyTarget) -> bool:
        """Whether there is too much going wrong to press facts that keep being missed."""
        stubborn = sum(it.lapses > 1 for it in self.mastery.missed.reviews.values())
        return target.sinking and (stubborn > _STUBBORN_FACTS or not target.coping)

    def _due(self, skills: Sequence[str], today: date) -> Queue:
        mastery = self.mastery
        schedules = (mastery.missed, mastery.slow) if self.heed_speed else (mastery.missed,)
        due = [
            (fact, review)
            for schedule in schedules
            for fact, review in schedule.due(skills, mastery.total.asked, today.toordinal())
            if fact != mastery.last_topic and fact in self.facts(review.skill)
        ]
        return sorted(due, key=lambda it: it[1].turn)

    def _overdue_product(self, skills: Sequence[str], target: DifficultyTarget) -> Sequence[Total]:
        """Someone who copes with the times tables goes steadily through all of them."""
        mastery = self.mastery
        could_do_with_easier = target.struggling or (len(skills) > 1 and not target.coping)
        if "multiply" not in skills or could_do_with_easier:
            return ()
        tried = [mastery.facts[fact] for fact in self.facts("multiply") if fact in mastery.facts]
        behind = mastery.skill("multiply").asked > _QUESTIONS_PER_PRODUCT * len(tried)
        if not (behind and _copes(tried)):
            return ()
        chances = self._untried_chances("multiply")
        return min(chances, key=lambda it: abs(target.easier_by(it[0])), default=(0, ()))[1]

    def _untried(self, skills: Sequence[str], target: DifficultyTarget) -> Sequence[Total]:
        """Now and then a new fact within reach, since only asking finds a gap.

        It is the hardest, or for someone sinking the easiest.
        """
        share, skills = self._exploring(skills, target)
        if target.struggling or self.rng.random() >= share:
            return ()
        least = _REACH_SINKING if target.sinking else _REACH_COASTING if target.coasting else _REACH
        for skill in skills:
            if within_reach := [it for it in self._untried_chances(skill) if it[0] >= least]:
                return (max if target.sinking else min)(within_reach, key=lambda it: it[0])[1]
        return ()

    def _exploring(
        self, skills: Sequence[str], target: DifficultyTarget
    ) -> tuple[float, list[str]]:
        """The share for new facts, and their skills. At first, finding the level matters more."""
        mastery, sums = self.mastery, self.rng.sample(("add", "subtract"), 2)
        if mastery.total.asked >= _SETTLING_QUESTIONS:
            return _UNTRIED_SHARE, [it for it in ("multiply", "square", *sums) if it in skills]
        share = 0 if target.sinking else _EARLY_SHARE / 2 if target.coasting else _EARLY_SHARE
        wanted = ("multiply", "square", *(() if target.coasting else sums))
        return share, [
            it for it in wanted if it in skills and mastery.skill(it).right >= NEW_SKILL_ANSWERS
        ]

    def _untried_chances(self, skill: str) -> list[tuple[float, Sequence[Total]]]:
        return [
            (self.mastery.ability.chance(questions[0]), questions)
            for fact, questions in self.facts(skill).items()
            if fact not in self.mastery.facts
        ]


def _if_pressing(queue: Queue, asked: int) -> Queue:
    """The queue, if it must start now for all of it to be on time. Those already late go last."""
    queue = sorted(queue, key=lambda it: it[1].questions_to_spare(asked) < 0)
    spares = (review.questions_to_spare(asked) for _, review in queue)
    pressing = any(spare <= _QUESTIONS_PER_TOTAL * ahead + 1 for ahead, spare in enumerate(spares))
    return queue if pressing else []


def _copes(facts: Sequence[Tally]) -> bool:
    """Whether most answers are right, leaving aside the few facts missed most.

    Someone who has met only those gets the benefit of the doubt, after a while.
    """
    rest = sorted(facts, key=lambda it: it.right - it.asked)[_STUBBORN_FACTS:]
    if not rest:
        return sum(it.asked for it in facts) > _FAIR_TRIAL
    return sum(it.right for it in rest) > _COPING_SHARE * sum(it.asked for it in rest)
