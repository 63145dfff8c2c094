"""The course benchmark's children with a gap, with a habit, or at either end of the class."""

from collections import Counter
from dataclasses import replace
from itertools import chain, product
from random import Random
from statistics import fmean

from exercises.dice import Color, values
from exercises.path import STOPS, questions_for
from exercises.questions import PRODUCT, SUM, CrossOff, Total
from exercises.skills import SKILLS, fact_of
from exercises.thirteen_up.marking import Mark
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import EXPERT, Pupil, steps_of
from tests.benchmarks.sittings import WEEKDAYS, seated
from tests.helpers import brute_force
from tutor.household.assignment import assign
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Response
from tutor.learner.model.mastery import went_well

STARTS = (1, 2, 3, 5)
FACT_STOPS = [it for it in STOPS.values() if it.facts]
DAYS_OPEN, DAYS_CLOSED = 8, 6


def _rolls(responses):
    return fmean(isinstance(it.question, CrossOff) for it in responses)


def _shares(rows):
    return "; ".join(f"{key} {fmean(row[key] for row in rows):.1%}" for key in rows[0])


def with_a_gap(has_other_work, seed):
    """A pupil of a grade, with a gap in what that grade has reached; or an expert, with any."""
    rng = Random(f"gap {has_other_work} {seed}")
    grade, stops = rng.choice(STARTS), FACT_STOPS
    if has_other_work:
        first = next(it for it in stops if not it.is_behind(grade))
        pairs = [(it, stop) for it in STARTS[:3] for stop in stops if stop.is_behind(it)]
        grade, stop = rng.choice([*pairs, *[(grade, first)] * (grade < 5)])
    else:
        stop = rng.choice(stops)
    pupil = Pupil(rng.choice(MEMORIES), grade if has_other_work else EXPERT, seed)
    steps = [steps_of(questions_for(it)[0])[0] for it in stop.facts]
    pupil.stuck, pupil.stuck_seconds = (
        dict.fromkeys(steps, rng.uniform(0, 0.55)),
        rng.choice((1.5, 8)),
    )
    return pupil, grade, stop


def gap_outcome(has_other_work, seed):
    """After eight days the child has it, and practices for six more."""
    pupil, grade, stop = with_a_gap(has_other_work, seed)
    name = ("weak-table", stop.key[6:]) if stop.skill == "multiply" else ("weak-stop", stop.key)
    with seated(pupil, grade) as sittings:
        responses = sittings.practice(WEEKDAYS[:DAYS_OPEN]).responses
        leading = sittings.findings[0]
        pupil.stuck, pupil.stuck_seconds = dict.fromkeys(pupil.stuck, 0.98), 1.5
        later = sittings.practice(WEEKDAYS[DAYS_OPEN : DAYS_OPEN + DAYS_CLOSED]).findings
    facts = [fact_of(it.question) for it in responses]
    in_gap = [it in stop.facts for it in facts]
    since_met = in_gap[[*in_gap, True].index(True) :] or [False]
    is_covered = len(set(facts) & set(stop.facts)) >= min(0.75 * len(stop.facts), 12)
    leads, leaves = leading[:2] == name, name not in [it[:2] for it in later]
    return {
        "covered": is_covered,
        "had 15%": fmean(since_met) >= 0.15,
        "both": is_covered and fmean(since_met) >= 0.15,
        "led": leads,
        "left": leaves,
        "led and left": leads and leaves,
        "one in ten was a roll": _rolls(responses) >= 0.1,
    }


def gaps(pool, seeds):
    seeds = range(5 * seeds.start, 5 * seeds.stop)
    for has_other_work in (True, False):
        rows = list(pool.map(gap_outcome, [has_other_work] * len(seeds), seeds))
        print(f"{len(rows)} gaps, with{'out' * (not has_other_work)} other work: {_shares(rows)}")


class Scripted:
    """Right in 2 s at all that `misses` does not pick out."""

    def __init__(self, seed, misses=lambda _: False):
        self.seed, self._misses, self._rng = seed, misses, Random(seed)

    def respond(self, question, _day):
        if isinstance(question, CrossOff):
            marks = tuple(map(Mark, question.answer))
            return Response(
                question=question, marks=marks, correct=True, seconds=5 + 2 * len(marks)
            )
        if not self._misses(question):
            return Response(question=question, correct=True, seconds=2 if fact_of(question) else 8)
        typed = str(question.answer + self._rng.choice((-3, -2, -1, 1, 2, 3)))
        return Response(question=question, typed=(typed,), seconds=6)


def is_a_big_product(question):
    return isinstance(question, Total) and any(
        {"×": first * second, "÷": first}.get(sign, 0) > 24
        for sign, first, second in steps_of(question)
    )


def never_learns(where, seed):
    """Never right on a product over 24, or on dividing one."""
    with seated(Scripted(seed, is_a_big_product), 3) as sittings:
        if where == "assignment":
            task = Assignment(sittings.household.clock.now(), tables=(6 + seed % 4,))
            assign(sittings.household.store, [sittings.learner], task)
        days = sittings.practice(WEEKDAYS[:6], ["multiply"] * (where == "chosen skill")).days
    later = list(chain(*days[1:]))
    return fmean(map(went_well, later)), _rolls(later)


def never_wrong(grade, seed):
    """Core products known after ten days, and the most askings of a known fact in a day."""
    with seated(Scripted(seed), grade) as sittings:
        most = 0
        for day in WEEKDAYS[:10]:
            asked = Counter(fact_of(it.question) for it in sittings.practice([day]).days[-1])
            known = sittings.mastery.known(sittings.household.clock.today())
            most = max([most, *(asked[it] for it in known)])
        return len(set(known) & set(SKILLS["multiply"].facts())), most, _rolls(sittings.responses)


def extremes(pool, seeds):
    for where in ("path", "chosen skill", "assignment"):
        right, rolls = zip(*pool.map(never_learns, [where] * len(seeds), seeds), strict=True)
        print(
            f"never learns, {where}: {fmean(right):.1%} right, "
            f"least {min(right):.1%}; rolls {min(rolls):.1%}"
        )
    for grade in STARTS:
        known, most, rolls = zip(*pool.map(never_wrong, [grade] * len(seeds), seeds), strict=True)
        print(
            f"never wrong, from grade {grade}: at least {min(known)} of 36 known; "
            f"a known fact at most {max(most)} a day; rolls {min(rolls):.1%}"
        )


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
        made & {*blacks, *reds, sum(blacks), *(it - red for it in blacks for red in reds)}
    ),
}
HABITS = [*WRONG_TOTALS, *(("13-up", it) for it in WRONG_ROLLS)]
GRADE_FOR = {"add": 1, "subtract": 2, "multiply": 3, "13-up": 3}


class WithAHabit(Pupil):
    """Slips as any pupil does. The habit shows whenever it can, up to a fifth of a skill."""

    def __init__(self, habit, seed):
        super().__init__(MEMORIES[seed % len(MEMORIES)], GRADE_FOR[habit[0]], seed)
        self.habit, self._asked, self._shown = habit, 0, 0

    def respond(self, question, day):
        response = super().respond(question, day)
        is_roll = isinstance(question, CrossOff)
        if ("13-up" if is_roll else question.skill) != self.habit[0]:
            return response
        self._asked += 1
        wrong = self._on_a_roll(response) if is_roll else self._on_a_total(response)
        if not wrong or self._shown >= self._asked / 5:
            return response
        self._shown += 1
        return wrong

    def _on_a_total(self, response):
        question = response.question
        assert question.operation in (SUM, PRODUCT)
        given = WRONG_TOTALS[self.habit](*question.terms)
        return given != question.answer and replace(response, correct=False, typed=(str(given),))

    def _on_a_roll(self, response):
        question, found = response.question, {it.number for it in response.marks}
        dice = values(question.dice, Color.BLACK), values(question.dice, Color.RED)
        marked = WRONG_ROLLS[self.habit[1]](found, *dice) & set(question.open)
        return marked != found and replace(response, correct=False, marks=tuple(map(Mark, marked)))


def habits_named(pupil, grade):
    """At the end of each day of a week."""
    with seated(pupil, grade) as sittings:
        return [
            {it.about for it in sittings.practice([day]).findings if it.kind == "recurring-mistake"}
            for day in range(7)
        ]


def is_named(habit, seed):
    return habit[1] in habits_named(WithAHabit(habit, seed), GRADE_FOR[habit[0]])[-1]


def is_invented(memory, grade, seed):
    return any(habits_named(Pupil(memory, grade, seed), min(grade, 5)))


def habits(pool, seeds):
    named = {it: list(pool.map(is_named, [it] * len(seeds), seeds)) for it in HABITS}
    for (skill, kind), some in named.items():
        print(f"{kind} in {skill}: named for {sum(some)} of {len(some)}")
    print(f"named within a week: {fmean(chain(*named.values())):.1%}")
    children = list(product(MEMORIES, (1, 2, 3, EXPERT), seeds))
    invented = list(pool.map(is_invented, *zip(*children, strict=True)))
    print(f"invented on any day of a week: {sum(invented)} of {len(invented)}")
