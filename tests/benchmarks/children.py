"""A simulated child of one steady ability, for histories and for trying trends."""

from datetime import UTC, datetime, timedelta
from math import prod
from random import Random
from statistics import NormalDist, fmean

from exercises.questions import CrossOff, Total
from exercises.thirteen_up.marking import Mark
from tests.benchmarks.pupils import steps_of, sum_steps
from tutor.learner.attempt import Attempt, Response

QUESTIONS_A_DAY = 30
_GRADE_OF = {"+": 0.0, "−": 0.12, "×": 0.4, "÷": 0.5}


def demand(step):
    """The level at which a step is an even bet."""
    sign, first, second = step
    if sign == "÷":
        return _GRADE_OF[sign] - 0.3 + min(first, 9 * 13) / 200
    if sign == "×":
        return _GRADE_OF[sign] - 0.3 + min(first, 9) * min(second, 13) / 200
    below_zero = 0.35 if sign == "−" and second > first else 0
    return (
        _GRADE_OF[sign]
        - 0.45
        + min(abs(first) + second, 24) / 50
        + 0.1 * (abs(first) > 20)
        + below_zero
    )


class Smooth:
    """One ability, with a normal curve and careless slips."""

    def __init__(self, level, forgets, seed):
        self.level, self.forgets, self.rng = level, forgets, Random(seed)
        self.learned = {}

    def natural(self, step):
        return 0.985 * NormalDist(0, 0.22).cdf(self.level - demand(step) + 0.12)

    def step_chance(self, step):
        natural = self.natural(step)
        return natural + (0.985 - natural) * self.learned.get(step, 0.0)

    def notices(self, way):
        return (0.9 + 0.085 * self.level) ** (way.size - 1)

    def finds(self, way):
        return 0.99 * self.notices(way) * prod(map(self.step_chance, sum_steps(way.terms)))

    def chance(self, question):
        if isinstance(question, CrossOff):
            return fmean([self.finds(ways[0]) for ways in question.ways.values()] or [1])
        return prod(map(self.step_chance, steps_of(question)))

    def respond(self, question):
        """Their response, and its success: for a roll, the share of its numbers found."""
        if isinstance(question, CrossOff):
            ways = question.ways
            marks = tuple(Mark(it) for it in ways if self.rng.random() < self.finds(ways[it][0]))
            share = len(marks) / len(ways) if ways else 1.0
            return Response(question=question, marks=marks, correct=share == 1, seconds=20), share
        right = self.rng.random() < self.chance(question)
        if isinstance(question, Total):
            for step in steps_of(question):
                self.learned[step] = 1 - 0.75 * (1 - self.learned.get(step, 0.0))
        return Response(question=question, correct=right, seconds=4), float(right)

    def sleep(self):
        if self.forgets:
            self.learned = {step: 0.5 * it for step, it in self.learned.items()}


def history(child, choose, count, start=datetime(2026, 1, 5, 16, tzinfo=UTC)):
    """Each attempt and its success. `choose` takes the question's number and the date."""
    for number in range(count):
        day, place = divmod(number, QUESTIONS_A_DAY)
        if not place:
            child.sleep()
        at = start + timedelta(days=day, seconds=15 * place)
        response, success = child.respond(choose(number, at.date()))
        stamp = {"id": str(number), "learner_id": "simulated", "sitting": str(day)}
        yield (
            Attempt(**stamp, activity="practice", at=at, day=at.date(), response=response),
            success,
        )
