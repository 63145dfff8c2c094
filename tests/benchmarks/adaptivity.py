"""Simulated children under the product's selection, beside three other choosers.

python -m tests.benchmarks.adaptivity [--each 10] [--seed 300]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, median

from exercises.rolling import roll_two_blacks
from exercises.skills import SKILLS, fact_of
from tests.benchmarks.children import KINDS, LEVELS, Smooth, history
from tutor.learner.ability import Ability, taught
from tutor.learner.mastery import Mastery
from tutor.learner.selection import Chooser

SET, BAND = 10, (0.78, 0.92)


def tutored(child, count, skills=(), grade=None):
    """The product's own model and selection. Gives the mastery, and each attempt's success."""
    mastery = Mastery.of(child.grade if grade is None else grade)
    chooser = Chooser(mastery, Random(child.seed), skills)
    log = []
    for attempt, success in history(child, lambda at, day: chooser.next(at % SET, SET, day), count):
        mastery.learn(attempt)
        log.append((attempt.response.question, success))
    return mastery, log


@cache
def ladder(rolls):
    """Fair questions of every skill, easiest first by the priors alone."""
    rng, priors = Random(0), Ability(1)
    pool = [
        SKILLS[key].roll(rng)
        for key, it in SKILLS.items()
        for _ in range(50)
        if bool(it.board) == rolls
    ]
    pool += [roll_two_blacks(rng) for _ in range(50 * rolls)]
    return sorted(pool, key=lambda question: -priors.chance(question))


def is_roll(number):
    return number % SET % 3 == 1


def at_random(child, count):
    """Fair questions from the skills of the child's starting point."""
    rng = Random(child.seed)
    pools = {
        rolls: [it for it in ladder(rolls) if taught(it.skill, child.grade)]
        for rolls in (False, True)
    }
    return [
        success
        for _, success in history(child, lambda at, _: rng.choice(pools[is_roll(at)]), count)
    ]


def staircase(child, count):
    """Up a little after a success and down a lot after a failure, which settles at 85%."""
    rng, height, successes = Random(child.seed), 0.1 * child.grade, []

    def choose(number, _):
        rungs = ladder(is_roll(number))
        return rungs[round(min(max(rng.gauss(height, 0.02), 0), 1) * (len(rungs) - 1))]

    for _, success in history(child, choose, count):
        height = min(max(height + 0.12 * (success - 0.85), 0), 1)
        successes.append(success)
    return successes


def knowing(child, count):
    """Knows the truth, and of a fresh hundred questions asks the one nearest 85%."""
    rng = Random(child.seed)

    def choose(number, _):
        return min(
            rng.sample(ladder(is_roll(number)), 100), key=lambda it: abs(child.chance(it) - 0.85)
        )

    return [success for _, success in history(child, choose, count)]


CHOOSERS = {
    "Dice Tutor": lambda child, count: [success for _, success in tutored(child, count)[1]],
    "random": at_random,
    "staircase": staircase,
    "knows the truth": knowing,
}


def successes(who):
    kind, *traits = who
    return {name: fmean(run(kind(*traits), 150)[60:]) for name, run in CHOOSERS.items()}


def planted(seed, skills, count):
    """How often three facts that never stick are asked, beside the known ones."""
    child = Smooth(1.0, True, seed)
    weak = Random(seed).sample(sorted(SKILLS["multiply"].facts()), 3)
    child.planted = {("×", *sorted(SKILLS["multiply"].facts()[fact][0].terms)) for fact in weak}
    mastery, log = tutored(child, count, skills)
    facts = [fact_of(question) for question, _ in log if question.skill == "multiply"]
    asked = Counter(facts)
    known = fmean(asked[fact] for fact in SKILLS["multiply"].facts() if fact not in weak)
    found = sum(fact in mastery.needs_practice for fact in weak)
    return (
        found / 3,
        fmean(asked[fact] for fact in weak),
        known,
        len(set(facts[:100])) if facts[99:] else None,
    )


def comebacks(who):
    """For each missed fact, whether it was missed just before too, and came back within ten."""
    kind, *traits = who
    log = [(fact_of(it), success) for it, success in tutored(kind(*traits), 150)[1]]
    last_success, misses = {}, []
    for place, (fact, success) in enumerate(log[:-10]):
        if fact and not success:
            following = [it for it, _ in log[place + 1 : place + 11]]
            misses.append(
                (last_success.get(fact) == 0, fact in following[1:] and fact != following[0])
            )
        last_success[fact] = success
    return misses


def to_35_up(who):
    kind, grade, seed = who
    skills = [question.skill for question, _ in tutored(kind(1.0, False, seed), 80, grade=grade)[1]]
    return skills.index("35-up") + 1 if "35-up" in skills else 81


def long_run(who):
    """After 1,000 questions: the share of each open skill's facts met, and the latest success."""
    kind, level, seed = who
    mastery, log = tutored(kind(level, True, seed), 1000)
    facts = [it for key in mastery.open_skills for it in SKILLS[key].facts()]
    return fmean(it in mastery.facts for it in facts), fmean(success for _, success in log[-500:])


def report_success(pool, seeds):
    children = [
        (*it[:3], f"{it[0].__name__}{it[1:]}")
        for it in product(KINDS, LEVELS, (False, True), seeds)
    ]
    rows = list(pool.map(successes, children))
    reachable = [row for row in rows if BAND[0] <= row["knows the truth"] <= BAND[1]]
    print(f"{len(rows)} children; the truth leaves {len(rows) - len(reachable)} outside 78-92%")
    for name in CHOOSERS:
        inside = fmean(BAND[0] <= row[name] <= BAND[1] for row in reachable)
        above = fmean(row[name] > BAND[1] for row in reachable)
        under = fmean(row[name] < 0.7 for row in rows)
        print(
            f"  {name:<16} in the band {inside:6.1%}   above it {above:5.1%}   "
            f"under 70% {under:5.1%}   "
            f"mean {fmean(row[name] for row in rows):.1%}"
        )
    misses = Counter(miss for child in pool.map(comebacks, children) for miss in child)
    for again, name in ((False, "missed"), (True, "missed again")):
        back, late = misses[again, True], misses[again, False]
        print(f"  facts {name}: {back} of {back + late} came back 2 to 10 questions later")
    for kind in KINDS:
        means = [
            fmean(
                row["Dice Tutor"]
                for row, it in zip(rows, children, strict=True)
                if it[:2] == (kind, level)
            )
            for level in LEVELS
        ]
        print(f"  {kind.__name__:<16} beginner to expert: {'  '.join(f'{it:.0%}' for it in means)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=10, help="children of each kind and level")
    parser.add_argument("--seed", type=int, default=300)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.each)
    many = range(options.seed, options.seed + 2 * options.each)
    with ProcessPoolExecutor() as pool:
        report_success(pool, seeds)
        for name, skills, count in (("times tables", ["multiply"], 150), ("mixed sets", (), 600)):
            runs = list(pool.map(planted, many, [skills] * len(many), [count] * len(many)))
            found, weak, known = (fmean(run[at] for run in runs) for at in range(3))
            print(
                f"Planted facts, {count} questions of {name}: {found:.0%} found, "
                f"asked {weak / known:.1f} times as often as known ones"
            )
            met = [run[3] for run in runs if run[3]]
            print(
                f"  of the {len(met)} asked 100 products, the fewest met: {min(met, default='-')}"
            )
        counts = list(pool.map(to_35_up, product(KINDS, (1, 2, 3), many)))
        print(f"Questions until an expert meets 35 Up: median {median(counts)}, most {max(counts)}")
        print(f"  within 40: {sum(count <= 40 for count in counts)} of {len(counts)}")
        print("After 1,000 questions, from beginner to expert:")
        for level in LEVELS:
            met, success = zip(*pool.map(long_run, product(KINDS, [level], seeds[:1])), strict=True)
            print(f"  {fmean(met):.0%} of open facts met; {fmean(success):.0%} success lately")


if __name__ == "__main__":
    main()
