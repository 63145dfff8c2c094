"""The estimate of how likely a learner is to get a question right, and how it learns."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random
from statistics import fmean

from exercises.questions import CrossOff, Question
from exercises.skills import SKILLS
from tutor.learner.attempt import Response
from tutor.learner.model.constants import MODEL, ModelConstants
from tutor.learner.model.features import cues, number_cues, total_cue
from tutor.learner.model.filter import Cue, Filter


def taught(skill: str, grade: int) -> bool:
    """Whether a learner who starts at this grade has been taught the skill."""
    first = SKILLS[skill].grade
    return first is not None and first <= grade


def credit_for(response: Response, constants: ModelConstants) -> float:
    """Only a first try earns any, and less with each hint."""
    credit = dict(enumerate(constants.credit_by_hint)).get(response.hint_level, 0.0)
    return credit * (response.correct and response.tries == 1)


def repeat_weight(lapses: int) -> float:
    """A fact that will not stick is asked again and again, so each repeat counts for less."""
    return 1 / (1 + lapses)


@cache
def yardstick(skill: str, kind: str = "") -> tuple[Sequence[Cue], ...]:
    """The cues of a fixed set of fair questions. Practice adapts, so progress is measured here."""
    rng = Random(skill)
    roll = partial(SKILLS[skill].roll_kind, kind) if kind else SKILLS[skill].roll
    return tuple(cues(roll(rng)) for _ in range(6 if SKILLS[skill].board else 16))


class Ability:
    """One learner's chance of getting any question right."""

    def __init__(self, grade: int, constants: ModelConstants = MODEL) -> None:
        self.grade = grade
        self._constants = constants
        self.filter = Filter(cache(self._start))

    def _start(self, term: str) -> tuple[float, float]:
        constants = self._constants
        (kind, _, name) = term.partition(":")
        if kind == "skill" and not taught(name, self.grade):
            return constants.untaught[0], constants.untaught[1] ** 2
        lowest, highest = constants.head_start
        ahead = min(
            max(constants.per_grade * (self.grade - constants.usual_grade), lowest), highest
        )
        return ahead if kind == "overall" else 0.0, dict(constants.deviations)[kind] ** 2

    def chance(self, question: Question) -> float:
        """The chance of a right answer. For a roll, the share of its numbers likely found."""
        return self._chance(cues(question))

    def _chance(self, parts: Sequence[Cue]) -> float:
        return (
            sum(map(self.filter.chance, parts)) / len(parts)
            if parts
            else self._constants.sees_nothing
        )

    def level(self, skill: str, kind: str = "") -> float:
        """The expected success on the skill's yardstick, or on that of one kind of question."""
        return fmean(map(self._chance, yardstick(skill, kind)))

    def drift(self, skill: str) -> None:
        """Every answer may have taught the learner something."""
        self.filter.drift("overall", self._constants.overall_drift)
        self.filter.drift(f"skill:{skill}", self._constants.skill_drift)

    def learn(self, response: Response, lapses: int = 0) -> None:
        """`lapses` is how many times running this fact had gone badly before."""
        question = response.question
        self.drift(question.skill)
        if isinstance(question, CrossOff):
            self._learn_roll(question, response)
        elif response.finished:
            credit = credit_for(response, self._constants)
            self.filter.observe(total_cue(question), credit, repeat_weight(lapses))

    def _learn_roll(self, question: CrossOff, response: Response) -> None:
        self.filter.drift("search", self._constants.overall_drift)
        wanted = number_cues(question)
        own = {mark.number for mark in response.marks if not mark.hinted}
        # Marks made by guessing earn little: marking the whole board earns nothing.
        unmakeable = len(question.open) - len(wanted)
        credit = 1 - len(response.judged.false) / unmakeable if unmakeable else 1.0
        finished = response.finished
        weight = min(1.0, self._constants.roll_weight / max(len(wanted), 1)) * (
            1.0 if finished else 0.5
        )
        for number, cue in wanted.items():
            if number in own:
                self.filter.observe(cue, credit, weight)
            elif finished:
                self.filter.observe(cue, 0.0, weight)

    def rest(self, days: int) -> None:
        """Children learn and forget between sittings, so be less sure of every term."""
        for term in list(self.filter.terms):
            self.filter.drift(term, self._constants.day_drift * days**0.5)
