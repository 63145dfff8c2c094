"""The page that a report opens with."""

import re
from datetime import timedelta

import pytest

from exercises.skills import SKILLS
from exercises.thirteen_up.marking import Mark
from tests.benchmarks.claims import Month
from tests.benchmarks.generator import Child
from tests.benchmarks.sittings import seated
from tests.helpers import attempt, report, roll
from tutor.learner.attempt import Outcome
from tutor.reports.parts import Words
from tutor.reports.week_page import week_sections

PRODUCTS = [ways[0] for ways in SKILLS["multiply"].facts().values()]
OUR_OWN_WORDS = r"Below zero|Face down|\blands?\b|steady|dicetutor|unaided"


@pytest.fixture
def did(household, ada, clock):
    """Log one answer, some days before today."""
    today = clock.now()

    def logged(days_ago, question, **response):
        clock.advance(1)
        now = clock.wall
        clock.wall = now - timedelta(days=days_ago)
        household.store.answers.record(attempt(ada, clock, question, **{"seconds": 2} | response))
        clock.wall = now

    clock.wall = today.replace(hour=12)
    return logged


def did_products(did, days_ago, right, asked):
    """The misses are spread evenly."""
    for place in range(asked):
        is_right = (place + 1) * right // asked > place * right // asked
        did(days_ago, PRODUCTS[(place + 7 * days_ago) % len(PRODUCTS)], correct=is_right)


def did_rolls(did, days_ago, blacks, reds, found):
    question = roll(blacks, reds)
    marks = tuple(map(Mark, sorted(question.answer)[:found]))
    for _ in range(4):
        did(days_ago, question, marks=marks, correct=found == len(question.answer), seconds=20)


def week_text(cli):
    return " ".join(cli("report").out.partition("Details")[0].split())


def test_a_rise_from_9_of_16_to_71_of_72_is_a_rise(did, cli):
    did_products(did, 8, 9, 16)
    did_products(did, 2, 35, 36)
    did_products(did, 1, 36, 36)
    assert "Ada is getting better at times tables" in week_text(cli)
    assert report(cli)["skills"]["multiply"]["trend"] == "improving"


def test_staying_at_13_in_100_is_a_trouble(did, cli):
    for days_ago in (9, 8, 2, 1):
        did_products(did, days_ago, 4, 30)
    assert "Ada needs help with" in week_text(cli)
    assert "steady" not in cli("report").out


def test_rolls_of_two_dice_and_of_three_are_not_compared(did, cli):
    did_rolls(did, 8, [3, 5], [], found=3)
    assert "13 Up" not in week_text(cli).partition("Together")[0]
    did_rolls(did, 1, [3, 5], [], found=2)
    assert "8 of the 12 numbers that the dice could make. That is 66%, down from 100%" in week_text(
        cli
    )
    did_rolls(did, 0, [5, 10], [3], found=4)
    assert "three dice: found 16 of the 24 numbers" in week_text(cli)
    assert "%" not in week_text(cli)
    assert [week["found"] for week in report(cli)["rolls_by_week"]] == [16]


def test_a_first_week_compares_with_nothing(did, cli):
    did_products(did, 0, 5, 5)
    text = week_text(cli)
    assert "Ada has made a start. There are too few answers" in text
    assert "last week" not in text.lower()


def test_a_week_away_says_so_and_repeats_no_old_news(did, cli):
    did_products(did, 9, 4, 30)
    text = week_text(cli)
    assert "Ada did not practice this week." in text
    assert "of 30" not in text
    assert report(cli)["week"]["questions"] == 0


def test_even_one_skip_is_said(did, cli):
    did_products(did, 0, 25, 25)
    did(0, PRODUCTS[0], outcome=Outcome.SKIPPED)
    assert "Skipped: 1 question." in week_text(cli)


def test_a_shared_game_shows_nothing_of_how_it_is_going(did, cli):
    for question in PRODUCTS:
        did(0, question, correct=True, helped=True)
    assert "too few answers" in week_text(cli)
    assert "Right without a hint" not in week_text(cli)


def test_hints_and_skips_are_neither_a_rise_nor_a_fall(did, cli):
    question = roll([5, 10], [3])
    did_rolls(did, 8, [5, 10], [3], found=2)
    for _ in range(4):
        marks = [Mark(number, hinted=number > 3) for number in question.answer]
        did(0, question, marks=tuple(marks), correct=True, hint_level=3, seconds=20)
    did(0, question, outcome=Outcome.SKIPPED)
    assert "That is 33%, and last week it was 33%" in week_text(cli)


def test_last_weeks_fall_is_not_this_weeks(did, cli):
    did_products(did, 15, 50, 50)
    did_products(did, 8, 15, 50)
    did_products(did, 0, 5, 5)
    assert "getting more wrong" not in week_text(cli)
    assert "a trouble that this week's answers did not show" in week_text(cli)


def test_a_wrong_clock_is_said(did, cli):
    did_products(did, -30, 5, 5)
    assert "A clock was wrong" in week_text(cli)


def test_a_period_takes_whole_weeks_of_rolls(did, cli):
    did_rolls(did, 4, [5, 10], [3], found=2)
    assert report(cli, "--since", "1d")["rolls_by_week"] == report(cli)["rolls_by_week"] != []


def test_since_still_reports_on_its_period(did, cli):
    did_products(did, 20, 10, 10)
    did_products(did, 10, 7, 7)
    assert report(cli, "--since", "2w")["questions"] == 7


def test_a_page_that_is_sent_home_holds_no_command(did, cli):
    for days_ago in (2, 1):
        did_products(did, days_ago, 4, 30)
    assert "dicetutor practice" in cli("report").out
    assert not re.search(r"dicetutor \w|--learner", cli("report", "--format", "html").out)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(10, 16))
def test_any_childs_week_is_short_and_in_a_parents_words(seed):
    with seated(Child(seed)) as sittings:
        month = Month(sittings).live(2)
        pages = [week_sections(week) for week in month.pages]
    for [section] in pages:
        text = " ".join(part.text for part in section.parts if isinstance(part, Words))
        assert 20 < len(text.split()) < 200
        assert not re.search(OUR_OWN_WORDS, text)
