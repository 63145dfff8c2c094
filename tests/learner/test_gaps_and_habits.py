"""Generated children at the real rounds: a gap, a habit, and both ends of the class."""

from collections import Counter
from itertools import chain
from statistics import fmean

import pytest

from exercises.path import STOPS
from exercises.questions import CrossOff
from exercises.skills import fact_of
from tests.benchmarks import planted
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import seated

pytestmark = pytest.mark.long
THROUGH_TEN = STOPS["through-ten"]


def leading(sittings):
    first = sittings.findings[0]
    return first.kind, first.about


def facts(responses):
    return [fact_of(response.question) for response in responses]


def with_a_gap(stop, seed=0, start=3, **traits):
    return plain(seed, is_perfect=True, start=start, gap=stop, **traits)


def test_a_gap_before_the_start_is_taught_whole_before_what_rests_on_it():
    with seated(with_a_gap(THROUGH_TEN, gap_chance=0.3)) as sittings:
        responses = sittings.practice(range(10)).responses
        assert len(set(facts(responses)) & set(THROUGH_TEN.facts)) >= 12
        assert "35-up" not in {response.question.skill for response in responses}
        assert "Lesson · Through ten" in sittings.lessons
        assert leading(sittings) == ("weak-stop", "through-ten")
        assert {response.question.skill for response in sittings.days[-1]} >= {"multiply", "13-up"}


@pytest.mark.parametrize("kind", planted.GAP_KINDS)
def test_a_planted_gap_is_covered_leads_the_report_and_leaves_it(kind):
    assert all(planted.gap_outcome(kind, 0).values())


@pytest.mark.parametrize(
    ("start", "habit"), [(1, ("add", "one-too-few")), (2, ("subtract", "smaller-from-larger"))]
)
def test_a_habit_leads_the_report_is_taught_and_stops_only_after_three_rechecks(start, habit):
    skill, kind = habit
    child = plain(0, is_perfect=True, start=start, habit=habit, habit_share=1.0, cured_on=3)
    with seated(child) as sittings:
        assert leading(sittings.practice(range(3))) == ("recurring-mistake", kind)
        settings = sittings.household.store.learner(sittings.learner.id).settings
        assert settings[f"lesson:{skill}:{kind}"]
        record = sittings.mastery.habits.in_skill(skill)
        sittings.practice(range(3, 8))
        assert not record.gone_on
        sittings.practice(range(8, 16))
        assert record.gone_on - record.seen_on >= 7
        assert kind not in [finding.about for finding in sittings.findings]


@pytest.mark.parametrize("where", ["path", "chosen skill", "assignment"])
def test_a_child_who_never_learns_the_hard_facts_is_mostly_right(where):
    assert planted.never_learns(where, 3)[0] >= 0.75


def test_a_child_who_knows_is_confirmed_and_left_in_peace():
    known, most_in_a_day, _ = planted.never_wrong(5, 0)
    assert (known >= 33, most_in_a_day) == (True, 1)


def test_slow_squares_have_a_fifth_of_the_day_once_they_are_passed():
    squares = STOPS["squares"]
    with seated(with_a_gap(squares, start=5, gap_chance=1.0, gap_seconds=5)) as sittings:
        later = sittings.practice(range(13)).days[5:]
        assert leading(sittings) == ("weak-stop", "squares")
    shares = [fmean(fact in squares.facts for fact in facts(day)) for day in later]
    assert 0.05 < min(shares) <= max(shares) <= 0.2


def test_a_beginner_meets_taking_away_and_is_not_kept_at_what_is_easy():
    with seated(with_a_gap(STOPS["count-on"], start=1, gap_chance=1.0)) as sittings:
        responses = sittings.practice(range(10)).responses
    assert Counter(facts(responses))["2 + 10"] <= 6
    assert "subtract" in {response.question.skill for response in responses}


def test_a_beginners_gap_opens_nothing_far_ahead_and_rolls_do_not_fill_the_day():
    def is_too_hard(question):
        return fact_of(question) and min(map(abs, question.terms)) > 2

    with seated(plain(0, is_perfect=True, start=1, cannot=is_too_hard)) as sittings:
        responses = sittings.practice(range(8)).responses
    assert "multiply" not in {response.question.skill for response in responses}
    assert fmean(isinstance(response.question, CrossOff) for response in responses) < 0.5


def test_a_gap_found_under_a_clock_that_was_ahead_still_closes():
    with seated(with_a_gap(THROUGH_TEN, gap_chance=0)) as sittings:
        assert THROUGH_TEN in sittings.practice(range(400, 404)).mastery.gaps
        sittings.child = plain(0, is_perfect=True)
        sittings.said.clear()
        assert THROUGH_TEN not in sittings.practice(range(8)).mastery.gaps
        assert sittings.lessons.count("Lesson · Through ten") <= 2


@pytest.mark.parametrize("seed", [0, 2, 5])
def test_the_biggest_board_waits_though_the_first_check_went_well(seed):
    with seated(with_a_gap(THROUGH_TEN, seed, gap_chance=0.3)) as sittings:
        assert not sittings.practice(range(8)).mastery.has_passed(STOPS["35-up"])


def test_a_miss_comes_back_among_checks_and_puzzles_with_rests_of_at_most_a_week():
    child = plain(0, is_perfect=True, start=5, cannot=lambda one: fact_of(one) == "7 × 8")
    with seated(child) as sittings:
        days = sittings.practice(range(20)).days
    asked = "".join("x" if "7 × 8" in facts(day) else "-" for day in days)
    assert ("xx" in asked, "x---" in asked, "-" * 8 in asked) == (True, True, False)
    assert facts(chain(*days)).count("7 × 8") <= 20
