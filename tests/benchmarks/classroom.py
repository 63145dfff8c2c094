"""A class of browser tabs on one server, with the teacher opening its week. All on loopback.

python -m tests.benchmarks.classroom [--pupils 30] [--folder FOLDER]

Each pupil has a year behind them: 7,200 answers, 150 games, and their stops and prizes. They take
2 to 6 s over each question. Times run from a tap to the arrival of its page on the socket. The
server is killed in the end, while they are still answering. Memory is read from Linux's /proc.
With --folder, the class is built there once, and each run has a copy.
"""

import argparse
import asyncio
import compileall
import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from exercises.path import STOPS
from exercises.prizes import PRIZES
from tests.benchmarks.speed import filled
from tests.helpers import evaluate
from tests.players import play_to_the_end
from tests.web.served import serving, tab_at
from tutor.activities.league.dealing import next_game
from tutor.household.household import Household
from tutor.learner.earned import Win
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

YEARS_ANSWERS = 7200
YEARS_GAMES = 150
ALONE_SECONDS = 40
TEACHERS_VISITS = 6
_EQUATION = re.compile(r'class="equation[^"]*">(.*?)</div>', re.DOTALL)


def enroll(folder, pupils):
    for number in range(pupils):
        filled(folder, YEARS_ANSWERS, f"Example {number}")
    with closing(open_store(folder / "progress.db", Clock())) as store:
        household = Household(store, Clock(), Random(1))
        for learner in store.learners:
            store.set_setting(learner, "goal", 60)
            for key in ("tables-only", *(f"table:{table}" for table in range(2, 10))):
                store.set_setting(learner, key, True)
            store.earnings.save_stops(learner, STOPS, list(STOPS)[:40])
            for day, prize in enumerate(list(PRIZES.values())[:60], 1):
                store.earnings.save_win(learner, Win(day, "stars:1", prize))
            play_to_the_end(next_game(household, learner), Random(1))
    with closing(sqlite3.connect(folder / "progress.db")) as database, database:
        database.execute("CREATE TEMP TABLE copy AS SELECT * FROM game")
        for _ in range(YEARS_GAMES - 1):
            database.execute("UPDATE copy SET sitting = lower(hex(randomblob(16)))")
            database.execute("INSERT INTO game SELECT * FROM copy")


def answer_on(html):
    """Read without a parser, which would take the processor from the server."""
    equation = _EQUATION.search(html)
    if not (equation and 'id="box"' in html):
        return None
    written = " ".join(re.sub("<[^>]*>", " ", re.sub("<input[^>]*>", "?", equation[1])).split())
    return str(evaluate(written.removesuffix(" = ?")))


class Lesson:
    def __init__(self, server, pupils):
        self.url = server.url
        self.pid = server.process.pid
        self.began = time.perf_counter()
        self.everyone = asyncio.Barrier(pupils + 1)
        self.opened_seconds = []
        self.is_teacher_waiting = False
        self.feedback = {False: [], True: []}
        self.week_seconds = []
        self.counted = 0

    async def pupil(self, seed, learner):
        """From the list of names, as on the first day."""
        rng = Random(seed)
        async with tab_at(self.url) as tab:
            await tab.read()
            await tab.does("option", what=learner.name)
            self.opened_seconds.append(time.perf_counter() - self.began)
            await self.everyone.wait()
            await asyncio.sleep(rng.uniform(0, 4))
            await tab.does(
                "option",
                what=re.search(r'big" data-do="option" data-what="(.*?)"', tab.page.html)[1],
            )
            with suppress(AssertionError, ConnectionError):  # The server has been killed.
                while True:
                    await self._take_a_step(tab, rng)

    async def _take_a_step(self, tab, rng):
        html = tab.page.html
        answer = answer_on(html)
        if answer is None:
            await asyncio.sleep(float(tab.page.data["moves-on-seconds"]) or 2)
            await tab.does("go on")
            return
        await asyncio.sleep(rng.uniform(2, 6))
        was_waiting = self.is_teacher_waiting
        began = time.perf_counter()
        await tab.does("enter", text=answer)
        self.feedback[was_waiting or self.is_teacher_waiting].append(time.perf_counter() - began)
        self.counted += "Lesson" not in tab.page.data["title"]

    async def teacher(self):
        await self.everyone.wait()
        await asyncio.sleep(ALONE_SECONDS)
        self.megabytes_alone = peak_megabytes(self.pid)
        for _ in range(TEACHERS_VISITS):
            async with tab_at(self.url) as tab:
                await tab.read()
                self.is_teacher_waiting = True
                began = time.perf_counter()
                assert "This week" in (await tab.does("button", what="grown-ups")).html
                self.week_seconds.append(time.perf_counter() - began)
                self.is_teacher_waiting = False
                await tab.does("back")
            await asyncio.sleep(1)


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def answers_in(folder):
    with closing(sqlite3.connect(folder / "progress.db")) as database:
        assert database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        return database.execute("SELECT count(*) FROM attempt").fetchone()[0]


async def measure(folder):
    with closing(open_store(folder / "progress.db", Clock())) as store:
        learners = store.learners
    before = answers_in(folder)
    with serving(folder) as server:
        lesson = Lesson(server, len(learners))
        pupils = asyncio.gather(*(lesson.pupil(*each) for each in enumerate(learners)))
        await lesson.teacher()
        megabytes = peak_megabytes(lesson.pid)
        server.process.kill()
        await pupils
    print(f"{len(learners)} open in {max(lesson.opened_seconds):.1f} s")
    print(
        f"{lesson.megabytes_alone:.0f} MB at most, and {megabytes:.0f} MB with the teacher's tabs"
    )
    for name, seconds in zip(
        ("alone", "beside the teacher"), lesson.feedback.values(), strict=True
    ):
        slow = quantiles(seconds, n=20)[-1]
        figures = f"median {1000 * median(seconds):.0f} ms, 95th percentile {1000 * slow:.0f} ms"
        print(f"Feedback on {len(seconds)} answers {name}: {figures}")
    print(f"The class's week opened in {median(lesson.week_seconds):.1f} s meanwhile")
    print(f"{lesson.counted} answers got feedback, and {answers_in(folder) - before} were stored")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    for package in ("tutor", "exercises", "content"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with TemporaryDirectory() as scratch:
        built = options.folder or Path(scratch, "built")
        if not built.exists():
            enroll(built, options.pupils)
        asyncio.run(measure(shutil.copytree(built, Path(scratch, "data"))))


if __name__ == "__main__":
    main()
