"""End the real app at random moments, in every way, and count the answers that were lost.

python -m tests.benchmarks.kills [--kills 1000]

An answer is owed once the screen has moved on from it. What is kept is counted by opening a copy
of the folder, so that the app's own next start still meets whatever the kill left.
"""

import argparse
import re
import shutil
import signal
import sqlite3
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.helpers import FORMAT_1, evaluate, rows_of, taught
from tests.terminal import Terminal
from tutor.store.backups import is_good
from tutor.store.store import Store
from tutor.timing.clock import Clock

PRACTICE = ("practice", "--skill", "multiply", "--count", 999)


def answer_for(app, seconds):
    """Answer as quickly as the app allows. Returns how many answers are owed."""
    owed, answered, last, end = 0, 0, "", time.monotonic() + seconds
    while time.monotonic() < end:
        app.read(0.002)
        # The header is no guide: under a lock, it shows a warning in place of the count.
        if (asked := re.search(r"(\d × \d) = \?", app.text)) and asked[1] != last:
            owed, last = answered, asked[1]
            app.type(f"{evaluate(asked[1])}\r ")
            answered += 1
    return owed


def end(app, how, rng):
    """Returns whether the app ended as it should."""
    if how == "closed window":
        app.child.ptyproc.fileobj.close()
        deadline = time.monotonic() + 20
        while app.child.isalive() and time.monotonic() < deadline:
            time.sleep(0.02)
        return not app.child.isalive()
    if how.startswith("two interrupts"):
        app.type("\x03")
        app.idle(rng.uniform(0, 0.6))
    number = {"SIGTERM": signal.SIGTERM}.get(how, signal.SIGKILL)
    app.child.kill(signal.SIGINT if how.startswith("two interrupts") else number)
    app.ended()
    is_polite = how == "SIGTERM" or how.startswith("two interrupts")
    return not is_polite or (b"\x1b[?1049l" in app.raw and b"Traceback" not in app.raw)


def recovered(folder, scratch):
    """Every row that the next start would find, or None if the file is damaged."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(folder, scratch)
    store = Store(scratch / "progress.db", Clock().now)
    store.close()
    is_begun = store.path.exists() and store.path.stat().st_size
    if is_begun and not is_good(store.path):
        return None
    return rows_of(store.path) if is_begun else {"attempt": [], "learner": []}


def in_play(root, rng, how):
    folder = root / "family"
    before = len(recovered(folder, root / "copy")["attempt"])
    with Terminal("--data-dir", folder, *PRACTICE, TEXTUAL_ANIMATIONS="none") as app:
        app.wait("= ?")
        with ExitStack() as held:
            if "lock" in how:
                other = sqlite3.connect(folder / "progress.db", timeout=30, isolation_level=None)
                held.enter_context(closing(other)).execute("BEGIN IMMEDIATE")
            owed = answer_for(app, rng.uniform(0, 3 if "lock" in how else 1.6))
            ended_well = end(app, how, rng)
    after = recovered(folder, root / "copy")
    return owed, after and len(after["attempt"]) - before, ended_well


def in_first_start(root, rng, how):
    """The learner is owed too, once one of their answers is."""
    folder = root / "new"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with Terminal("--data-dir", folder, *PRACTICE, TEXTUAL_ANIMATIONS="none") as app:
        app.wait("What is your name?")
        app.type("Example\r\t")
        app.wait(lambda text: "Practice ·" in text and "Tab skip  " in text)
        owed = answer_for(app, rng.uniform(0, 1.6))
        ended_well = end(app, how, rng)
    after = recovered(folder, root / "copy")
    return owed, after and len(after["attempt"]) * len(after["learner"]), ended_well


def in_upgrade(root, rng, how):
    """Every row that an undisturbed upgrade gives is owed. The kill follows its first sign."""
    folder = root / "old"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(FORMAT_1, folder / "progress.db")
    with Terminal("--data-dir", folder, "learners", "list") as app:
        while app.child.isalive() and not (folder / "backups").exists():
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.25))
        ended_well = end(app, how, rng)
    shutil.rmtree(untouched := root / "untouched", ignore_errors=True)
    untouched.mkdir()
    shutil.copy(FORMAT_1, untouched / "progress.db")
    owed, after = (recovered(it, root / "copy") for it in (untouched, folder))
    owed = {table: rows for table, rows in owed.items() if table != "revision"}
    kept = after and sum(row in after[table] for table, rows in owed.items() for row in rows)
    return sum(map(len, owed.values())), kept, ended_well


WAYS = {
    "kill -9": in_play,
    "SIGTERM": in_play,
    "two interrupts, under a lock": in_play,
    "kill -9, in an upgrade": in_upgrade,
    "kill -9, in a first start": in_first_start,
    "closed window": in_play,
    "two interrupts": in_play,
    "kill -9, under a lock": in_play,
}


def kills(seed, count):
    rng, figures = Random(seed), {how: Counter() for how in WAYS}
    with TemporaryDirectory() as root:
        store = Store(Path(root) / "family" / "progress.db", Clock().now)
        taught(store, store.add_learner("Example", 3))
        store.close()
        for number in range(count):
            how = list(WAYS)[number % len(WAYS)]
            owed, kept, ended_well = WAYS[how](Path(root), rng, how)
            figures[how].update(
                {
                    "kills": 1,
                    "owed": owed,
                    "lost": max(owed - (kept or 0), 0),
                    "damaged": int(kept is None),
                    "ended badly": int(not ended_well),
                }
            )
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    half = parser.parse_args().kills // 2
    with ProcessPoolExecutor(2) as pool:
        runs = list(pool.map(kills, (1, 2), (half, half)))
    for how in WAYS:
        totals = (f"{sum(run[how][it] for run in runs)} {it}" for it in runs[0][how])
        print(f"{how:<30}", ", ".join(totals))


if __name__ == "__main__":
    main()
