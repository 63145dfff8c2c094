"""Choose the next question: which skill, which numbers, and how much of which board."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from math import exp, log
from random import Random
from statistics import fmean

import content
from exercises.dice import STANDARD_DICE, DiceSet
from exercises.questions import FACT_SKILLS, CrossOff, Question, Total
from exercises.rolling import every_fact, roll_question, roll_two_blacks
from exercises.skills import SKILLS
from exercises.thirteen_up.boards import BOARDS
from tutor.learner.features import number_cues
from tutor.learner.mastery import TWO_BLACKS, Mastery, topic
from tutor.learner.preferences import Preferences

STARTING_POINTS = {1: "add", 2: "subtract", 3: "multiply"}
"""What a new learner may say they are working on, by the grade that each stands for."""

_FIRST_QUESTIONS = 4
_EASY_FACTS_AFTER = 300
_SINKING = 0.8
_PROBING_QUESTIONS = 25
_RECENT_MISTAKE = 10
_FULL_ROLL = 4
_NOTHING_TO_STEAL_COST = 99.0
"""Such a roll comes only as a fair one, or a child would learn to answer "none"."""
_AIM, _AIM_GENTLE, _AIM_PROBING = 0.86, 0.95, 0.72
_STEERING, _LOWEST_AIM, _COPING, _COASTING = 3.0, 0.6, 0.83, 0.88
_UNTRIED_SHARE, _UNTRIED_CHANCE = 0.2, 0.75
_FAIR_SHARE = 0.1
_REVIEW_EVERY = 4
_OVERDUE_QUESTIONS = 2
_CANDIDATES = 12
_NEW_SKILL_ANSWERS = 3
_THREE_DICE_LEVEL = 0.6


@dataclass
class Chooser:
    """Picks the questions of one sitting. It reads the mastery afresh for each one."""

    mastery: Mastery
    rng: Random
    skills: Sequence[str] = ()
    """The skills chosen by hand. With none, every open skill takes part."""
    heed_speed: bool = True
    """Off for a seeded set, whose questions must not depend on how fast the answers come."""
    dice: DiceSet = STANDARD_DICE
    preferences: Preferences = field(default_factory=Preferences)
    _since_review: int = _REVIEW_EVERY

    def next(self, position: int, count: int, today: date) -> Question:
        """The question at `position`, from 0, in a set of `count`."""
        pool = self._pool(position, count)
        self._since_review += 1
        if review := self._review(pool, today):
            self._since_review = 0
            return review
        if untried := self._untried(pool):
            return untried
        skill = self.rng.choices(pool, [self._weight(skill) for skill in pool])[0]
        if self._settled_in(skill) and self.rng.random() < _FAIR_SHARE:
            return self.rng.choice(self._candidates(skill))
        return self.fitting(skill)

    def fitting(self, skill: str, avoid: Collection[str] = ()) -> Question:
        """The question of this skill that suits the learner best, if possible on a new topic."""
        candidates, aim = self._candidates(skill), self._aim
        candidates = [it for it in candidates if topic(it) not in avoid] or candidates
        return min(candidates, key=lambda it: self._cost(it, aim) + self.rng.gauss(0, 0.15))

    def _pool(self, position: int, count: int) -> list[str]:
        if self.skills:
            return list(self.skills)
        skills, roll_due = (
            self.preferences.skills(self.mastery.open_skills),
            position % 3 == 1 or count == 1,
        )
        first = STARTING_POINTS[min(max(self.mastery.grade, 1), max(STARTING_POINTS))]
        if not roll_due and not self.mastery.total.asked and first in skills:
            return [first]
        return [key for key in skills if bool(SKILLS[key].board) == roll_due] or skills

    def _facts(self, skill: str) -> dict[str, tuple[Total, ...]]:
        facts = every_fact(skill, self.dice)
        return {fact: ways for fact, ways in facts.items() if self.preferences.allows(ways[0])}

    @property
    def _aim(self) -> float:
        """No model fits every child, so the aim steers against their real success.

        Easy answers say little, so a new learner on a run of right ones is probed harder.
        """
        total = self.mastery.total
        if self.mastery.struggling or (total.asked and not total.run and total.right < 2):
            return _AIM_GENTLE
        unbeaten = total.run >= min(max(total.asked, 2), 4) and total.asked < _PROBING_QUESTIONS
        wanted = _AIM + self.preferences.aim_shift
        steered = wanted - _STEERING * (self.mastery.success - wanted)
        return min(
            max(steered, _LOWEST_AIM), _AIM_PROBING + wanted - _AIM if unbeaten else _AIM_GENTLE
        )

    @property
    def _is_coping(self) -> bool:
        return not self.mastery.struggling and self.mastery.coping >= _COPING

    def _settled_in(self, skill: str) -> bool:
        return self._is_coping and self.mastery.skill(skill).right >= _NEW_SKILL_ANSWERS

    def _review(self, pool: Sequence[str], today: date) -> Total | None:
        """A weak fact that is due. They get one slot in four, and more only to be on time."""
        mastery, asked = self.mastery, self.mastery.total.asked
        schedules = [mastery.missed, mastery.slow] if self.heed_speed else [mastery.missed]
        for schedule in schedules:
            for fact, review in schedule.due(pool, asked, today.toordinal()):
                questions = self._facts(review.skill).get(fact)
                if not questions or fact == mastery.last_topic:
                    continue
                waited = 0 if review.due_question is None else asked - review.due_question
                hurry = waited >= _OVERDUE_QUESTIONS and self._is_coping
                if self._since_review >= _REVIEW_EVERY or (hurry and self._since_review >= 2):
                    return self.rng.choice(questions)
        return None

    def _untried(self, pool: Sequence[str]) -> Total | None:
        """A fact never asked, the hardest within reach, since only asking finds a gap.

        They get a share of the slots, and more when reviews crowd out the times tables.
        """
        mastery = self.mastery
        coasting = mastery.success > _COASTING
        has_slot = self.rng.random() < _UNTRIED_SHARE / (2 if coasting else 1)
        easy_too = not coasting or mastery.total.asked >= _EASY_FACTS_AFTER
        for skill in ("multiply", "square", *(("subtract", "add") if easy_too else ())):
            if skill not in pool:
                continue
            facts = [it for fact, it in self._facts(skill).items() if fact not in mastery.facts]
            tried = len(self._facts(skill)) - len(facts)
            crowded = skill == "multiply" and mastery.skill(skill).asked > 1.5 * tried
            if not self._settled_in(skill) or not (crowded or has_slot):
                continue
            chances = {ways: mastery.ability.chance(ways[0]) for ways in facts}
            least = _UNTRIED_CHANCE - 0.2 * (mastery.coping > _COASTING)
            if within_reach := [it for it in facts if chances[it] >= least]:
                return self.rng.choice(min(within_reach, key=chances.__getitem__))
        return None

    def _weight(self, skill: str) -> float:
        """Favor skills that have questions near the aim, and those with most left to learn."""
        mastery, tally = self.mastery, self.mastery.skill(skill)
        chances, aim = mastery.ability.chances(skill), _logit(self._aim)
        if mastery.struggling or mastery.success < _SINKING + self.preferences.aim_shift:
            return exp(4 * _logit(max(chances)))
        too_hard = max(0.0, aim - _logit(max(chances)))
        too_easy = max(0.0, _logit(min(chances)) - aim)
        weight = exp(-2.5 * (too_hard + too_easy)) * (1.01 - fmean(chances))
        if mastery.total.asked < _FIRST_QUESTIONS and skill not in FACT_SKILLS:
            return weight / 10
        if mastery.success > _COASTING + self.preferences.aim_shift:
            weight = 300 * (1 - min(chances)) ** 4
        is_new = tally.right < _NEW_SKILL_ANSWERS
        # A new board, or the first taking away, which the red die is waiting for.
        is_next_step = SKILLS[skill].board or (skill == "subtract" and not mastery.subtracts)
        if is_new and is_next_step and tally.asked - tally.right < 2 + self._is_coping:
            weight = max(weight, 5.0)
        elif is_new and tally.right == tally.asked:
            weight = max(3 * weight, 0.3)
        elif mastery.success > _AIM and self._is_gate(skill):
            weight = max(weight, 0.08)
        if skill == "steal":
            weight /= 3
        if self._was_slipped_on(skill):
            weight *= 2
        if tally.asked and tally.last_asked == mastery.total.asked:
            weight *= 0.4
        return weight * (1 + (mastery.total.asked - tally.last_asked) / 60)

    def _is_gate(self, skill: str) -> bool:
        """Whether a locked skill is waiting for more right answers in this one."""
        mastery = self.mastery
        locked = (it for it in SKILLS.values() if it.key not in mastery.open_skills)
        return any(it.needs.get(skill, 0) > mastery.skill(skill).right for it in locked)

    def _was_slipped_on(self, skill: str) -> bool:
        """Whether a recent named mistake is one that this skill trains."""
        kinds, since = content.table("mistakes"), self.mastery.total.asked - _RECENT_MISTAKE
        made = self.mastery.mistakes.items()
        return any(
            when > since and kinds.get(kind, {}).get("train") == skill for kind, when in made
        )

    def _candidates(self, skill: str) -> list[Question]:
        questions: list[Question] = []
        rolls = _CANDIDATES * (2 if self.mastery.success > _COASTING else 1)
        while not questions:
            if skill in FACT_SKILLS:
                questions = [self.rng.choice(ways) for ways in self._facts(skill).values()]
            else:
                questions = [self._roll(skill) for _ in range(rolls)]
            questions = [it for it in questions if topic(it) != self.mastery.last_topic]
        return questions

    def _roll(self, skill: str) -> Question:
        mastery = self.mastery
        if skill == "13-up" and self._needs_two_blacks():
            return roll_two_blacks(self.rng)
        question = roll_question(skill, self.rng, self.dice)
        if not (isinstance(question, CrossOff) and SKILLS[skill].board):
            return question
        # Each good roll opens one more part of a big board, and a bad one steps back.
        tally, parts = mastery.skill(skill), BOARDS[question.top].parts
        reach = min(tally.right, len(parts) - 1) - (tally.asked > 0 and not tally.run)
        part = replace(question, top=parts[max(reach, 0)])
        return part if part.answer else question

    def _needs_two_blacks(self) -> bool:
        """Without its red die, 13 Up suits a child who only adds, or who is lost with three."""
        mastery = self.mastery
        if self.skills and mastery.skill(TWO_BLACKS).right >= 5 and not mastery.struggling:
            return False
        return not mastery.subtracts or mastery.ability.level("13-up") < _THREE_DICE_LEVEL

    def _cost(self, question: Question, aim: float) -> float:
        """How far a question is from the aim, less what it is worth for other reasons."""
        mastery = self.mastery
        cost = abs(_logit(mastery.ability.chance(question)) - _logit(aim))
        if isinstance(question, CrossOff):
            if not question.answer:
                return _NOTHING_TO_STEAL_COST
            if question.skill != "steal":
                cost += 0.3 * max(min(len(question.dice) + 1, _FULL_ROLL) - len(question.answer), 0)
            return cost - (0 if mastery.struggling else self._trains_weak_ways(question))
        if isinstance(question, Total) and question.fact:
            tally = mastery.fact(question.fact)
            if tally.asked:
                since = mastery.total.asked - tally.last_asked
                stale = min(since / 50, 2.0) / tally.asked
                return cost + 3 * exp(-since / 4) + 0.1 * min(tally.run, 4) - stale
            if not mastery.struggling and mastery.coping >= _SINKING:
                return cost - 0.2 - mastery.skill(question.skill).right / 12
        return cost

    def _trains_weak_ways(self, question: CrossOff) -> float:
        """How far below par the learner is at the weakest kind of way that the roll needs."""
        terms = {term for cue in number_cues(question).values() for term, _ in cue.loadings}
        ways = [self.mastery.ability.filter.term(it)[0] for it in terms if it.startswith("way:")]
        return min(2 * max(0.0, -min(ways, default=0.0)), 1.5)


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return log(chance / (1 - chance))
