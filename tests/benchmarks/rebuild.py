"""Rebuilding mastery from the log, beside a checkout of release 2.0.

python -m tests.benchmarks.rebuild CHECKOUT [--answers 200000] [--runs 3]

The release writes the history, and both versions then replay that same history in turn.
"""

import argparse
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

FILL = """
import pathlib, sys
from tests.benchmarks.speed import filled
filled(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
"""
REPLAY_IN_THE_RELEASE = """
import pathlib, sys, time
from tutor.store.store import Store
from tutor.timing.clock import Clock
store = Store(pathlib.Path(sys.argv[1]), Clock().now)
start = time.perf_counter()
store.mastery(store.learners[0])
print(time.perf_counter() - start)
store.close()
"""
REPLAY_HERE = """
import pathlib, sys, time
from tutor.store.opening import open_store
from tutor.timing.clock import Clock
store = open_store(pathlib.Path(sys.argv[1]), Clock())
start = time.perf_counter()
store.answers.mastery(store.learners[0])
print(time.perf_counter() - start)
store.close()
"""


def run_in(checkout, script, *arguments):
    """What a script prints when it imports the code of that checkout."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, check=True).stdout


def drop_the_cache(history):
    with closing(sqlite3.connect(history)) as database, database:
        database.execute("DELETE FROM snapshot")


def seconds_to_replay(checkout, script, history):
    with TemporaryDirectory() as folder:
        copy = shutil.copy(history, folder)
        return float(run_in(checkout, script, copy))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("--answers", type=int, default=200_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    before = []
    now = []
    with TemporaryDirectory() as folder:
        run_in(options.release, FILL, folder, options.answers)
        history = Path(folder) / "progress.db"
        drop_the_cache(history)
        for _ in range(options.runs):
            before.append(seconds_to_replay(options.release, REPLAY_IN_THE_RELEASE, history))
            now.append(seconds_to_replay(Path.cwd(), REPLAY_HERE, history))
    ratio = median(now) / median(before)
    print(f"the release: {median(before):.1f} s; now: {median(now):.1f} s, {ratio:.2f} × that")


if __name__ == "__main__":
    main()
