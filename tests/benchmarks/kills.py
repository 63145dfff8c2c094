"""End the real app at random moments, in every way, and count the answers that were lost.

python -m tests.benchmarks.kills [--kills 1000] [--troubles] [--small-disk FOLDER]

An answer is owed once the screen has moved on from it. What is kept is counted by opening a copy
of the folder, so that the app's own next start still meets whatever the kill left.

With --troubles, the app is killed while the disk is full, the folder is read-only, or a second
window is at work. That needs Linux. The disk is filled for real if it is given an empty
--small-disk of a few megabytes, such as a tmpfs. Otherwise a limit on the process stops its writes.
"""

import argparse
import os
import re
import resource
import shutil
import signal
import sqlite3
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.helpers import COMMAND, FORMAT_1, FORMAT_2, FORMAT_3, evaluate, rows_of, taught
from tests.terminal import Terminal
from tutor.store.file import File
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

PRACTICE = ("practice", "--skill", "multiply", "--count", 999)
UNPRIVILEGED = COMMAND
if os.geteuid() == 0 and shutil.which("setpriv"):
    # Or else root could write to a read-only folder.
    UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", *COMMAND]


class Answerer:
    """Answers as quickly as the app allows, and counts the answers that it has moved on from."""

    def __init__(self, app):
        self.app = app
        self.owed = 0
        self._answered = 0
        self._last = ""

    def go_on(self):
        self.app.read(0.002)
        asked = re.search(r"(\d × \d) = \?", self.app.text)
        if asked and asked[1] != self._last:
            self.owed = self._answered
            self._last = asked[1]
            self.app.type(f"{evaluate(asked[1])}\r ")
            self._answered += 1


def answer_for(seconds, *answerers):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for answerer in answerers:
            answerer.go_on()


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
    number = signal.SIGTERM if how.startswith("SIGTERM") else signal.SIGKILL
    app.child.kill(signal.SIGINT if how.startswith("two interrupts") else number)
    app.ended()
    is_polite = how.startswith(("SIGTERM", "two interrupts"))
    return not is_polite or (b"\x1b[?1049l" in app.raw and b"Traceback" not in app.raw)


def recovered(folder, scratch):
    """Every row that the next start would find, or None if the file is damaged."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(folder, scratch)
    store = open_store(scratch / "progress.db", Clock())
    store.close()
    is_begun = store.path.exists() and store.path.stat().st_size
    if is_begun and not File(store.path).is_good():
        return None
    return rows_of(store.path) if is_begun else {"attempt": [], "learner": []}


def practicing(folder):
    return Terminal(
        "--data-dir", folder, *PRACTICE, command=UNPRIVILEGED, TEXTUAL_ANIMATIONS="none"
    )


@contextmanager
def a_held_lock(folder, app):
    with closing(
        sqlite3.connect(folder / "progress.db", timeout=30, isolation_level=None)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def a_read_only_folder(folder, app):
    folder.chmod(0o500)
    try:
        yield
    finally:
        folder.chmod(0o700)


@contextmanager
def a_full_disk(folder, app):
    ballast = folder / "ballast"
    if is_on_a_small_disk(folder):
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(4096))
    else:
        resource.prlimit(app.child.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        ballast.unlink(missing_ok=True)
        with suppress(ProcessLookupError):
            resource.prlimit(app.child.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


def is_on_a_small_disk(folder):
    return shutil.disk_usage(folder).total < 100 * 10**6


TROUBLES = {"lock": a_held_lock, "read-only": a_read_only_folder, "full disk": a_full_disk}


def in_play(root, rng, how):
    """Any trouble begins in mid-play, and half of the time it clears again before the end."""
    folder = root / "family"
    trouble = next((TROUBLES[name] for name in TROUBLES if name in how), None)
    before = len(recovered(folder, root / "copy")["attempt"])
    with practicing(folder) as app:
        app.wait("= ?")
        answerer = Answerer(app)
        answer_for(rng.uniform(0, 0.4 if trouble else 1.6), answerer)
        with ExitStack() as held:
            if trouble:
                held.enter_context(trouble(folder, app))
                answer_for(rng.uniform(0, 2), answerer)
            if trouble and rng.random() < 0.5:
                held.close()
                answer_for(rng.uniform(0, 0.6), answerer)
            ended_well = end(app, how, rng)
    after = recovered(folder, root / "copy")
    return answerer.owed, after and len(after["attempt"]) - before, ended_well


def in_two_windows(root, rng, how):
    """One is killed, and the other plays on a little before it is killed too."""
    folder = root / "family"
    before = len(recovered(folder, root / "copy")["attempt"])
    with practicing(folder) as first, practicing(folder) as second:
        first.wait("= ?")
        second.wait("= ?")
        answerers = [Answerer(first), Answerer(second)]
        answer_for(rng.uniform(0, 1.2), *answerers)
        end(first, how, rng)
        answer_for(rng.uniform(0, 0.4), answerers[1])
        ended_well = end(second, how, rng)
    after = recovered(folder, root / "copy")
    owed = sum(answerer.owed for answerer in answerers)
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
        answerer = Answerer(app)
        answer_for(rng.uniform(0, 1.6), answerer)
        ended_well = end(app, how, rng)
    after = recovered(folder, root / "copy")
    return answerer.owed, after and len(after["attempt"]) * len(after["learner"]), ended_well


def in_upgrade(root, rng, how):
    """Every row that an undisturbed upgrade gives is owed. The kill follows its first sign."""
    folder = root / "old"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    sample = rng.choice((FORMAT_1, FORMAT_2, FORMAT_3))
    shutil.copy(sample, folder / "progress.db")
    with Terminal("--data-dir", folder, "learners", "list") as app:
        while app.child.isalive() and not (folder / "backups").exists():
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.25))
        ended_well = end(app, how, rng)
    shutil.rmtree(untouched := root / "untouched", ignore_errors=True)
    untouched.mkdir()
    shutil.copy(sample, untouched / "progress.db")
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
TROUBLED_WAYS = {
    "kill -9, on a full disk": in_play,
    "kill -9, in a read-only folder": in_play,
    "kill -9, of two windows": in_two_windows,
    "two interrupts, on a full disk": in_play,
    "two interrupts, in a read-only folder": in_play,
    "SIGTERM, of two windows": in_two_windows,
}


def kills(seed, count, ways=WAYS, disk=None):
    rng = Random(seed)
    figures = {how: Counter() for how in ways}
    with TemporaryDirectory(dir=disk) as root:
        store = open_store(Path(root) / "family" / "progress.db", Clock())
        taught(store, store.add_learner("Example", 3))
        store.close()
        for number in range(count):
            how = list(ways)[number % len(ways)]
            owed, kept, ended_well = ways[how](Path(root), rng, how)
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
    parser.add_argument("--troubles", action="store_true")
    parser.add_argument("--small-disk", type=Path)
    options = parser.parse_args()
    ways = TROUBLED_WAYS if options.troubles else WAYS
    # Two runs go side by side, unless they would fill each other's disk.
    with ProcessPoolExecutor(1 if options.small_disk else 2) as pool:
        half = partial(kills, count=options.kills // 2, ways=ways, disk=options.small_disk)
        runs = list(pool.map(half, (1, 2)))
    for how in ways:
        totals = (f"{sum(run[how][name] for run in runs)} {name}" for name in runs[0][how])
        print(f"{how:<40}", ", ".join(totals))


if __name__ == "__main__":
    main()
