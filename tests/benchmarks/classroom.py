"""A class of browser tabs answering into one database, beside one tab alone. All on loopback.

python -m tests.benchmarks.classroom [--tabs 25] [--answers 20]

Each child has 2,000 answers behind them, and takes 2 to 6 s over a product. Times run from Enter
to the feedback's arrival on the socket. Memory is read from Linux's /proc.
"""

import argparse
import asyncio
import compileall
import re
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.speed import ESCAPES, filled
from tests.helpers import evaluate
from tests.web.served import serving, tab_at
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

HISTORY = 2000
WARNINGS = re.compile(rb"Not saved|damaged|another window")
NEXT, DONE = re.compile(r"(\d+ × \d+) = \?|go again".encode()), re.compile(rb"= \d")


class Child:
    """Reads the raw bytes, since emulating 25 screens would take a core from the server."""

    def __init__(self, tab, seed):
        self.tab, self.rng = tab, Random(seed)
        self.feedback, self.warnings = [], 0

    async def sees(self, pattern):
        seen = b""
        while not (found := pattern.search(ESCAPES.sub(b"", seen))):
            data = (await self.tab.socket.receive(120)).data
            seen += data if isinstance(data, bytes) else b""
        self.warnings += bool(WARNINGS.search(ESCAPES.sub(b"", seen)))
        return found

    async def answer(self, count):
        while len(self.feedback) < count:
            found = await self.sees(NEXT)
            await asyncio.sleep(self.rng.uniform(2, 6))
            if not found[1]:
                await self.tab.type("\r")
                continue
            for digit in str(evaluate(found[1].decode())):
                await self.tab.type(digit)
                await self.sees(re.compile(f"{digit}".encode()))
                await asyncio.sleep(0.3)
            start = time.perf_counter()
            await self.tab.type("\r")
            await self.sees(DONE)
            self.feedback.append(time.perf_counter() - start)


def enrolled(folder, count):
    for number in range(count):
        filled(folder, HISTORY, f"Example {number}")
    store = open_store(folder / "progress.db", Clock())
    learners = store.learners
    for learner in learners:
        store.set_setting(learner, "goal", 60)
        for key in ("tables-only", *(f"table:{it}" for it in range(2, 10))):
            store.set_setting(learner, key, True)
    store.close()
    return learners


def megabytes_of_each_tab(server):
    tasks = Path(f"/proc/{server.pid}/task").glob("*/children")
    statuses = (Path(f"/proc/{it}/status") for task in tasks for it in task.read_text().split())
    return [int(re.search(r"VmHWM:\s+(\d+)", it.read_text())[1]) / 1024 for it in statuses]


async def lesson(tabs, answers):
    with TemporaryDirectory() as name:
        learners = enrolled(folder := Path(name), tabs)
        with serving(folder) as server:
            everyone, start = asyncio.Barrier(tabs), time.perf_counter()

            async def sit(seed, learner):
                async with tab_at(server.url, learner.id) as tab:
                    child = Child(tab, seed)
                    await child.sees(re.compile(b"My map"))
                    child.opened = time.perf_counter() - start
                    await everyone.wait()
                    await tab.type("1")
                    await child.answer(answers)
                    return child

            children = await asyncio.gather(*(sit(*it) for it in enumerate(learners)))
            memory = megabytes_of_each_tab(server.process)
        store = open_store(folder / "progress.db", Clock())
        stored = sum(len(store.answers.log(it)) - HISTORY for it in learners)
        store.close()
    times = [seconds for child in children for seconds in child.feedback]
    slow = quantiles(times, n=20)[-1]
    print(
        f"{tabs} at once: all open in {max(it.opened for it in children):.1f} s; "
        f"{len(times)} answers, {len(times) - stored} lost; "
        f"{sum(it.warnings for it in children)} warnings; at most {max(memory):.0f} MB each; "
        f"feedback median {median(times) * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms"
    )
    return slow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tabs", type=int, default=25)
    parser.add_argument("--answers", type=int, default=20)
    options = parser.parse_args()
    for package in ("tutor", "exercises", "content"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    alone, together = (asyncio.run(lesson(it, options.answers)) for it in (1, options.tabs))
    print(f"That is {together / alone:.1f} × a lone one's.")


if __name__ == "__main__":
    main()
