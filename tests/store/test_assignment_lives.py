"""Assignments through random lives at school and at home. Each state agrees with a plain count."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from random import Random

import pytest

from exercises.dice import Die
from exercises.errors import Illegal
from exercises.rolling import dice_total
from tests.claims import raw
from tests.helpers import attempt, move
from tutor.household.assignment import in_hand
from tutor.household.household import Household
from tutor.household.setting_work import assign, clear, move_last_day
from tutor.learner.assignment import Assignment
from tutor.menus.assigning import set_focus
from tutor.reports.assigned import how_it_went
from tutor.reports.assignment_table import assignments_of
from tutor.store.acts.exporting import export
from tutor.store.acts.importing import Import, Pairing, learners_in
from tutor.store.acts.removing import remove
from tutor.store.opening import open_store

SIZE = 3
DAY = 24 * 3600


@dataclass(frozen=True)
class Given:
    """What the teacher means a pupil to have."""

    table: int
    since: datetime
    until: date


class Life:
    """A school, and the home of its first pupil. `meant` follows only what the teacher does."""

    def __init__(self, seed, folder, clock):
        self.rng = Random(seed)
        self.clock = clock
        self.folder = folder
        self.school, self.home = (
            Household(open_store(folder / place / "progress.db", clock), clock, self.rng)
            for place in ("school", "home")
        )
        self.store = self.school.store
        self.meant = {}
        self.for_newcomers = None
        self.sittings = []
        self.join()
        self.join()
        self.first = self.store.learners[0]
        self.carry(self.school, self.home)

    def some(self):
        """None is everyone."""
        return self.rng.choice([None, [self.rng.choice(self.store.learners)]])

    def a_last_day(self):
        return self.clock.today() + timedelta(days=self.rng.randint(0, 5))

    # What the teacher does

    def join(self):
        learner = self.store.add_learner(f"Pupil {len(self.meant)}", 3)
        is_open = self.for_newcomers and self.for_newcomers.until >= self.clock.today()
        self.meant[learner.id] = self.for_newcomers if is_open else None
        if not is_open:
            assert self.store.assignments.history(learner) == []

    def set_work(self, table=None, who=None):
        new = Given(table or self.rng.choice((7, 8)), self.clock.now(), self.a_last_day())
        task = Assignment(new.since, new.until, (new.table,), questions=SIZE)
        assign(self.store, who, task)
        for learner in who or self.store.learners:
            old = self.meant[learner.id]
            starts_working = (
                old and old.table == new.table and (self.clock.today() - old.until).days <= 14
            )
            since = min(old.since, new.since) if starts_working else new.since
            self.meant[learner.id] = replace(new, since=since)
        if who is None:
            everyones = list(self.meant.values())
            self.for_newcomers = max(everyones, key=everyones.count)

    def set_work_for_some(self):
        self.set_work(who=self.some())

    def set_work_by_a_fast_clock(self):
        self.clock.wall += timedelta(days=30)
        self.set_work(9)
        self.clock.wall -= timedelta(days=30)
        self.set_work(9)

    def give_one_more_time(self):
        learner = self.rng.choice(self.store.learners)
        old = self.meant[learner.id]
        if old and (self.clock.today() - old.until).days <= 14:
            tables_before = set(assignments_of(self.store))
            self.meant[learner.id] = replace(old, until=self.a_last_day())
            move_last_day(self.store, [learner], self.meant[learner.id].until)
            assert set(assignments_of(self.store)) == tables_before

    def clear_all(self):
        clear(self.store, None)
        self.meant = dict.fromkeys(self.meant)
        self.for_newcomers = None

    # What else happens

    def practice(self):
        household = self.rng.choice([self.school, self.school, self.home])
        learner = self.rng.choice(household.store.learners)
        sitting = f"sitting {self.rng.random()}"
        for _ in range(self.rng.randint(1, 3)):
            question = dice_total([Die("green", self.rng.choice((7, 8, 9))), Die("green", 3)])
            self.clock.advance(5)
            answer = attempt(learner, self.clock, question, correct=True, seconds=3)
            household.store.answers.record(replace(answer, sitting=sitting))
        if household is self.school:
            self.sittings.append((sitting, learner))

    def move_a_sitting(self):
        if self.sittings:
            sitting, learner = self.sittings.pop()
            others = [other for other in self.store.learners if other.id != learner.id]
            move(self.school, sitting, learner, self.rng.choice([*others, None]))

    def wait(self):
        self.clock.advance(self.rng.choice((1, 3, 16)) * DAY)

    def focus_at_home(self):
        now = self.clock.now()
        try:
            set_focus(self.home, self.first, Assignment(now, now.date() + timedelta(7), (4,)))
        except Illegal as refusal:
            assert "has an assignment already" in str(refusal)

    def end_the_focus_at_home(self):
        store = self.home.store
        focus = store.learner(self.first.id).focus
        if focus and focus.holds_on(self.clock.today()):
            clear(store, [self.first])

    def put_off_old_work_at_home(self):
        """The teacher has since set other work, which the home has not heard of."""
        theirs = self.home.store.learner(self.first.id).assignment
        schools = self.store.learner(self.first.id).assignment
        is_open = theirs and theirs.is_open_on(self.clock.today())
        if is_open and schools and theirs.given < schools.given:
            move_last_day(self.home.store, [self.first], self.a_last_day())

    def remove_everyone_at_home(self):
        remove(self.home.store, self.home.store.learners, is_everyone=True)
        self.carry(self.school, self.home)

    def bring_work_to_school(self):
        self.carry(self.home, self.school)

    def take_work_home(self):
        self.carry(self.school, self.home)

    def carry(self, source, target):
        file = self.folder / f"{self.rng.random()}.db"
        export(source.store, self.first, file)
        work = Import(target.store)
        [incoming] = learners_in([file])
        work.add(Pairing(incoming, work.known_as(incoming)))
        work.carry_out(changes_nothing=True)
        target.reload()

    def check(self):
        for learner in self.store.learners:
            meant = self.meant[learner.id]
            task = learner.assignment
            assert bool(task) == bool(meant)
            if not meant:
                continue
            assert (task.tables, task.until) == ((meant.table,), meant.until)
            last_day = meant.until + timedelta(days=14)
            log = raw.read_log(self.store.path, learner.id)
            counted = [one for one in log if meant.table in one.terms and one.at >= meant.since]
            days = [one.day for one in counted if one.day <= last_day]
            state = "started" if days else "not started"
            if len(days) >= SIZE:
                state = "done" if days[SIZE - 1] <= meant.until else "done late"
            assert how_it_went(self.store, learner, task).state == state
            if len(days) < SIZE and self.clock.today() <= last_day:
                work = in_hand(self.store, learner, self.clock.today())
                assert (work.to_practice(self.clock.today()), work.left) == (task, SIZE - len(days))


ACTS = [
    *[Life.practice] * 6,
    *[Life.set_work_for_some] * 3,
    *[Life.wait, Life.move_a_sitting, Life.bring_work_to_school, Life.focus_at_home] * 2,
    Life.join,
    Life.set_work_by_a_fast_clock,
    Life.give_one_more_time,
    Life.clear_all,
    Life.end_the_focus_at_home,
    Life.remove_everyone_at_home,
    Life.take_work_home,
    Life.put_off_old_work_at_home,
]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 12))]
)
def test_every_state_agrees_with_a_plain_count(seed, tmp_path, clock):
    life = Life(seed, tmp_path, clock)
    for _ in range(50):
        clock.advance(60)
        life.rng.choice(ACTS)(life)
        life.check()
    for household in (life.school, life.home):
        household.store.database.daily_backup.wait()
