"""A school year for a simulated beginner, middling child and expert: each day's practice and game.

python -m tests.benchmarks.year [--weeks 36] [--seed 0]
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import pairwise, product
from random import Random
from statistics import fmean, median, quantiles

from exercises.puzzles.target import TARGET_LEVELS, Target
from exercises.questions import PRODUCT, Compare, Total
from exercises.skills import fact_of
from exercises.thirteen_up.game import Phase
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import EXPERT, Pupil
from tests.benchmarks.sittings import START, seated, typed_for
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, suited
from tutor.activities.practice.overview import Overview
from tutor.household.earned import buy, earned_by, keep_earned

CHILDREN = {"beginner": (1, 1), "middling": (3, 3), "expert": (EXPERT, 5)}
"""How much each knows, and the starting point that they choose."""
SECONDS_TO_READ = 1.5


def play(session, pupil, day):
    """To its end. Returns how many products they worked, and the seconds that it all took."""
    products, seconds = 0, 0.0
    while (prompt := session.prompt).ask is not Ask.OVER:
        question, phase = session.task and session.task.question, session.game.phase
        seconds += SECONDS_TO_READ
        if prompt.ask not in (Ask.LINE, Ask.MARKS, Ask.CHOICE):
            session.go_on()
        elif prompt.ask is Ask.CHOICE and not isinstance(question, Compare):
            session.answer(pupil.rng.choice(prompt.choices).key)
        elif phase is Phase.STEAL:
            left = session.game.current.unclaimed
            seen = pupil.respond(session.game.current.steal_question, day).marks
            session.answer(next((str(it.number) for it in seen if it.number in left), "none"))
        elif question and not isinstance(question, Compare):
            response = pupil.respond(question, day)
            session.household.clock.advance(response.seconds)
            seconds += response.seconds
            is_a_product = isinstance(question, Total) and question.operation is PRODUCT
            products += is_a_product and not session.task.typed
            session.answer(typed_for(response))
        else:
            session.skip()
    return products, seconds


def a_year(name, seed, weeks):
    knows, grade = CHILDREN[name]
    pupil, rivals, rows = Pupil(MEMORIES[seed % len(MEMORIES)], knows, seed), set(), []
    with seated(pupil, grade) as sittings:
        household, learner = sittings.household, sittings.learner
        for week, weekday in product(range(weeks), range(5)):
            day = 7 * week + weekday
            known = set(sittings.mastery.known((START + timedelta(days=day)).date()))
            responses = sittings.practice([day]).days[-1]
            facts = [fact_of(it.question) for it in responses]
            keep_earned(household, learner)
            if (earned := earned_by(household, learner)).can_buy:
                buy(household, learner, earned.on_offer[0], earned.price)
            is_at_tables = Overview(household, learner).stop.land == "tables"
            setup = suited.for_today(household, learner)
            session = lobby.start(household, setup)
            products, seconds = play(session, pupil, day + 0.01)
            rivals.add(setup.seats[1].strength)
            earned = earned_by(household, learner)
            rows.append(
                {
                    "things": len(earned.passed) + len(earned.prizes) + len(rivals),
                    "questions": len(responses),
                    "single digits": sum(it in known and is_single_digit(it) for it in facts),
                    "products": products if is_at_tables else None,
                    "won": session.game.winners == (0,) if setup.rules.get("unaided") else None,
                    "seconds": seconds,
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
    def given(key):
        return [row[key] for row in rows if row[key] is not None]

    weekly = [0, *given("things")[4::5]]
    empty = sum(before == after for before, after in pairwise(weekly))
    later = rows[5:]
    facts = sum(it["single digits"] for it in later) / sum(it["questions"] for it in later)
    second = sum(it["single digits"] for it in rows[5:10]) / sum(
        it["questions"] for it in rows[5:10]
    )
    products, won = given("products"), given("won")
    print(
        f"{name}: {empty} weeks with nothing new; {ending}; known single-digit facts "
        f"{second:.0%} of the second week, {facts:.0%} from then on; "
        f"at least {min(products, default='-')} products in {len(products)} games at the tables; "
        f"won {fmean(won or [0]):.0%} of {len(won)} games of skill; "
        f"a game takes {median(given('seconds')):.0f} s"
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
