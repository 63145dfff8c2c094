"""Simulated children who learn and forget. What they cannot recall, they count, slowly."""

from functools import cache
from itertools import combinations_with_replacement
from math import exp
from random import Random

from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import Compare, CrossOff, Total
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Response

PAIRS = list(combinations_with_replacement(range(2, 10), 2))
GOALS = {1: [("+", *it) for it in PAIRS], 3: [("×", *it) for it in PAIRS]}
"""The single-digit facts that each grade came to learn."""
FLUENT = 0.8
EXPERT = 9
_SCHOOLED = {
    1: {"+": 0.3, "−": 0.1, "×": -0.5, "÷": -0.8},
    2: {"+": 0.65, "−": 0.4, "×": 0.05, "÷": -0.3},
    3: {"+": 0.95, "−": 0.8, "×": 0.35, "÷": 0.2},
    4: {"+": 1.1, "−": 1.0, "×": 0.85, "÷": 0.35},
    EXPERT: {"+": 2, "−": 2, "×": 2, "÷": 2},
}


def sum_steps(terms):
    steps, total = [], terms[0] if terms else 0
    for term in terms[1:]:
        steps.append(("+", *sorted((total, term))) if term > 0 else ("−", total, -term))
        total += term
    return steps


def steps_of(question):
    """The single operations that a question takes, as (sign, first, second)."""
    if isinstance(question, Compare):
        return [("×", *sorted(question.greens)), *sum_steps(question.blacks)]
    if isinstance(question, Target):
        steps = (step.split() for step in question.way.steps)
        pairs = ((sign, int(first), int(second)) for first, sign, second, *_ in steps)
        return [(it[0], *sorted(it[1:])) if it[0] != "−" else it for it in pairs] * 3
    if isinstance(question, Puzzle):
        return sum_steps([die.value for die in question.dice[: question.effort]]) * 3
    terms, form = question.terms, question.operation.key
    if question.skill == "zero-one":
        return [("+", 1, 1)]
    if form == "quotient":
        return [("÷", *terms)]
    if form.startswith("hidden"):
        return [("×", *sorted(terms))] if "product" in form else [("−", sum(terms), terms[0])]
    roots = [("×", it, it) for it in terms if "root" in form]
    return roots + (sum_steps(terms) if "sum" in form else [("×", min(terms), max(terms))])


def counts_needed(step):
    """How many counts it takes to work a step out."""
    sign, first, second = step
    if sign == "÷":
        return counts_needed(("×", *sorted((second, first // second))))
    if sign == "×":
        return 1.5 * first if {2, 5, 10} & {first, second} else 2.5 * first
    small = min(abs(first), second) if sign == "+" else min(second, abs(first - second) + 1)
    return 2 if sign == "+" and second == 10 else small % 10 + 2 * (small // 10)


class Pupil:
    def __init__(self, memory, grade, seed):
        self.grade, self.seed = grade, seed
        self.rng = rng = Random(f"{memory.__name__} {grade} {seed}")
        self.typing, self._ahead = rng.uniform(0.8, 1.8), rng.gauss(0, 0.1)
        self.memory = memory(exp(rng.gauss(0, 0.25)), cache(self._head_start))
        self.stuck = {}
        """Steps that never improve, with the chance of getting each right."""
        self.stuck_seconds = 1.5
        self._slips = Random(f"slips {seed}")
        self.reach = self._slips.choice((1, 2, 3, 10))
        """How far from the answer, either way, a slip can land."""

    def _head_start(self, step):
        sign, first, second = step
        easy = 0.2 * (first == second) + 0.15 * (10 in step) - 0.035 * (counts_needed(step) - 4)
        luck = Random(f"{self.seed} {step}").gauss(0, 0.12)
        return min(max(_SCHOOLED[self.grade][sign] + self._ahead + easy + luck, 0), 1)

    def is_fluent(self, step, day):
        return step not in self.stuck and self.memory.recall(step, day) >= FLUENT

    def _chance_by_counting(self, step):
        sign, first, second = step
        is_untaught = _SCHOOLED[self.grade][sign] < 0 or (sign == "−" and second > first)
        return 0.97 ** counts_needed(step) * (0.5 if is_untaught else 0.98)

    def chance(self, step, day):
        recall = self.memory.recall(step, day)
        return 0.98 * recall + (1 - recall) * self._chance_by_counting(step)

    def _work(self, step, day):
        """Whether it comes out right, and the seconds of thought."""
        rng, counts = self.rng, counts_needed(step)
        recalled = rng.random() < self.memory.recall(step, day)
        if step in self.stuck:
            return rng.random() < self.stuck[step], self.stuck_seconds * rng.lognormvariate(0, 0.3)
        if recalled:
            right, seconds = rng.random() < 0.98, rng.lognormvariate(0.3, 0.3)
        else:
            right = rng.random() < self._chance_by_counting(step)
            seconds = (2.2 + 0.8 * counts) * rng.lognormvariate(0, 0.2)
        self.memory.meet(step, day, recalled, right)
        return right, seconds

    def respond(self, question, day):
        """`day` counts days, with their fractions."""
        if isinstance(question, CrossOff):
            return self._search(question, day)
        worked = [self._work(step, day) for step in steps_of(question)]
        seconds = self.typing + sum(it for _, it in worked) + 1.5 * (len(worked) - 1)
        right = all(it for it, _ in worked)
        typed = (
            (str(self.slip(question.answer)),) if isinstance(question, Total) and not right else ()
        )
        return Response(question=question, correct=right, typed=typed, seconds=seconds)

    def slip(self, answer):
        return answer + self._slips.choice((1, -1)) * self._slips.randint(1, self.reach)

    def _search(self, question, day):
        marks, seconds = [], 4.0 + len(question.dice)
        notices = {1: 0.8, 2: 0.85, 3: 0.9, 4: 0.93, EXPERT: 0.99}[self.grade]
        for number, (way, *_) in question.ways.items():
            if self.rng.random() < 0.98 * notices ** (way.size - 1):
                worked = [self._work(step, day) for step in sum_steps(way.terms)]
                seconds += 1.5 + self.typing + sum(it for _, it in worked)
                marks += [Mark(number, seconds)] * all(it for it, _ in worked)
        whole = len(marks) == len(question.answer)
        return Response(question=question, marks=tuple(marks), correct=whole, seconds=seconds)
