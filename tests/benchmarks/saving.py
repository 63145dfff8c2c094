"""What saving one answer costs, beside a plain SQLModel commit of the same row.

python -m tests.benchmarks.saving [--answers 500]

The two take turns, so that both meet the same machine. The plain one has a pooled connection
and SQLite's usual flushing. Ours flushes the folder too, so as to outlast a power cut.
"""

import argparse
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from sqlmodel import Session, SQLModel, create_engine

from exercises.skills import SKILLS
from tests.helpers import attempt
from tutor.store.attempt_rows import attempt_row
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

QUESTION = SKILLS["multiply"].facts()["7 × 8"][0]


def timed(save, answer):
    """Seconds of this thread's CPU, and seconds by the clock."""
    cpu = time.thread_time()
    wall = time.perf_counter()
    save(answer)
    return time.thread_time() - cpu, time.perf_counter() - wall


def costs(folder, count):
    clock = Clock()
    store = open_store(folder / "ours" / "progress.db", clock)
    learner = store.add_learner("Example", 3)
    store.answers.mastery(learner)
    engine = create_engine(f"sqlite:///{folder / 'plain.db'}")
    SQLModel.metadata.create_all(engine)

    def commit_plainly(answer):
        with Session(engine) as session:
            session.add(attempt_row(answer))
            session.commit()

    times = {store.answers.record: [], commit_plainly: []}
    for _ in range(count):
        learner = store.learner(learner.id)  # As the app does for every question.
        for save, taken in times.items():
            taken.append(
                timed(save, attempt(learner, clock, QUESTION, typed=("56",), correct=True))
            )
    store.close()
    engine.dispose()
    return [list(map(mean, zip(*taken, strict=True))) for taken in times.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=500)
    with TemporaryDirectory() as folder:
        ours, plain = costs(Path(folder), parser.parse_args().answers)
    for what, our_cost, plain_cost in zip(("CPU", "Clock"), ours, plain, strict=True):
        ratio = our_cost / plain_cost
        print(f"{what}: {our_cost * 1000:.1f} ms, against {plain_cost * 1000:.1f}: {ratio:.2f} ×")


if __name__ == "__main__":
    main()
