"""Random children: any mix of strengths, speeds, habits, skipping, guessing and days away.

`Child(seed)` draws every trait. A test that is about one trait names it, and `plain` turns off
the troubles that it does not name.
"""

from dataclasses import dataclass, replace
from random import Random

from exercises.dice import Color, values
from exercises.path import STOPS, questions_for, stops_for
from exercises.questions import PRODUCT, SUM, CrossOff, Total
from exercises.skills import SKILLS, fact_of
from exercises.skills.multiply import TABLES
from exercises.thirteen_up.marking import Mark
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import EXPERT, Pupil, steps_of
from tests.helpers import brute_force
from tutor.learner.attempt import Outcome, Response

STARTS = (1, 2, 3, 4, 5)
FACT_STOPS = [stop for stop in STOPS.values() if stop.facts]
OTHER_STOPS = [stop for stop in STOPS.values() if stop.skill and not stop.facts]

TASKS = [*({"tables": (table,)} for table in TABLES), *({"skills": (key,)} for key in SKILLS)]


def _smaller_from_larger(start, taken):
    return 10 * (start // 10 - taken // 10) + abs(start % 10 - taken % 10)


WRONG_TOTALS = {
    ("add", "one-too-few"): lambda a, b: a + b - 1,
    ("subtract", "one-too-many"): lambda a, b: a + b + 1,
    ("subtract", "smaller-from-larger"): lambda a, b: _smaller_from_larger(a, -b),
    ("multiply", "added-instead"): lambda a, b: a + b,
    ("multiply", "neighbor-fact"): lambda a, b: a * (b + 1 if b < 9 else b - 1),
}
WRONG_ROLLS = {
    "added-red": lambda made, blacks, reds: made | set(brute_force([*blacks, *reds], [], 13)),
    "forgot-lone-red": lambda made, blacks, reds: made - set(reds),
    "forgot-big-ways": lambda made, blacks, reds: (
        made & {*blacks, *reds, sum(blacks), *(black - red for black in blacks for red in reds)}
    ),
}
HABITS = [*WRONG_TOTALS, *(("13-up", kind) for kind in WRONG_ROLLS)]


@dataclass
class Traits:
    """The defaults are those of a child with no trouble."""

    memory: type = MEMORIES[0]
    knows: int = 3
    """The grade that they have really reached, or EXPERT."""
    start: int = 3
    """The starting point that was chosen for them."""
    pace: float = 1.0
    """How many times as long as usual they take."""
    slips: float = 0.0
    """The share of answers that are careless, on top of what they do not know."""
    learns: bool = True
    is_perfect: bool = False
    """Right and quick at all but their troubles."""
    gap: object = None
    gap_chance: float = 0.2
    gap_seconds: float = 8.0
    """A stop whose facts never improve: how often they are right, and how long they take."""
    cannot: object = None
    """Picks out the questions that they always miss."""
    habit: tuple | None = None
    habit_share: float = 0.2
    """It shows whenever it can, up to this share of its skill's answers."""
    cured_on: float = float("inf")
    """The day from which the gap and the habit are gone."""
    skips: float = 0.0
    guesses: float = 0.0
    idle_days: float = 1.0
    """The shares of questions that are skipped and guessed, on this share of days."""
    away: float = 0.0
    """The share of days with no practice."""
    task: dict | None = None
    """The tables or skills that a grown-up has assigned."""


def drawn(seed):
    """The traits of a random child."""
    rng = Random(f"child {seed}")

    def sometimes(chance, value, otherwise=None):
        return value if rng.random() < chance else otherwise

    knows = rng.choice((1, 2, 3, 4, EXPERT))
    start = sometimes(0.25, rng.choice(STARTS), min(knows, 5))
    reached = [stop for stop in FACT_STOPS if knows == EXPERT or stop.is_behind(start + 1)]
    too_hard = rng.choice(OTHER_STOPS)
    return Traits(
        memory=rng.choice(MEMORIES),
        knows=knows,
        start=start,
        pace=rng.choice((0.8, 1, 1, 1.5, 2.5)),
        slips=sometimes(0.3, rng.uniform(0, 0.12), 0.0),
        learns=rng.random() < 0.8,
        gap=sometimes(0.4, rng.choice(reached)),
        gap_chance=rng.choice((0, 0.3, 0.55, 0.98)),
        gap_seconds=rng.choice((2.0, 8.0)),
        cannot=sometimes(0.3, lambda question: too_hard in stops_for(question)),
        habit=sometimes(0.3, rng.choice(HABITS)),
        habit_share=rng.choice((0.2, 0.5, 1.0)),
        cured_on=sometimes(0.5, rng.randint(2, 10), float("inf")),
        skips=sometimes(0.2, rng.choice((0.1, 0.5, 1.0)), 0.0),
        guesses=sometimes(0.2, rng.choice((0.1, 0.5, 1.0)), 0.0),
        idle_days=rng.choice((0.3, 1.0)),
        away=rng.choice((0, 0.3, 0.3, 0.6)),
        task=sometimes(0.15, rng.choice(TASKS)),
    )


def plain(seed, **traits):
    """A child with only the troubles that are named."""
    return Child(seed, Traits(**{"memory": MEMORIES[seed % len(MEMORIES)]} | traits))


class Child:
    """A pupil, with traits that bend each answer."""

    def __init__(self, seed, traits=None):
        self.seed = seed
        self.traits = traits = traits or drawn(seed)
        self.pupil = Pupil(traits.memory, traits.knows, seed)
        self.pupil.stuck_seconds = traits.gap_seconds
        if not traits.learns:
            self.pupil.memory.meet = lambda *_: None
        self._rng = Random(f"traits {seed}")
        self._habit_asked = 0
        self._habit_shown = 0

    def days(self, count):
        """Those on which they practice."""
        rng = Random(f"days {self.seed}")
        return [day for day in range(count) if rng.random() >= self.traits.away]

    def is_idle_on(self, day):
        return Random(f"idle {self.seed} {int(day)}").random() < self.traits.idle_days

    def is_sure_of(self, question, day):
        """Whether they would get a fact right nine times in ten."""
        traits = self.traits
        if traits.gap and day < traits.cured_on and fact_of(question) in traits.gap.facts:
            return False
        chance = self.pupil.chance(steps_of(question)[0], day) * (1 - traits.slips)
        if traits.habit and day < traits.cured_on and traits.habit[0] == question.skill:
            chance *= 1 - traits.habit_share
        return chance >= 0.9

    def respond(self, question, day):
        """`day` counts days, with their fractions."""
        traits = self.traits
        if self.is_idle_on(day) and self._rng.random() < traits.skips:
            return Response(question=question, outcome=Outcome.SKIPPED, seconds=2)
        if self.is_idle_on(day) and self._rng.random() < traits.guesses:
            return self._guess(question)
        response = self._honest(question, day)
        if (traits.cannot and traits.cannot(question)) or self._rng.random() < traits.slips:
            response = self._miss(response)
        if traits.habit and day < traits.cured_on:
            response = self._by_habit(response)
        # Even the quickest child takes this long to think and to type.
        return replace(response, seconds=max(response.seconds * traits.pace, 1.3))

    def _honest(self, question, day):
        traits = self.traits
        has_gap = traits.gap and day < traits.cured_on
        steps = (
            [steps_of(questions_for(fact)[0])[0] for fact in traits.gap.facts] if has_gap else []
        )
        self.pupil.stuck = dict.fromkeys(steps, traits.gap_chance)
        if not traits.is_perfect or (has_gap and fact_of(question) in traits.gap.facts):
            return self.pupil.respond(question, day)
        if isinstance(question, CrossOff):
            marks = tuple(map(Mark, question.answer))
            seconds = 5 + 2 * len(marks)
            return Response(question=question, marks=marks, correct=True, seconds=seconds)
        return Response(question=question, correct=True, seconds=2 if fact_of(question) else 8)

    def _miss(self, response):
        question = response.question
        typed = (str(self.pupil.slip(question.answer)),) if isinstance(question, Total) else ()
        seconds = response.seconds + 4
        return replace(response, correct=False, typed=typed, marks=(), seconds=seconds)

    def _guess(self, question):
        seconds = self._rng.uniform(0.4, 1.1)
        if isinstance(question, CrossOff):
            count = min(self._rng.choice((1, len(question.open))), len(question.open))
            numbers = self._rng.sample(question.open, count)
            return Response(question=question, marks=tuple(map(Mark, numbers)), seconds=seconds)
        if not isinstance(question, Total):
            return Response(question=question, seconds=seconds)
        number = self._rng.randint(1, 20)
        is_right = number == question.answer
        return Response(question=question, correct=is_right, typed=(str(number),), seconds=seconds)

    def _by_habit(self, response):
        skill, kind = self.traits.habit
        question = response.question
        is_roll = isinstance(question, CrossOff)
        if ("13-up" if is_roll else question.skill) != skill:
            return response
        self._habit_asked += 1
        wrong = _on_a_roll(response, kind) if is_roll else _on_a_total(response, kind)
        if not wrong or self._habit_shown >= self._habit_asked * self.traits.habit_share:
            return response
        self._habit_shown += 1
        return wrong


def _on_a_total(response, kind):
    question = response.question
    assert question.operation in (SUM, PRODUCT)
    given = WRONG_TOTALS[question.skill, kind](*question.terms)
    return given != question.answer and replace(response, correct=False, typed=(str(given),))


def _on_a_roll(response, kind):
    question = response.question
    found = {mark.number for mark in response.marks}
    blacks = values(question.dice, Color.BLACK)
    marked = WRONG_ROLLS[kind](found, blacks, values(question.dice, Color.RED)) & set(question.open)
    return marked != found and replace(response, correct=False, marks=tuple(map(Mark, marked)))
