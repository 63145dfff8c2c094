"""Everything that the tutor knows about one learner, built by replaying their attempts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from itertools import starmap
from typing import Any

from exercises.questions import CrossOff, Question, Total
from exercises.skills import SKILLS, fact_of
from exercises.skills.base import Fact, Skill
from tutor.learner.ability import MIDDLE_GRADE, Ability, taught
from tutor.learner.attempt import Attempt, Response
from tutor.learner.pace import Pace
from tutor.learner.schedule import Schedule

TWO_BLACKS = "two-blacks"
_GOOD_SHARE = 0.75
_READY_LEVEL, _LEAST_LEVEL, _ALLOWANCE, _LONG_RUN = 0.8, 0.64, 0.035, 4
_RECENT, _SUCCESS_SPAN = 4, 30
_MASTERED_RUN, _MOST_WEAK_FACTS = 3, 2
_MASTERED_LEVEL, _ANSWERS_TO_MASTER, _ROLLS_TO_MASTER = 0.9, 12, 6


class SkillStatus(StrEnum):
    """Where a skill stands on a learner's map."""

    MASTERED = "mastered"
    GROWING = "growing"
    NEXT = "next"
    LATER = "later"


@dataclass(slots=True)
class Tally:
    """How one skill or fact has gone."""

    asked: int = 0
    right: int = 0
    run: int = 0
    """Right answers in a row, up to now."""
    last_asked: int = 0

    def count(self, right: bool, asked: int) -> None:
        self.asked += 1
        self.right += right
        self.run = self.run + 1 if right else 0
        self.last_asked = asked

    @property
    def is_weak(self) -> bool:
        """Missed, and not known since."""
        return self.right < self.asked and not self.is_known

    @property
    def is_known(self) -> bool:
        """Right the last two times."""
        return self.run >= 2

    @property
    def mastered(self) -> bool:
        return self.run >= _MASTERED_RUN


@dataclass
class Mastery:
    """What one learner knows, and how their practice has gone."""

    grade: int
    ability: Ability
    open_skills: list[str]
    pace: Pace = field(default_factory=Pace)
    missed: Schedule = field(default_factory=Schedule)
    slow: Schedule = field(default_factory=Schedule)
    total: Tally = field(default_factory=Tally)
    skills: dict[str, Tally] = field(default_factory=dict)
    facts: dict[Fact, Tally] = field(default_factory=dict)
    recent: list[bool] = field(default_factory=list)
    success: float = 0.85
    """A running average over the last few dozen questions."""
    fresh_success: float = 0.85
    """The same, leaving out facts already known to be weak."""
    last_topic: str = ""
    mistakes: dict[str, int] = field(default_factory=dict)
    """When each kind was last made, counted in questions."""
    seconds_by_day: dict[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, grade: int | None, attempts: Iterable[Attempt] = ()) -> "Mastery":
        grade = MIDDLE_GRADE if grade is None else grade
        mastery = cls(grade, Ability(grade), [key for key in SKILLS if taught(key, grade)])
        for attempt in attempts:
            mastery.learn(attempt)
        return mastery

    def skill(self, key: str) -> Tally:
        return self.skills.get(key) or Tally()

    def fact(self, key: Fact) -> Tally:
        return self.facts.get(key) or Tally()

    @property
    def struggling(self) -> bool:
        """Whether the last answer and another recent one went badly, or three of the last four."""
        misses = self.recent.count(False)
        return misses >= 3 or (misses >= 2 and not self.recent[-1])

    @property
    def subtracts(self) -> bool:
        """Whether the learner is ready for red dice."""
        return taught("subtract", self.grade) or self.skill("subtract").right > 0

    @property
    def set_size(self) -> int:
        """Beginners get less to read."""
        return 10 if self.subtracts else 5

    @property
    def needs_practice(self) -> list[Fact]:
        """The weak facts, most missed first."""
        weak = {fact: tally for fact, tally in self.facts.items() if tally.is_weak}
        return sorted(weak, key=lambda fact: (weak[fact].right - weak[fact].asked, weak[fact].run))

    def stage(self, key: str) -> SkillStatus:
        tally = self.skill(key)
        enough = _ROLLS_TO_MASTER if SKILLS[key].board else _ANSWERS_TO_MASTER
        few_gaps = sum(fact.skill == key for fact in self.needs_practice) <= _MOST_WEAK_FACTS
        if tally.right >= enough and few_gaps and self.ability.level(key) >= _MASTERED_LEVEL:
            return SkillStatus.MASTERED
        if tally.asked or (key == "13-up" and self.skill(TWO_BLACKS).asked):
            return SkillStatus.GROWING
        near = key in self.open_skills or all(
            it in self.open_skills and self.skill(it).right for it in SKILLS[key].needs
        )
        return SkillStatus.NEXT if near else SkillStatus.LATER

    def waiting_for(self, key: str) -> list[Skill[Any]]:
        """The locked skills that need more of this one."""
        locked = (it for it in SKILLS.values() if it.key not in self.open_skills)
        return [it for it in locked if key in it.needs and not self._meets(key, it.needs[key])]

    def minutes(self, day: date) -> float:
        return self.seconds_by_day.get(day.toordinal(), 0.0) / 60

    def days_in_a_row(self, today: date) -> int:
        """A run is not broken until a whole day has been missed."""
        last = today if today.toordinal() in self.seconds_by_day else today - timedelta(days=1)
        days = 0
        while last.toordinal() - days in self.seconds_by_day:
            days += 1
        return days

    def learn(self, attempt: Attempt) -> None:
        response, day = attempt.response, attempt.day.toordinal()
        if day not in self.seconds_by_day and self.seconds_by_day:
            self.ability.rest(abs(day - next(reversed(self.seconds_by_day))))
        self.seconds_by_day[day] = self.seconds_by_day.get(day, 0.0) + response.active_seconds
        if response.helped:
            return
        asked_about = topic(response.question)
        lapses = self.missed.lapses(asked_about)
        self.ability.learn(response, lapses)
        if not response.finished:
            return
        question, success = response.question, success_of(response)
        well, self.last_topic = success >= _GOOD_SHARE, asked_about
        self.total.count(well, self.total.asked + 1)
        self.skills.setdefault(tally_key(question), Tally()).count(well, self.total.asked)
        self.success += (success - self.success) / _SUCCESS_SPAN
        if not lapses:
            self.recent = [*self.recent, well][-_RECENT:]
            self.fresh_success += (success - self.fresh_success) / _SUCCESS_SPAN
        self.mistakes |= dict.fromkeys(response.mistakes, self.total.asked)
        if fact := fact_of(question):
            self._learn_fact(question.skill, fact, attempt)
        self._learn_steps(response)
        if well:
            self._open_ready_skills()

    def _learn_fact(self, skill: str, fact: Fact, attempt: Attempt) -> None:
        response, day, asked = attempt.response, attempt.day.toordinal(), self.total.asked
        self.facts.setdefault(fact, Tally()).count(response.unaided, asked)
        reviewed = skill in self.open_skills or attempt.activity == "practice"
        if not response.unaided:
            if reviewed:
                self.missed.lapse(skill, fact, asked, day)
            return
        self.missed.recall(fact, day)
        if not self.pace.is_slow(response.seconds):
            self.slow.recall(fact, day)
        elif reviewed:
            self.slow.lapse(skill, fact, asked, day)
        self.pace.learn(skill, fact, response.seconds)

    def _learn_steps(self, response: Response) -> None:
        """One answer speaks for both of the facts within it, and they share its time."""
        for fact in SKILLS[response.question.skill].facts_within(response.question):
            self.facts.setdefault(fact, Tally()).count(response.unaided, self.total.asked)
            if response.unaided:
                self.pace.learn(fact.skill, fact, response.seconds / 2)

    def _meets(self, key: str, right: int) -> bool:
        """Right answers to spare lower the bar, so that a few stubborn facts hold nobody back.

        For the very first skill it has no floor: nobody is kept to adding alone.
        """
        spare = self.skill(key).right - right
        bar = _READY_LEVEL - _ALLOWANCE * (spare + min(self.total.run, _LONG_RUN))
        least = _LEAST_LEVEL if SKILLS[key].needs or SKILLS[key].board else 0.0
        return spare >= 0 and self.ability.level(key) >= max(bar, least)

    def _open_ready_skills(self) -> None:
        for key, skill in SKILLS.items():
            if key not in self.open_skills and all(starmap(self._meets, skill.needs.items())):
                self.open_skills.append(key)


def success_of(response: Response) -> float:
    """1 for a total right without help. For a roll, the share found, less any false marks."""
    if not isinstance(response.question, CrossOff):
        return response.unaided
    judged = response.judged
    own = sum(not mark.hinted for mark in response.marks if mark.number in judged.found)
    return (
        max(own - len(judged.false), 0) / judged.possible if judged.possible else response.unaided
    )


def went_well(response: Response) -> bool:
    return success_of(response) >= _GOOD_SHARE


def tally_key(question: Question) -> str:
    """Rolls with no red die are counted apart, so that they do not open the bigger boards."""
    return (
        TWO_BLACKS if isinstance(question, CrossOff) and len(question.dice) == 2 else question.skill
    )


def topic(question: Question) -> str:
    """What must not be asked twice running: a fact, or else these very numbers."""
    if isinstance(question, Total):
        return fact_of(question) or question.arithmetic
    return " ".join(sorted(map(str, question.dice)))
