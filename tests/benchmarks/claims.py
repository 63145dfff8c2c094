"""Every claim that random children and their grown-ups are told, checked against the raw log.

python -m tests.benchmarks.claims [--children 300] [--weeks 4] [--seed 0]

Beside the day's rounds, some play the league, do extra sets, lean on hints, have a week away,
have sittings moved to and from a sibling, or practice at school and bring an export home.
"""

import argparse
import copy
import json
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import repeat
from random import Random

from tests.benchmarks.generator import Child
from tests.benchmarks.league import play
from tests.benchmarks.sittings import START, Sittings, seated
from tests.claims import raw, to_a_child, to_a_grown_up  # noqa: F401 - they register their checks
from tests.claims.registry import CHECKS, Scene, check
from tests.helpers import move
from tutor.activities.league.dealing import next_game
from tutor.activities.practice.day import Day
from tutor.activities.practice.feedback import run_to_cheer
from tutor.activities.practice.practice import Practice
from tutor.household.household import Household
from tutor.household.setting_work import assign
from tutor.learner.assignment import Assignment
from tutor.reports.as_json import as_json
from tutor.reports.parts import Words
from tutor.reports.pupil_week import PupilWeek
from tutor.reports.sections import report_sections
from tutor.reports.sentences import Found
from tutor.reports.shared_needs import shared_needs
from tutor.reports.summary import summarize
from tutor.store.acts.exporting import export
from tutor.store.acts.importing import Import, Pairing, learners_in
from tutor.store.opening import open_store


class Month:
    """One child's weeks, and what came of checking all that was said in them."""

    def __init__(self, sittings, *, is_quiet=False):
        """A quiet month has no hints, and no week away or at school."""
        self.home = sittings
        self.rng = rng = Random(f"month {sittings.child.seed}")
        self.checked = Counter()
        self.false = []
        self.pages = []
        self._hints = rng.choice([0, 0, 0, 0, 0, 0.05, 0.6])
        self._week_away = rng.choice([None, None, None, 1, 2, 3])
        self._school_week = rng.choice([None, None, 1, 2])
        self._has_a_sibling = rng.random() < 0.3
        if is_quiet:
            self._hints = 0
            self._week_away = None
            self._school_week = None
            self._has_a_sibling = False

    def live(self, weeks):
        home = self.home
        days = set(home.child.days(7 * weeks))
        if self._has_a_sibling:
            self._sibling = Sittings(home.household, Child(home.child.seed + 10**6), 3, "Sibling")
        for week in range(weeks):
            practiced = sorted(days.intersection(range(7 * week, 7 * week + 7)))
            if week == self._school_week:
                self._at_school(practiced[:2])
                practiced = practiced[2:]
            for day in practiced if week != self._week_away else ():
                self._a_day(home, day)
            home.wake(7 * week + 6.2)
            self._reports()
            if self.rng.random() < 0.1:
                until = home.today + timedelta(days=self.rng.randint(1, 7))
                task = Assignment(home.household.clock.now(), until, (self.rng.randint(2, 9),))
                assign(home.household.store, [home.learner], task._replace(questions=20))
        return self

    def _a_day(self, sittings, day):
        household = sittings.household
        sittings.wake(day)
        rounds = Day(household, sittings.learner)
        self._practice(sittings, rounds)
        if self.rng.random() < 0.15:
            self._practice(sittings, Practice(household, sittings.learner, count=10))
        if self.rng.random() < 0.15:
            game = next_game(household, sittings.learner)
            play(game, sittings.child, (household.clock.now() - START) / timedelta(days=1))
            self._check(game.sheet.claims, sittings, game.sitting)
        if self._has_a_sibling and sittings is self.home and self.rng.random() < 0.15:
            self._under_the_wrong_name(rounds)

    def _practice(self, sittings, practice):
        def hint_at_times():
            if self.rng.random() < self._hints:
                practice.hint()

        list(sittings.answers_to(practice, hint_at_times))
        _save(sittings, self.home.log)
        claims = [*practice.summary.claims, run_to_cheer(practice.responses)]
        self._check(filter(None, claims), sittings, practice.sitting)

    def _under_the_wrong_name(self, rounds):
        home = self.home
        household = home.household
        if self.rng.random() < 0.5:
            move(
                household,
                rounds.sitting,
                home.learner,
                self.rng.choice([self._sibling.learner, None]),
            )
        else:
            theirs = Practice(household, self._sibling.learner, count=20)
            list(home.answers_to(theirs))
            _save(home, home.log)
            move(household, theirs.sitting, self._sibling.learner, home.learner)
        household.catch_up(home.learner)

    def _at_school(self, days):
        home = self.home
        clock = home.household.clock
        folder = home.household.store.path.parent.parent
        store = open_store(folder / "school" / "progress.db", clock)
        store.answers.record = home.log.append
        school = copy.copy(home)
        school.household = Household(store, clock, self.rng)
        _carry(home, school, folder / "to school.db")
        for day in days:
            self._a_day(school, day)
        _carry(school, home, folder / "to home.db")
        store.database.daily_backup.wait()

    def _reports(self):
        home = self.home
        store = home.household.store
        learner = store.learner(home.learner.id)
        for since in (home.today - timedelta(days=self.rng.choice([2, 6, 27])), None):
            summary = summarize(store, learner, home.today, since)
            parts = (part for section in report_sections(summary) for part in section.parts)
            claims = [part.claim for part in parts if isinstance(part, Words)]
            claims += [Found("", [finding]) for finding in summary.findings]
            self._check(filter(None, [*claims, *(row.trend for row in summary.standings)]), home)
        week = summary.week
        pupil = PupilWeek(summary)
        self._check([pupil.work, *shared_needs([pupil], fewest=1)], home)
        scene = self._check(filter(None, [week.headline, *week.figures, week.advice.claim]), home)
        self._try("JSON", lambda: to_a_grown_up.check_json(json.loads(as_json([summary])), scene))
        self.pages.append(week)

    def _check(self, claims, sittings, sitting=""):
        log = raw.read_log(sittings.household.store.path, sittings.learner.id)
        scene = Scene(log, sittings.today, sitting)
        for claim in claims:
            self.checked[type(claim)] += 1
            self._try(claim.words, lambda claim=claim: check(claim, scene))
        return scene

    def _try(self, words, check):
        try:
            check()
        except AssertionError as error:
            line = traceback.extract_tb(error.__traceback__)[-1].line
            self.false.append(f"{self.home.today}: “{words}” fails {line}")


def _save(sittings, attempts):
    """A sitting's answers go in one transaction, which is quicker than one for each."""
    store = sittings.household.store
    store.database.save(*(row for attempt in attempts for row in store.answers.rows_for(attempt)))
    attempts.clear()


def _carry(source, target, file):
    export(source.household.store, source.learner, file)
    work = Import(target.household.store)
    [incoming] = learners_in([file])
    work.add(Pairing(incoming, work.known_as(incoming)))
    work.carry_out()
    target.household.reload()
    target.household.catch_up(target.learner)


def a_month(seed, weeks):
    """How many claims of each kind were checked, and those that were false."""
    with seated(Child(seed)) as sittings:
        month = Month(sittings)
        try:
            month.live(weeks)
        except Exception:  # So that one crash does not lose a long run.
            month.false.append(traceback.format_exc(limit=-4))
    return month.checked, month.false


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=300)
    parser.add_argument("--weeks", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.children)
    checked = Counter()
    false_count = 0
    with ProcessPoolExecutor() as pool:
        months = pool.map(a_month, seeds, repeat(options.weeks))
        for seed, (counts, false) in zip(seeds, months, strict=True):
            checked += counts
            false_count += len(false)
            for line in false[:3]:
                print(f"Child {seed}, {line}", flush=True)
    print(f"{len(seeds)} children: {false_count} false of {checked.total()} claims.")
    print("Never made:", [kind.__name__ for kind in CHECKS if not checked[kind]])


if __name__ == "__main__":
    main()
