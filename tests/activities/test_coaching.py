"""What a drill's results name, the drills that are aimed at it, races and near codes."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from exercises.challenges import CHECK_PRACTICE, Challenge, aimed_mode
from exercises.codes import read_code, refuse_likely_typo
from exercises.errors import Illegal
from exercises.thirteen_up.solver import WayKind, simplest_kinds
from tests.activities.test_drills import but_one, finish, started
from tests.benchmarks.students import THINGS, share_named_right
from tests.players import right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices
from tutor.activities.drills.choices import DrillRequest
from tutor.activities.drills.results import Results


def test_what_is_slow_is_named_for_nine_in_ten_and_an_even_student_hears_of_nothing():
    rng = Random(1)
    assert fmean(share_named_right(it, 40, rng) for it in THINGS) >= 0.9
    assert share_named_right(None, 40, rng) == 1


def typed_one_by_one(drill, seconds_for):
    while (prompt := drill.prompt).ask is not Ask.OVER:
        if prompt.ask is not Ask.MARKS:
            drill.go_on()
            continue
        kinds = simplest_kinds(prompt.dice)
        for place, number in enumerate(sorted(kinds, key=lambda it: kinds[it] != "lone-red")):
            drill.household.clock.advance(seconds_for(place, kinds[number]))
            drill.mark(str(number))
        if drill.prompt.ask is Ask.MARKS and drill.prompt.dice == prompt.dice:
            drill.answer("none")
    return drill.results


def test_typing_the_red_first_does_not_make_reds_look_slow(household, ada):
    for _ in range(3):
        results = typed_one_by_one(started(household, ada), lambda place, _: 1 if place else 5)
    assert results.aim.says.startswith("Work on reading the roll")


def test_an_aimed_drill_has_its_own_best_and_says_what_improved(household, ada):
    for _ in range(4):
        results = typed_one_by_one(
            started(household, ada), lambda _, kind: 4 if kind == "two-subtracted" else 1
        )
    aimed = results.aim.challenge
    assert aimed.focus == "two-subtracted"
    after = typed_one_by_one(started(household, ada, aimed.mode, rolls=5), lambda *_: 1)
    assert (after.verdict, "1.0 s each, down from 4.0 s" in after.advice[0]) == (
        "Your first best!",
        True,
    )
    assert after.whole_drill.setting == results.run.challenge.setting
    careless = finish(started(household, ada, aimed.mode, rolls=5), but_one, seconds=1)
    assert "down from" not in " ".join(careless.advice)


@pytest.mark.parametrize("focus", WayKind)
def test_every_aimed_roll_has_that_kind_of_way(focus):
    top = 21 if focus is WayKind.MANY_DICE else 13
    challenge = Challenge(aimed_mode(top, focus), 40, 20, "friday")
    assert read_code(challenge.code) == challenge
    for roll in map(challenge.roll, range(20)):
        assert focus in [ways[0].kind for ways in roll.ways.values()]


def test_the_best_the_rank_and_the_chart_agree(household, ada):
    def all_but_one_once(prompt):
        return but_one(prompt) if prompt.number == 1 else right_answer(prompt, None)

    finish(started(household, ada, rolls=6), seconds=10)
    results = finish(started(household, ada, rolls=6), all_but_one_once, seconds=4)
    assert (results.is_best, results.pace.fastest) == (True, results.run.per_minute)
    assert results.splits[0].startswith("Roll 1: 4.0 s (−6.0)")


def test_a_race_has_its_own_result_and_a_past_run_opens_the_same(household, ada):
    ben = household.store.add_learner("Ben")
    finish(started(household, ben), seconds=1)
    finish(started(household, ben, word="race"), seconds=9)
    results = finish(started(household, ada, word="race"), seconds=5)
    assert results.race_result.startswith("Ada wins the race")
    household.clock.advance(60)
    finish(started(household, ada), seconds=2)
    assert Results.of(household.store, results.run).lines == results.lines


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MATCH-4OS-WZQDW", "MATCH-40S-WZQDW"),
        ("MIXED-60-JPZCC", "MIXED-60S-JPZCC"),
        ("MIXED-60-MAPLE", "MIXED-60S-MAPLE"),
        ("mixed 60 maple", "MIXED-60S-MAPLE"),
        ("13-40-3-MAPLE", "13-40S3R-MAPLE"),
        ("X7-30-CLASS4", "X7-30S-CLASS4"),
    ],
)
def test_a_code_that_is_nearly_right_is_noticed(typed, meant):
    with pytest.raises(Illegal, match=f"Did you mean {meant}"):
        read_code(typed)


def test_one_wrong_letter_in_a_friends_code_is_noticed():
    with pytest.raises(Illegal, match="Did you mean 13-40S3R-WZQDW"):
        refuse_likely_typo(read_code("13-40S3R-WZQDX"), [read_code("13-40S3R-WZQDW")])


def test_every_tables_check_is_within_the_official_limits():
    limits = {(6, 7, 8, 9, 12): range(2, 5), (3, 4, 5, 11): range(1, 4), (2, 10): range(3)}
    for word in range(500):
        products = Challenge("check", 6, 0, str(word)).tables_check_questions()
        tables = Counter(it.terms[0] for it in products[CHECK_PRACTICE:])
        assert (tables.total(), len({frozenset(it.terms) for it in products})) == (25, 28)
        assert all(tables[it] in allowed for some, allowed in limits.items() for it in some)
        assert 3 <= tables[2] + tables[5] + tables[10] <= 7


def test_a_sprint_of_one_fact_is_refused():
    with pytest.raises(Illegal, match="two different facts"):
        read_code("P23P32-30S-BCDFG")


@pytest.mark.parametrize("word", ["13-10-2026", "x2 10 sums", "black2sheep", "21-up-friday"])
def test_a_word_with_numbers_in_it_is_still_a_word(word):
    assert isinstance(read_code(word), str)


def test_only_checks_with_even_second_factors_are_dealt(household, ada):
    limits = {(6, 7, 8, 9, 12): range(1, 6), (3, 4, 5, 11): range(5), (2, 10): range(4)}
    first = choices.challenge_for(household, ada, DrillRequest(["check"]))
    again = [choices.afresh(household, ada, first, None).challenge for _ in range(20)]
    asked_for = [choices.challenge_for(household, ada, DrillRequest(["check"])) for _ in range(20)]
    for check in (*again, *asked_for):
        seconds = Counter(it.terms[1] for it in check.tables_check_questions()[CHECK_PRACTICE:])
        assert all(seconds[it] in allowed for some, allowed in limits.items() for it in some)


def a_sprint(household, learner, right, wrong):
    drill = started(household, learner, "green", 60)
    for place in range(right + wrong):
        household.clock.advance(2)
        drill.answer(right_answer(drill.prompt, None) if place < right else "1")
    household.clock.advance(60)
    drill.time_up()
    return drill.results


def test_a_wrong_answer_cancels_a_right_one_in_a_sprint_too(household, ada):
    assert a_sprint(household, ada, 17, 0).is_best
    assert a_sprint(household, ada, 18, 2).verdict == "Your best is 17.0 a minute."
    assert a_sprint(household, ada, 20, 2).is_best
