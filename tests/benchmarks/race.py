"""A class's race: how soon a move shows on the projector, and how even its teams are.

python -m tests.benchmarks.race [--pupils 30] [--folder FOLDER]
python -m tests.benchmarks.race --teams [--races 300] [--seed 1000]

The first runs one whole race on a real server with sign-in, on loopback. Its class is that of
tests.benchmarks.classroom, and answers in 1.5 to 4 s. The second draws classes from a school of
random children, each of whom has practiced for a week, and runs their races with no server.
"""

import argparse
import asyncio
import re
import shutil
import time
from collections import Counter
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from secrets import token_hex
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.classroom import answer_on, answers_in, enroll
from tests.benchmarks.generator import Child, plain
from tests.benchmarks.sittings import START, seated, typed_for
from tests.web.served import serving, tab_at
from tutor.activities.core.prompt import Ask
from tutor.activities.together.presence import Presence
from tutor.activities.together.race import COUNT_IN_SECONDS, RACE_SECONDS, Race, deal_teams
from tutor.activities.together.race_questions import pace_of
from tutor.activities.together.racer import Racer
from tutor.household.pin import set_pin
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

SCHOOL = 90
CLASS = 25
_STEPS = re.compile(r"Together: (\d+) step")


# On a real server


class RealRace:
    def __init__(self, url, store):
        self.url = url
        self.store = store
        self.all_in = asyncio.Barrier(len(store.learners) + 1)
        self.sent_at = []
        self.shown_at = []

    async def pupil(self, seed, learner):
        rng = Random(seed)
        async with tab_at(self.url, cookie=token_hex(16)) as tab:
            await tab.signs_in(self.store, learner)
            await tab.sees("Join the class race")
            await tab.taps("Join the class race")
            await self.all_in.wait()
            await tab.sees("Get ready")
            while "race-headline" not in tab.page.html:
                if answer := answer_on(tab.page.html):
                    await asyncio.sleep(rng.uniform(1.5, 4))
                    self.sent_at.append(time.perf_counter())
                    await tab.does("enter", text=answer)
                else:
                    await asyncio.sleep(COUNT_IN_SECONDS)
                    await tab.does("go on")

    async def projector(self):
        async with tab_at(self.url) as tab:
            await tab.sees("Who is playing?")
            await tab.taps("Class race")
            await tab.does("enter", text="2468")
            await self.all_in.wait()
            await tab.taps("Start")
            while "Race again" not in (html := (await tab.read()).html):
                steps = int(_STEPS.search(html)[1])
                self.shown_at += [time.perf_counter()] * (steps - len(self.shown_at))


async def on_a_server(folder):
    before = answers_in(folder)
    with closing(open_store(folder / "progress.db", Clock())) as store:
        set_pin(store, "2468")
        with serving(folder, flags=["--sign-in"]) as server:
            race = RealRace(server.url, store)
            pupils = (race.pupil(*each) for each in enumerate(store.learners))
            await asyncio.gather(race.projector(), *pupils)
            server.process.kill()
    # The nth step is set against the nth answer to be sent. The last answers came after the bell.
    waits = [shown - sent for sent, shown in zip(race.sent_at, race.shown_at, strict=False)]
    slow = quantiles(waits, n=20)[-1]
    figures = f"median {1000 * median(waits):.0f} ms, 95th percentile {1000 * slow:.0f} ms"
    print(f"{len(waits)} moves: {figures}")
    print(f"{len(race.sent_at)} answers were sent, and {answers_in(folder) - before} were stored")


# With no server


def steps_in_a_race(sittings):
    """One child's, with the pace that was expected of them."""
    household = sittings.household
    clock = household.clock
    pace = pace_of(household, sittings.learner)
    race = Race(clock, 0, Presence())
    racer = Racer(household, sittings.learner, race, Presence())
    race.start()
    racer.data_changed()
    while (prompt := racer.prompt).ask is not Ask.OVER:
        if prompt.ask is Ask.WATCH:
            clock.advance(prompt.wait_seconds)
            racer.go_on()
            continue
        response = sittings.child.respond(racer.task.question, (clock.now() - START) / timedelta(1))
        clock.advance(response.seconds)
        typed = typed_for(response)
        racer.answer(typed) if typed else racer.skip()
    return pace, race.teams[0].steps


def after_a_week(child):
    with seated(child) as sittings:
        sittings.household.store.answers.log = lambda *_: sittings.log
        sittings.practice(range(5)).wake(7)
        return steps_in_a_race(sittings)


def evenness(races, seed):
    school = [after_a_week(Child(seed + number)) for number in range(SCHOOL)]
    rng = Random(seed)
    wins = Counter()
    margins = []
    for _ in range(races):
        pupils = rng.sample(school, CLASS)
        teams = deal_teams({place: pace for place, (pace, _) in enumerate(pupils)})
        steps = Counter()
        for place, team in teams.items():
            steps[team] += pupils[place][1]
        wins[max(steps, key=steps.get)] += 1
        margins.append(min(steps.values()) / max(steps.values()))
    print(f"Of {races} races of {CLASS}, the teams won {[wins[team] for team in sorted(wins)]}")
    print(f"The last team got a median {median(margins):.0%} as far as the first")
    made = sorted(steps for _, steps in school)
    print(f"In {RACE_SECONDS} s a child made a median of {median(made)} steps: {made}")
    guessers = [after_a_week(plain(seed + n, guesses=1.0, start=1, knows=1))[1] for n in range(20)]
    print(f"Children who only guess made {guessers}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--teams", action="store_true")
    parser.add_argument("--races", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    if options.teams:
        evenness(options.races, options.seed)
        return
    with TemporaryDirectory() as scratch:
        built = options.folder or Path(scratch, "built")
        if not built.exists():
            enroll(built, options.pupils)
        asyncio.run(on_a_server(shutil.copytree(built, Path(scratch, "data"))))


if __name__ == "__main__":
    main()
