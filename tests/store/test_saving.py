"""The app never moves past an answer that is not saved. It says why, waits, or ends."""

import errno
import re
import sqlite3
from contextlib import ExitStack
from itertools import count
from random import Random

import pytest

from exercises.challenges import Challenge
from tests.helpers import Typist, answer_to, attempt, locked, report, roll, rows_of
from tests.players import take_a_step
from tutor.activities.drills import choices
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.store import queries
from tutor.store.errors import CannotGoOn
from tutor.store.file import File

LOCKED = "another program is using the progress file"


def lets_go_after(seconds, household, let_go):
    """The wait is said, and lasts that long. Returns all that gets said."""
    said = []

    def say(reason):
        said.append(reason)
        if reason:
            household.clock.advance(seconds)
            let_go()

    household.store.database.patience.say = say
    return said


def saved_answers(household):
    return len(rows_of(household.store.path)["attempt"])


@pytest.mark.parametrize("how", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_save_says_why_it_waits_and_returns_once_it_is_saved(household, ada, clock, folder, how):
    with locked(folder, how) as let_go:
        said = lets_go_after(600, household, let_go)
        household.store.answers.record(attempt(ada, clock, roll([5, 10], [3])))
        assert saved_answers(household) == 1
    assert said == [f"Not saved yet: {LOCKED}.", ""]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("SQLITE_FULL", "the disk is full"),
        ("SQLITE_IOERR_WRITE", "the disk is full or failing"),
        ("SQLITE_READONLY_DIRECTORY", "the folder cannot be written to"),
    ],
)
def test_a_save_that_fails_half_way_leaves_nothing_and_is_tried_again(
    household, ada, clock, monkeypatch, name, reason
):
    def add_and_fail(session, row):
        add_or_join(session, row)
        error = sqlite3.OperationalError()
        error.sqlite_errorname = name
        raise error

    def mend():
        assert saved_answers(household) == 0
        monkeypatch.setattr(queries, "add_or_join", add_or_join)

    add_or_join = queries.add_or_join
    monkeypatch.setattr(queries, "add_or_join", add_and_fail)
    said = lets_go_after(5, household, mend)
    household.store.answers.record(attempt(ada, clock, roll([5, 10], [3])))
    assert (said, saved_answers(household)) == ([f"Not saved yet: {reason}.", ""], 1)


def test_a_first_save_waits_for_a_folder_that_cannot_be_written_to(household, monkeypatch):
    def refuse(_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patched:
        patched.setattr(File, "_make", refuse)
        said = lets_go_after(5, household, patched.undo)
        household.store.add_learner("Ada")
    assert said[0] == "Not saved yet: the folder cannot be written to."
    assert len(rows_of(household.store.path)["learner"]) == 1


ACTIVITIES = {
    "practice": lambda household, ada: Practice(household, ada, ["multiply"]),
    "timed game": lambda household, ada: lobby.start(
        household, lobby.usual_setup(GAMES["13-up-timed"], [ada], 2)
    ),
    "speed rolls": lambda household, ada: choices.start(
        household, ada, Challenge("13", 40, 3, "a")
    ),
    "sprint": lambda household, ada: choices.start(household, ada, Challenge("green", 60, 0, "a")),
}


@pytest.mark.parametrize("kind", ACTIVITIES)
def test_no_clock_counts_a_wait(household, ada, folder, kind):
    """Another window holds the file for five minutes at every step, as a long import might."""
    activity = ACTIVITIES[kind](household, ada)
    rng = Random(1)
    while saved_answers(household) < 3:
        household.clock.advance(1)
        with locked(folder) as let_go:
            lets_go_after(300, household, let_go)
            take_a_step(activity, rng)
        assert not activity.is_late
    for stored in household.store.answers.log(ada):
        assert stored.response.correct
        assert 0 < stored.response.longest_seconds < 20


def test_after_giving_up_nothing_is_saved_that_rests_on_the_lost_answer(household, ada, folder):
    database = household.store.database
    practice = Practice(household, ada, ["multiply"], 1)
    database.patience.cut_short()
    with locked(folder, "IMMEDIATE"), pytest.raises(CannotGoOn, match=LOCKED):
        take_a_step(practice, Random(1))
    before = rows_of(household.store.path)
    practice.leave()
    with pytest.raises(CannotGoOn):
        household.store.earnings.save_stops(ada, ["times-2"], [])
    with pytest.raises(CannotGoOn):
        household.store.close()
    assert rows_of(household.store.path) == before
    assert database.take_notices() == ["The last answer was not kept."]


def test_a_pipe_gives_up_after_a_minute_and_says_what_was_lost(cli, ada, folder, clock):
    def answer(line):
        if line.startswith("Question 3"):
            held.enter_context(locked(folder))
            times.append(clock.seconds)
        return answer_to(line)

    times = []
    with ExitStack() as held:
        ran = cli("practice", "--skill", "multiply", typed=Typist(answer))
    assert clock.seconds - times[0] == pytest.approx(60, abs=1)
    assert (ran.code, "Question 4" in ran.out) == (1, False)
    assert ran.err.splitlines()[:2] == [
        f"Not saved yet: {LOCKED}. I will keep trying.",
        "The last answer was not kept.",
    ]
    assert report(cli)["questions"] == 2


@pytest.mark.parametrize("turns_before", [0, 1])
def test_a_game_that_gives_up_says_that_something_was_not_kept(cli, ada, folder, turns_before):
    def answer(line):
        if next(turns) == turns_before:
            held.enter_context(locked(folder))
        return next(replies)

    replies = iter(["2", "5", "7", "10", "none", "none", "none"])
    turns = count()
    with ExitStack() as held:
        ran = cli("play", "13-up-sum", "--seed", 1, typed=Typist(answer, asks=r"^.+$"))
    assert (ran.code, len(re.findall("not (?:have been )?kept", ran.err))) == (1, 1)


def test_a_glance_at_a_locked_file_does_not_wait(household, ada, folder, clock):
    began = clock.seconds
    with locked(folder):
        household.reload()
        assert household.store.learners == [ada]
    assert clock.seconds == began
