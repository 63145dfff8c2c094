"""Kill the real app at random moments, and count the answers that were lost.

python -m tests.benchmarks.kills [--kills 200]

An answer is owed once the screen has moved on from it without saying "Not saved yet".
"""

import argparse
import re
import signal
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.helpers import evaluate, taught
from tests.terminal import Terminal
from tutor.activities.clock import Clock
from tutor.store.store import Store

WAYS = ("kill -9", "kill -9", "SIGTERM", "closed window")


def one_kill(folder, rng, how):
    """Answer quickly until a random moment. Returns the answers owed, and whether it ended well."""
    owed, answered, last = 0, 0, ""
    call = ("--data-dir", folder, "practice", "--skill", "multiply", "--count", 999)
    with Terminal(*call, TEXTUAL_ANIMATIONS="none") as app:
        app.wait("= ?")
        end = time.monotonic() + rng.uniform(0, 1.6)
        while time.monotonic() < end:
            app.read(0.002)
            done, asked = (
                re.search(r"(\d+) of 999", app.text),
                re.search(r"(\d × \d) = \?", app.text),
            )
            # A frame can be read half drawn, so the question itself must be a new one.
            if done and asked and int(done[1]) == answered and asked[1] != last:
                owed, last = answered, asked[1]
                app.type(f"{evaluate(asked[1])}\r ")
                answered += 1
        if how == "closed window":
            app.child.ptyproc.fileobj.close()
            deadline = time.monotonic() + 20
            while app.child.isalive() and time.monotonic() < deadline:
                time.sleep(0.02)
            return owed, not app.child.isalive()
        app.child.kill(signal.SIGTERM if how == "SIGTERM" else signal.SIGKILL)
        app.ended()
        return owed, how != "SIGTERM" or b"\x1b[?1049l" in app.raw


def kills(seed, count):
    """On one folder, so that each start also recovers from the kill before."""
    rng, figures = Random(seed), {"owed": 0, "lost": 0, "damaged": 0, "ended badly": 0}
    with TemporaryDirectory() as folder:
        store = Store(Path(folder) / "progress.db", Clock().now)
        taught(store, store.add_learner("Example", 3))
        store.close()
        before = 0
        for number in range(count):
            owed, ended_well = one_kill(folder, rng, WAYS[(number + 1) % len(WAYS)])
            with closing(sqlite3.connect(store.path)) as database:
                whole = database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                [stored] = database.execute("SELECT count(*) FROM attempt").fetchone()
            figures["owed"] += owed
            figures["lost"] += max(owed - (stored - before), 0)
            figures["damaged"] += not whole
            figures["ended badly"] += not ended_well
            before = stored
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    half = parser.parse_args().kills // 2
    with ProcessPoolExecutor(2) as pool:
        runs = list(pool.map(kills, (1, 2), (half, half)))
    print(f"{2 * half} kills:", ", ".join(f"{sum(run[it] for run in runs)} {it}" for it in runs[0]))


if __name__ == "__main__":
    main()
