"""Random classes with three planted groups and one struggling pupil. Does the week show them?

python -m tests.benchmarks.classes [--classes 100] [--seed 0] [--speed]

Each pupil does the real rounds on most weekdays of two weeks. That is slow, so classes of 25 are
drawn from a school of 300 such pupils.
"""

import argparse
from collections import Counter
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from exercises.path import STOPS
from tests.benchmarks import speed
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import seated
from tests.terminal import Terminal
from tutor.household.setting_work import assign
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.reports.class_week import ClassWeek
from tutor.reports.outline import Outline
from tutor.reports.pupil_week import PupilWeek
from tutor.reports.recent import Recent
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

NEEDS = ("times-3", "times-4", "times-6", "times-7", "times-8", "times-9", "make-ten", "doubles")
ORDINARY = "ordinary"
STRUGGLING = "struggling"
SCHOOL = {ORDINARY: 110, STRUGGLING: 30} | dict.fromkeys(NEEDS, 20)
CLASS_SIZE = 25


def simulated(kind, seed):
    rng = Random(f"{kind} {seed}")
    traits = {"start": 4, "knows": rng.choice((3, 4, 4)), "pace": rng.choice((0.8, 1, 1, 1.3))}
    traits["slips"] = rng.uniform(0.4, 0.75) if kind == STRUGGLING else rng.uniform(0, 0.05)
    if kind in NEEDS:
        traits |= {"gap": STOPS[kind], "gap_chance": rng.uniform(0.1, 0.45)}
    away = rng.choice((0.1, 0.1, 0.5, 1)) if kind == ORDINARY else 0.1
    with seated(plain(seed, **traits)) as sittings:
        sittings.practice([day for day in range(12) if day % 7 < 5 and rng.random() >= away])
        sittings.wake(11.2)
        learner = Learner(f"{kind} {seed}", f"Pupil {seed}", 4)
        recent = Recent.of(sittings.log)
        return PupilWeek(Outline(learner, sittings.today, None, sittings.mastery, None, recent))


def judge(school, seed):
    rng = Random(seed)
    planted = {need: rng.sample(school[need], rng.randint(3, 4)) for need in rng.sample(NEEDS, 3)}
    struggling = rng.choice(school[STRUGGLING])
    pupils = [struggling, *(pupil for group in planted.values() for pupil in group)]
    pupils += rng.sample(school[ORDINARY], CLASS_SIZE - len(pupils))
    week = ClassWeek(pupils, struggling.outline.today)
    counts = Counter(classes=1, on_top=struggling.learner in week.table.subjects[:3])
    shown = {group.stop.key: group.learners for group in week.groups if group.stop}
    for need, group in planted.items():
        named = sum(pupil.learner in shown.get(need, ()) for pupil in group)
        counts.update(groups=1, found=2 * named > len(group), members=len(group), named=named)
        counts.update(has_a_column=STOPS[need] in week.stops)
    return counts


def measure_groups(class_count, first_seed):
    kinds = [kind for kind, count in SCHOOL.items() for _ in range(count)]
    school = {kind: [] for kind in SCHOOL}
    for seed, kind in enumerate(kinds, first_seed):
        school[kind].append(simulated(kind, seed))
    counts = sum((judge(school, first_seed + seed) for seed in range(class_count)), Counter())
    print(f"The struggling pupil is in the top three rows: {counts['on_top']} of {class_count}.")
    print(f"A group is shown with most of its members: {counts['found']} of {counts['groups']}.")
    print(f"Its stop has a column: {counts['has_a_column']}.")
    print(f"Members who are named in it: {counts['named']} of {counts['members']}.")


def _a_class(folder, pupils, answers):
    for number in range(pupils):
        data = speed.filled(folder, answers, f"Example {number}")
    with closing(open_store(folder / "progress.db", Clock())) as store:
        now = store.database.now()
        assign(store, None, Assignment(now - timedelta(days=3), now.date(), (7,), questions=30))
    return data


def _opening(data):
    """From the key at the list of names."""
    with Terminal(*data) as app:
        app.wait("Example 1")
        app.idle(0.3)
        return speed.seconds_until(app, "Needs +Days", "#")


def measure_speed():
    """A year is 180 days of 40 answers, and a month 20."""
    with TemporaryDirectory() as folder:
        sizes = {"30, a year": (30, 7200), "30, a month": (30, 800), "300, a month": (300, 800)}
        for name, size in sizes.items():
            data = _a_class(Path(folder) / name, *size)
            measures = {
                "on screen": lambda data=data: _opening(data),
                "from `report`": lambda data=data: speed.running(*data, "report"),
            }
            times = speed.medians(measures, 3)
            print(name, *(f"{how}: {seconds:.2f} s" for how, seconds in times.items()), sep="; ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--speed", action="store_true", help="time the opening instead")
    options = parser.parse_args()
    if options.speed:
        measure_speed()
    else:
        measure_groups(options.classes, options.seed)


if __name__ == "__main__":
    main()
