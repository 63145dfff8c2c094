"""Simulated learners with one planted truth, or none. Does it lead the report's summary?

python -m tests.benchmarks.findings [--each 24] [--seed 0]

Each practices for 8 to 20 days, 25 to 50 questions a day, as the app itself chooses them.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

from exercises.questions import CrossOff
from exercises.skills import fact_of
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Response
from tutor.learner.model.mastery import Mastery
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.focus import Focus
from tutor.reports.inquiry import Inquiry

START = datetime(2026, 1, 5, 16, tzinfo=UTC)
TRUTHS = "slipping improving weak-table weak-fact weak-way slow guessing leans-on-hints too-soon"
TRUTHS = TRUTHS.split()
GOOD_NEWS = ("improving", "all-well", "too-soon")


class Planted:
    def __init__(self, truth, seed):
        self.truth, self.rng = truth, (rng := Random(f"{truth} {seed}"))
        self.usual, self.seconds = rng.uniform(0.85, 0.99), rng.uniform(1.8, 3.2)
        self.low, self.hints = rng.uniform(0.2, 0.45), rng.uniform(0, 0.1)
        self.days, self.a_day = rng.randint(8, 20), rng.randint(25, 50)
        if truth == "too-soon":
            self.days, self.a_day = 1, rng.randint(3, 15)
        on_products = truth in ("weak-table", "weak-fact")
        self.grade = 3 if on_products else rng.choice((2, 3, 3, 4))
        self.skills = rng.choice([(), (), ("multiply", "13-up")])
        self.about = {
            "weak-table": str(rng.randint(3, 9)),
            "weak-fact": f"{rng.randint(3, 6)} × {rng.randint(6, 9)}",
            "weak-way": rng.choice(("lone-red", "two-subtracted", "three-dice")),
        }.get(truth)
        self.guesses_rolls = rng.random() < 0.5

    def chance(self, progress):
        fallen = {"slipping": progress, "improving": 1 - progress}.get(self.truth, 0)
        return self.usual - 0.42 * fallen

    def respond(self, question, progress):
        rng, truth, chance = self.rng, self.truth, self.chance(progress)
        hinted = rng.random() < (0.4 + self.low if truth == "leans-on-hints" else self.hints)
        if isinstance(question, CrossOff):
            ways = question.ways
            found = {
                it
                for it in ways
                if rng.random() < (self.low / 2 if ways[it][0].kind == self.about else chance)
            }
            wild = 0.4 + self.low if truth == "guessing" and self.guesses_rolls else 0.01
            found |= {it for it in question.open if rng.random() < wild}
            marks = tuple(map(Mark, sorted(found)))
            return Response(
                question=question,
                marks=marks,
                correct=found == question.answer,
                hint_level=int(hinted),
                seconds=25,
            )
        fact = fact_of(question) or ""
        if fact == self.about or (truth == "weak-table" and self.about in fact.split(" × ")):
            chance = self.low
        seconds = self.seconds * rng.lognormvariate(0, 0.25) * (4 if truth == "slow" else 1)
        if truth == "guessing" and not self.guesses_rolls and rng.random() < 0.7:
            chance, seconds = 0.1, rng.uniform(0.5, 1.1)
        return Response(
            question=question,
            correct=rng.random() < chance,
            typed=("1",),
            hint_level=int(hinted),
            seconds=seconds,
        )

    def history(self):
        mastery = Mastery(self.grade)
        chooser = Chooser(mastery, self.rng, Focus(self.skills))
        for day, place in product(range(self.days), range(self.a_day)):
            at = START + timedelta(days=day * 7 // 5, seconds=10 * place)
            response = self.respond(chooser.next(at.date()), day / max(self.days - 1, 1))
            stamp = {"id": f"{day} {place}", "learner_id": "simulated", "sitting": str(day)}
            mastery.learn(
                Attempt(**stamp, activity="practice", at=at, day=at.date(), response=response)
            )
        return mastery, at.date()


def outcome(truth, seed):
    """ "as planted", or else the kind that led, or for a healthy learner the first worry."""
    learner = Planted(truth, seed)
    findings = Inquiry(*learner.history()).findings
    if truth == "none":
        return next((it.kind.value for it in findings if it.kind not in GOOD_NEWS), "as planted")
    first = findings[0]
    return (
        "as planted"
        if first.kind == truth and learner.about in (None, first.about)
        else first.kind.value
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=24, help="learners with each truth")
    parser.add_argument("--seed", type=int, default=0)
    options, planted = parser.parse_args(), Counter()
    with ProcessPoolExecutor() as pool:
        for truth in (*TRUTHS, "none"):
            seeds = range(options.seed, options.seed + options.each * (5 if truth == "none" else 1))
            outcomes = Counter(pool.map(outcome, [truth] * len(seeds), seeds))
            print(
                f"{truth:<15}", ", ".join(f"{count} {it}" for it, count in outcomes.most_common())
            )
            planted.update(outcomes if truth != "none" else ())
    print(f"The truth led for {planted['as planted'] / planted.total():.1%} of {planted.total()}.")
    worried = 1 - outcomes["as planted"] / outcomes.total()
    print(f"Of {outcomes.total()} with nothing wrong, {worried:.1%} were told that something is.")


if __name__ == "__main__":
    main()
