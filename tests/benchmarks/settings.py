"""Take each setting of selection out in turn, and see what a child would notice.

python -m tests.benchmarks.settings [--each 3] [--seed 0] [SETTING]...

The rounds' own sizes are left out, since a round must have one.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from statistics import fmean
from unittest.mock import patch

from exercises.path import stops_for
from tests.benchmarks import course, planted
from tests.benchmarks.generator import plain
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import EXPERT
from tests.benchmarks.sittings import WEEKDAYS, seated
from tutor.learner.model.mastery import topic, went_well
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.constants import SELECTION

TAKEN_OUT = {
    "long_question": 1,
    "window": 1,
    "easy_chance": 0.0,
    "spacing": 1,
    "most_in_work": 99,
    "fewest_new": 0,
    "safe_chance": 0.75,
    "checks_in_doubt": 0,
}
"""For each, the value at which it does nothing."""


def a_week(child):
    with seated(child) as sittings:
        return sittings.practice(WEEKDAYS[:7])


def measures(seed):
    """One child of each of several kinds."""
    month = [course.learning(*child, seed)["gain"] for child in product(MEMORIES, (1, 3))]
    too_high = a_week(plain(seed, knows=2, start=4)).responses
    big = a_week(plain(seed, is_perfect=True, cannot=planted.is_a_big_product)).responses
    slow = a_week(plain(seed, pace=2.5, learns=False))
    expert = a_week(plain(seed, knows=EXPERT, start=5))
    topics = [topic(response.question) for response in slow.responses]
    gaps = [planted.gap_outcome(kind, seed)["both"] for kind in planted.GAP_KINDS]
    return {
        "made fluent": fmean(month),
        "% right, started too high": 100 * fmean(map(went_well, too_high)),
        "% of that in division": 100 * fmean(one.question.skill == "divide" for one in too_high),
        "% right, no big products": 100 * fmean(map(went_well, big)),
        "facts met, slow child": len(slow.mastery.fluency.facts),
        "% back after one": 100 * fmean(a == b for a, b in zip(topics, topics[2:], strict=False)),
        "expert's most long questions": max(map(_long_questions, expert.days)),
        "% gaps found": 100 * fmean(gaps),
    }


def _long_questions(day):
    return sum(any(stop.is_long for stop in stops_for(response.question)) for response in day)


def without(setting, seed):
    constants = SELECTION._replace(**{setting: TAKEN_OUT[setting]} if setting else {})
    with patch("tutor.activities.practice.practice.Chooser", partial(Chooser, constants=constants)):
        return measures(seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", help="by default, all")
    parser.add_argument("--each", type=int, default=3, help="children of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.each)
    with ProcessPoolExecutor() as pool:
        for setting in ("", *(options.settings or TAKEN_OUT)):
            rows = list(pool.map(without, [setting] * len(seeds), seeds))
            means = (f"{name} {fmean(row[name] for row in rows):.1f}" for name in rows[0])
            print(f"without {setting or 'nothing'}: {'; '.join(means)}", flush=True)


if __name__ == "__main__":
    main()
