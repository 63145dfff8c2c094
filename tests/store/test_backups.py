import json
import os
import shlex
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from subprocess import PIPE, Popen

import pytest

from tests.helpers import (
    COMMAND,
    FORMAT_1,
    Person,
    Typist,
    answer_to,
    attempt,
    locked,
    roll,
    rows_of,
)
from tutor.cli.context import Context
from tutor.cli.rescue import rescue
from tutor.store.errors import Damaged, StoreError
from tutor.store.file import File
from tutor.store.opening import open_store


def questions(cli):
    return json.loads(cli("report", "--format", "json").out)["questions"]


@pytest.fixture
def database(twenty, folder):
    return folder / "progress.db"


def overwritten(data, page):
    return data[: 4096 * page] + b"\xaa" * 4096 + data[4096 * (page + 1) :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda it: it[: len(it) // 2],
        lambda it: it[:1],
        *(lambda it, at=at: overwritten(it, at) for at in (0, 1, 9, 17)),
    ],
)
def test_damage_is_said_kept_and_mended_from_a_backup(cli, database, folder, damage):
    broken = damage(database.read_bytes())
    database.write_bytes(broken)
    for call in (["practice"], ["learners", "add", "Ben"]):
        ran = cli(*call)
        assert (ran.code, "damaged" in ran.err, "dicetutor restore" in ran.err) == (1, True, True)
    assert cli("restore", typed="n\n").code == 1
    assert cli("restore", "--yes").code == 0
    assert questions(cli) == 20
    assert [it.read_bytes() for it in folder.glob("damaged-*")] == [broken]


def test_a_backup_can_be_turned_down(cli, database):
    database.write_bytes(database.read_bytes()[:9000])
    assert (cli("report").code, cli("restore", "--fresh").code, questions(cli)) == (1, 0, 0)


@pytest.fixture
def big(monkeypatch):
    monkeypatch.setattr("tutor.store.opening._QUICK_TO_CHECK_BYTES", 0)
    monkeypatch.setattr("tutor.store.daily._QUICK_TO_COPY_BYTES", 0)


def test_damage_deep_in_a_big_file_stops_play_and_spares_the_backup(cli, database, big, clock):
    with closing(sqlite3.connect(database)) as connection:
        [page] = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'ix_attempt_sitting'"
        ).fetchone()
    database.write_bytes(overwritten(database.read_bytes(), page - 1))
    clock.advance(24 * 3600)
    store = open_store(database, clock)
    ada = store.set_setting(store.find("Ada"), "goal", 5)
    store.database.daily_backup.wait()
    with pytest.raises(Damaged):
        store.answers.record(attempt(ada, clock, roll([5, 10], [3])))
    assert store.database.take_notices() == ["The last answer was not kept."]
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 20)


def test_one_short_sitting_on_a_big_file_gets_the_days_backup(cli, database, big, clock, folder):
    clock.advance(24 * 3600)
    cli("practice", "--count", 1, typed=Typist())
    assert len(rows_of(folder / "backups" / f"day-{clock.today()}.db")["attempt"]) >= 20


def test_a_big_file_is_copied_as_play_goes_on_and_never_at_the_end(
    database, big, folder, open_household, monkeypatch
):
    [daily] = folder.glob("backups/*")
    store = open_household().store
    store.add_learner("Bo")
    store.close()
    assert len(rows_of(daily)["learner"]) == 1
    monkeypatch.setattr("tutor.store.daily._WRITES_BETWEEN_COPIES", 1)
    store = open_household().store
    store.add_learner("Cy")
    store.database.daily_backup.wait()
    assert (rows_of(daily), File(daily).is_good()) == (rows_of(database), True)


@pytest.mark.parametrize("days", [(0, 1, 2), (365, 1, 2)])
def test_the_newest_backup_is_the_one_that_holds_the_latest(
    cli, folder, open_household, clock, days
):
    """Whatever the clock said, and however the files' times have been changed since."""
    start = clock.wall
    for day in days:
        clock.wall = start + timedelta(days=day)
        store = open_household().store
        store.add_learner(f"Day {day}")
        store.close()
    for number, backup in enumerate(sorted(folder.glob("backups/*"), reverse=True)):
        os.utime(backup, (0, 1e9 + number))
    store.path.write_bytes(b"S")
    said = cli("report").err
    assert ("Day 1 and Day 2" in said, ", 2026 at" in said) == (True, True)


def test_a_folder_with_signs_in_its_name_has_backups(cli, tmp_path):
    odd = ("--data-dir", tmp_path / "a #1 ?x=%41 [é]")
    cli(*odd, "learners", "add", "Ada")
    assert "Ada, with 0 answers" in cli(*odd, "restore", "--yes").out


def test_a_damaged_backup_is_passed_over(cli, database, folder):
    cli("learners", "add", "Ben")
    cli("learners", "remove", "Ben", "--yes")
    [daily] = folder.glob("backups/day-*")
    daily.write_bytes(daily.read_bytes()[:9000])
    assert "removal" in cli("restore", "--yes").out
    assert cli("learners", "list").out.split() == ["Ada", "Ben"]


def test_backup_and_restore_and_back_again(cli, database, tmp_path):
    assert cli("backup", tmp_path / "copy.db").code == 0
    cli("practice", "--count", 5, typed=Typist())
    assert (cli("restore", tmp_path / "copy.db", "--yes").code, questions(cli)) == (0, 20)
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 25)


def test_wrong_files_are_refused_untouched(cli, database, tmp_path):
    letter, newer = tmp_path / "letter.txt", tmp_path / "newer.db"
    letter.write_text("Dear Ada" * 100)
    shutil.copy(database, newer)
    with closing(sqlite3.connect(newer)) as connection:
        connection.execute("PRAGMA user_version = 5")
    calls = [("backup", it) for it in (letter, database, tmp_path / "no" / "b.db")]
    for call in (*calls, *(("restore", it, "--yes") for it in (letter, newer, tmp_path / "none"))):
        ran = cli(*call)
        assert (ran.code != 0, ran.err.count("\n"), "unexpected" in ran.err) == (True, 1, False)
    assert (letter.read_text(), questions(cli)) == ("Dear Ada" * 100, 20)


def test_a_file_that_was_never_ours_stays_where_it_is(cli, folder):
    folder.mkdir()
    (folder / "progress.db").write_text("Dear Ada" * 100)
    assert "not a Dice Tutor file" in cli("practice").err
    assert [it.name for it in folder.iterdir()] == ["progress.db"]


def test_one_put_in_place_of_ours_is_kept_whole(cli, database, folder):
    database.write_text("my notes")
    assert "There is a good backup" in cli("practice").err
    assert [it.read_text() for it in folder.glob("damaged-*")] == ["my notes"]


def test_the_last_ten_days_of_use_are_kept(household, ada, open_household, clock, folder):
    household.store.close()
    for day in range(12):
        clock.advance(48 * 3600)
        store = open_household().store
        store.set_setting(ada, "goal", day)
        store.close()
    kept = sorted(it.stem for it in folder.glob("backups/*"))
    assert (len(kept), kept[-1]) == (10, f"day-{clock.today()}")


def test_a_folder_that_cannot_be_made_is_said_and_not_waited_for(cli, tmp_path):
    (tmp_path / "file").touch()
    ran = cli("--data-dir", tmp_path / "file" / "data", "learners", "add", "Ada")
    assert (ran.code, "not a directory" in ran.err, "trying" in ran.err) == (1, True, False)


@pytest.mark.parametrize("how", ["emptied", "deleted", "turned down"])
def test_a_new_start_never_costs_the_only_good_backup(cli, database, folder, how):
    database.unlink() if how == "deleted" else database.write_bytes(b"SQLite" * (how != "emptied"))
    assert (cli("report").code, cli("restore", "--fresh").code) == (1, 0)
    assert cli("learners", "add", "Bo").code == 0
    counts = []
    for backup in folder.glob("backups/*.db"):
        with closing(sqlite3.connect(backup)) as connection:
            counts += connection.execute("SELECT count(*) FROM attempt").fetchone()
    assert max(counts) == 20


@pytest.mark.parametrize("who", ["Ada", "--all"])
def test_a_plain_restore_undoes_a_removal(cli, database, who):
    cli("learners", "remove", who, "--yes")
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 20)


def test_nobody_is_removed_under_a_lock_that_outlasts_our_patience(cli, database, folder):
    with locked(folder, "IMMEDIATE"):
        ran = cli("learners", "remove", "Ada", "--yes")
    assert (ran.code, "another program" in ran.err, cli("learners").out) == (1, True, "Ada\n")


def test_pruning_spares_the_new_backup_and_sweeps_abandoned_drafts(cli, database, folder):
    for number in range(10):
        ahead = shutil.copy(database, folder / "backups" / f"before-{number}.db")
        os.utime(ahead, (0, database.stat().st_mtime + 9999))
    draft = folder / "backups" / ".day-2020-01-01.db.1.part"
    draft.touch()
    os.utime(draft, (0, 0))
    cli("learners", "remove", "Ada", "--yes")
    kept = [it.stem for it in folder.glob("backups/before-*")]
    assert (len(kept), sum("removal" in it for it in kept), draft.exists()) == (10, 1, False)


def test_a_day_with_no_backup_is_said(cli, folder):
    folder.mkdir()
    (folder / "backups").touch()
    ran = cli("learners", "add", "Ada")
    assert (ran.code, "saved, but today has no backup" in ran.err) == (0, True)


def test_damage_after_a_restore_offers_what_was_restored(cli, database):
    cli("learners", "remove", "Ada", "--yes")
    cli("restore", "--yes")
    database.write_bytes(database.read_bytes()[:9000])
    assert "Ada, with 20 answers" in cli("report").err
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 20)


def test_a_removal_names_the_command_that_undoes_it(cli, database):
    command = cli("learners", "remove", "Ada", "--yes").out.partition("run: dicetutor ")[2]
    assert (cli(*shlex.split(command), "--yes").code, questions(cli)) == (0, 20)


def test_a_file_that_is_gone_is_said_and_none_is_begun(cli, database):
    database.unlink()
    ran = cli("learners", "add", "Bo")
    assert (ran.code, "is gone" in ran.err, "dicetutor restore" in ran.err) == (1, True, True)
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 20)


@pytest.mark.parametrize("how", ["deleted", "emptied", "overwritten"])
def test_a_file_lost_in_play_stops_it_and_the_good_backup_is_offered(cli, database, how):
    def lose_it_and_answer(line):
        if how == "deleted":
            database.unlink()
        else:
            database.write_text("" if how == "emptied" else "my notes" * 100)
        return answer_to(line)

    ran = cli("practice", "--skill", "multiply", typed=Typist(lose_it_and_answer))
    assert (ran.code, "Question 2" in ran.out) == (1, False)
    assert "The last answer was not kept" in ran.err
    assert "Ada, with 20 answers" in ran.err
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 20)


def test_a_backup_of_any_size_is_restored(cli, database, folder):
    [backup] = folder.glob("backups/*.db")
    with backup.open("r+b") as file:
        file.truncate(10**9)
    database.write_bytes(b"S")
    assert "Ada, with 20 answers" in cli("report").err
    assert (cli("restore", "--yes").code, questions(cli)) == (0, 20)


def test_a_killed_restore_leaves_no_copy_behind(database, folder, tmp_path):
    [backup] = folder.glob("backups/*.db")
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary))
    before = set(folder.rglob("*"))
    with Popen([*COMMAND, "restore", backup], stdin=PIPE, stderr=PIPE, env=environment) as app:
        assert app.stderr.read(7)  # It has copied both files by the time that it asks.
        app.kill()
    assert (list(temporary.iterdir()), set(folder.rglob("*"))) == ([], before)


def test_importing_a_backup_says_all_that_it_leaves_out(cli, database, tmp_path):
    cli("learners", "add", "Bo")
    cli("learners", "remove", "Bo", "--yes")
    cli("pin", "set", typed="2468\n")
    cli("assign", "--table", 7)
    cli("backup", tmp_path / "all.db")
    said = cli("--data-dir", tmp_path / "empty", "import", tmp_path / "all.db", "--yes").out
    assert "the PIN and the assignment for learners who join later" in said
    assert "since they were removed: Bo" in said
    assert "Left out" not in cli("import", tmp_path / "all.db", "--yes").out


def test_the_backup_being_restored_is_never_pruned(cli, database, folder):
    for number in range(10):
        backup = shutil.copy(database, folder / "backups" / f"before-{number}.db")
        os.utime(backup, (0, number))
    oldest = folder / "backups" / "before-0.db"
    assert (cli("restore", oldest, "--yes").code, oldest.exists()) == (0, True)


def test_a_file_that_another_copy_has_restored_is_not_set_aside(database, folder, clock, capsys):
    assert rescue(Context(str(folder)))
    assert ("restored since" in capsys.readouterr().err, list(folder.glob("damage*"))) == (True, [])


def test_a_good_file_put_back_by_hand_is_used(cli, database):
    good = database.read_bytes()
    database.write_bytes(good[:9000])
    cli("report")
    database.write_bytes(good)
    assert questions(cli) == 20


@pytest.mark.parametrize("whose", ["other backup", "other progress", "export", "copy's backup"])
def test_a_backup_replaces_nothing_but_this_folders_own(cli, database, folder, tmp_path, whose):
    other, target = tmp_path / "other", tmp_path / "target.db"
    shutil.copytree(folder, other) if whose == "copy's backup" else None
    cli("--data-dir", other, "learners", "add", "Bo")
    if whose == "other progress":
        target = other / "progress.db"
    else:
        cli("export", target) if whose == "export" else cli("--data-dir", other, "backup", target)
    before = target.read_bytes()
    ran = cli("backup", target)
    assert (ran.code, "left alone" in ran.err, target.read_bytes()) == (2, True, before)


def test_a_folders_own_backup_is_replaced_even_after_a_restore_or_a_move(cli, database, tmp_path):
    target, moved = tmp_path / "own.db", tmp_path / "moved"
    assert [cli(*it).code for it in (["backup", target], ["restore", target, "-y"]) * 2] == [0] * 4
    database.parent.rename(moved)
    cli("--data-dir", moved, "learners", "add", "Bo")
    assert cli("--data-dir", moved, "backup", target).code == 0
    assert len(rows_of(target)["learner"]) == 2


def test_a_backup_put_to_use_in_another_folder_is_no_longer_ours(cli, database, tmp_path):
    (tmp_path / "other").mkdir()
    cli("backup", tmp_path / "other" / "progress.db")
    cli("--data-dir", tmp_path / "other", "learners")
    assert cli("backup", tmp_path / "other" / "progress.db").code == 2


def test_a_restore_lists_all_that_would_go(cli, database, tmp_path):
    cli("backup", tmp_path / "then.db")
    cli("practice", "--count", 3, typed=Typist())
    cli("drill", "--rolls", 1, "--seconds", 90, "--remember", typed=Typist())
    cli("learners", "rename", "Ada", "Ava")
    cli("learners", "add", "Bo")
    cli("assign", "--table", 7)
    cli("pin", "set", typed="2468\n")
    ran = cli("restore", tmp_path / "then.db")
    for said in (
        "4 answers and 1 drill run here would go",
        "named Ada",
        "Bo: would go",
        "PIN would go",
    ):
        assert said in ran.out
    assert "not the 7 times table" in ran.out and "Time for 13 Up" in ran.out
    assert (ran.code, cli("learners").out.split()) == (1, ["Ava", "Bo"])


def test_a_restore_asks_again_if_more_would_go_by_then(cli, database, tmp_path, household):
    def think_it_over():
        household.store.add_learner("Bo")
        return "y"

    cli("backup", tmp_path / "then.db")
    ran = cli("restore", tmp_path / "then.db", typed=Person(think_it_over, "n"))
    assert (ran.code, "Bo: would go" in ran.out) == (1, True)


@pytest.mark.parametrize("act", ["import", "merge"])
def test_a_plain_restore_undoes_an_import_or_a_merge(cli, database, act):
    cli("learners", "add", "Bo")
    call = ("import", FORMAT_1) if act == "import" else ("learners", "merge", "Bo", "Ada")
    assert cli(*call, "--yes").code == 0
    cli(*call, "--yes")  # Once more, which changes nothing.
    cli("report")
    cli("restore", "--yes")
    assert cli("learners").out.split() == ["Ada", "Bo"]


@pytest.mark.parametrize("command", ["restore", "import"])
@pytest.mark.parametrize(
    "tampering",
    [
        "CREATE TRIGGER quiet BEFORE INSERT ON attempt BEGIN SELECT RAISE(IGNORE); END",
        "PRAGMA journal_mode = WAL",
        "CREATE UNIQUE INDEX one_each ON attempt (learner_id) WHERE seq > 20",
    ],
)
def test_nothing_but_rows_is_taken_from_a_file(cli, database, tmp_path, command, tampering):
    cli("backup", tmp_path / "odd.db")
    with closing(sqlite3.connect(tmp_path / "odd.db")) as connection:
        connection.execute(tampering)
    assert cli(command, tmp_path / "odd.db", "--yes").code == 0
    cli("practice", "--count", 2, typed=Typist())
    with closing(sqlite3.connect(database)) as connection:
        assert (connection.execute("PRAGMA journal_mode").fetchone(), questions(cli)) == (
            ("delete",),
            22,
        )


def test_at_a_terminal_damage_is_mended_and_the_command_goes_on(cli, database):
    database.write_bytes(database.read_bytes()[:9000])
    ran = cli("learners", typed=Person("y"))
    assert (ran.code, ran.out, "The backup is restored" in ran.err) == (0, "Ada\n", True)


def test_an_interrupt_at_the_offer_of_a_backup_only_stops(cli, database):
    def interrupt():
        raise KeyboardInterrupt

    database.unlink()
    ran = cli("learners", typed=Person(interrupt))
    assert (ran.code, ran.err.endswith("Stopped.\n"), database.exists()) == (1, True, False)


def test_a_draft_that_is_deleted_meanwhile_replaces_no_backup(database, folder, monkeypatch):
    def delete_drafts(*_):
        for draft in folder.glob("backups/.*"):
            draft.unlink()

    [backup] = folder.glob("backups/*.db")
    before = backup.read_bytes()
    monkeypatch.setattr("tutor.store.file._make_durable", delete_drafts)
    with pytest.raises(StoreError) as raised:
        File(database).copy_to(backup)
    assert (backup.read_bytes(), isinstance(raised.value, Damaged)) == (before, False)
