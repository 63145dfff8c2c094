"""Whether a drill's results name what a scripted student is slow at, and only that.

python -m tests.benchmarks.students [--seed 1000] [--each 200]

A student takes about 1 s a number, with lognormal noise, and types in any order. One thing takes
two and a half times as long, or reading the roll takes 4 s. They are judged after five runs of
three rolls.
"""

import argparse
from datetime import UTC, datetime
from itertools import accumulate
from random import Random

from exercises.challenges import READING, Challenge, new_word
from exercises.thirteen_up.solver import WayKind, simplest_kinds
from tutor.learner import coaching
from tutor.learner.records import Lap, Run

THINGS = (READING, *list(WayKind)[:5])
AT = datetime(2026, 3, 2, tzinfo=UTC)


def a_run(slow_at, rng):
    challenge, laps = Challenge("13", 40, 3, new_word(rng)), []
    for place in range(challenge.rolls):
        kinds = [it.value for it in simplest_kinds(challenge.roll(place).dice).values()]
        rng.shuffle(kinds)
        gaps = [rng.lognormvariate(0, 0.35) * (2.5 if it == slow_at else 1) for it in kinds]
        gaps[0] += rng.lognormvariate(0, 0.35) * (4 if slow_at == READING else 0.8)
        moments = list(accumulate(gaps))
        laps.append(Lap(len(kinds), 0, 0, moments[-1], moments=moments, kinds=kinds))
    return Run("", "", challenge, AT, AT.date(), tuple(laps), finished=True)


def share_named_right(slow_at, students, rng):
    """For `None`, an even student, it is right to name nothing."""
    found = [coaching.weakness([a_run(slow_at, rng) for _ in range(5)]) for _ in range(students)]
    return sum((it and it.about) == slow_at for it in found) / students


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--each", type=int, default=200)
    options = parser.parse_args()
    rng = Random(options.seed)
    for thing in (*THINGS, None):
        print(f"{thing or 'even'}: {share_named_right(thing, options.each, rng):.1%}")


if __name__ == "__main__":
    main()
