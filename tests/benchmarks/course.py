"""Simulated children at Practice, for six minutes each weekday.

python -m tests.benchmarks.course [PART]... [--each 20] [--seed 0]

The part `month` is four weeks for children who learn and forget, and a test a week later.
The others are in planted.py.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import chain, product
from random import Random
from statistics import fmean, median

from exercises.path import STOPS, questions_for
from exercises.questions import CrossOff
from exercises.skills import fact_of
from tests.benchmarks import planted
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import EXPERT, GOALS, Pupil, steps_of
from tests.benchmarks.sittings import SECONDS_A_DAY, START, WEEKDAYS, seated
from tutor.activities.practice.day import Day
from tutor.learner.model.mastery import success_of, topic

GOAL_MINUTES = 8
"""Its three rounds of practice take about six minutes, and the game is left out."""
LAST_DAY = (START + timedelta(days=WEEKDAYS[-1])).date()
BASICS = [
    it
    for it in STOPS.values()
    if it.skill not in ("", "zero-one")
    and it.land in ("adding", "taking", "tables")
    and it.behind is not None
]


def a_month(pupil, grade):
    """The responses of each day, and the mastery that they leave.

    Each day has its whole rounds. Sets fill any time that they leave, and the month stops when
    its minutes are used up, so that it never has more than six for each weekday.
    """
    with seated(pupil, grade) as sittings:
        sittings.household.store.set_setting(sittings.learner, "goal", GOAL_MINUTES)
        for count, day in enumerate(WEEKDAYS, 1):
            sittings.wake(day)
            for _ in sittings.answers_to(Day(sittings.household, sittings.learner)):
                if sittings.seconds >= SECONDS_A_DAY * len(WEEKDAYS):
                    return sittings.days, sittings.mastery
            sittings.more(SECONDS_A_DAY * count)
        return sittings.days, sittings.mastery


def learning(memory, grade, seed):
    pupil = Pupil(memory, grade, seed)
    before = sum(pupil.is_fluent(it, 0) for it in GOALS[grade])
    days, mastery = a_month(pupil, grade)
    responses = list(chain(*days))
    on_goals = [
        it.correct
        for it in responses
        if fact_of(it.question) and steps_of(it.question)[0] in GOALS[grade]
    ]
    known = [
        steps_of(questions_for(it)[0])[0] for it in mastery.known(LAST_DAY) if it.skill != "root"
    ]
    return {
        "gain": sum(pupil.is_fluent(it, WEEKDAYS[-1] + 7) for it in GOALS[grade]) - before,
        "success": fmean(on_goals),
        "low days": fmean(fmean(map(success_of, it)) < 0.7 for it in days),
        "rolls": fmean(isinstance(it.question, CrossOff) for it in responses),
        "rolls a day": sum(isinstance(it.question, CrossOff) for it in responses) / len(days),
        "on goals": len(on_goals) / len(responses),
        "missed": sum(
            pupil.is_fluent(it, WEEKDAYS[-1] + 0.01) and it not in known for it in GOALS[grade]
        ),
        "known": len(known),
        "truly known": sum(pupil.is_fluent(it, WEEKDAYS[-1] + 0.01) for it in known),
    }


def stuck_facts(memory, grade, seed):
    """Three products stay at 35% right. Each: called known, flagged, asked; and a known one's."""
    pupil = Pupil(memory, grade, seed)
    pupil.stuck = dict.fromkeys(Random(seed).sample(GOALS[3], 3), 0.35)
    days, mastery = a_month(pupil, 3)
    asked = Counter(topic(it.question) for it in chain(*days))
    stuck, known = [f"{a} × {b}" for _, a, b in pupil.stuck], mastery.known(LAST_DAY)
    sound = [asked[f"{a} × {b}"] for _, a, b in GOALS[3] if f"{a} × {b}" in set(known) - set(stuck)]
    return {
        "called known": fmean(it in known for it in stuck),
        "flagged": fmean(it in mastery.needs_practice for it in stuck),
        "asked": fmean(asked[it] for it in stuck),
        "known asked": fmean(sound or [0]),
    }


def _day_after_day(sittings):
    for day in WEEKDAYS:
        sittings.wake(day)
        yield from sittings.answers_to(Day(sittings.household, sittings.learner))


def past_the_basics(memory, grade, seed):
    """How many questions an expert takes, who starts at this grade."""
    with seated(Pupil(memory, EXPERT, seed), grade) as sittings:
        for _ in _day_after_day(sittings):
            is_passed = sittings.mastery.journey.is_passed
            if all(is_passed(it) or (it.is_behind(grade) and not it.facts) for it in BASICS):
                break
        return len(sittings.responses)


def _means(rows):
    return {key: fmean(row[key] for row in rows) for key in rows[0]}


def month(pool, seeds):
    def each(measure, grade, memories=MEMORIES):
        return list(pool.map(measure, *zip(*product(memories, [grade], seeds), strict=True)))

    for grade in GOALS:
        rows = {it.__name__: each(learning, grade, [it]) for it in MEMORIES}
        for name, some in (rows | {"all": list(chain(*rows.values()))}).items():
            it = _means(some)
            print(
                f"grade {grade}, {name:<12} {it['gain']:5.1f} made fluent; "
                f"success {it['success']:.1%}; days under 70% {it['low days']:.1%}; "
                f"rolls {it['rolls']:.1%}; on those facts {it['on goals']:.0%}; "
                f"{it['known']:.1f} called known, {it['truly known'] / it['known']:.1%} truly; "
                f"{it['missed']:.1f} fluent but not called so"
            )
    for grade in (3, EXPERT):
        it = _means(each(stuck_facts, grade))
        print(
            f"stuck facts, grade {grade}: {it['called known']:.1%} called known, "
            f"{it['flagged']:.0%} flagged, "
            f"asked {it['asked'] / it['known asked']:.1f} × as often as a known one"
        )
    for grade in (1, 2, 3, 5):
        counts = each(past_the_basics, grade)
        print(
            f"an expert from grade {grade} is past the basics in {median(counts):.0f} "
            f"questions; {fmean(it <= 60 for it in counts):.0%} within 60, all in {max(counts)}"
        )


PARTS = {it.__name__: it for it in (month, planted.gaps, planted.extremes, planted.habits)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--each", type=int, default=20, help="children of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for part in options.parts or PARTS:
            PARTS[part](pool, range(options.seed, options.seed + options.each))


if __name__ == "__main__":
    main()
