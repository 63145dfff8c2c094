"""The estimate of how likely a learner is to get a question right, and how it learns."""

from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import fmean

from exercises.questions import CrossOff, Question
from exercises.skills import SKILLS
from tutor.learner.attempt import Response
from tutor.learner.model.constants import MODEL, ModelConstants
from tutor.learner.model.features import cues, number_cues, total_cue, weight_of_a_number
from tutor.learner.model.filter import Cue, Filter


def taught(skill: str, grade: int) -> bool:
    """Whether a learner who starts at this grade has been taught the skill."""
    first = SKILLS[skill].grade
    return first is not None and first <= grade


def credit_for(response: Response, constants: ModelConstants) -> float:
    """How much of a success an answer was, from 0 to 1.

    Only a right first try earns any credit, and it earns less with each hint.
    """
    is_right_at_once = response.correct and response.tries == 1
    if is_right_at_once and response.hint_level < len(constants.credit_by_hint):
        return constants.credit_by_hint[response.hint_level]
    return 0.0


def repeat_weight(lapses: int) -> float:
    """A fact that will not stick is asked again and again, so each repeat counts for less."""
    return 1 / (1 + lapses)


@cache
def yardstick(skill: str, kind: str = "") -> tuple[Sequence[Cue], ...]:
    """The cues of a fixed set of fair questions. Practice adapts, so progress is measured here."""
    rng = Random(skill)
    roller = SKILLS[skill]
    yardstick_cues = []
    for _ in range(6 if roller.board else 16):
        question = roller.roll_kind(kind, rng) if kind else roller.roll(rng)
        yardstick_cues.append(cues(question))
    return tuple(yardstick_cues)


class Ability:
    """One learner's chance of getting any question right."""

    def __init__(self, grade: int, constants: ModelConstants = MODEL) -> None:
        self.grade = grade
        self._constants = constants
        self.filter = Filter(cache(self._starting_estimate))

    def _starting_estimate(self, term: str) -> tuple[float, float]:
        """The mean and variance of a term, such as "skill:add", before any answer bears on it."""
        constants = self._constants
        kind, _, name = term.partition(":")
        if kind == "skill" and not taught(name, self.grade):
            mean, deviation = constants.untaught
            return mean, deviation**2
        variance = dict(constants.deviations)[kind] ** 2
        if kind != "overall":
            return 0.0, variance
        lowest, highest = constants.head_start
        head_start = constants.per_grade * (self.grade - constants.usual_grade)
        return min(max(head_start, lowest), highest), variance

    def chance(self, question: Question) -> float:
        """The chance of a right answer. For a roll, the share of its numbers likely found."""
        return self._mean_chance(cues(question))

    def _mean_chance(self, question_cues: Sequence[Cue]) -> float:
        if not question_cues:
            return self._constants.sees_nothing
        return sum(map(self.filter.chance, question_cues)) / len(question_cues)

    def level(self, skill: str, kind: str = "") -> float:
        """The expected success on the skill's yardstick, or on that of one kind of question."""
        return fmean(map(self._mean_chance, yardstick(skill, kind)))

    def drift(self, skill: str) -> None:
        """Be a little less sure of the learner, since any answer may have taught them something."""
        self.filter.drift("overall", self._constants.overall_drift)
        self.filter.drift(f"skill:{skill}", self._constants.skill_drift)

    def learn(self, response: Response, lapses: int = 0) -> None:
        """Learn from an answer. `lapses` is how often in a row its fact had been missed before."""
        question = response.question
        self.drift(question.skill)
        if isinstance(question, CrossOff):
            self._learn_roll(question, response)
        elif response.finished:
            credit = credit_for(response, self._constants)
            self.filter.observe(total_cue(question), credit, repeat_weight(lapses))

    def _learn_roll(self, question: CrossOff, response: Response) -> None:
        """Each number to find counts as a small question of its own."""
        self.filter.drift("search", self._constants.overall_drift)
        wanted = number_cues(question)
        marked_unaided = {mark.number for mark in response.marks if not mark.hinted}
        # Marks made by guessing earn little: marking the whole board earns nothing.
        unmakeable = len(question.open) - len(wanted)
        credit = 1 - len(response.judged.false) / unmakeable if unmakeable else 1.0
        finished = response.finished
        weight = weight_of_a_number(len(wanted), self._constants.roll_weight)
        if not finished:
            weight /= 2
        for number, cue in wanted.items():
            if number in marked_unaided:
                self.filter.observe(cue, credit, weight)
            elif finished:
                self.filter.observe(cue, 0.0, weight)

    def rest(self, days: int) -> None:
        """Children learn and forget between sittings, so be less sure of every term."""
        self.filter.drift_all(self._constants.day_drift * days**0.5)
