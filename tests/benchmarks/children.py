"""Simulated children. None has the form of the product's model, and none uses its features."""

from datetime import UTC, datetime, timedelta
from math import prod
from random import Random
from statistics import NormalDist, fmean

from exercises.questions import ROOT_PRODUCT, ROOT_SUM, SUM, Compare, CrossOff, Total
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Response

LEVELS = (0.0, 0.25, 0.5, 0.75, 1.0)
"""From beginner to expert."""
QUESTIONS_A_DAY = 30
_GRADE_OF = {"+": 0.0, "−": 0.12, "×": 0.4, "√": 0.75}


def steps_of(question):
    """The single operations that a question takes, as (sign, first, second)."""
    if isinstance(question, Compare):
        return [("×", *sorted(question.greens)), *sum_steps(question.blacks)]
    terms = question.terms
    if question.form is SUM:
        return sum_steps(terms)
    roots = [("√", it, it) for it in terms if question.form in (ROOT_SUM, ROOT_PRODUCT)]
    last = sum_steps(terms) if question.form is ROOT_SUM else [("×", min(terms), max(terms))]
    return roots + last


def sum_steps(terms):
    steps, total = [], terms[0] if terms else 0
    for term in terms[1:]:
        steps.append(("+", *sorted((total, term))) if term > 0 else ("−", total, -term))
        total += term
    return steps


def demand(step):
    """The level at which a step is an even bet."""
    sign, first, second = step
    if sign in "×√":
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
        self.seed, self.learned, self.planted = seed, {}, set()

    @property
    def grade(self):
        """What they would say on the first day. One in four picks a neighbor instead."""
        rng = Random(f"{self.seed} grade")
        return min(max(1 + int(self.level * 4) + rng.choice((-1, 0, 0, 0, 0, 0, 0, 1)), 1), 3)

    def luck(self, thing):
        return Random(f"{self.seed} {thing}").random()

    def natural(self, step):
        return 0.985 * NormalDist(0, 0.22).cdf(self.level - demand(step) + 0.12)

    def step_chance(self, step):
        if step in self.planted:
            return 0.1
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


class AllOrNothing(Smooth):
    """Each fact is either known or not, the easy ones more often."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._known = {}

    def natural(self, step):
        if step not in self._known:
            self._known[step] = self.luck(step) < super().natural(step)
        return 0.98 if self._known[step] else 0.3


class ScatteredTables(Smooth):
    """Knows some times tables and not others, with no regard to their size."""

    def natural(self, step):
        sign, first, second = step
        if sign != "×":
            return super().natural(step)
        tables = Random(f"{self.seed} tables").sample(range(2, 14), round(1 + 9 * self.level))
        return 0.97 if first in tables or second in tables else 0.3


class Overlooker(Smooth):
    """Good at sums, but overlooks a lone red and the ways with more dice."""

    def natural(self, step):
        return super().natural(step) ** 0.5

    def notices(self, way):
        if way.size == 1:
            return 1.0 if way.blacks else 0.6 + 0.38 * self.level
        return 0.95 if way.size == 2 else (0.25 + 0.6 * self.level) ** (way.size - 2)


KINDS = (Smooth, AllOrNothing, ScatteredTables, Overlooker)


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
