"""With several windows open, nothing stale replaces anything newer."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from exercises.challenges import Challenge
from exercises.errors import Illegal
from tests.helpers import Typist
from tests.players import play_to_the_end, take_a_step
from tutor.activities import saved_games
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.household.dice import read_faces, set_faces
from tutor.learner.records import Lap, Run
from tutor.store.tables import GameStatus, LearnerRow, SettingRow


def steps(table, count):
    for _ in range(count):
        take_a_step(table, Random(1))


@pytest.fixture
def two_tables(household, ada, open_household):
    """The same saved game, open in two windows."""
    table = lobby.start(household, lobby.usual_setup(GAMES["13-up"], [ada], 2))
    steps(table, 6)
    table.leave()
    other = open_household(2)
    return table, saved_games.resume(other, other.store.games.unfinished(ada)[0])


def test_closing_an_idle_window_rewinds_no_game(two_tables, ada, clock, open_household):
    idle, busy = two_tables
    play_to_the_end(busy, Random(1))
    busy.household.store.close()
    won = open_household().store.games.of(ada)
    clock.advance(60)
    idle.leave()
    assert open_household().store.games.of(ada) == won
    assert won[0].status is GameStatus.FINISHED


def test_closing_an_idle_window_first_blocks_no_move(two_tables, ada, clock, open_household):
    idle, busy = two_tables
    clock.advance(60)
    idle.leave()
    idle.household.store.close()
    play_to_the_end(busy, Random(1))
    assert open_household().store.games.of(ada)[0].status is GameStatus.FINISHED


def test_a_window_that_was_overtaken_catches_up(two_tables):
    slow, quick = two_tables
    play_to_the_end(quick, Random(1))
    quick.household.store.close()
    with pytest.raises(Illegal, match="another window"):
        steps(slow, 5)
    assert (slow.prompt.ask, slow.game) == (Ask.OVER, quick.game)


def test_a_move_made_unawares_replaces_no_later_one(two_tables, ada, open_household, monkeypatch):
    slow, quick = two_tables
    play_to_the_end(quick, Random(1))
    quick.household.store.close()
    monkeypatch.setattr(slow.household, "reload", bool)
    with pytest.raises(Illegal, match="another window"):  # Its own save shows it the truth.
        steps(slow, 4)
    assert open_household().store.games.of(ada)[0].status is GameStatus.FINISHED


def test_a_setting_that_comes_late_replaces_no_later_one(
    household, ada, folder, clock, open_household
):
    household.store.set_setting(ada, "goal", 30)
    row = {"learner_id": ada.id, "key": "goal", "value": "5", "at": "2026-03-01T00:00:00.000+00:00"}
    household.store.database.save(SettingRow(**row))
    assert open_household().store.learner(ada.id).settings["goal"] == 30


def test_a_setting_from_a_wrong_clock_can_still_be_changed(household, ada, clock, open_household):
    for jump, goal in ((3e7, 30), (-3e7, 5)):
        clock.advance(jump)
        household.store.set_setting(ada, "goal", goal)
    assert open_household().store.learner(ada.id).settings["goal"] == 5


def test_two_windows_each_change_a_die(household, ada, open_household):
    other = open_household()
    for window, kind in ((household, "root"), (other, "square")):
        set_faces(window.store, kind, read_faces(kind, "4 9"))
    faces = open_household().dice.faces
    assert (faces["root"], faces["square"]) == ((2, 3), (4, 9))


def test_a_run_never_goes_back(household, ada, clock, open_household):
    begun = Run("run", ada.id, Challenge("13", 40, 1, "word"), clock.now(), clock.today())
    household.store.runs.save(replace(begun, laps=(Lap(3, 0, 0, 9.0),), finished=True))
    household.store.runs.save(replace(begun, paused=True))
    assert [(it.finished, it.paused) for it in open_household().store.runs.of(ada)] == [
        (True, False)
    ]


def test_a_cache_from_before_a_restore_is_not_kept(cli, folder, tmp_path, open_household):
    cli("learners", "add", "Ada")
    cli("practice", "--count", 5, typed=Typist())
    cli("backup", tmp_path / "five.db")
    cli("practice", "--count", 10, typed=Typist())
    stale = open_household()
    ada = stale.store.find("Ada")
    play_to_the_end(Practice(stale, ada, count=4), Random(1))
    cli("restore", tmp_path / "five.db", "--yes")
    stale.store.close()
    cli("practice", "--count", 20, typed=Typist())
    assert open_household().mastery(ada).total.asked == 25


def test_a_cache_of_another_log_is_passed_over(cli, folder, open_household):
    cli("learners", "add", "Ada")
    cli("practice", "--count", 5, typed=Typist())
    store = open_household().store
    assert store.answers.count_unread(store.find("Ada")) == 0
    with closing(sqlite3.connect(folder / "progress.db")) as database, database:
        database.execute("UPDATE snapshot SET attempt_id = 'another'")
    assert open_household().store.answers.count_unread(store.find("Ada")) == 5


def test_a_name_that_comes_late_replaces_no_later_one(household, ada, folder, open_household):
    household.store.rename(ada, "New")
    row = {"id": ada.id, "name": "Old", "name_at": "2026-03-01T00:00:00.000+00:00"}
    household.store.database.save(LearnerRow(**row))
    assert open_household().store.learner(ada.id).name == "New"


def test_an_overtaken_match_keeps_the_laps_of_the_other_window(household, ada, open_household):
    slow = choices.start(household, ada, Challenge("match", 40, 0, "word"))
    slow.go_on()
    other = open_household()
    quick = saved_games.resume(other, other.store.games.unfinished(ada)[0])
    while len(quick.recorder.run.laps) < 2:
        take_a_step(quick, Random(1))
    with pytest.raises(Illegal, match="another window"):
        slow.skip()
    play_to_the_end(slow, Random(1), carelessness=1)
    assert open_household().store.runs.of(ada)[0].laps[:2] == quick.recorder.run.laps
