"""One record on many computers."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exercises.challenges import Challenge
from tests.helpers import FORMAT_1, FakeClock, Typist, rows_of, taught
from tests.players import play_to_the_end, take_a_step
from tutor.activities.drills import choices
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.family.household import Household
from tutor.reports.formats import rendered
from tutor.reports.summary import summarize
from tutor.store import transfer
from tutor.store.store import Store

FOLDERS = count()
DEEDS = st.sampled_from(
    ["practice", "game", "half a game", "drill", "move", "leave out", "setting", "carry"]
)


def take_in(store, files, clock):
    plan = transfer.Import(store)
    for record in transfer.records_in(files):
        plan.add(record, plan.namesake(record))
    plan.carry_out(clock.now())
    return list(plan.lines)


def live(root, deeds, clock):
    """Ada's life on two computers, each of which also has a Ben. Returns her exports."""
    homes = [
        Household(Store(root / it / "progress.db", clock.now), clock, Random(it)) for it in "ab"
    ]
    for home in homes:
        for name in ("Ada", "Ben"):
            taught(home.store, home.store.add_learner(name, 3))
    exports, rng = [], Random(1)
    for where, deed in [*deeds, (0, "practice"), (1, "practice")]:
        clock.advance(9 * 3600)
        home = homes[where]
        ada, ben = map(home.store.find, ("Ada", "Ben"))
        latest = list(home.store.log(ada))[-1:]
        if deed == "practice":
            play_to_the_end(Practice(home, ada, count=4), rng, 0.3)
        elif "game" in deed:
            game = lobby.start(home, lobby.usual_setup(GAMES["13-up"], [ada, ben]))
            play_to_the_end(game, rng) if deed == "game" else [
                take_a_step(game, rng) for _ in range(4)
            ]
        elif deed == "drill":
            play_to_the_end(
                choices.start(home, ada, Challenge("13", 40, 1, str(len(exports)))), rng
            )
        elif deed == "setting":
            home.store.set_setting(ada, "goal", len(exports) + 1)
        elif deed == "carry" and exports:
            take_in(home.store, exports[-1:], clock)
            home.read_everyone_again()
        elif latest and latest[0].activity != "13-up":
            home.reassign(latest[0].sitting, ada, ben if deed == "move" else None)
        exports.append(root / f"{len(exports)}.db")
        transfer.export(home.store, home.store.find("Ada"), exports[-1], clock.now())
    for home in homes:
        home.store.close()
    return exports


@settings(max_examples=6, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(st.integers(0, 1), DEEDS), min_size=3, max_size=6),
    st.randoms(use_true_random=False),
)
def test_any_order_gives_the_same_record_and_twice_adds_nothing(tmp_path, deeds, rng):
    root, clock = tmp_path / str(next(FOLDERS)), FakeClock()
    exports, results = live(root, deeds, clock), []
    for number, order in enumerate((exports, exports[::-1], rng.sample(exports, len(exports)))):
        store = Store(root / f"joined{number}" / "progress.db", clock.now)
        for files in [[it] for it in order] if number else [order]:
            take_in(store, files, clock)
        assert take_in(store, order, clock) == ["Ada: no new answers."]
        [ada] = store.learners
        said = rendered(summarize(store, ada, clock.today() + timedelta(1)), "json")
        games = [(it.id, it.status) for it in store.games(ada)]
        results.append((said, dict(ada.settings), [it.id for it in store.log(ada)], games))
        store.close()
    assert results[0] == results[1] == results[2]


def test_a_sitting_moved_away_stays_away_whichever_copy_comes_last(tmp_path):
    clock = FakeClock()
    before, after, *_ = live(tmp_path, [(0, "drill"), (0, "move")], clock)
    for order in ([before, after], [after, before]):
        store = Store(tmp_path / str(next(FOLDERS)) / "progress.db", clock.now)
        for file in order:
            take_in(store, [file], clock)
        assert (len(store.log(*store.learners)), store.runs(*store.learners)) == (0, [])
        store.close()


def counts(cli, *names):
    return [
        json.loads(cli("report", "--learner", it, "--format", "json").out)["questions"]
        for it in names
    ]


@pytest.fixture
def family(cli):
    for name, questions in (("Ada", 3), ("Benedict", 5)):
        cli("learners", "add", name)
        cli("practice", "--learner", name, "--count", questions, typed=Typist())


def test_an_export_holds_nobody_else(cli, family, household, tmp_path):
    cli("play", "color-up", "--player", "Ada", "--player", "Benedict", typed="skip\n" * 99)
    household.store.refresh()
    assert cli("export", "--learner", "Ada", tmp_path / "ada.db").code == 0
    data = (tmp_path / "ada.db").read_bytes()
    assert b"Benedict" not in data and household.store.find("Benedict").id.encode() not in data
    assert len(rows_of(tmp_path / "ada.db")["game"]) == 1
    assert cli("export", "--learner", "Benedict", tmp_path / "ada.db").code == 2


def test_a_name_is_matched_only_after_asking_and_then_remembered(cli, family, tmp_path):
    school = ("--data-dir", tmp_path / "school")
    cli(*school, "learners", "add", "ada")
    cli(*school, "practice", "--count", 4, typed=Typist())
    cli(*school, "export", "--learner", "ada", tmp_path / "ada.db")
    refused = cli("import", tmp_path / "ada.db", typed="y\n")
    assert (refused.code, "--yes" in refused.err, counts(cli, "Ada")) == (1, True, [3])
    assert "Ada: 4 answers." in cli("import", tmp_path / "ada.db", "--yes").out
    cli("learners", "rename", "Ada", "Adeline")
    assert "Adeline: no new answers." in cli("import", tmp_path / "ada.db", "--yes").out
    assert counts(cli, "Adeline", "Benedict") == [7, 5]


def test_a_format_1_backup_comes_in_whole_and_is_not_touched(cli, family, folder, tmp_path):
    old = shutil.copy(FORMAT_1, tmp_path / "old.db")
    assert cli("import", old, "--yes").code == 0
    assert old.read_bytes() == FORMAT_1.read_bytes()
    mine = rows_of(folder / "progress.db")
    for table in ("learner", "attempt", "correction", "game", "run"):
        assert {it["id"] for it in rows_of(old)[table]} <= {it["id"] for it in mine[table]}
    for learner in rows_of(old)["learner"]:
        call = ("report", "--learner", learner["name"], "--format", "json")
        (tmp_path / "then").mkdir(exist_ok=True)
        shutil.copy(FORMAT_1, tmp_path / "then" / "progress.db")
        assert cli(*call).out == cli("--data-dir", tmp_path / "then", *call).out
    assert list(folder.glob("backups/unmerged-*.db"))


def test_two_names_for_one_child_are_merged(cli, family):
    assert cli("learners", "merge", "Benedict", "Ada").code == 1
    assert cli("learners", "merge", "Ada", "ada", "--yes").code == 2
    assert cli("learners", "merge", "Benedict", "Ada", "--yes").code == 0
    assert (cli("learners").out, counts(cli, "Ada")) == ("Ada\n", [8])


def test_a_removed_learner_comes_back_and_nobody_loses_anything(cli, family):
    advice = cli("learners", "remove", "Ada", "--yes").out.partition("dicetutor ")[2].split()
    cli("practice", "--count", 2, typed=Typist())
    assert "2 answers here would go" in cli("restore", advice[1]).out
    assert cli(*advice, "--yes").code == 0
    assert counts(cli, "Ada", "Benedict") == [3, 7]


def spoil(how, path):
    if how == "large":
        with path.open("r+b") as file:
            file.truncate(10**9)
    elif how in ("cut", "text", "empty"):
        path.write_bytes(
            {"cut": path.read_bytes()[:30_000], "text": b"Ada,3\n" * 99, "empty": b""}[how]
        )
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(how)


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ("large", "too large"),
        ("cut", "damaged"),
        ("text", "not a Dice Tutor export"),
        ("empty", "not a Dice Tutor export"),
        ("PRAGMA application_id = 7", "not a Dice Tutor export"),
        ("PRAGMA user_version = 9", "newer"),
        ("DROP TABLE seat", "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(cli, folder, tmp_path, ada, how, said):
    good, bad = (shutil.copy(FORMAT_1, tmp_path / it) for it in ("good.db", "bad.db"))
    spoil(how, bad)
    before = rows_of(folder / "progress.db")
    ran = cli("import", good, bad, "--yes")
    assert (ran.code, said in ran.err, ran.err.count("\n")) == (1, True, 1)
    assert rows_of(folder / "progress.db") == before


@pytest.mark.parametrize("files", [["ada", "adda", "merged"], ["merged", "adda", "ada"]])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_merge_made_on_one_computer_carries_over(cli, tmp_path, files, at_once):
    def school(*arguments, **more):
        return cli("--data-dir", tmp_path / "school", *arguments, **more)

    for name, questions in (("Ada", 3), ("Adda", 5)):
        school("learners", "add", name)
        school("practice", "--learner", name, "--count", questions, typed=Typist())
        school("export", "--learner", name, tmp_path / name.lower())
    school("learners", "merge", "Adda", "Ada", "--yes")
    school("export", tmp_path / "merged")
    assert school("export", shutil.copy(tmp_path / "adda", tmp_path / "older")).code == 0
    cli("learners", "add", "Ada")
    cli("practice", "--count", 2, typed=Typist())
    paths = [tmp_path / it for it in files]
    for some in [paths] if at_once else [[it] for it in paths]:
        assert cli("import", *some, "--yes").code == 0
    assert (cli("learners").out.split(), counts(cli, "Ada")) == (["Ada"], [10])


def test_a_learner_with_a_sitting_moved_to_someone_absent_can_be_removed(tmp_path):
    clock = FakeClock()
    before, after, *_ = live(tmp_path, [(0, "practice"), (0, "move")], clock)
    store = Store(tmp_path / "other" / "progress.db", clock.now)
    take_in(store, [before, after], clock)
    store.remove(*store.learners)
    store.close()
    assert rows_of(store.path)["learner"] == []


def test_a_spoiled_copy_does_not_keep_out_the_good_one(cli, tmp_path):
    with closing(sqlite3.connect(shutil.copy(FORMAT_1, tmp_path / "spoiled.db"))) as file, file:
        file.execute("UPDATE attempt SET question = '{'")
    assert "cannot be read" in cli("import", tmp_path / "spoiled.db", "--yes").out
    assert (cli("import", FORMAT_1, "--yes").code, counts(cli, "Example A")) == (0, [37])


def test_a_moved_seat_in_a_shared_game_follows_in_any_order(household, ada, clock, tmp_path):
    store = household.store
    ben, cara = (store.add_learner(it, 3) for it in ("Ben", "Cara"))
    setup = lobby.usual_setup(GAMES["13-up"], [ada, ben])
    play_to_the_end(game := lobby.start(household, setup), Random(1))
    files = [tmp_path / f"{it}.db" for it in range(4)]
    transfer.export(store, ada, files[0], clock.now())
    household.reassign(game.sitting, ada, cara)
    for learner, file in zip((ben, ada, cara), files[1:], strict=True):
        transfer.export(store, learner, file, clock.now())
    for order in (files, files[::-1]):
        other = Store(tmp_path / str(next(FOLDERS)) / "progress.db", clock.now)
        for file in order:
            take_in(other, [file], clock)
        assert [len(other.games(it)) for it in (ada, ben, cara)] == [0, 1, 1]
        other.close()
