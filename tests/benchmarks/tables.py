"""Random games on two to eight devices, each checked against its own moves on one screen.

python -m tests.benchmarks.tables [--games 100] [--seed 1000]

The devices are windows in one process, whose replies are sent at once from threads. They drop out
and reload at random. For a killed server, every window is abandoned with nothing more saved.
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.helpers import FakeClock
from tests.web.random_table import RandomTable
from tests.web.users import User
from tutor.household.household import Household
from tutor.store.opening import open_store
from tutor.web.replies import Hello
from tutor.web.school import School


def one_game(seed, folder):
    random.seed(seed)
    clock = FakeClock()
    clock.elapsed_with_sleep = clock.elapsed
    store = open_store(folder / "progress.db", clock)
    schools = []
    users = []

    def open_window(learner, *, anew=False, **hello):
        if anew or not schools:
            schools.append(School(store, clock, False, lambda: folder, print))
        users.append(User(schools[-1], Hello(learner=learner.id, **hello)))
        return users[-1]

    # A third are of the one game that seats more than four.
    key = "color-up-advanced" if seed % 3 == 0 else None
    game = RandomTable(open_window, Household(store, clock, random.Random(seed)), seed, key).play()
    game.check()
    for user in users:
        user.window.end()
    store.database.daily_backup.wait()
    counts = {"answers": len(game.givers), "mishaps": game.mishaps, "kills": len(schools) - 1}
    return Counter(counts | {f"games on {len(game.users)} devices": 1})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    totals = Counter()
    for seed in range(options.seed, options.seed + options.games):
        with TemporaryDirectory() as folder:
            try:
                totals += one_game(seed, Path(folder))
            except AssertionError as error:
                totals["games that went wrong"] += 1
                print(f"Seed {seed}: {error!r:.600}")
    for name, count in sorted(totals.items()):
        print(count, name)


if __name__ == "__main__":
    main()
