"""Formats 1, 2 and 3 open whole. Their samples were made by those releases, and never again."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from random import Random

import pytest

from tests.helpers import FORMAT_1, FORMAT_2, FORMAT_3, SAMPLES, locked, move, rows_of
from tests.players import play_to_the_end
from tutor.activities import saved_games
from tutor.activities.practice.practice import Practice
from tutor.household.earned import earned_by
from tutor.household.pin import give_pin
from tutor.reports.summary import summarize
from tutor.store.file import FORMAT_VERSION, run_sql
from tutor.store.games import Contest
from tutor.store.values import utc_text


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
    assert (len(first.bests), first.games) == (1, {"13-up": (1, 0, 0)})
    assert household.dice.faces["square"] == (2, 3, 4)
    [saved] = store.games.unfinished(first.learner)
    play_to_the_end(saved_games.resume(household, saved), Random(1))
    play_to_the_end(Practice(household, first.learner), Random(1))
    assert store.database.take_notices() == []
    assert open_household().store.games.unfinished(first.learner) == []


@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2, FORMAT_3])
def test_an_upgrade_keeps_every_answer_and_is_backed_up_first(
    cli, database, folder, tmp_path, sample
):
    shutil.copy(sample, database)
    assert cli("learners", "list").err == ""
    assert version(database) == FORMAT_VERSION
    old, new = rows_of(sample), rows_of(database)
    assert all(a.items() <= b.items() for a, b in zip(old["attempt"], new["attempt"], strict=True))
    [backup] = folder.glob("backups/before-upgrade-*")
    assert (version(backup), rows_of(backup)) == (version(sample), old)
    cli("--data-dir", tmp_path / "new", "learners", "add", "Ada")
    assert shape(database) == shape(tmp_path / "new" / "progress.db")


def figures(cli):
    """For each learner: questions, games finished and won, drill codes, and assigned tables."""
    report = json.loads(cli("report", "--format", "json").out)
    return {
        it["learner"]: (
            it["questions"],
            tuple(it["games"].values()),
            [run["code"][-3:] for run in it["drills"]["runs"]],
            it["assignment"] and it["assignment"]["tables"],
        )
        for it in report.get("learners", [report])
    }


AS_FORMAT_2_REPORTED = {
    "Example A": (24, (2, 1), ["ASH"], [7]),
    "Example B": (23, (2, 0), ["OAK"], []),
    "Example C": (15, (1, 1), [], None),
}


@pytest.mark.parametrize("how", ["opened", "restore", "import"])
def test_format_2_reports_as_it_did(cli, database, how):
    shutil.copy(FORMAT_2, database) if how == "opened" else database.unlink()
    assert how == "opened" or cli(how, FORMAT_2, "--yes").code == 0
    assert figures(cli) == AS_FORMAT_2_REPORTED


def test_format_2s_settings_become_typed_rows(database, open_household):
    shutil.copy(FORMAT_2, database)
    household = open_household()
    store, first = household.store, household.store.find("Example A")
    assert (first.earned.stars, len(first.earned.passed), first.settings["goal"]) == (19, 12, 15)
    assert first.assignment.until == date(2026, 3, 6)
    prizes = [it.key for it in first.earned.prizes]
    assert (len(first.earned.passed), prizes) == (12, ["party-hat", "ocean", "bow", "forest"])
    bests = [store.games.best(first, it) for it in (Contest(False, 13, 3), Contest(True, 13, 2))]
    assert (bests, give_pin(household, "2468")) == ([11, 13], True)
    assert {"earned", "assignment", "set"}.isdisjoint(first.settings)
    [saved] = store.games.unfinished(first)
    game = saved_games.resume(household, saved)
    play_to_the_end(game, Random(1))
    assert (game.names, store.games.unfinished(store.find("Example B"))) == (
        ("Example A", "Example B"),
        [],
    )


def test_what_format_2_moved_can_be_moved_back(cli, database, open_household):
    shutil.copy(FORMAT_2, database)
    household = open_household()
    store = household.store
    first, second, third = store.learners
    move(household, store.runs.of(second)[0].id, second, first)
    move(household, store.games.of(third)[0].id, third, first)
    now = figures(cli)
    assert [now[it][1:3] for it in now] == [((3, 2), ["OAK", "ASH"]), ((2, 0), []), ((0, 0), [])]


def test_a_format_2_export_comes_in_whole(cli, folder):
    assert cli("import", SAMPLES.joinpath("format-2-export.db"), "--yes").code == 0
    assert figures(cli) == {"Example A": AS_FORMAT_2_REPORTED["Example A"]}


def test_a_format_2_waiting_file_is_saved_whole_and_twice_does_no_harm(cli, database, folder):
    """It holds answers, a move, games, a run, a new name, an assignment and a removal."""
    shutil.copy(FORMAT_2, database)
    for _ in range(2):
        shutil.copy(SAMPLES.joinpath("format-2-waiting.json"), folder / "waiting-17-1-1.json")
        assert figures(cli) == {
            "Example A": (24, (2, 1), ["ASH"], [8]),
            "Example B": (23, (2, 0), ["OAK"], []),
            "Example E": (20, (1, 1), ["FIR"], None),
        }
        assert list(folder.glob("*.json")) == []
    assert "No game is waiting" in cli("continue", "--learner", "Example A").err
    assert cli("learners", "bring-back", "Example F").code == 0


def test_a_learner_whom_only_an_old_backup_holds_is_brought_back(cli, folder):
    cli("learners", "add", "Ada")
    shutil.copy(FORMAT_2, folder / "backups" / "before-removal.db")
    assert cli("learners", "bring-back", "Example B").code == 0
    assert figures(cli)["Example B"] == AS_FORMAT_2_REPORTED["Example B"]


@pytest.mark.parametrize("statement", ['ALTER TABLE "snapshot', "DROP TABLE"])
def test_an_upgrade_that_fails_leaves_the_old_file_whole(cli, database, monkeypatch, statement):
    def failing(session, sql):
        if sql.startswith(statement):
            raise OSError(28, "No space left on device")
        return run_sql(session, sql)

    with monkeypatch.context() as patched:
        patched.setattr("tutor.store.upgrade.formats.run_sql", failing)
        patched.setattr("tutor.store.patience._REST_SECONDS", 30)
        ran = cli("report")
    assert (ran.code, "the disk is full" in ran.err) == (1, True)
    assert database.read_bytes() == FORMAT_1.read_bytes()
    assert figures(cli)["Example A"][0] == 37


def test_nothing_is_upgraded_without_a_backup(cli, database, folder):
    (folder / "backups").touch()
    ran = cli("learners", "list")
    assert (ran.code, "backups" in ran.err) == (1, True)
    assert database.read_bytes() == FORMAT_1.read_bytes()


def test_a_format_1_backup_is_restored_and_upgraded(cli, folder):
    cli("learners", "add", "Ada")
    assert "Example A and Example B" in cli("restore", FORMAT_1, "--yes").out
    assert (version(folder / "progress.db"), version(FORMAT_1)) == (FORMAT_VERSION, 1)
    assert figures(cli)["Example A"][:2] == (37, (1, 0))


def test_a_format_1_waiting_file_is_saved_whole(cli, folder, tmp_path):
    """Every kind of row, as the release set them aside."""
    old, actions = rows_of(FORMAT_1), {"learner": "add-learner", "attempt": "append"}
    actions["correction"] = "append"
    tables = ("learner", "setting", "family", "attempt", "correction", "run")
    changes = [[actions.get(it, "put"), it, row] for it in tables for row in old[it]]
    for game in old["game"]:
        seats = (["put", "seat", it] for it in old["seat"] if it["game_id"] == game["id"])
        changes += [["put", "game", game], *seats]
    folder.mkdir()
    (folder / "waiting-1700000000-1.json").write_text(json.dumps(changes))
    (tmp_path / "then").mkdir()
    shutil.copy(FORMAT_1, tmp_path / "then" / "progress.db")
    for call in (("report", "--format", "json"), ("odds",), ("continue",)):
        assert cli(*call).out == cli("--data-dir", tmp_path / "then", *call).out
    assert list(folder.glob("*.json")) == []


def altered(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)
    return path


def test_a_merge_that_format_2_made_joins_nobody_here_unasked(cli, tmp_path):
    [alias] = rows_of(FORMAT_2)["alias"]
    cli("learners", "add", "Example D")
    altered(tmp_path / "data" / "progress.db", f"UPDATE learner SET id = '{alias['id']}'")
    assert "stay apart" in cli("import", FORMAT_2, "--learner", "Example C", "--yes").out
    assert [it[0] for it in figures(cli).values()] == [15, 0]


def test_a_spoiled_grade_hides_no_learner(cli, database):
    altered(database, "UPDATE learner SET grade = 'two'")
    assert [it[0] for it in figures(cli).values()] == [37, 3]


def test_of_two_kept_star_counts_the_larger_stays(cli, database, tmp_path, open_household):
    more = (
        "UPDATE setting SET value = replace(value, ':19,', ':99,'), at = NULL WHERE key = 'earned'"
    )
    altered(shutil.copy(FORMAT_2, database), more)
    cli("import", FORMAT_2, "--yes")
    assert open_household().store.find("Example A").earned.stars == 99


@pytest.mark.parametrize("how", ["opened", "restore", "import"])
@pytest.mark.parametrize("sample", ["format-2-drills", "format-3"])
def test_a_child_still_has_all_that_their_release_showed_them(
    cli, folder, open_household, sample, how
):
    """Beside each sample is what its release showed. In the first, a child did only drills."""
    if how == "opened":
        folder.mkdir()
        shutil.copy(SAMPLES / f"{sample}.db", folder / "progress.db")
    else:
        assert cli(how, SAMPLES / f"{sample}.db", "--yes").code == 0
    household = open_household()
    for name, shown in json.loads((SAMPLES / f"{sample}-shown.json").read_text()).items():
        earned = earned_by(household, household.store.find(name))
        assert [prize.key for prize in earned.prizes] == shown["prizes"] != []
        assert (earned.stars, sorted(earned.passed)) == (shown["stars"], shown["passed"])
        assert sorted(earned.gold) == shown["gold"]
        assert figures(cli)[name][0] == shown["questions"]


def test_format_4_only_adds_to_format_3(cli, database, open_household):
    shutil.copy(FORMAT_3, database)
    household = open_household()
    old, new = rows_of(FORMAT_3), rows_of(database)
    assert shape(FORMAT_3) <= shape(database)
    assert all(old.values())
    for row in old["attempt"]:
        row |= {"round": None, "ends_round": 0}
    assert [table for table in old if old[table] != new[table]] == ["assignment"]
    # Each learner now has their own copy of the work for everyone.
    kept = [{name: row[name] for name in old["assignment"][0]} for row in new["assignment"]]
    assert all(row in kept for row in old["assignment"])
    assert {row["id"] for row in kept} == {row["id"] for row in old["assignment"]}
    for learner in household.store.learners:
        theirs = [row for row in old["assignment"] if row["learner_id"] in (learner.id, "")]
        latest = max(theirs, key=lambda row: row["at"])
        assert list(learner.assignment.tables) == json.loads(latest["tables"])
    assert give_pin(household, "2468")
    [saved] = household.store.games.unfinished(household.store.find("Example A"))
    play_to_the_end(saved_games.resume(household, saved), Random(1))
    assert cli("learners", "bring-back", "Example C").code == 0


@pytest.mark.parametrize("when", ["on opening", "after a restore"])
def test_a_format_3_waiting_file_is_taken_in_once(cli, database, folder, when):
    shutil.copy(FORMAT_3, database)
    before = figures(cli)["Example A"][0]
    for _ in range(2):
        shutil.copy(SAMPLES / "format-3-waiting.json", folder / "waiting-17-1-1.json")
        cli("learners") if when == "on opening" else cli("restore", FORMAT_3, "--yes")
        assert list(folder.glob("*.json")) == []
        assert figures(cli)["Example A"][0] == before + 1


def test_an_assignment_in_a_waiting_file_changes_nobody_elses_work(cli, household, folder, clock):
    cli("learners", "add", "Ada")
    cli("assign", "--table", 7, "--until", "tomorrow")
    clock.advance(3 * 24 * 3600)
    cli("learners", "add", "Ben")
    household.reload()
    now = utc_text(clock.now())
    late = {"id": "late", "at": now, "given_at": now, "tables": "[4]"}
    late["learner_id"] = household.store.find("Ada").id
    (folder / "waiting-17-1-1.json").write_text(json.dumps({"rows": [["assignment", late]]}))
    cli("learners")
    household.reload()
    assert household.store.find("Ada").assignment.tables == (4,)
    assert household.store.find("Ben").assignment is None


def test_a_waiting_file_stays_until_it_has_been_saved(cli, database, folder):
    shutil.copy(FORMAT_3, database)
    cli("learners")
    waiting = shutil.copy(SAMPLES / "format-3-waiting.json", folder / "waiting-17-1-1.json")
    with locked(folder, "IMMEDIATE"):
        assert (cli("learners").code, waiting.exists()) == (1, True)
