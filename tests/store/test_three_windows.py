"""Random acts in three windows on one folder. Each ends up showing what a fresh one would."""

from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest

from exercises.errors import Illegal
from tests.helpers import taught
from tests.players import take_a_step
from tests.store.test_transfer import take_in
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.today import Today
from tutor.household import pin
from tutor.household.household import Household
from tutor.household.setting_work import assign, clear
from tutor.household.sittings import move_sitting, sittings_of
from tutor.learner.assignment import Assignment
from tutor.learner.model import snapshot
from tutor.store.acts import removing
from tutor.store.acts.bringing_back import bring_back
from tutor.store.acts.exporting import export
from tutor.store.opening import open_store

SMALL_ACTS = (*["answer"] * 6, "begin", "assign", "pin", "rename", "setting")
BIG_ACTS = ("add", "merge", "remove", "bring_back", "move", "move", "take_in")
"""After one of these every window reads everything again, which could hide a missed small act."""


def on_show(window):
    store = window.store
    window.reload()
    shown = [pin.has_pin(store), store.removed_learners]
    for learner in store.learners:
        overview = Overview(window, learner)
        shown += [learner, snapshot.dump(overview.mastery), overview.earned, Today(overview).cards]
        shown += [store.games.of(learner), store.games.unfinished(learner)]
    return shown


class Classroom:
    """It keeps its own account of whose each answer is, which owes nothing to the store."""

    def __init__(self, windows, rng, scratch, clock):
        self.windows, self.rng, self.scratch, self.clock = windows, rng, scratch, clock
        self.owners, self.merged, self.removed, self.names = {}, {}, set(), 0
        self.activities = {}
        for window in windows:
            self._watch(window)

    def _watch(self, window):
        stamp = window.stamped

        def attempt(learner, *rest):
            made = stamp(learner, *rest)
            self.owners[made.id] = learner.id
            return made

        window.stamped = attempt

    def _anyone(self, window):
        """As this window last saw them, which may be long ago."""
        return self.rng.choice(window.store.learners or [self.add(window)])

    def _name(self):
        self.names += 1
        return f"Pupil {self.names}"

    def begin(self, window):
        learner = self._anyone(window)
        setup = lobby.usual_setup(GAMES["13-up"], [learner], 2)
        is_game = self.rng.random() < 0.3
        activity = lobby.start(window, setup) if is_game else Practice(window, learner)
        if activity.learners:
            self.activities[id(window)] = activity

    def answer(self, window):
        activity = self.activities.get(id(window))
        if not activity or activity.prompt.ask is Ask.OVER:
            self.begin(window)
        else:
            take_a_step(activity, self.rng, carelessness=0.2)

    def assign(self, window):
        task = Assignment(self.clock.now(), tables=(self.rng.randint(2, 9),))
        who = self.rng.choice((None, [self._anyone(window)]))
        if self.rng.choice((True, True, False)):
            assign(window.store, who, task)
        else:
            clear(window.store, who)

    def pin(self, window):
        pin.set_pin(window.store, "2468") if self.rng.random() < 0.5 else pin.clear_pin(
            window.store
        )

    def setting(self, window):
        key, value = self.rng.choice((("thinking", "off"), ("thinking", "usual"), ("goal", 5)))
        window.store.set_setting(self._anyone(window), key, value)

    def add(self, window):
        return taught(window.store, window.store.add_learner(self._name(), 3))

    def rename(self, window):
        window.store.rename(self._anyone(window), self._name())

    def merge(self, window):
        source, into = self._anyone(window), self._anyone(window)
        removing.merge(window.store, source, into)
        self.merged[source.id] = into.id

    def remove(self, window):
        removing.remove(window.store, [learner := self._anyone(window)])
        self.removed.add(learner.id)

    def bring_back(self, window):
        for learner in window.store.removed_learners[:1]:
            bring_back(window.store, learner, None)
            self.removed.discard(learner.id)

    def move(self, window):
        learner, to = self._anyone(window), self.rng.choice((self._anyone(window), None))
        logs = (window.store.answers.log(learner, left_out=it) for it in (False, True))
        if sittings := sittings_of(*logs):
            move_sitting(window, sitting := self.rng.choice(sittings), learner, to)
            self.owners |= {it.id: to and to.id for it in sitting.attempts}

    def take_in(self, window):
        """A learner goes home, answers there, and their export comes back."""
        learner, home = self._anyone(window), self.scratch / self._name()
        home.mkdir()
        export(window.store, learner, home / "out.db")
        away = Household(
            open_store(home / "data" / "progress.db", self.clock), self.clock, self.rng
        )
        self._watch(away)
        take_in(away.store, [home / "out.db"])
        take_a_step(Practice(away, away.store.learner(learner.id), ["multiply"]), self.rng)
        export(away.store, away.store.learner(learner.id), home / "back.db")
        away.store.close()
        take_in(window.store, [home / "back.db"])

    def answers_by_learner(self):
        found = defaultdict(list)
        for attempt_id, owner in sorted(self.owners.items()):
            while owner in self.merged:
                owner = self.merged[owner]
            found[owner].append(attempt_id)
        return found


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_every_window_shows_the_one_truth(open_household, clock, tmp_path, seed):
    rng, windows = Random(seed), [open_household(seed + it) for it in range(3)]
    room = Classroom(windows, rng, tmp_path, clock)
    for window in windows:
        room.add(window)
    for step in range(1, 151):
        clock.advance(7)
        window = rng.choice(windows)
        if rng.random() < 0.5:
            window.reload()
        acts = SMALL_ACTS * 2 + BIG_ACTS if 0 < step % 50 <= 30 else SMALL_ACTS
        with suppress(Illegal):  # An act on someone who has gone meanwhile is refused.
            getattr(room, rng.choice(acts))(window)
        if step % 50 in (30, 0):
            assert [on_show(it) for it in windows] == [on_show(open_household())] * 3
    store, expected = open_household().store, room.answers_by_learner()
    assert {it.id for it in store.removed_learners} == room.removed
    everyone = [*store.learners, *store.removed_learners]
    assert set(expected) - {None} <= {it.id for it in everyone} and len(room.owners) > 20
    for learner in everyone:
        assert sorted(it.id for it in store.answers.log(learner)) == expected[learner.id]
