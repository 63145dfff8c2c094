import json
import sqlite3
import stat
import sys
from contextlib import closing
from random import Random

import pytest

from exercises.errors import Illegal
from exercises.questions import CrossOff
from exercises.skills import SKILLS
from exercises.thirteen_up.marking import Mark
from tests.helpers import attempt
from tests.players import play_to_the_end
from tutor.activities.practice.practice import Practice
from tutor.learner.model import snapshot
from tutor.learner.model.mastery import Mastery
from tutor.store.acts.erasing import erase
from tutor.store.errors import StoreError
from tutor.store.file import run_sql
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

FACT = SKILLS["multiply"].facts()["7 × 8"][0]


def connected(folder):
    return closing(sqlite3.connect(folder / "progress.db", isolation_level=None))


def test_every_skill_comes_back_as_it_went_in(household, ada, clock, open_household):
    rng, attempts = Random(1), []
    for skill in SKILLS:
        question = SKILLS[skill].roll(rng)
        marks = (Mark(3, 1.5, True), Mark(2, 2.25)) if isinstance(question, CrossOff) else ()
        attempts.append(
            attempt(ada, clock, question, marks=marks, typed=("−７'; --", "\udcff"), hint_level=2)
        )
        household.store.answers.record(attempts[-1])
    assert list(open_household().store.answers.log(ada)) == attempts


def test_the_guest_leaves_no_trace(household, folder):
    play_to_the_end(Practice(household, household.store.guest), Random(1))
    household.store.set_setting(household.store.guest, "theme", "light")
    household.store.close()
    assert not folder.exists()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("sam ", "Sam already exists"),
        ("ＳＡＭ", "Sam already exists"),
        ("   ", "name is needed"),
        ("\u200b", "name is needed"),
        ("GUEST", "without saving"),
        ("a\x1b[31m", "can't be shown"),
        ("x" * 41, "too long"),
    ],
)
def test_bad_names(household, name, why):
    household.store.add_learner("Sam")
    with pytest.raises(Illegal, match=why):
        household.store.add_learner(name)
    assert [it.name for it in household.store.learners] == ["Sam"]


def test_renaming_keeps_the_history_and_erasing_takes_only_theirs(
    household, ada, clock, open_household, folder
):
    store = household.store
    ben = store.add_learner("Ben")
    for learner in (ada, ben):
        store.answers.record(attempt(learner, clock, FACT))
    store.rename(ada, "ADA")
    erase(store, {ben.id})
    reopened = open_household().store
    assert [(it.name, len(list(reopened.answers.log(it)))) for it in reopened.learners] == [
        ("ADA", 1)
    ]
    with connected(folder) as database:
        assert database.execute("SELECT count(*) FROM attempt").fetchone() == (1,)


def test_a_snapshot_is_only_a_cache(household, ada, folder, open_household):
    play_to_the_end(Practice(household, ada, count=40), Random(1), carelessness=0.3)
    household.store.close()
    household.clock.advance(60)
    later = open_household(2)
    play_to_the_end(Practice(later, ada), Random(2))
    replayed = json.loads(snapshot.dump(Mastery.of(3, list(later.store.answers.log(ada)))))
    for damage in ("SELECT 1", "UPDATE snapshot SET mastery = '{'", "DELETE FROM snapshot"):
        with connected(folder) as database:
            assert database.execute("SELECT attempt_seq FROM snapshot").fetchall() == [(40,)]
            database.execute(damage)
        assert json.loads(snapshot.dump(open_household().mastery(ada))) == replayed


def test_two_copies_lose_nothing(household, ada, clock, open_household):
    other = open_household()
    for _ in range(20):
        for copy in (household, other):
            copy.store.answers.record(attempt(ada, clock, FACT))
    assert len(list(household.store.answers.log(ada))) == 40


@pytest.mark.parametrize(
    ("statements", "why"),
    [
        ("CREATE TABLE recipes (name)", "not a Dice Tutor file"),
        ("PRAGMA application_id = 1147757413; PRAGMA user_version = 5", "newer"),
    ],
)
def test_a_foreign_or_newer_file_is_refused_untouched(folder, statements, why):
    folder.mkdir()
    with connected(folder) as database:
        database.executescript(statements)
    before = (folder / "progress.db").read_bytes()
    with pytest.raises(StoreError, match=why):
        open_store(folder / "progress.db", Clock())
    assert (folder / "progress.db").read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_the_folder_is_private(household, ada, folder):
    household.store.close()
    assert [stat.S_IMODE(it.stat().st_mode) for it in (folder, folder / "progress.db")] == [
        0o700,
        0o600,
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize(("others", "mode"), [((), 0o700), (("letter.txt",), 0o755)])
def test_a_chosen_folder_is_made_private_unless_it_holds_more(cli, folder, others, mode):
    folder.mkdir()
    folder.chmod(0o755)
    for name in others:
        (folder / name).touch()
    cli("learners", "add", "Ada")
    assert stat.S_IMODE(folder.stat().st_mode) == mode


def test_a_fault_of_ours_is_not_taken_for_damage(cli, household, ada, clock, folder, monkeypatch):
    household.store.answers.record(attempt(ada, clock, FACT))
    household.store.close()
    with connected(folder) as database:
        database.execute("DELETE FROM snapshot")
    monkeypatch.setattr(Mastery, "learn", lambda *_: {}["a slip"])
    ran = cli("report")
    assert (ran.code, "unexpected KeyError" in ran.err) == (1, True)
    assert ((folder / "progress.db").exists(), list(folder.glob("damage*"))) == (True, [])


def test_a_commit_is_made_to_outlast_a_power_cut(household, ada):
    with household.store.database.file.writing() as session:
        settings = [run_sql(session, f"PRAGMA {it}") for it in ("synchronous", "journal_mode")]
    assert settings == [3, "delete"]
