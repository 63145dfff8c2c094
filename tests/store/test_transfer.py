"""One record on many computers."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from itertools import count, permutations
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from exercises.challenges import Challenge
from tests.helpers import FORMAT_1, FakeClock, Person, Typist, move, rows_of, taught
from tests.players import play_to_the_end, take_a_step
from tutor.activities import saved_games
from tutor.activities.drills import choices
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.household.household import Household
from tutor.household.setting_work import assign
from tutor.learner.assignment import Assignment
from tutor.learner.names import by_name
from tutor.menus.grown_ups.changes import changes
from tutor.reports.formats import rendered
from tutor.reports.summary import summarize
from tutor.store.acts.erasing import erase, ids_to_erase
from tutor.store.acts.exporting import export
from tutor.store.acts.importing import Import, Pairing, learners_in
from tutor.store.acts.removing import remove
from tutor.store.opening import open_store
from tutor.store.tables import GameStatus

pytestmark = pytest.mark.long

FOLDERS = count()
DEEDS = st.sampled_from(
    ["practice", "game", "half a game", "drill", "move", "leave out", "setting", "assign", "carry"]
)


def take_in(store, files):
    """Saying yes to every question. Returns what was said would change."""
    plan = Import(store)
    for incoming in learners_in(files):
        into = plan.known_as(incoming) or next(iter(plan.alike(incoming)), None)
        plan.add(Pairing(incoming, into, plan.merged_elsewhere(incoming, into)))
    lines = changes(plan.before, plan.trial)
    plan.carry_out()
    return lines


def live(root, deeds, clock):
    """Ada's life on two computers, each of which also has a Ben. Returns her exports."""
    homes = [
        Household(open_store(root / it / "progress.db", clock), clock, Random(it)) for it in "ab"
    ]
    for home in homes:
        for name in ("Ada", "Ben"):
            taught(home.store, home.store.add_learner(name, 3))
    exports, rng = [], Random(1)
    for where, deed in [*deeds, (0, "practice"), (1, "practice")]:
        clock.advance(9 * 3600)
        home = homes[where]
        ada, ben = map(home.store.find, ("Ada", "Ben"))
        latest = list(home.store.answers.log(ada))[-1:]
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
            take_in(home.store, exports[-1:])
            home.reload()
        elif deed == "assign":
            assign(home.store, None, Assignment(clock.now(), tables=(2 + len(exports),)))
        elif latest:
            move(home, latest[0].sitting, ada, ben if deed == "move" else None)
        exports.append(root / f"{len(exports)}.db")
        export(home.store, home.store.find("Ada"), exports[-1])
    for home in homes:
        home.store.close()
    return exports


@settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(st.integers(0, 1), DEEDS), min_size=3, max_size=6),
    st.randoms(use_true_random=False),
)
def test_any_order_gives_the_same_record_and_twice_adds_nothing(tmp_path, deeds, rng):
    root, clock = tmp_path / str(next(FOLDERS)), FakeClock()
    exports, results = live(root, deeds, clock), []
    for number, order in enumerate((exports, exports[::-1], rng.sample(exports, len(exports)))):
        store = open_store(root / f"joined{number}" / "progress.db", clock)
        for files in [[it] for it in order] if number else [order]:
            take_in(store, files)
        assert take_in(store, order) == []
        [ada] = store.learners
        said = rendered(summarize(store, ada, clock.today() + timedelta(1)), "json")
        games = [(it.id, it.status) for it in store.games.of(ada)]
        results.append((said, dict(ada.settings), [it.id for it in store.answers.log(ada)], games))
        store.close()
    assert results[0] == results[1] == results[2]


def test_a_sitting_moved_away_stays_away_whichever_copy_comes_last(tmp_path):
    clock = FakeClock()
    before, after, *_ = live(tmp_path, [(0, "drill"), (0, "move")], clock)
    for order in ([before, after], [after, before]):
        store = open_store(tmp_path / str(next(FOLDERS)) / "progress.db", clock)
        for file in order:
            take_in(store, [file])
        assert (len(store.answers.log(*store.learners)), store.runs.of(*store.learners)) == (0, [])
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
    household.store.database.reload()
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
    for flags in ([], ["--yes"]):
        refused = cli("import", tmp_path / "ada.db", *flags, typed="y\n")
        assert (refused.code, "--as" in refused.err, "--new" in refused.err) == (1, True, True)
    assert counts(cli, "Ada") == [3]
    assert "Ada: 4 answers" in cli("import", tmp_path / "ada.db", "--as", "Ada", "--yes").out
    cli("learners", "rename", "Ada", "Adeline")
    assert "no new answers" in cli("import", tmp_path / "ada.db", "--yes").out
    cli("export", "--learner", "Adeline", tmp_path / "back.db")
    assert "ada: 3 answers" in cli(*school, "import", tmp_path / "back.db", "--yes").out
    assert counts(cli, "Adeline", "Benedict") == [7, 5]


def test_a_format_1_backup_comes_in_whole_and_is_not_touched(cli, family, folder, tmp_path):
    old = shutil.copy(FORMAT_1, tmp_path / "old.db")
    assert cli("import", old, "--yes").code == 0
    assert old.read_bytes() == FORMAT_1.read_bytes()
    mine = rows_of(folder / "progress.db")
    for table in ("learner", "attempt", "correction", "game", "run"):
        ids = {it.get("id") or it["sitting"] for it in mine[table]}
        assert {it["id"] for it in rows_of(old)[table]} <= ids
    for learner in rows_of(old)["learner"]:
        call = ("report", "--learner", learner["name"], "--format", "json")
        (tmp_path / "then").mkdir(exist_ok=True)
        shutil.copy(FORMAT_1, tmp_path / "then" / "progress.db")
        assert cli(*call).out == cli("--data-dir", tmp_path / "then", *call).out
    assert list(folder.glob("backups/before-*-import.db"))


def test_two_names_for_one_child_are_merged(cli, family):
    assert cli("learners", "merge", "Benedict", "Ada").code == 1
    assert cli("learners", "merge", "Ada", "ada", "--yes").code == 2
    assert cli("learners", "merge", "Benedict", "Ada", "--yes").code == 0
    assert (cli("learners").out, counts(cli, "Ada")) == ("Ada\n", [8])


def test_a_removed_learner_comes_back_and_nobody_loses_anything(cli, family):
    advice = cli("learners", "remove", "Ada", "--yes").out.partition("dicetutor ")[2].split()
    cli("practice", "--count", 2, typed=Typist())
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
        ("cut", "damaged"),
        ("text", "not a Dice Tutor export"),
        ("empty", "not a Dice Tutor export"),
        ("PRAGMA application_id = 7", "not a Dice Tutor export"),
        ("PRAGMA user_version = 9", "newer"),
        ("DROP TABLE seat", "damaged"),
    ],
)
@pytest.mark.parametrize("command", ["import", "restore"])
def test_a_bad_file_is_refused_and_changes_nothing(cli, folder, tmp_path, ada, command, how, said):
    good, bad = (shutil.copy(FORMAT_1, tmp_path / it) for it in ("good.db", "bad.db"))
    spoil(how, bad)
    before = rows_of(folder / "progress.db")
    ran = cli(command, *[good][: command == "import"], bad, "--yes")
    assert (ran.code, said in ran.err, ran.err.count("\n")) == (1, True, 1)
    assert rows_of(folder / "progress.db") == before


def test_a_file_past_the_limit_is_not_imported(cli, tmp_path):
    spoil("large", large := shutil.copy(FORMAT_1, tmp_path / "large.db"))
    ran = cli("import", large, "--yes")
    assert (ran.code, "too large" in ran.err, "dicetutor restore" in ran.err) == (1, True, True)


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
        assert cli("import", *some, typed=Person(*"yyyy")).code == 0
    assert (cli("learners").out.split(), counts(cli, "Ada")) == (["Ada"], [10])


def test_a_learner_with_a_sitting_moved_to_someone_absent_can_be_erased(tmp_path):
    clock = FakeClock()
    before, after, *_ = live(tmp_path, [(0, "practice"), (0, "move")], clock)
    store = open_store(tmp_path / "other" / "progress.db", clock)
    take_in(store, [before, after])
    erase(store, ids_to_erase(store, store.learners))
    store.close()
    assert rows_of(store.path)["learner"] == rows_of(store.path)["attempt"] == []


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
    export(store, ada, files[0])
    move(household, game.sitting, ada, cara)
    for learner, file in zip((ben, ada, cara), files[1:], strict=True):
        export(store, learner, file)
    for order in (files, files[::-1]):
        other = open_store(tmp_path / str(next(FOLDERS)) / "progress.db", clock)
        for file in order:
            take_in(other, [file])
        assert [len(other.games.of(it)) for it in (ada, ben, cara)] == [0, 1, 1]
        other.close()


@pytest.fixture
def two_adas(cli, tmp_path):
    """Two homes each export a different Ada, with 2 and 3 answers."""
    for name, questions in (("one", 2), ("two", 3)):
        home = ("--data-dir", tmp_path / name)
        cli(*home, "learners", "add", "Ada")
        cli(*home, "practice", "--count", questions, typed=Typist())
        cli(*home, "export", tmp_path / f"{name}.db")
    return tmp_path / "one.db", tmp_path / "two.db"


def test_namesakes_among_the_files_are_never_joined_unasked(cli, two_adas):
    cli("learners", "add", "Bo")
    assert cli("import", *two_adas, "--yes").code == 1
    assert "exactly one learner" in cli("import", *two_adas, "--as", "Bo", "--yes").err
    assert cli("import", two_adas[0], "--as", "Bo", "--new").code == 2
    assert cli("learners").out == "Bo\n"
    for flags in (["--new"], []):
        assert cli("import", *two_adas, *flags, "--yes").code == 0
        assert counts(cli, "Ada", "Ada 2") == [2, 3]
    assert "learners merge" in cli("import", two_adas[0], "--as", "Bo", "--yes").err


def test_the_question_names_the_file_and_offers_a_longer_name(cli, two_adas):
    for name in ("Ada Lovelace", "Ada"):
        cli("learners", "add", name)
    said = cli("import", two_adas[1], typed=Person("n", "y", "y")).err
    assert f"{two_adas[1]} holds Ada, with 3 answers from Mar 2, 2026." in said
    assert counts(cli, "Ada", "Ada Lovelace") == [0, 3]


@pytest.mark.parametrize(
    ("replies", "after"),
    [(None, {"Ada": 5, "Benedict": 5}), ("ny", {"Ada": 5, "Benedict": 5}), ("yy", {"Ada": 10})],
)
def test_a_merge_made_elsewhere_is_its_own_question(cli, family, tmp_path, replies, after):
    home, file = ("--data-dir", tmp_path / "at home"), tmp_path / "ada.db"
    cli("learners", "merge", "Benedict", "Ada", "--yes")
    cli("export", file)
    cli(*home, "import", file, "--yes")
    cli("restore", "--yes")
    cli(*home, "practice", "--count", 2, typed=Typist())
    cli(*home, "export", file)
    ran = cli("import", file, typed=Person(*replies)) if replies else cli("import", file, "--yes")
    assert "Benedict was merged into Ada" in ran.out + ran.err
    names = cli("learners").out.split()
    assert dict(zip(names, counts(cli, *names), strict=True)) == after


def test_the_change_made_after_seeing_the_other_wins_whatever_the_clocks_say(cli, clock, tmp_path):
    def exchange(source, target):
        cli(*source, "export", file := tmp_path / f"{next(FOLDERS)}.db")
        cli(*target, "import", file, "--yes")

    def change(where, name, table, seconds):
        cli(*where, "assign", "--table", table)
        cli(*where, "drill", "--seconds", seconds, "--remember")
        cli(*where, "learners", "rename", cli(*where, "learners").out.strip(), name)

    fast, right = (("--data-dir", tmp_path / it) for it in ("fast", "right"))
    cli(*fast, "learners", "add", "Ada")
    clock.advance(3e7)
    change(fast, "Adda", 2, 20)
    clock.advance(-3e7)
    exchange(fast, right)
    change(right, "Ava", 7, 70)
    exchange(fast, right)
    exchange(right, fast)
    for where in (fast, right):
        report = json.loads(cli(*where, "report", "--format", "json").out)
        assert (report["learner"], report["assignment"]["tables"]) == ("Ava", [7])
        assert "70 s" in cli(*where, "drill").out


def test_a_game_finished_at_home_is_finished_only_for_who_took_it(cli, family, household, tmp_path):
    home, store = ("--data-dir", tmp_path / "at home"), household.store
    cli("play", "13-up", "--player", "Ada", "--player", "Benedict", typed="skip\nquit\n")
    cli("export", "--learner", "Ada", tmp_path / "out.db")
    cli(*home, "import", tmp_path / "out.db", "--yes")
    assert "Winner" in cli(*home, "continue", typed="skip\n" * 99).out
    cli(*home, "export", tmp_path / "back.db")
    assert "Benedict" not in cli("import", tmp_path / "back.db", "--yes").out
    household.reload()
    assert [it.status for who in store.learners for it in store.games.of(who)] == [
        "finished",
        "playing",
    ]
    assert "Winner" in cli("continue", typed="skip\n" * 99).out


def test_work_for_everyone_travels_as_the_learners_own(cli, family, tmp_path):
    home = ("--data-dir", tmp_path / "at home")
    cli("assign", "--table", 7)
    cli("export", "--learner", "Ada", tmp_path / "ada.db")
    cli(*home, "learners", "add", "Sibling")
    cli(*home, "import", tmp_path / "ada.db", "--yes")
    reports = json.loads(cli(*home, "report", "--format", "json").out)["learners"]
    assert [it["assignment"] and it["assignment"]["tables"] for it in reports] == [[7], None]


def test_an_export_replaces_no_backup_even_of_that_one_learner(cli, tmp_path):
    cli("learners", "add", "Ada")
    cli("backup", tmp_path / "ada.db")
    assert cli("export", tmp_path / "ada.db").code == 2


@pytest.mark.parametrize("seed", range(3))
def test_three_folders_agree_in_every_order_games_included(tmp_path, seed):
    """Ada and Ben are on all three, and each folder goes its own way from one shared game."""
    clock, rng = FakeClock(), Random(seed)

    def opened(name):
        return Household(open_store(tmp_path / name / "progress.db", clock), clock, Random(name))

    def exports(home, name):
        files = [tmp_path / f"{name} {it.name}.db" for it in home.store.learners]
        for learner, file in zip(home.store.learners, files, strict=True):
            export(home.store, learner, file)
        home.store.close()
        return files

    first = opened("first")
    pair = [taught(first.store, first.store.add_learner(it, 3)) for it in ("Ada", "Ben")]
    game = lobby.start(first, lobby.usual_setup(GAMES["13-up"], pair))
    for _ in range(5):
        take_a_step(game, rng)
    shared, files = exports(first, "first"), []
    for name in "abc":
        home = opened(name)
        take_in(home.store, shared)
        for deed in rng.sample(["go on", "finish", "new game", "practice", "move", "setting"], 4):
            clock.advance(rng.choice((600, -3e6, 3e6)))
            one, other = rng.sample(home.store.learners, 2)
            waiting, log = home.store.games.unfinished(one), list(home.store.answers.log(one))
            if deed in ("go on", "finish") and waiting:
                game = saved_games.resume(home, waiting[0])
                play_to_the_end(game, rng) if deed == "finish" else take_a_step(game, rng)
            elif deed == "new game":
                play_to_the_end(lobby.start(home, lobby.usual_setup(GAMES["13-up"], pair)), rng)
            elif deed == "move" and log:
                move(home, rng.choice(log).sitting, one, rng.choice((other, None)))
            elif deed == "setting":
                home.store.set_setting(one, "goal", rng.randint(1, 99))
            else:
                play_to_the_end(Practice(home, one, count=3), rng, 0.3)
        files.append(exports(home, name))
    results = []
    for number, order in enumerate(permutations(files)):
        store = opened(f"joined {number}").store
        for some in order:
            take_in(store, rng.sample(some, 2))
        results.append(
            [
                (
                    it,
                    [a.id for a in store.answers.log(it)],
                    store.games.of(it),
                    store.games.unfinished(it),
                )
                for it in by_name(store.learners)
            ]
        )
        store.close()
    assert results[1:] == results[:-1]


def test_declining_one_merge_leaves_out_only_that_learners_work(cli, family, tmp_path):
    home, file = ("--data-dir", tmp_path / "at home"), tmp_path / "ada.db"
    cli("export", "--learner", "Benedict", tmp_path / "ben.db")
    cli(*home, "import", tmp_path / "ben.db", "--yes")
    cli("learners", "add", "Adaa")
    cli("practice", "--learner", "Adaa", "--count", 4, typed=Typist())
    for name in ("Adaa", "Benedict"):
        cli("learners", "merge", name, "Ada", "--yes")
    cli("export", file)
    said = cli(*home, "import", file, "--yes").out
    assert "Benedict's work in it is left out" in said and "added, with 7 answers" in said


def test_a_number_that_tells_namesakes_apart_is_no_renaming(cli, two_adas, tmp_path):
    home = ("--data-dir", tmp_path / "two")
    cli(*home, "learners", "rename", "Ada", "ADA")
    cli(*home, "export", two_adas[1])
    cli("import", *two_adas, "--new", "--yes")
    cli("export", "--learner", "ADA 2", tmp_path / "back.db")
    assert "no new answers" in cli(*home, "import", tmp_path / "back.db", "--yes").out


def test_an_undo_in_one_copy_unfinishes_no_other(household, ada):
    store, ben = household.store, household.store.add_learner("Ben")
    setup = replace(lobby.usual_setup(GAMES["13-up"], [ada, ben]), own_dice=True)
    table = lobby.start(household, setup)
    table.answer("5 10 3")
    [adas], [bens] = store.games.unfinished(ada), store.games.unfinished(ben)
    store.games.save([replace(adas, actions=adas.actions * 2, status=GameStatus.FINISHED)])
    saved_games.resume(household, bens).take_back()
    assert [store.games.of(it)[0].status for it in (ada, ben)] == ["finished", "playing"]


def test_an_import_undoes_no_removal_that_it_did_not_list(cli, household, ada, tmp_path):
    def remove_and_agree():
        remove(household.store, [ada])
        return "y"

    cli("export", tmp_path / "ada.db")
    ran = cli("import", tmp_path / "ada.db", typed=Person(remove_and_agree))
    assert ("not here any more" in ran.err, cli("learners").out) == (True, "")
    assert "would come back" in cli("import", tmp_path / "ada.db", "--yes").out
