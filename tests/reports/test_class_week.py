"""Who needs the teacher, and for what."""

import csv
import io
import re
import shlex
from datetime import timedelta

import pytest

from exercises.skills import SKILLS
from tests.helpers import attempt, report

PRODUCTS = [ways[0] for ways in SKILLS["multiply"].facts().values()]


@pytest.fixture
def pupil(household, clock):
    """Add one, who answers some products on each of the last few days."""

    def added(name, is_right=lambda *_: True, days=0, questions=PRODUCTS):
        learner = household.store.add_learner(name, 3)
        today = clock.wall
        for days_ago in reversed(range(days)):
            clock.wall = today - timedelta(days=days_ago, hours=1)
            for place, question in enumerate(questions):
                clock.advance(1)
                right = is_right(place, question)
                answer = attempt(learner, clock, question, correct=right, seconds=4 - 2 * right)
                household.store.answers.record(answer)
        clock.wall = today

    return added


@pytest.fixture
def a_class(pupil):
    pupil("Al", days=3)
    for name in ("Cleo", "Ben"):
        pupil(name, lambda _, question: 8 not in question.terms, days=3)
    pupil("Absent")
    pupil("Zed", lambda place, _: place % 5 == 0, days=1, questions=PRODUCTS[:30])


def test_whoever_needs_the_teacher_comes_first(a_class, cli):
    needs = [(row["learner"], row["need"]) for row in report(cli, "--class")["class"]]
    assert needs == [
        ("Zed", "6 of 30 right"),
        ("Ben", "Weak: × 8"),
        ("Cleo", "Weak: × 8"),
        ("Absent", "Has not practiced"),
        ("Al", None),
    ]
    register = report(cli, "--class", "--sort", "name")["class"]
    assert [row["learner"] for row in register] == ["Absent", "Al", "Ben", "Cleo", "Zed"]


def test_a_row_agrees_with_that_pupils_own_week(a_class, cli):
    for row in report(cli, "--class")["class"]:
        assert row["week"].items() <= report(cli, "--learner", row["learner"])["week"].items()


def test_every_format_has_the_marks_and_csv_keeps_its_columns(a_class, cli):
    text = cli("report", "--class", "--format", "csv").out.lstrip("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text)))
    released = ["learner", "days", "minutes", "questions", "known", "finding", "assignment"]
    assert list(rows[0])[:7] == released
    assert [row["times-8"] for row in rows[1:]] == [
        "needs practice",
        "needs practice",
        "not checked yet",
        "passed",
    ]
    assert re.search(r"Ben +Weak: × 8 +3 +78% .*!", cli("report").out)
    assert 'data-name="×8" class="sign sign-0">!' in cli("report", "--format", "html").out


def assigned_tables(cli):
    return [
        row["learner"]
        for row in report(cli, "--class")["class"]
        if "8 times" in str(row["assignment"])
    ]


def test_a_groups_command_sets_its_work(a_class, cli):
    command = re.search(r"dicetutor (assign .*--table 8 .*)", cli("report").out)[1]
    assert cli(*shlex.split(command)).code == 0
    assert {"Ben", "Cleo"} <= set(assigned_tables(cli)) <= {"Ben", "Cleo", "Zed"}


def test_one_choice_on_the_screens_does_too(a_class, cli):
    ran = cli("menu", typed="grown-ups\ngroups\nWeak: × 8\nquit\n")
    assert "Assigned the 8 times table to Ben" in ran.out
    assert {"Ben", "Cleo"} <= set(assigned_tables(cli))
