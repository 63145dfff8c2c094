"""Format 1 opens whole. Its sample is made once and never again."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import Connection

from tests.helpers import FORMAT_1, rows_of
from tests.players import play_to_the_end
from tutor.activities import saved_games
from tutor.activities.practice.practice import Practice
from tutor.reports.summary import summarize
from tutor.store.format import FORMAT_VERSION


@pytest.fixture
def database(folder):
    folder.mkdir()
    return shutil.copy(FORMAT_1, folder / "progress.db")


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def shape(path):
    with closing(sqlite3.connect(path)) as connection:
        query = """
            SELECT it.name, columns.name, columns.type, "notnull", pk
            FROM sqlite_master AS it, pragma_table_info(it.name) AS columns
        """
        return set(connection.execute(query))


def test_format_1_opens_whole(database, open_household, clock):
    assert all(rows_of(database).values())
    household = open_household()
    store = household.store
    first, second = (summarize(store, it, clock.today()) for it in store.learners)
    assert (first.learner.name, first.learner.settings["goal"]) == ("Example A", 15)
    assert (first.overall.questions, len(first.standings)) == (37, 14)
    assert (second.overall.questions, second.mastery.total.asked) == (3, 3)
    assert (len(first.bests), first.games) == (1, {"13-up": (1, 0)})
    assert household.dice.faces["square"] == (2, 3, 4)
    [saved] = store.unfinished_games(first.learner)
    play_to_the_end(saved_games.resume(household, saved), Random(1))
    play_to_the_end(Practice(household, first.learner), Random(1))
    assert (store.close(), store.take_notices()) == ("", [])
    assert open_household().store.unfinished_games(first.learner) == []


def test_an_upgrade_only_adds_and_is_backed_up_first(cli, database, folder, tmp_path):
    assert cli("learners", "list").err == ""
    assert version(database) == FORMAT_VERSION
    old, new = rows_of(FORMAT_1), rows_of(database)
    for table, rows in old.items():
        assert all(row.items() <= it.items() for row, it in zip(rows, new[table], strict=True))
    [backup] = folder.glob("backups/before-upgrade-*")
    assert (version(backup), rows_of(backup)) == (1, old)
    cli("--data-dir", tmp_path / "new", "learners", "add", "Ada")
    assert shape(FORMAT_1) < shape(database) == shape(tmp_path / "new" / "progress.db")


@pytest.mark.parametrize("statement", ["ALTER TABLE snapshot", "PRAGMA user_version ="])
def test_an_upgrade_that_fails_leaves_the_old_file_in_use(cli, database, monkeypatch, statement):
    execute = Connection.exec_driver_sql

    def failing(connection, sql, *rest):
        if sql.startswith(statement):
            raise OSError(28, "No space left on device")
        return execute(connection, sql, *rest)

    monkeypatch.setattr(Connection, "exec_driver_sql", failing)
    monkeypatch.setattr("tutor.store.durable.LOCK_SECONDS", 0)
    report = json.loads(cli("report", "--learner", "Example A", "--format", "json").out)
    assert (report["questions"], database.read_bytes()) == (37, FORMAT_1.read_bytes())


def test_nothing_is_upgraded_without_a_backup(cli, database, folder, monkeypatch):
    (folder / "backups").touch()
    monkeypatch.setattr("tutor.store.durable.LOCK_SECONDS", 0)
    assert cli("learners", "list").out.count("Example") == 2
    assert database.read_bytes() == FORMAT_1.read_bytes()


def test_a_format_1_backup_is_restored_and_upgraded(cli, folder):
    cli("learners", "add", "Ada")
    assert "Example A and Example B" in cli("restore", FORMAT_1, "--yes").out
    assert (version(folder / "progress.db"), version(FORMAT_1)) == (FORMAT_VERSION, 1)
    assert rows_of(folder / "progress.db")["run"] == rows_of(FORMAT_1)["run"]


def test_a_format_1_waiting_file_is_saved_whole(cli, folder):
    """Every kind of row, as the release set them aside."""
    old, actions = rows_of(FORMAT_1), {"learner": "add-learner", "attempt": "append"}
    tables = ("learner", "setting", "family", "attempt", "game", "seat", "run")
    changes = [[actions.get(it, "put"), it, row] for it in tables for row in old[it]]
    folder.mkdir()
    (folder / "waiting-1700000000-1.json").write_text(json.dumps(changes))
    assert cli("learners", "list").err == ""
    new = rows_of(folder / "progress.db")
    for table in tables:
        assert all(a.items() <= b.items() for a, b in zip(old[table], new[table], strict=True))
    assert list(folder.glob("*.json")) == []
