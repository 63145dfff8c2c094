"""One spoiled piece never takes down the app, condemns the file, or blocks later saves."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from exercises.errors import Refused
from tests.helpers import FORMAT_1, FORMAT_2, FORMAT_3, rows_of
from tests.players import play_to_the_end, take_a_step
from tutor.activities import saved_games
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.reports.as_csv import as_csv
from tutor.reports.formats import rendered
from tutor.reports.summary import summarize

ODD_VALUES = ["x", "", "[]", "{}", "null", "[[1]]", -1, 1e300, b"\xff"]


def change(folder, statement, *values):
    with closing(sqlite3.connect(folder / "progress.db", isolation_level=None)) as connection:
        connection.execute(statement, values)


@pytest.mark.parametrize(
    "spoil",
    [
        "skill = 'long-division'",
        "dice = cast(x'5bff5d' AS text)",
        "seconds = 'x'",
        "question = '{}'",
    ],
)
def test_a_spoiled_answer_is_kept_passed_over_and_named(cli, twenty, folder, spoil):
    change(folder, f"UPDATE attempt SET {spoil} WHERE seq = 2")
    assert cli("learners", "add", "Bo").code == 0
    ran = cli("report", "--learner", "Ada", "--format", "json")
    assert (json.loads(ran.out)["questions"], "row 2 of the log" in ran.err) == (19, True)
    assert "Ada and Bo, with 20 answers" in cli("restore", "--yes").out


@pytest.mark.parametrize(
    ("old", "new"), [('"seats"', '"seets"'), ("strength", "strengtx"), ("{", "[")]
)
def test_a_spoiled_game_is_put_away_and_said_once(cli, folder, old, new):
    cli("learners", "add", "Ada")
    cli("play", "13-up", "--seed", 1, typed="none\nquit\n")
    change(folder, "UPDATE game SET setup = replace(setup, ?, ?)", old, new)
    assert ["put away" in cli("continue").err for _ in range(2)] == [True, False]
    assert len(rows_of(folder / "progress.db")["game"]) == 1


@pytest.mark.parametrize(
    ("old", "new", "names"), [("learner", "learnex", "Cy"), ("]]", "]", "Cy"), ("", "", "Bo Cy")]
)
@pytest.mark.parametrize(
    "form", ['[["add-learner", "learner", %s]]', '{"rows": [["learner", %s]]}']
)
def test_a_spoiled_waiting_file_blocks_nothing(cli, folder, form, old, new, names):
    folder.mkdir()
    text = form % json.dumps({"id": "1", "name": "Bo", "grade": None})
    (folder / "waiting-1-1.json").write_text(text.replace(old, new))
    said = cli("learners", "add", "Cy").err
    aside = list(folder.glob("set-aside-*"))
    assert [it.name in said and "Bo" in it.read_text() for it in aside] == [True] * bool(old)
    assert (cli("learners", "list").out.split(), list(folder.glob("waiting*"))) == (
        names.split(),
        [],
    )


def test_a_changed_column_name_is_damage(cli, twenty, folder):
    database = folder / "progress.db"
    database.write_bytes(database.read_bytes().replace(b"outcome VARCHAR", b"outcomx VARCHAR"))
    assert "Ada, with 20 answers" in cli("report").err


def spoiled(value, rng):
    if not isinstance(value, str) or rng.random() < 0.3:
        return rng.choice(ODD_VALUES)
    place = rng.randrange(len(value) or 1)
    return value[:place] + rng.choice('x0179-"[') + value[place + 1 :]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SPOILINGS", 16))))
@pytest.mark.long
def test_anything_may_be_spoiled(folder, open_household, clock, seed):
    """One value changed in about half the rows of every table, before an upgrade or after."""
    folder.mkdir()
    shutil.copy((FORMAT_1, FORMAT_2, FORMAT_2, FORMAT_3)[seed % 4], folder / "progress.db")
    if seed % 4 == 2:
        open_household().store.close()
    rng = Random(seed)
    for table, rows in rows_of(folder / "progress.db").items():
        for place, row in enumerate(rows):
            column = rng.choice(list(row))
            which = f"rowid = (SELECT rowid FROM {table} LIMIT 1 OFFSET {place})"
            if rng.random() < 0.5 and not (table == "learner" and column == "id"):
                with suppress(sqlite3.IntegrityError):
                    statement = f"UPDATE {table} SET [{column}] = ? WHERE {which}"
                    change(folder, statement, spoiled(row[column], rng))
    household = open_household()
    store = household.store
    for learner in store.learners:
        summary = summarize(store, learner, clock.today())
        assert all(rendered(summary, form) for form in ("text", "json", "html"))
        assert list(as_csv([(learner.name, store.answers.log(learner))]))
        for saved in saved_games.unfinished_games(household, learner):
            with suppress(Refused):
                play_to_the_end(saved_games.resume(household, saved), rng)
        for kind in GAMES.values():
            take_a_step(lobby.start(household, lobby.last_setup(household, kind, learner)), rng)
        before = len(store.answers.log(learner))
        play_to_the_end(Practice(household, learner, count=3), rng)
        assert len(store.answers.log(learner)) == before + 3
    store.close()
