"""Choose the next question: a fact that is owed, or else a skill and the roll that suits best."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.questions import CrossOff, Question
from exercises.rolling import roll_two_blacks
from exercises.skills import SKILLS
from exercises.thirteen_up.boards import BOARDS
from tutor.learner.agenda import Agenda, Facts
from tutor.learner.fit import distance_from_target
from tutor.learner.mastery import TWO_BLACKS, Mastery, topic
from tutor.learner.mix import NEW_SKILL_ANSWERS, choose_skill, due_skill, skills_ready_now
from tutor.learner.preferences import Preferences
from tutor.learner.target import DifficultyTarget

_FAIR_SHARE = 0.2
"""Of the questions asked while success is on the aim, which is about half of them."""
_CANDIDATES = 12
_LUCK = 0.15
"""Noise on each question's distance_from_target, so that near equals take turns."""
_THREE_DICE_LEVEL, _TWO_BLACK_ROLLS = 0.6, 5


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

    def __post_init__(self) -> None:
        self._agenda = Agenda(self.mastery, self.rng, cache(self._facts), self.heed_speed)

    def next(self, position: int, count: int, today: date) -> Question:
        """The question at `position`, from 0, in a set of `count`."""
        pool, target = self._pool(position, count), self._target
        if owed := self._agenda.next(pool, target, today):
            return owed
        if self.skills:
            skill = choose_skill(self.mastery, target, pool, self.rng)
        else:
            skill = due_skill(self.mastery, target, pool) or choose_skill(
                self.mastery, target, skills_ready_now(self.mastery, pool), self.rng
            )
        on_aim = not (target.sinking or target.coasting)
        settled = self.mastery.skill(skill).right >= NEW_SKILL_ANSWERS
        if on_aim and settled and self.rng.random() < _FAIR_SHARE:
            return self.rng.choice(self._candidates(skill, target))
        return self.fitting(skill)

    def fitting(self, skill: str, avoid: Collection[str] = ()) -> Question:
        """The question of this skill that suits the learner best, if possible on a new topic."""
        target = self._target
        candidates = self._candidates(skill, target)
        return min(
            [it for it in candidates if topic(it) not in avoid] or candidates,
            key=lambda it: (
                distance_from_target(self.mastery, target, it) + self.rng.gauss(0, _LUCK)
            ),
        )

    @property
    def _target(self) -> DifficultyTarget:
        return DifficultyTarget.of(self.mastery, self.preferences.aim_shift)

    def _pool(self, position: int, count: int) -> list[str]:
        """Every third question of a default set is a roll."""
        if self.skills:
            return list(self.skills)
        skills = self.preferences.skills(self.mastery.open_skills)
        roll_due = position % 3 == 1 or count == 1
        return [key for key in skills if bool(SKILLS[key].board) == roll_due] or skills

    def _facts(self, skill: str) -> Facts:
        facts = SKILLS[skill].facts(self.dice)
        return {fact: ways for fact, ways in facts.items() if self.preferences.allows(ways[0])}

    def _candidates(self, skill: str, target: DifficultyTarget) -> list[Question]:
        """Never on the topic just asked. It takes more rolls to find a hard one."""
        questions: list[Question] = []
        while not questions:
            if SKILLS[skill].facts():
                questions = [self.rng.choice(ways) for ways in self._facts(skill).values()]
            else:
                rolls = _CANDIDATES * (3 if target.coasting else 1)
                two_blacks = skill == "13-up" and self._needs_two_blacks
                questions = [
                    roll_two_blacks(self.rng) if two_blacks else self._roll(skill)
                    for _ in range(rolls)
                ]
            questions = [it for it in questions if topic(it) != self.mastery.last_topic]
        return questions

    def _roll(self, skill: str) -> Question:
        question: Question = SKILLS[skill].roll(self.rng, self.dice)
        if not (isinstance(question, CrossOff) and SKILLS[skill].board):
            return question
        # Each good roll opens one more part of a big board, and a bad one steps back.
        tally, parts = self.mastery.skill(skill), BOARDS[question.top].parts
        reach = min(tally.right, len(parts) - 1) - (tally.asked > 0 and not tally.run)
        part = replace(question, top=parts[max(reach, 0)])
        return part if part.answer else question

    @property
    def _needs_two_blacks(self) -> bool:
        """Without its red die, 13 Up suits a child who only adds, or who is lost with three."""
        mastery = self.mastery
        outgrown = mastery.skill(TWO_BLACKS).right >= _TWO_BLACK_ROLLS and not mastery.struggling
        if self.skills and outgrown:
            return False
        return not mastery.subtracts or mastery.ability.level("13-up") < _THREE_DICE_LEVEL
