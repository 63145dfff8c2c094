"""Start-up, key latency, reports and memory on a real pseudo-terminal, beside a bare Textual app.

python -m tests.benchmarks.speed [--runs 9]

Times end when the bytes reach the terminal. Memory and CPU are read from Linux's /proc.
"""

import argparse
import compileall
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import pexpect

from tests.benchmarks.children import Smooth, history
from tests.helpers import COMMAND, evaluate, taught
from tests.terminal import Terminal
from tutor.learner.model.mastery import Mastery
from tutor.learner.selection.chooser import Chooser
from tutor.store.attempt_rows import attempt_row
from tutor.store.opening import open_store
from tutor.store.values import utc_text
from tutor.timing.clock import Clock

BARE = """
from textual.app import App
from textual.widgets import Input, Static
class Bare(App):
    def compose(self):
        yield from (Static("BARE"), Input())
Bare().run()
"""
WITH_PEAK = """
import atexit, pathlib, sys
from tutor.cli.main import main
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text(), file=sys.stderr))
main()
"""
ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*(?:[@-~]|\Z)")


@cache
def simulated(answers):
    mastery, sample = Mastery.of(3), []
    chooser = Chooser(mastery, Random(1))
    for it, _ in history(Smooth(0.5, True, 1), lambda _, day: chooser.next(day), answers):
        mastery.learn(it)
        sample.append(attempt_row(it).model_dump())
    return sample


def filled(folder, answers, name="Example"):
    """A learner whose history repeats 2,000 simulated answers, 55 a day, up to today."""
    store = open_store(folder / "progress.db", Clock())
    learner = taught(store, store.add_learner(name, 3))
    store.close()
    rows = simulated(min(answers, 2000))
    with closing(sqlite3.connect(store.path)) as database, database:
        for number in range(answers):
            at = datetime.now(UTC) - timedelta(days=(answers - number) / 55)
            row = rows[number % len(rows)] | {"id": f"{name} {number}", "learner_id": learner.id}
            row |= {"sitting": f"{name} {number // 10}", "at": utc_text(at), "day": str(at.date())}
            blanks = ", ".join(f":{column}" for column in row)
            database.execute(f"INSERT INTO attempt ({', '.join(row)}) VALUES ({blanks})", row)
    store, start = open_store(store.path, Clock()), time.perf_counter()
    store.answers.mastery(learner)
    if name == "Example":
        print(f"Replaying {answers:,} answers with no cache: {time.perf_counter() - start:.1f} s")
    store.close()
    return ("--data-dir", folder)


def seconds_until(app, marker, keys=""):
    """Straight from the raw bytes, since the emulator is slower than the app."""
    seen, start = b"", time.perf_counter()
    app.type(keys)
    while not re.search(marker.encode(), ESCAPES.sub(b"", seen)):
        seen += app.child.read_nonblocking(65536, 60)
    seconds = time.perf_counter() - start
    app.feed(seen)
    return seconds


def bare():
    return Terminal(command=[sys.executable, "-c", BARE])


def starting(open_app, marker):
    with open_app() as app:
        return seconds_until(app, marker)


def running(*call):
    start = time.perf_counter()
    subprocess.run([*COMMAND, *map(str, call)], capture_output=True, check=True)
    return time.perf_counter() - start


def medians(measures, runs):
    """Interleaved, after one round to warm up."""
    times = defaultdict(list)
    for _ in range(runs + 1):
        for name, measure in measures.items():
            times[name].append(measure())
    return {name: median(seconds[1:]) for name, seconds in times.items()}


def echo(app):
    app.idle(Random().uniform(0.02, 0.05))
    seconds = seconds_until(app, "z", "z")
    app.type("\x7f")
    app.idle(0.04)
    return seconds


def answer_one(app):
    """Seconds from Enter to the feedback, and from the next key to the next question."""
    asked = app.wait(lambda text: re.search(r"│ +│", text) and re.search(r"(\d × \d) = \?", text))
    app.idle(0.02)
    seconds_until(app, r"\d", str(evaluate(asked[1])))
    app.idle(0.02)
    feedback = seconds_until(app, r" = \d", "\r")
    app.idle(0.04)
    return feedback, seconds_until(app, r"= \?", " ")


def megabytes(app):
    return (
        int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{app.child.pid}/status").read_text())[1])
        / 1024
    )


def cpu_seconds(app):
    fields = Path(f"/proc/{app.child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def products(data):
    return Terminal(
        *data, "practice", "--skill", "multiply", "--count", 5000, TEXTUAL_ANIMATIONS="none"
    )


def measure_starts(empty, long, runs):
    def opened(*call, marker):
        return lambda: starting(lambda: Terminal(*call), marker)

    times = medians(
        {
            "bare": lambda: starting(bare, "BARE"),
            "first paint": opened(*empty, marker="Dice Tutor"),
            "home": opened(*empty, marker="My map"),
            "practice": opened(*empty, "practice", marker=r"= \?"),
            "home, 200,000": opened(*long, marker="My map"),
            "practice, 200,000": opened(*long, "practice", marker="╭─"),
            "--help": lambda: running("--help"),
            "solve": lambda: running("solve", "--black", "5,10", "--red", 3),
        },
        runs,
    )
    for name, seconds in times.items():
        against = name.partition(",")[0] if "," in name else "bare"
        print(f"{name:<20}{seconds * 1000:5.0f} ms  {seconds / times[against]:.2f} × {against}")


def quitting(data, *, new_day):
    """From Ctrl+C to the end of the process, just after an answer."""
    if new_day:
        for backup in Path(data[1]).glob("backups/day-*.db"):
            backup.replace(backup.with_name("day-2000-01-01.db"))
    with products(data) as app:
        app.wait("= ?")
        app.idle(1.5)
        answer_one(app)
        app.idle(0.1)
        start = time.perf_counter()
        app.type("\x03")
        with suppress(pexpect.EOF):
            while True:
                app.child.read_nonblocking(65536, 60)
        return time.perf_counter() - start


def measure_quits(empty, long, runs):
    """A quit waits for the day's first backup, so that case has its own folder."""
    with closing(open_store(long[1] / "progress.db", Clock())) as store:
        store.database.daily_backup.make()
    amid = ("--data-dir", shutil.copytree(long[1], f"{long[1]}-amid"))
    times = medians(
        {
            "none": lambda: quitting(empty, new_day=False),
            "200,000": lambda: quitting(long, new_day=False),
            "200,000, amid the day's backup": lambda: quitting(amid, new_day=True),
        },
        runs,
    )
    for name, seconds in times.items():
        print(f"quit, {name:<32}{seconds * 1000:5.0f} ms  {seconds / times['none']:.2f} × none")


def reporting(*call):
    """Seconds, and the most megabytes held."""
    start = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, "-c", WITH_PEAK, *map(str, call)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return time.perf_counter() - start, int(re.search(rb"VmHWM:\s+(\d+)", ran.stderr)[1]) / 1024


def measure_reports(year, long):
    for form in ("text", "html", "csv"):
        (seconds, peak), (long_seconds, long_peak) = (
            reporting(*data, "report", "--format", form) for data in (year, long)
        )
        print(
            f"{form} report on 20,000: {seconds:.1f} s, {peak:.0f} MB; on 200,000: "
            f"{long_seconds / seconds:.1f} × the time, {long_peak / peak:.2f} × the memory"
        )


def opening_the_week(data):
    """Seconds from the key on the home screen, and the megabytes then held."""
    with Terminal(*data) as app:
        app.wait("My map")
        app.idle(0.3)
        return seconds_until(app, "Together this week", "5"), megabytes(app)


def printing_the_week(data):
    return starting(lambda: Terminal(*data, "report"), "Together this week")


def measure_week(year, long, runs):
    printed = median(printing_the_week(year) for _ in range(runs))
    print(f"the week from `report`, on 20,000: {printed:.2f} s")
    figures = {}
    for name, data in (("20,000", year), ("200,000", long)):
        seconds, held = zip(*(opening_the_week(data) for _ in range(runs)), strict=True)
        figures[name] = median(seconds), median(held)
    seconds, held = figures["20,000"]
    long_seconds, long_held = figures["200,000"]
    print(
        f"the week on screen, on 20,000: {seconds:.2f} s, {held:.0f} MB; on 200,000: "
        f"{long_seconds / seconds:.2f} × the time, {long_held / held:.2f} × the memory"
    )


def measure_transfers(year, long, folder):
    peaks = {}
    for name, data in (("year", year), ("long", long)):
        file, fresh = folder / f"{name}.db", ("--data-dir", folder / f"imported {name}")
        peaks["export", name] = reporting(*data, "export", file)
        peaks["import", name] = reporting(*fresh, "import", file, "--yes")
    for what in ("export", "import"):
        (seconds, peak), (long_seconds, long_peak) = peaks[what, "year"], peaks[what, "long"]
        print(
            f"{what} of 20,000: {seconds:.1f} s, {peak:.0f} MB; of 200,000: "
            f"{long_seconds:.0f} s, {long_peak / peak:.2f} × the memory"
        )


def measure_class(folder):
    for number in range(30):
        data = filled(folder, 6000, f"Example {number}")
    times = medians(
        {
            "class": lambda: running(*data, "report"),
            "one": lambda: running(*data, "report", "--learner", "Example 1"),
        },
        3,
    )
    print(f"class of 30: {times['class']:.1f} s, {times['class'] / times['one']:.2f} × one report")


def measure_keys(empty, long):
    with (
        bare() as plain,
        products(empty) as practice,
        products(long) as old,
        Terminal(*empty, "drill", "--board", 35) as drill,
    ):
        for app, marker in ((plain, "BARE"), (practice, "= ?"), (old, "= ?"), (drill, "so far")):
            app.wait(marker)
        apps = {"bare": plain, "practice": practice, "drill": drill}
        times = medians({name: lambda app=app: echo(app) for name, app in apps.items()}, 40)
        for name, seconds in times.items():
            print(f"echo, {name:<10}{seconds * 1000:5.1f} ms  {seconds / times['bare']:.2f} × bare")
        drill.type("\x03")
        times = medians(
            {"empty": lambda: answer_one(practice)[1], "long": lambda: answer_one(old)[1]}, 30
        )
        print(f"next question, 200,000: {times['long'] / times['empty']:.2f} × empty")


def measure_play(empty):
    with products(empty) as app:
        feedback = [answer_one(app)[0] for _ in range(100)]
        early = megabytes(app)
        feedback += [answer_one(app)[0] for _ in range(900)]
        print(f"Enter to feedback, 95th percentile: {quantiles(feedback, n=20)[-1] * 1000:.0f} ms")
        print(f"memory after 100 and 1,000 questions: {early:.0f} and {megabytes(app):.0f} MB")
        app.idle(1)
        used = cpu_seconds(app)
        app.idle(10)
        print(f"idle CPU: {(cpu_seconds(app) - used) / 10:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--quick", action="store_true", help="only starts, reports and quits")
    options = parser.parse_args()
    # As pip does on installing. The libraries are compiled already.
    for package in ("tutor", "exercises", "content"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with TemporaryDirectory() as folder:
        empty, year, long = (filled(Path(folder) / str(it), it) for it in (0, 20_000, 200_000))
        measure_starts(empty, long, options.runs)
        measure_week(year, long, options.runs)
        measure_reports(year, long)
        measure_quits(empty, long, options.runs)
        if not options.quick:
            measure_transfers(year, long, Path(folder))
            measure_class(Path(folder) / "class")
            measure_keys(empty, long)
            measure_play(empty)


if __name__ == "__main__":
    main()
