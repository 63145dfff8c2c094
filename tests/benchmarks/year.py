"""A school year for a simulated beginner, middling child and expert: each day's practice and game.

python -m tests.benchmarks.year [--weeks 36] [--seed 0]
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import pairwise, product
from random import Random
from statistics import quantiles

from exercises.puzzles.target import TARGET_LEVELS, Target
from exercises.skills import fact_of
from tests.benchmarks.league import play
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import EXPERT, Pupil
from tests.benchmarks.sittings import START, seated
from tutor.activities.league.dealing import next_game
from tutor.household.earned import buy, earned_by, save_earned

CHILDREN = {"beginner": (1, 1), "middling": (3, 3), "expert": (EXPERT, 5)}
"""How much each knows, and the starting point that they choose."""


def a_year(name, seed, weeks):
    knows, grade = CHILDREN[name]
    pupil, divisions, rows = Pupil(MEMORIES[seed % len(MEMORIES)], knows, seed), set(), []
    with seated(pupil, grade) as sittings:
        household, learner = sittings.household, sittings.learner
        for week, weekday in product(range(weeks), range(5)):
            day = 7 * week + weekday
            known = set(sittings.mastery.known((START + timedelta(days=day)).date()))
            responses = sittings.practice([day]).days[-1]
            facts = [fact_of(it.question) for it in responses]
            save_earned(household, learner)
            if (earned := earned_by(household, learner)).can_buy:
                buy(household, learner, earned.on_offer[0], earned.price)
            session = next_game(household, learner)
            play(session, pupil, day + 0.01)
            divisions.add(session.setup.division)
            earned = earned_by(household, learner)
            rows.append(
                {
                    "things": len(earned.passed) + len(earned.prizes) + len(divisions),
                    "questions": len(responses),
                    "single digits": sum(it in known and is_single_digit(it) for it in facts),
                }
            )
        ending = (
            f"{len(earned.passed)} stops, {len(earned.prizes)} prizes, {len(known)} facts known"
        )
        return name, rows, f"{ending}, rating {sittings.mastery.rating.points}"


def is_single_digit(fact):
    return fact.skill in ("add", "subtract", "multiply") and all(
        len(it) == 1 for it in fact.split()
    )


def describe(name, rows, ending):
    weekly = [0, *(row["things"] for row in rows[4::5])]
    empty = sum(before == after for before, after in pairwise(weekly))
    later = rows[5:]
    facts = sum(it["single digits"] for it in later) / sum(it["questions"] for it in later)
    second = sum(it["single digits"] for it in rows[5:10]) / sum(
        it["questions"] for it in rows[5:10]
    )
    print(
        f"{name}: {empty} weeks with nothing new; {ending}; known single-digit facts "
        f"{second:.0%} of the second week, {facts:.0%} from then on"
    )


def posing(seed):
    rng = Random(seed)
    for level in TARGET_LEVELS:
        times = []
        for _ in range(100):
            start = time.perf_counter()
            Target.at(level, rng)
            times.append(1000 * (time.perf_counter() - start))
        print(f"level {level}: a puzzle is made in {quantiles(times, n=20)[-1]:.0f} ms at the 95th")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=36)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    posing(options.seed)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(a_year, name, options.seed, options.weeks) for name in CHILDREN]
        for job in jobs:
            describe(*job.result())


if __name__ == "__main__":
    main()
