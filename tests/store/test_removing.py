"""A removed learner can always come back. An erased one is gone from every file of ours."""

import shutil
from random import Random

import pytest

from tests.helpers import (
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    SAMPLES,
    Person,
    Typist,
    answer_to,
    move,
    report,
)
from tests.players import play_to_the_end, take_a_step
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.store.acts import erasing
from tutor.store.acts.erasing import erase, ids_to_erase
from tutor.store.acts.removing import merge, remove
from tutor.store.file import File


def holding(folder, text):
    return [
        it.name for it in folder.rglob("*") if it.is_file() and text.encode() in it.read_bytes()
    ]


@pytest.mark.long
def test_the_first_of_twelve_comes_back_whole(cli):
    names = [f"Pupil {it}" for it in "ABCDEFGHIJKL"]
    for name in names:
        cli("learners", "add", name)
    cli("practice", "--learner", names[0], "--count", 6, typed=Typist())
    cli("play", "13-up", "--player", names[0], typed="skip\n" * 20)
    before = report(cli, "--learner", names[0])
    for name in names:
        assert cli("learners", "remove", name, "--yes").code == 0
    assert (cli("learners", "list").out, cli("report", "--learner", names[0]).code) == ("", 2)
    assert cli("learners", "bring-back", "pupil a").out == "Pupil A is back.\n"
    assert report(cli, "--learner", names[0]) == before


def test_several_are_removed_together_or_not_at_all(cli):
    for name in ("Ada", "Ben", "Cy"):
        cli("learners", "add", name)
    assert cli("learners", "remove", "Ada", "Nobody", "--yes").code == 2
    assert cli("learners", "remove", "Ada", "Cy", "--yes").code == 0
    assert (cli("learners").out, cli("learners", "bring-back", "Ben").code) == ("Ben\n", 2)


def test_one_whose_name_was_taken_comes_back_beside_the_new_child(cli):
    cli("learners", "add", "Ada")
    cli("practice", "--count", 2, typed=Typist())
    cli("learners", "remove", "Ada", "--yes")
    cli("learners", "add", "Ada")
    assert "More than one" in cli("learners", "remove", "Ada", "--erase", "--yes").err
    assert "back as Ada 2" in cli("learners", "bring-back", "Ada").out
    assert [report(cli, "--learner", it)["questions"] for it in ("Ada", "Ada 2")] == [0, 2]


@pytest.mark.parametrize("act", ["remove", "merge", "restore"])
def test_an_answer_given_after_its_learner_has_gone_is_kept(cli, household, tmp_path, act):
    cli("learners", "add", "Ben")
    cli("backup", tmp_path / "then.db")
    ada = household.store.add_learner("Ada", 3)
    play_to_the_end(Practice(household, ada, ["multiply"], 3), Random(1))
    practice = Practice(household, ada, ["multiply"], 2)
    calls = {
        "remove": ("learners", "remove", "Ada"),
        "merge": ("learners", "merge", "Ada", "Ben"),
        "restore": ("restore", tmp_path / "then.db"),
    }
    cli(*calls[act], "--yes")
    household.reload()
    play_to_the_end(practice, Random(1))
    household.store.close()
    assert cli("learners").out == "Ben\n"
    cli("learners", "bring-back", "Ada")
    assert report(cli, "--learner", "Ben" if act == "merge" else "Ada")["questions"] == 5


def test_line_mode_says_so_and_stops(cli, household, ada):
    def remove_and_answer(line):
        remove(household.store, [ada])
        return answer_to(line)

    ran = cli("practice", typed=Typist(remove_and_answer))
    assert ("Ada has been removed" in ran.out, "Question 2" in ran.out) == (True, False)
    assert len(household.store.answers.log(ada)) == 1


@pytest.mark.parametrize("is_removed_first", [False, True])
def test_erasing_reaches_every_backup_of_any_format(cli, folder, clock, is_removed_first):
    folder.mkdir()
    shutil.copy(FORMAT_2, folder / "progress.db")
    cli("learners", "rename", "Example A", "Zephyrine")
    clock.advance(24 * 3600)
    cli("practice", "--learner", "Zephyrine", "--skill", "multiply", typed="987654\n")
    others = [report(cli, "--learner", it) for it in ("Example B", "Example C")]
    if is_removed_first:
        cli("learners", "remove", "Zephyrine", "--yes")
    traces = ("Example A", "Zephyrine", '"987654"')
    assert all(holding(folder / "backups", it) for it in traces)
    assert cli("learners", "remove", "Zephyrine", "--erase").code == 1
    assert cli("learners", "remove", "Zephyrine", "--erase", "--yes").code == 0
    assert [holding(folder, it) for it in traces] == [[], [], []]
    assert all(File(backup).is_good() for backup in folder.glob("backups/*.db"))
    assert [report(cli, "--learner", it) for it in ("Example B", "Example C")] == others
    assert cli("learners", "bring-back", "Zephyrine").code == 2


def test_a_yes_on_a_pipe_does_not_erase(cli, ada):
    ran = cli("learners", "remove", "Ada", "--erase", typed="y\n")
    assert "add --yes" in ran.err
    assert cli("learners").out == "Ada\n"


def test_a_file_that_cannot_be_cleaned_is_named(cli, ada, folder):
    (folder / "damaged-1.db").write_text("Ada" * 999)
    ran = cli("learners", "remove", "Ada", "--erase", "--yes")
    assert (ran.code, "damaged-1.db" in ran.err, cli("learners").out) == (1, True, "")


def test_a_set_aside_file_that_cannot_be_read_is_named(cli, ada, folder):
    (folder / "set-aside-1.json").mkdir()
    ran = cli("learners", "remove", "Ada", "--erase", "--yes")
    assert ran.code == 1
    assert "set-aside-1.json" in ran.err
    assert cli("learners").out == ""


@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2, FORMAT_3])
def test_erasing_all_reaches_those_whom_only_an_old_backup_holds(cli, folder, sample):
    """Format 2 removed a learner by deleting them, and left them in its backups."""
    cli("learners", "add", "Ada")
    shutil.copy(sample, folder / "backups" / "before-removal.db")
    assert "Example A" in cli("learners", "remove", "--all", "--erase", "--yes").out
    assert (holding(folder, "Example"), cli("learners").out) == ([], "Ada\n")
    assert cli("learners", "bring-back", "Example A").code == 2


@pytest.mark.parametrize("comes", ["before", "after", "spoiled"])
def test_erasing_reaches_work_that_a_release_left_waiting(cli, folder, open_household, comes):
    folder.mkdir()
    shutil.copy(FORMAT_3, folder / "progress.db")
    store = open_household().store
    learner = store.find("Example A")
    waiting = (SAMPLES / "format-3-waiting.json").read_text()
    if comes != "after":
        (folder / "waiting-1-1.json").write_text(waiting[:-1] if comes == "spoiled" else waiting)
    assert erase(store, ids_to_erase(store, [learner])) == []
    if comes == "after":
        (folder / "waiting-1-1.json").write_text(waiting)
    assert "Example A" not in cli("learners").out
    assert (holding(folder, "Example A"), holding(folder, "8675309")) == ([], [])


def test_erasing_finds_a_backup_that_another_window_renames_meanwhile(
    household, ada, folder, open_household, monkeypatch
):
    def back_up_and_erase(*arguments):
        monkeypatch.setattr(erasing, "_erase_from", erase_from)
        other.database.daily_backup.make()
        erase_from(*arguments)

    household.store.add_learner("Ben")
    household.store.close()
    other = open_household().store
    erase_from = erasing._erase_from
    monkeypatch.setattr(erasing, "_erase_from", back_up_and_erase)
    assert erase(open_household().store, {ada.id}) == []
    assert list(folder.glob("backups/before-loss-*"))
    assert holding(folder, "Ada") == []


def test_erasing_leaves_a_format_3_backup_that_its_release_can_open(cli, folder):
    folder.mkdir()
    shutil.copy(FORMAT_3, folder / "progress.db")
    cli("learners", "remove", "Example B", "--erase", "--yes")
    [backup] = folder.glob("backups/before-upgrade-*")
    assert (File(backup).format(), holding(folder, "Example B")) == (3, [])


def test_erasing_spares_what_was_moved_to_someone_else(cli, household, ada):
    ben = household.store.add_learner("Ben")
    game = lobby.start(household, lobby.usual_setup(GAMES["13-up"], [ada], 2))
    play_to_the_end(game, Random(1))
    move(household, game.sitting, ada, ben)
    before = report(cli, "--learner", "Ben")
    cli("learners", "remove", "Ada", "--erase", "--yes")
    assert (report(cli, "--learner", "Ben"), before["games"]["finished"]) == (before, 1)


def test_the_menu_says_so_too(cli, household, ada):
    def remove_and_choose():
        remove(household.store, [ada])
        return "practice"

    said = cli("menu", typed=Person(remove_and_choose, "quit")).out
    assert ("bring them back" in said, "Question 1" in said) == (True, False)


def test_an_open_window_does_not_show_an_erased_learner_again(cli, household, ada):
    practice = Practice(household, ada, count=2)
    cli("learners", "remove", "Ada", "--erase", "--yes")
    household.reload()
    take_a_step(practice, Random(1))
    assert (household.store.learners, household.store.removed_learners) == ([], [])


def test_erasing_spares_a_learner_in_the_backup_of_a_mistaken_merge(cli, ada, folder):
    cli("learners", "add", "Ben")
    cli("practice", "--learner", "Ben", "--count", 2, typed=Typist())
    cli("learners", "merge", "Ben", "Ada", "--yes")
    cli("restore", "--yes")
    cli("learners", "remove", "Ada", "--erase", "--yes")
    cli("restore", *folder.glob("backups/*-restore.db"), "--yes")
    assert report(cli, "--learner", "Ben")["questions"] == 2


def test_the_question_before_erasing_names_whoever_was_merged_in(cli, ada):
    cli("learners", "add", "Gus")
    cli("practice", "--learner", "Gus", "--count", 4, typed=Typist())
    cli("learners", "merge", "Gus", "Ada", "--yes")
    said = cli("learners", "remove", "Ada", "--erase").err
    assert "with 4 answers" in said and "takes in Gus" in said


@pytest.mark.parametrize("erased", ["Ada", "Ben"])
def test_a_merge_made_while_the_question_is_open_stops_the_erasing(cli, household, ada, erased):
    def merge_and_agree():
        merge(household.store, ada, ben)
        return "y"

    ben = household.store.add_learner("Ben")
    ran = cli("learners", "remove", erased, "--erase", typed=Person(merge_and_agree))
    assert ("nothing was erased" in ran.err, cli("learners").out) == (True, "Ben\n")


def test_bringing_one_back_from_a_backup_takes_nothing_from_another(cli, household, ada, tmp_path):
    play_to_the_end(practice := Practice(household, ada, count=4), Random(1))
    cli("backup", tmp_path / "then.db")
    move(household, practice.sitting, ada, household.store.add_learner("Gus"))
    cli("restore", tmp_path / "then.db", "--yes")
    assert cli("learners", "bring-back", "Gus").code == 0
    assert [report(cli, "--learner", it)["questions"] for it in ("Ada", "Gus")] == [4, 0]
