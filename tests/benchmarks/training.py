"""Whether all that the drill coach says is true, for random students who do and do not improve.

python -m tests.benchmarks.training [--each 300] [--seed 1000]

A student misses one kind of way, or is slow at it. They play fourteen runs, and train whenever
the coach offers. One who improves loses the trouble at their first training. Each figure that the
coach gives is counted again here from the runs.
"""

import argparse
import re
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from random import Random
from statistics import fmean

import content
from exercises.challenges import Challenge
from exercises.thirteen_up.solver import WayKind
from tutor.activities.drills.results import Results
from tutor.learner.names import GUEST
from tutor.learner.records import Lap, Run

START = datetime(2026, 3, 2, tzinfo=UTC)
KINDS = {name: kind for kind, name in content.table("hints")["kinds"].items()}
_RUNS = 14


def a_lap(roll, trouble, rng):
    """`trouble` is a kind of way, the share of it that is missed, and how much slower it is."""
    weak, misses, slowness = trouble
    found = []
    missed = []
    for ways in roll.ways.values():
        kind = ways[0].kind.value
        is_missed = rng.random() < (misses if kind == weak else 0.02)
        (missed if is_missed else found).append(kind)
    rng.shuffle(found)
    gaps = [rng.lognormvariate(0, 0.35) * (slowness if kind == weak else 1) for kind in found]
    moments = list(accumulate(gaps))
    seconds = sum(gaps) + 1
    return Lap(
        len(found), len(missed), 0, seconds, moments=moments, kinds=found, missed_kinds=missed
    )


def a_week(rng, *, improves):
    """What was said after each run, and the runs."""
    weak = rng.choice(list(WayKind)[:5]).value
    trouble = rng.choice([(weak, rng.uniform(0.4, 1), 1), (weak, 0.02, rng.uniform(2.2, 4))])
    challenge = Challenge("13", 40, 3, "")
    said = []
    runs = []
    for number in range(_RUNS):
        challenge = challenge.with_new_word(rng)
        if improves and challenge.focus == weak:
            trouble = weak, 0.02, 1
        laps = [a_lap(challenge.roll(place), trouble, rng) for place in range(challenge.rolls)]
        at = START + timedelta(hours=12 * number)
        run = Run(str(number), "", challenge, at, at.date(), tuple(laps), finished=True)
        results = Results(run, GUEST, list(runs), ())
        runs.append(run)
        said.append(results.advice)
        challenge = results.aim.challenge if results.aim else results.whole_drill or challenge
    return said, runs


def _counts(kind, runs):
    laps = [lap for run in runs for lap in run.laps]
    found = sum(each == kind for lap in laps for each in lap.kinds)
    missed = sum(each == kind for lap in laps for each in lap.missed_kinds)
    return found, missed, found + missed


def _mean_seconds(kind, runs):
    """A roll's first number is left out, since its time has the reading in it."""
    gaps = [
        lap.moments[place] - lap.moments[place - 1]
        for run in runs
        for lap in run.laps
        for place in range(1, len(lap.kinds))
        if lap.kinds[place] == kind
    ]
    return f"{fmean(gaps):.1f}" if gaps else None


def _is_true(words, runs):
    """Of the runs up to the one that it was said after."""
    name = next((name for name in KINDS if name in words.lower()), None)
    if name is None or KINDS[name] == "reading":
        return True
    kind = KINDS[name]
    trainings = [place for place, run in enumerate(runs) if run.challenge.focus == kind]
    latest = [runs[first:] for first in range(len(runs))]
    began = trainings[-1] if trainings else 0
    earlier = [runs[first:last] for last in range(began + 1) for first in range(last)]
    claims = []
    if found := re.search(r"you missed (\d+) of the last (\d+)", words):
        claims.append(tuple(map(int, found.groups())) in [_counts(kind, it)[1:] for it in latest])
    if found := re.search(r"You found (\d+) of the last (\d+)", words):
        claims.append(tuple(map(int, found.groups())) == _counts(kind, runs[began:])[::2])
    if found := re.search(r": you found (\d+) of (\d+)", words):
        claims.append(tuple(map(int, found.groups())) == _counts(kind, runs[-1:])[::2])
    if found := re.search(r"Before, you missed (\d+) of (\d+)", words):
        claims.append(tuple(map(int, found.groups())) in [_counts(kind, it)[1:] for it in earlier])
    if found := re.search(r"([\d.]+) s each, down from ([\d.]+) s", words):
        claims.append(found[1] == _mean_seconds(kind, runs[began:]))
        claims.append(found[2] in [_mean_seconds(kind, it) for it in earlier])
        claims.append(float(found[1]) < float(found[2]))
    if "Cured" in words:
        claims.append(bool(trainings) and began < len(runs) - 1)
    return all(claims)


def untrue_claims(said, runs):
    return [
        words
        for place, advice in enumerate(said)
        for words in advice
        if not _is_true(words, runs[: place + 1])
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    rng = Random(options.seed)
    for improves in (True, False):
        weeks = [a_week(rng, improves=improves) for _ in range(options.each)]
        texts = [" ".join(words for advice in said for words in advice) for said, _ in weeks]
        untrue = [words for week in weeks for words in untrue_claims(*week)]
        shares = (
            f"“{word}” to {fmean(word in text for text in texts):.1%}"
            for word in ("Work on", "faster", "Cured")
        )
        claims = sum(len(re.findall("missed|found|faster", text)) for text in texts)
        who = "Improving" if improves else "Not improving"
        print(f"{who}: {', '.join(shares)}. Of {claims} claims, {len(untrue)} untrue.", *untrue[:3])


if __name__ == "__main__":
    main()
