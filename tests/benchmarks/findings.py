"""Simulated learners with one planted truth, or none. Does it lead the week, and the details?

python -m tests.benchmarks.findings [--each 24] [--seed 0]

Each does the day's rounds on 8 to 20 days, five days a week.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, repeat
from random import Random

from exercises.questions import CrossOff, Total
from exercises.skills import fact_of
from exercises.thirteen_up.marking import Mark
from tests.benchmarks.sittings import seated
from tutor.activities.practice.day import Day
from tutor.learner.attempt import Response
from tutor.reports import week_headlines
from tutor.reports.week import Week

TRUTHS = (
    "slipping",
    "improving",
    "weak-table",
    "weak-fact",
    "weak-way",
    "slow",
    "guessing",
    "leans-on-hints",
    "too-soon",
)
AS_PLANTED = "as planted"
_HARDER_PRODUCTS = {f"{small} × {large}" for small in range(3, 7) for large in range(6, 10)}
"""A weak fact is the first of these that is asked, since one that is never asked cannot show."""


class Planted:
    """A child who is as good at everything, but for the one truth."""

    def __init__(self, truth, seed):
        self.truth = truth
        self.seed = seed
        self.rng = rng = Random(f"{truth} {seed}")
        self.usual = rng.uniform(0.85, 0.99)
        self.seconds = rng.uniform(1.8, 3.2) * (4 if truth == "slow" else 1)
        self.low = rng.uniform(0.2, 0.45)
        self.hints = 0.4 + self.low if truth == "leans-on-hints" else rng.uniform(0, 0.1)
        self.days = [day * 7 // 5 for day in range(rng.randint(8, 20))]
        self.questions_a_day = None
        if truth == "too-soon":
            self.days = [0]
            self.questions_a_day = rng.randint(3, 15)
        on_products = truth in ("weak-table", "weak-fact")
        self.grade = 3 if on_products else rng.choice((2, 3, 3, 4))
        self.about = {
            "weak-table": str(rng.randint(3, 9)),
            "weak-way": rng.choice(("lone-red", "two-subtracted", "three-dice")),
        }.get(truth)
        self.guesses = rng.choice(("rolls", "totals")) if truth == "guessing" else ""

    def respond(self, question, day):
        progress = day / max(self.days[-1], 1)
        fallen = {"slipping": progress, "improving": 1 - progress}.get(self.truth, 0)
        chance = self.usual - 0.42 * fallen
        if isinstance(question, CrossOff):
            return self._to_a_roll(question, chance)
        return self._to_a_total(question, chance)

    def _to_a_roll(self, question, chance):
        rng = self.rng
        wild = 0.4 + self.low if self.guesses == "rolls" else 0.01
        found = {number for number in question.open if rng.random() < wild}
        for number, ways in question.ways.items():
            if rng.random() < (self.low / 2 if ways[0].kind == self.about else chance):
                found.add(number)
        marks = tuple(map(Mark, sorted(found)))
        is_right = found == question.answer
        return Response(question=question, marks=marks, correct=is_right, seconds=25)

    def _to_a_total(self, question, chance):
        rng = self.rng
        fact = fact_of(question) or ""
        if self.truth == "weak-fact" and not self.about and fact in _HARDER_PRODUCTS:
            self.about = fact
        if fact == self.about or (self.truth == "weak-table" and self.about in fact.split(" × ")):
            chance = self.low
        seconds = self.seconds * rng.lognormvariate(0, 0.25)
        if self.guesses == "totals" and rng.random() < 0.7:
            chance = 0.1
            seconds = rng.uniform(0.5, 1.1)
        typed = ()
        if isinstance(question, Total):
            typed = (str(question.answer + rng.randint(1, 20)),)
        is_right = rng.random() < chance
        return Response(question=question, correct=is_right, typed=typed, seconds=seconds)

    def week(self):
        with seated(self, self.grade) as sittings:
            for day in self.days:
                sittings.wake(day)
                self._do_the_rounds(sittings)
            return Week(sittings.outline)

    def _do_the_rounds(self, sittings):
        rounds = Day(sittings.household, sittings.learner)

        def hint_at_times():
            if self.rng.random() < self.hints:
                rounds.hint()

        list(islice(sittings.answers_to(rounds, hint_at_times), self.questions_a_day))

    def judge(self, finding):
        """Of the finding that leads."""
        if self.truth == "none":
            return finding.kind.value if finding.is_a_concern else AS_PLANTED
        kind = "slow" if finding.is_only_slow else finding.kind.value
        return AS_PLANTED if kind == self.truth and self.about in (None, finding.about) else kind

    def judge_headline(self, headline):
        if isinstance(headline, week_headlines.Concern):
            return self.judge(headline.findings[0])
        if isinstance(headline, week_headlines.Change):
            return self.judge(headline.finding)
        if isinstance(headline, week_headlines.Stuck):
            first = headline.went_badly.things[0].key
            is_right = first in (self.about, f"times-{self.about}")
        elif self.truth == "too-soon":
            is_right = "too few answers" in headline.words
        else:
            is_right = self.truth == "none" and not headline.is_a_concern
        return AS_PLANTED if is_right else type(headline).__name__


def outcome(truth, seed):
    """What leads the week, and what leads the details. Each is "as planted", or what it was."""
    child = Planted(truth, seed)
    week = child.week()
    return child.judge_headline(week.headline), child.judge(week.outline.findings[0])


def _told(outcomes):
    return ", ".join(f"{count} {what}" for what, count in outcomes.most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=24, help="learners with each truth")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pages = ("week", "details")
    planted = {page: Counter() for page in pages}
    healthy = {page: Counter() for page in pages}
    with ProcessPoolExecutor() as pool:
        for truth in (*TRUTHS, "none"):
            count = options.each * (5 if truth == "none" else 1)
            seeds = range(options.seed, options.seed + count)
            by_page = zip(*pool.map(outcome, repeat(truth), seeds), strict=True)
            for page, outcomes in zip(pages, map(Counter, by_page), strict=True):
                print(f"{truth:<15} {page:<8} {_told(outcomes)}", flush=True)
                (healthy if truth == "none" else planted)[page].update(outcomes)
    for page in pages:
        led = planted[page][AS_PLANTED] / planted[page].total()
        worried = 1 - healthy[page][AS_PLANTED] / healthy[page].total()
        print(f"The {page}: the truth led for {led:.1%} of {planted[page].total()}.")
        print(f"Of {healthy[page].total()} with nothing wrong, {worried:.1%} got a concern.")


if __name__ == "__main__":
    main()
