"""An assignment's life, as a teacher's commands see it. The clock starts on a Monday."""

import csv
import io
import re
from datetime import timedelta

import pytest

from tests.helpers import Typist, move, report, taught
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.practice import Practice

TASK = 6
"""The class table's column for the assignment."""
DAY = 24 * 3600
WORK = ("assign", "--table", 7, "--questions", 3)


def table(cli, *call):
    return list(
        csv.reader(io.StringIO(cli("report", *call, "--format", "csv").out.lstrip("\ufeff")))
    )


def states(cli):
    rows = table(cli, "--class")[1:]
    return {row[0]: re.search("done late|done|not started|started", row[TASK])[0] for row in rows}


def work(cli, name, count=3):
    cli(
        "practice",
        "--learner",
        name,
        "--table",
        7,
        "--skill",
        "multiply",
        "--count",
        count,
        typed=Typist(),
    )


@pytest.fixture
def cli(cli):
    for name in ("Ada", "Ben"):
        cli("learners", "add", name, "--grade", 3)
    return cli


def test_more_time_keeps_the_work_and_late_work_shows_as_late(cli, clock):
    work(cli, "Ben")
    cli(*WORK, "--until", "Wednesday")
    work(cli, "Ada")
    assert states(cli) == {"Ada": "done", "Ben": "not started"}
    clock.advance(3 * DAY)
    work(cli, "Ben")
    assert states(cli) == {"Ada": "done", "Ben": "done late"}
    cli(*WORK, "--until", "Friday")
    assert states(cli) == {"Ada": "done", "Ben": "done"}
    cli(*WORK, "--until", "Friday", "--again")
    assert set(states(cli).values()) == {"not started"}


def test_work_for_everyone_reaches_a_pupil_who_joins_later(cli):
    cli(*WORK)
    cli("learners", "add", "Cy", "--grade", 3)
    work(cli, "Cy", 1)
    assert states(cli)["Cy"] == "started"


def test_a_drill_played_before_it_was_set_does_not_count_and_everyone_has_a_row(cli, clock):
    cli("drill", "--learner", "Ada", "--code", "elm", typed=Typist())
    clock.advance(7 * DAY)
    cli("assign", "--code", "elm")
    assert set(states(cli).values()) == {"not started"}
    assert len(table(cli, "--code", "elm")) == 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [("this Friday", "Mar 6"), ("next Friday", "Mar 13"), ("Thurs", "Mar 5")],
)
def test_a_last_day_is_read_and_said_back(cli, typed, said):
    assert said in cli(*WORK, "--until", typed).out


def test_a_class_is_in_a_registers_order_and_its_csv_has_no_stray_apostrophes(cli):
    names = ["Ada", "Ben", "Émile", "Øyvind", "Pupil 2", "Pupil 10", "Zed"]
    for name in reversed(names[2:]):
        cli("learners", "add", name)
    cli(*WORK)
    rows = table(cli, "--class", "--sort", "name")[1:]
    assert ([row[0] for row in rows], rows[0][TASK].startswith("the 7 times table")) == (
        names,
        True,
    )


def test_a_whole_class_is_printed_at_once_and_removed_at_the_years_end(cli):
    assert all(f"For {name}." in cli("worksheet", "--class").out for name in ("Ada", "Ben"))
    assert (cli("learners", "remove", "--all", "--yes").code, cli("learners").out) == (0, "")
    assert cli("learners", "bring-back", "Ada").code == 0


def test_erasing_last_years_class_leaves_this_years_alone(cli):
    work(cli, "Ada")
    assert cli("learners", "remove", "--all", "--erase", "--yes").code == 1
    cli("learners", "remove", "--all", "--yes")
    cli("learners", "add", "Cy")
    assert cli("learners", "remove", "--all", "--erase", "--yes").code == 0
    assert (cli("learners").out, cli("learners", "bring-back", "Ada").code) == ("Cy\n", 2)


def test_practice_leads_to_late_work_and_new_work_says_what_it_replaces(cli, clock):
    cli(*WORK, "--until", "Tuesday")
    clock.advance(3 * DAY)
    cli("practice", "--learner", "Ada", "--count", 6, typed=Typist())
    assert states(cli)["Ada"] == "done late"
    cli(*WORK, "--until", "Friday")
    assert "takes the place of the 7 times table" in cli("assign", "--table", 8).out


def test_setting_the_same_work_keeps_each_pupils_own_start_and_count(cli):
    cli(*WORK, "--learner", "Ada")
    for name in ("Ada", "Ben"):
        work(cli, name)
    cli("assign", "--table", 7, "--until", "2w")
    assert states(cli) == {"Ada": "done", "Ben": "not started"}


def test_a_moved_date_reaches_a_newcomer_and_leaves_each_their_own_work(cli):
    cli(*WORK, "--until", "Tuesday")
    cli("assign", "--learner", "Ada", "--table", 3)
    cli("assign", "--until", "20 March")
    cli("learners", "add", "Cy")
    tasks = [
        re.search(r"the (\d).*Mar 20", row[TASK])[1]
        for row in table(cli, "--class", "--sort", "name")[1:]
    ]
    assert tasks == ["3", "7", "7"]


def test_a_sitting_that_is_moved_away_is_owed_again_and_asked(cli, open_household):
    cli(*WORK)
    work(cli, "Ada")
    household = open_household()
    ada, ben = household.store.learners
    [sitting] = {attempt.sitting for attempt in household.store.answers.log(ada)}
    move(household, sitting, ada, ben)
    assert states(cli) == {"Ada": "not started", "Ben": "done"}
    cli("practice", "--learner", "Ada", "--count", 4, typed=Typist())
    assert states(cli)["Ada"] == "done"


def test_two_windows_keep_one_count(cli, open_household, clock):
    cli("assign", "--table", 7, "--questions", 10)
    windows = [open_household(seed) for seed in (1, 2)]
    sets = [
        Practice(each, taught(each.store, each.store.find("Ada")), tables=[7], count=9)
        for each in windows
    ]
    for turn in range(8):
        practice = sets[turn % 2]
        practice.household.reload()
        while not practice.prompt.number or practice.prompt.ask is not Ask.LINE:
            practice.go_on()
        clock.advance(3)
        practice.answer(str(practice.task.question.answer))
        assert practice.task_count.left == 10 - (turn + 1)


def test_a_pupil_who_joins_after_it_has_ended_never_had_it(cli, clock):
    cli(*WORK, "--until", "Tuesday")
    clock.advance(3 * DAY)
    cli("learners", "add", "Cy")
    data = report(cli, "--learner", "Cy")
    assert (data["assignment"], data["earlier_assignments"]) == (None, [])


FOCUS = ("practice", "--learner", "Ada", "--table", 8, "--until", "1w", "--count", 1)


def test_finished_work_with_no_end_gives_way_to_a_focus_but_stays_the_teachers(cli):
    cli(*WORK)
    assert "an assignment already" in cli(*FOCUS, typed=Typist()).err
    work(cli, "Ada")
    assert cli(*FOCUS, typed=Typist()).code == 0
    assert report(cli, "--learner", "Ada")["assignment"]["tables"] == [8]
    assert "Ended the focus" in cli("assign", "--clear", "--learner", "Ada").out
    assert states(cli)["Ada"] == "done"


def test_a_merge_keeps_the_work_that_is_open(cli, clock):
    cli("assign", "--learner", "Ada", "--table", 4, "--until", "Tuesday")
    clock.advance(60 * DAY)
    cli("assign", "--learner", "Ben", "--table", 7)
    cli("learners", "merge", "Ben", "Ada", "--yes")
    assert report(cli)["assignment"]["tables"] == [7]
    cli("learners", "add", "Adda")
    cli("assign", "--learner", "Adda", "--table", 9)
    cli("learners", "merge", "Adda", "Ada", "--yes")
    assert report(cli)["assignment"]["tables"] == [7]


def test_more_time_for_everyone_wakes_no_old_work(cli, clock):
    cli(*WORK, "--until", "Tuesday")
    clock.advance(60 * DAY)
    assert "no assignment to move" in cli("assign", "--until", "1w").err


def test_work_that_is_set_by_a_slow_clock_erases_none(cli, clock):
    cli(*WORK)
    work(cli, "Ada")
    clock.wall -= timedelta(days=30)
    cli("assign", "--table", 8)
    earlier = report(cli, "--learner", "Ada")["earlier_assignments"]
    assert [(task["tables"], task["state"]) for task in earlier] == [([7], "done")]
