"""What leads a report, the class table, a drill's ranking and assignments."""

import csv
import io
import re
from datetime import timedelta
from random import Random

import pytest

from exercises.challenges import Challenge
from exercises.skills import SKILLS
from exercises.thirteen_up.marking import Mark
from tests.benchmarks import findings
from tests.helpers import Typist, attempt, questions_in, roll
from tests.reports.test_reports import report
from tutor.learner.records import Lap, Run

PRODUCTS = [ways[0] for ways in SKILLS["multiply"].facts().values()]


@pytest.fixture
def plant(household, ada, clock):
    """`how` gives a response's fields from its question and how far through the days it is."""

    today = clock.now()

    def planted(how, days=15, questions=PRODUCTS, learner=ada, ending=-1):
        for day in range(days):
            clock.wall = today + timedelta(days=day - days + 1 + ending)
            for question in questions:
                clock.advance(1)
                fields = {"correct": True, "seconds": 2} | how(question, day / max(days - 1, 1))
                household.store.answers.record(attempt(learner, clock, question, **fields))
        clock.wall = today + timedelta(hours=1)

    return planted


def leading(data, count=1):
    return [(it["kind"], it["about"]) for it in data["findings"][:count]]


def test_a_fall_comes_first(plant, cli):
    rng = Random(1)
    plant(lambda _, through: {"correct": rng.random() < 0.97 - 0.47 * through})
    data = report(cli)
    assert leading(data) == [("slipping", "multiply")]
    assert re.fullmatch(
        r"Ada is slipping at Times tables: from \d+% right to \d+%\.", data["summary"][0]
    )
    assert data["skills"]["multiply"]["trend"] == "slipping"


def test_two_weak_tables_are_named_with_a_command_that_works(plant, cli):
    rng = Random(1)
    plant(lambda it, _: {"correct": not {7, 8} & set(it.terms) or rng.random() < 0.35}, days=6)
    data = report(cli)
    assert sorted(leading(data, 9)) == [("weak-table", "7"), ("weak-table", "8")]
    assert "7 × 8" not in data["newly_right"]
    asked = questions_in(cli(*data["advice"]["command"].split()[1:], typed=Typist()).out)
    assert asked and all(re.search("[78] ×|× [78]", it) for it in asked)
    focus = report(cli)["assignment"]
    assert (focus["tables"], focus["until"]) == ([7, 8], "2026-03-08")
    data = report(cli)
    assert "for a week" not in data["advice"]["text"]
    cli(*data["remarks"][-1].partition(": dicetutor ")[2].split())
    assert report(cli)["assignment"] is None


def test_advice_never_replaces_an_assignment_nor_claims_what_it_holds_up(plant, cli):
    plant(lambda it, _: {"correct": 7 not in it.terms}, days=3)
    assert "teaching “Times 7” now" in report(cli)["advice"]["text"]
    cli("assign", "--skill", "add")
    assert "working on the assignment, Adding" in report(cli)["advice"]["text"]
    assert cli("practice", "--learner", "Ada", "--table", 7, "--until", "1w").code == 2
    assert report(cli)["assignment"]["skills"] == ["add"]


def test_a_fact_met_only_today_is_no_headline(plant, cli):
    plant(lambda *_: {}, days=3, questions=PRODUCTS[:-1])
    plant(lambda *_: {"correct": False}, days=1, questions=PRODUCTS[-1:] * 3, ending=0)
    assert leading(report(cli), 9) == [("all-well", None)]


def test_minutes_add_up_and_facts_not_yet_checked_are_called_so(plant, cli):
    plant(lambda *_: {}, days=10, questions=PRODUCTS[:8] * 2)
    data, text = report(cli), cli("report").out
    assert data["minutes"] == sum(it["minutes"] for it in data["days"]) == 10
    assert re.search(r"8 of 36 known.* 28 still to check", text)
    assert "Taking away (" not in text


def test_right_but_slow_is_not_mastered(plant, cli):
    plant(lambda *_: {"seconds": 14}, days=4)
    data = report(cli)
    assert (leading(data), data["skills"]["multiply"]["standing"]) == (
        [("slow", "multiply")],
        "growing",
    )
    assert "14 seconds" in data["summary"][0]


def test_a_perfect_score_is_all_well_with_a_next_challenge(plant, cli):
    plant(lambda *_: {}, days=5)
    data = report(cli)
    assert (leading(data, 9), "next challenge" in data["summary"][1]) == (
        [("all-well", None)],
        True,
    )


def test_false_marks_stand_beside_the_finds(plant, cli):
    everything = {"correct": False, "marks": tuple(map(Mark, range(1, 14)))}
    plant(lambda *_: everything, days=1, questions=[roll([5, 10], [3])] * 12)
    assert (leading(data := report(cli)), data["false_marks"]) == ([("guessing", None)], 84)
    assert "72 of 72 found, 84 false marks" in cli("report").out


def test_hinted_is_shown_apart_from_wrong(plant, cli):
    plant(lambda *_: {"hint_level": 2}, days=1, questions=PRODUCTS[:5])
    assert "0 of 5 right, 5 more with a hint" in cli("report").out
    assert "%" not in cli("report").out


def test_a_period_ends_today_and_an_odd_sitting_is_mentioned(plant, cli):
    plant(lambda *_: {}, days=1)
    plant(lambda *_: {}, days=1, ending=3650)
    data = report(cli, "--since", "7d")
    assert (data["questions"], "a clock was wrong" in data["remarks"][0]) == (36, True)


@pytest.mark.long
def test_planted_truths_lead_and_healthy_learners_are_left_alone():
    truths = (*findings.TRUTHS, "none")
    outcomes = [findings.outcome(truth, seed) for seed in range(3) for truth in truths]
    for led in zip(*outcomes, strict=True):
        assert led.count("as planted") >= 0.9 * len(led)
        assert led[-1] == "as planted"


def test_the_class_table_sorts_exports_and_agrees_with_each_report(plant, household, cli):
    ben = household.store.add_learner("=Ben", 3)
    plant(lambda *_: {}, days=4)
    plant(lambda *_: {"seconds": 14}, days=2, learner=ben)
    rows = report(cli, "--class", "--sort", "finding")["class"]
    assert [it["finding"]["kind"] for it in rows] == ["slow", "all-well"]
    for row in rows:
        own = report(cli, "--learner", row["learner"])
        assert [row[it] for it in ("questions", "minutes", "known")] == [
            own["questions"],
            own["minutes"],
            len(own["known"]),
        ]
    cells = list(csv.reader(io.StringIO(cli("report", "--class", "--format", "csv").out)))
    assert [it[0] for it in cells[1:]] == ["'=Ben", "Ada"]
    assert "Slow: Times tables" in cli("report").out


def test_a_drills_runs_are_ranked_and_the_rest_say_why_not(household, cli, clock):
    challenge = Challenge("13", 40, 3, "friday")
    laps = {"Ada": Lap(5, 0, 0, 20), "Ben": Lap(5, 0, 0, 10), "Cy": Lap(6, 0, 5, 1), "Di": None}
    for name, lap in laps.items():
        learner = household.store.add_learner(name)
        if lap:
            household.store.runs.save(
                Run(name, learner.id, challenge, clock.now(), clock.today(), (lap,) * 3, True)
            )
    data = report(cli, "--code", "Friday")
    assert [(it["learner"], it["place"]) for it in data["runs"]] == [
        ("Ben", 1),
        ("Ada", 2),
        ("Cy", None),
    ]
    assert (data["code"], data["not_played"]) == ("13-40S3R-FRIDAY", ["Di"])
    assert "more than one false mark" in cli("report", "--code", data["code"]).out


def test_an_assignment_leads_practice_until_it_ends(cli, ada, household, clock):
    assert cli("assign", "--table", 7, "--until", "7d").code == 0
    asked = questions_in(cli("practice", "--count", 18, typed=Typist()).out)
    assert [bool(re.search("7 ×|× 7", it)) for it in asked].count(True) == 16
    assert sum("Find every" in it for it in asked) == 2
    assert "16 of 16 went well" in cli("report").out
    sheet = cli("worksheet").out.partition('class="answers"')[0]
    assert len(re.findall(r"7 × \d =|\d × 7 =", sheet)) == 48
    clock.advance(9 * 24 * 3600)
    asked = questions_in(cli("practice", "--count", 16, typed=Typist()).out)
    assert not all(re.search("7 ×|× 7|Find", it) for it in asked)
    assert "ended Mar " in cli("report").out


@pytest.mark.parametrize(
    "call",
    [
        "",
        "--table 7 --code x",
        "--clear --table 7",
        "--table 7 --until 2020-01-01",
        "--learner guest --table 7",
    ],
)
def test_a_wrong_assignment_is_refused(cli, ada, call):
    ran = cli("assign", *call.split())
    assert (ran.code, ran.err.count("\n")) == (2, 1)


def test_a_worksheet_is_mostly_what_is_needed(plant, cli):
    plant(lambda it, _: {"correct": 7 not in it.terms}, days=3)
    sheet = cli("worksheet", "--seed", 1).out.partition('class="answers"')[0]
    assert len(re.findall(r"7 × \d =|\d × 7 =", sheet)) >= 2 / 3 * sheet.count("<li")
    assert "Another player crossed off" in cli("worksheet", "--skill", "steal").out


def test_a_few_answers_all_wrong_are_not_all_well(plant, cli):
    sevens = [it for it in PRODUCTS if 7 in it.terms][:3]
    plant(lambda *_: {}, days=1, questions=[it for it in PRODUCTS if 7 not in it.terms])
    plant(lambda *_: {"correct": False, "seconds": 6}, days=2, questions=sevens, ending=0)
    data = report(cli)
    assert "weak on the × 7 table, lately getting 0 of 6" in data["summary"][0]
    assert "--table 7" in data["advice"]["command"]


def test_skips_are_called_skips(cli, ada):
    cli("practice", "--table", 7, "--count", 40, typed="skip\n" * 40)
    cli("practice", "--skill", "add", "--count", 40, typed="skip\n" * 40)
    assert "0 of 40 right, 40 skipped" in cli("report").out


def test_an_assignment_keeps_its_count_when_only_its_end_moves(cli, ada):
    cli("assign", "--table", 7, "--until", "1w")
    cli("practice", "--table", 7, "--count", 4, typed=Typist())
    cli("assign", "--table", 7, "--until", "2w")
    assert "4 of 4 went well" in cli("report").out
    cli("assign", "--table", 7, "--table", 8)
    assert "not started" in cli("report").out


def test_an_assigned_run_that_does_not_count_says_so(household, ada, clock, cli):
    cli("assign", "--code", "maple")
    laps, assigned = (Lap(3, 0, 0, 9),), Challenge("13", 40, 3, "maple")
    for name, challenge in (("a", assigned), ("b", Challenge("21", 40, 3, "maple"))):
        run = Run(name, ada.id, challenge, clock.now(), clock.today(), laps, True, paused=True)
        household.store.runs.save(run)
    assert "(does not count: it was paused)" in cli("report", "--class").out
    assert cli("report", "--code", "maple").out.startswith(assigned.code)


def test_old_hints_and_misses_are_not_told_as_news(plant, cli):
    sums = [ways[0] for ways in SKILLS["add"].facts().values()]
    plant(lambda *_: {"hint_level": 1}, days=1, questions=sums, ending=-100)
    plant(lambda it, _: {"correct": 7 not in it.terms}, days=6, ending=-40)
    plant(lambda *_: {}, days=1, ending=0)
    assert leading(report(cli, "--since", "1d")) == [("all-well", None)]
    assert not {"leans-on-hints", "weak-table"} & {it for it, _ in leading(report(cli), 9)}


def test_the_same_dice_count_once_even_under_two_names(household, ada, clock, cli):
    challenge = Challenge("13", 40, 3, "maple")
    for who in (ada, household.store.add_learner("Adda")):
        clock.advance(60)
        run = Run(who.name, who.id, challenge, clock.now(), clock.today(), (Lap(3, 0, 0, 9),), True)
        household.store.runs.save(run)
    cli("learners", "merge", "Adda", "Ada", "--yes")
    assert [it["place"] for it in report(cli, "--code", "maple")["runs"]] == [1, None]


def test_a_mistake_that_came_back_is_not_passed_over_as_all_well(plant, cli):
    def how(question, _):
        is_missed = question in sums[-4:]
        return {"correct": not is_missed, "typed": (str(question.answer - is_missed),)}

    sums = [ways[0] for ways in SKILLS["add"].facts().values()][:28]
    plant(how, days=1, questions=sums)
    assert "may be chance: counted one too few." in report(cli)["summary"][0]
    plant(lambda *_: {}, days=1, questions=sums, ending=0)
    assert "chance" not in report(cli)["summary"][0]
