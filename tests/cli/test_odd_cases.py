"""Things that went wrong once, and that no other test holds in place."""

import os
import re
from datetime import timedelta

from tests.activities.test_games import said, table_for
from tests.helpers import Typist, brute_force, questions_in, report, rows_of
from tests.store.test_spoiled import change
from tutor.activities.core.prompt import Ask


def test_an_answer_of_an_unknown_skill_is_kept_and_passed_over(cli, ada, folder):
    cli("practice", "--count", 3, "--seed", 1, typed=Typist())
    change(folder, "UPDATE attempt SET skill = 'long-division' WHERE seq = 2")
    assert report(cli)["questions"] == 2
    assert len(rows_of(folder / "progress.db")["attempt"]) == 3


def test_pruning_goes_by_what_a_backup_holds(household, ada, open_household, clock, folder):
    """Not by a clock that was once a year ahead, nor by the files' times."""
    household.store.close()
    start, days = clock.wall, (365, *range(1, 11))
    for goal, day in enumerate(days, 20):
        clock.wall = start + timedelta(days=day)
        store = open_household().store
        store.set_setting(ada, "goal", goal)
        store.close()
        for number, backup in enumerate(sorted(folder.glob("backups/*"), reverse=True)):
            os.utime(backup, (0, 1e9 + number))
    latest = {f"day-{(start + timedelta(days=day)).date()}" for day in days[1:]}
    assert {it.stem for it in folder.glob("backups/*")} == latest


def test_a_cache_made_by_another_model_is_passed_over(cli, ada, open_household, monkeypatch):
    cli("practice", "--count", 5, "--seed", 1, typed=Typist())
    assert open_household().store.answers.count_unread(ada) == 0
    monkeypatch.setattr("tutor.learner.model.snapshot._model", lambda: 0)
    assert open_household().store.answers.count_unread(ada) == 5


def test_the_last_players_first_turn_is_still_turn_one(household, ada):
    table = table_for(household, "13-up", [ada, household.store.guest], own_dice=True)
    for _ in range(2):
        if table.prompt.ask is not Ask.LINE:
            table.go_on()
        table.answer("5 10 3")
        table.answer("2 3 5 7 10 12")
    assert (table.game.turns_done, table.title) == (2, "13 Up · turn 1 of 3")


def test_all_six_real_dice_can_be_typed_on_one_line(household, ada):
    table = table_for(household, "color-up", [ada, household.store.guest], own_dice=True)
    for text in ("9", "2", "green", "4 7 6 13 7 8"):
        table.answer(text)
    assert "black 4, black 7, black 6, black 13, green 7, green 8" in said(table)


def test_a_helper_in_line_mode_hears_what_is_open_and_the_dice(cli, ada):
    out = cli("play", "35-up", "--computers", 1, "--seed", 1, typed="skip\n" * 3).out
    still_open, dice = out.partition("Who can help Robo?")[0].splitlines()[-2:]
    assert still_open.startswith("Still open: ")
    assert (dice.count("black"), dice.count("red")) == (4, 3)


def test_one_table_answered_rightly_claims_no_other(cli, ada):
    out = cli("practice", "--table", 2, "--count", 20, "--seed", 1, typed=Typist()).out
    facts = report(cli)["facts"]["multiply"]
    claimed = [fact for fact, standing in facts.items() if standing != "too few"]
    assert len(questions_in(out)) == 20
    assert claimed and all("2" in fact.split() for fact in claimed)


def test_missing_every_way_with_a_red_die_is_called_not_taking_away(cli, ada):
    def with_blacks_alone(line):
        blacks = [int(it) for it in re.findall(r"black (\d+)", line)]
        return " ".join(map(str, brute_force(blacks, [], 13)))

    cli("practice", "--skill", "13-up", "--count", 20, typed=Typist(with_blacks_alone))
    assert "taking a red from a black" in report(cli)["summary"][0]
