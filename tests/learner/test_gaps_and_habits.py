"""Scripted children at the real Practice: a gap, a habit, and both ends of the class."""

from collections import Counter
from dataclasses import replace
from itertools import chain
from random import Random
from statistics import fmean

import pytest

from exercises.path import STOPS
from exercises.questions import CrossOff, Total
from exercises.skills import fact_of
from tests.benchmarks import planted
from tests.benchmarks.planted import Scripted
from tests.benchmarks.sittings import seated

pytestmark = pytest.mark.long
THROUGH_TEN = STOPS["through-ten"]


class Changed(Scripted):
    """`change` gives the fields of a total's response that differ from a quick, right one."""

    def __init__(self, change):
        super().__init__(0)
        self.change = change

    def respond(self, question, day):
        response = super().respond(question, day)
        return replace(response, **self.change(question)) if fact_of(question) else response


def says(number):
    return {"correct": False, "typed": (str(number),), "seconds": 6}


def facts(responses):
    return [fact_of(it.question) for it in responses]


def test_a_gap_before_the_start_is_taught_whole_before_what_rests_on_it():
    child = Scripted(0, lambda it: fact_of(it) in THROUGH_TEN.facts)
    with seated(child, 3) as sittings:
        responses = sittings.practice(range(8)).responses
        assert len(set(facts(responses)) & set(THROUGH_TEN.facts)) >= 12
        assert "35-up" not in {it.question.skill for it in responses}
        assert any("Through ten" in it for it in sittings.lessons)
        assert sittings.findings[0][:2] == ("weak-stop", "through-ten")
        assert {it.question.skill for it in sittings.days[-1]} >= {"multiply", "13-up"}


@pytest.mark.parametrize("has_other_work", [True, False])
def test_a_planted_gap_is_covered_leads_the_report_and_leaves_it(has_other_work):
    assert all(planted.gap_outcome(has_other_work, 1).values())


@pytest.mark.parametrize(
    ("grade", "skill", "kind", "wrong"),
    [
        (1, "add", "one-too-few", lambda a, b: a + b - 1),
        (
            2,
            "subtract",
            "smaller-from-larger",
            planted.WRONG_TOTALS["subtract", "smaller-from-larger"],
        ),
    ],
)
def test_a_habit_leads_the_report_is_taught_and_is_seen_to_go(grade, skill, kind, wrong):
    def with_the_habit(question):
        is_wrong = question.skill == skill and wrong(*question.terms) != question.answer
        return says(wrong(*question.terms)) if is_wrong else {}

    with seated(child := Changed(with_the_habit), grade) as sittings:
        assert sittings.practice(range(3)).findings[0][:2] == ("recurring-mistake", kind)
        assert sittings.household.store.learner(sittings.learner.id).settings[
            f"lesson:{skill}:{kind}"
        ]
        child.change = lambda _: {}
        assert kind not in [it.about for it in sittings.practice(range(3, 6)).findings]
        assert [it.kind for it in sittings.mastery.habits.records if it.gone_on] == [kind]


@pytest.mark.parametrize("where", ["path", "chosen skill", "assignment"])
def test_a_child_who_never_learns_the_hard_facts_is_mostly_right(where):
    assert planted.never_learns(where, 3)[0] >= 0.75


def test_a_child_who_knows_is_confirmed_and_left_in_peace():
    known, most_in_a_day, rolls = planted.never_wrong(5, 0)
    assert (known >= 33, most_in_a_day, rolls >= 0.1) == (True, 1, True)


def test_slow_squares_have_only_their_share_of_the_day():
    with seated(Changed(lambda it: {"seconds": 10} if it.skill == "square" else {}), 5) as sittings:
        later = list(chain(*sittings.practice(range(7)).days[2:]))
    assert 0.05 < fmean(it.question.skill == "square" for it in later) < 0.35


def test_a_beginner_meets_taking_away_and_is_not_kept_at_what_is_easy():
    def counts(question):
        is_easy = question.skill == "add" and (min(question.terms) <= 2 or 10 in question.terms)
        return {} if is_easy else {"seconds": 8}

    with seated(Changed(counts), 1) as sittings:
        responses = sittings.practice(range(10)).responses
    assert Counter(facts(responses))["2 + 10"] <= 6
    assert any(
        isinstance(it.question, Total) and it.question.skill == "subtract" for it in responses
    )


def test_a_beginners_gap_opens_nothing_far_ahead_and_rolls_do_not_fill_the_day():
    child = Scripted(0, lambda it: fact_of(it) and min(map(abs, it.terms)) > 2)
    with seated(child, 1) as sittings:
        responses = sittings.practice(range(8)).responses
    assert "multiply" not in {it.question.skill for it in responses}
    assert fmean(isinstance(it.question, CrossOff) for it in responses) < 0.5


def test_a_gap_found_under_a_clock_that_was_ahead_still_closes():
    with seated(Scripted(0, lambda it: fact_of(it) in THROUGH_TEN.facts), 3) as sittings:
        assert THROUGH_TEN in sittings.practice(range(400, 404)).mastery.gaps
        sittings.child, sittings.lessons = Scripted(0), []
        assert THROUGH_TEN not in sittings.practice(range(8)).mastery.gaps
        assert sum("Through ten" in it for it in sittings.lessons) <= 2


@pytest.mark.parametrize("seed", [0, 2, 5])
def test_the_biggest_board_waits_though_the_first_check_went_well(seed):
    rng = Random(seed)
    child = Scripted(seed, lambda it: fact_of(it) in THROUGH_TEN.facts and rng.random() < 0.7)
    with seated(child, 3) as sittings:
        assert not sittings.practice(range(3)).mastery.has_passed(STOPS["35-up"])


def test_a_miss_comes_back_every_day_among_checks_and_puzzles():
    child = Scripted(0, lambda it: fact_of(it) == "7 × 8")
    with seated(child, 5) as sittings:
        days = ["7 × 8" in facts(day) for day in sittings.practice(range(8)).days]
    assert days[3:] == [True] * 5
