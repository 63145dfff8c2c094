"""The drill coach: a weakness, its method, its training, and its cure."""

import re
from random import Random
from statistics import fmean

import pytest

from exercises.challenges import FOCUSES, Challenge
from tests.activities.test_drills import started
from tests.benchmarks.training import a_week, untrue_claims
from tests.players import right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices


def played(drill, misses=(), slow=()):
    """One number at a time: a second each, and four for those that are `slow`."""
    while (prompt := drill.prompt).ask is not Ask.OVER:
        if prompt.ask is not Ask.MARKS or "Steal one" in prompt.text:
            drill.go_on() if prompt.ask is not Ask.MARKS and not drill.task else drill.skip()
            continue
        for number, ways in drill.task.question.ways.items():
            if ways[0].kind not in misses:
                drill.household.clock.advance(4 if ways[0].kind in slow else 1)
                drill.mark(str(number))
        drill.answer("none")
    drill.household.clock.advance(5)
    return drill.results


def following(household, learner, challenge):
    drill = choices.afresh(household, learner, challenge, None)
    while drill.prompt.ask in (Ask.WATCH, Ask.READY):
        drill.go_on()
    return drill


def test_misses_are_trained_judged_as_misses_and_cured(household, ada):
    for _ in range(3):
        results = played(started(household, ada), misses=["two-subtracted"])
    missed = re.search(r"you missed (\d+) of the last \1\.", results.aim.says)[1]
    trained = played(following(household, ada, results.aim.challenge))
    assert re.match(
        rf"Taking a red from a black: you found (\d+) of \1\. Before, you missed {missed} ",
        trained.advice[0],
    )
    for said in ("Cured", "Still cured"):
        after = played(following(household, ada, trained.whole_drill))
        assert after.advice[0].startswith(f"{said}: taking a red from a black!")
        assert after.aim is None
    relapse = played(following(household, ada, trained.whole_drill), misses=["two-subtracted"])
    assert relapse.advice[0].startswith("Work on taking a red from a black: you missed")


def test_a_weakness_that_comes_back_after_training_is_not_called_cured(household, ada):
    for _ in range(3):
        results = played(started(household, ada), misses=["two-subtracted"])
    trained = played(following(household, ada, results.aim.challenge))
    for _ in range(3):
        after = played(following(household, ada, trained.whole_drill), misses=["two-subtracted"])
        assert "Cured" not in " ".join(after.advice)
    assert after.aim.challenge.focus == "two-subtracted"


def test_slowness_is_judged_by_time_and_cured(household, ada):
    for _ in range(4):
        results = played(started(household, ada), slow=["two-subtracted"])
    trained = played(following(household, ada, results.aim.challenge))
    assert "1.0 s each, down from 4.0 s. That is faster!" in trained.advice[0]
    after = played(following(household, ada, trained.whole_drill))
    assert after.advice[0].startswith("Cured: taking a red from a black! It is faster now")


def test_a_lone_black_is_trained_with_lone_blacks(household, ada):
    results = played(started(household, ada), misses=["one-black"])
    assert results.aim.challenge.focus == "one-black"


def test_training_for_a_match_leads_back_to_the_match(household, ada):
    for _ in range(2):
        results = played(started(household, ada, "match"), misses=["lone-red", "one-black"])
    trained = played(following(household, ada, results.aim.challenge))
    assert trained.whole_drill.mode == "match"


@pytest.mark.parametrize("focus", FOCUSES)
def test_the_method_comes_first_with_no_clock_and_once_a_week(household, ada, clock, focus):
    challenge = Challenge(f"21{FOCUSES[focus]}", 120, 5, "word")
    drill = choices.afresh(household, ada, challenge, None)
    lesson = drill.opening_lesson
    assert (drill.countdown, lesson.countdown, lesson.prompt.in_lesson) == (None, None, True)
    lesson.skip()
    assert choices.afresh(household, ada, challenge, None).opening_lesson is None
    clock.advance(7 * 24 * 3600)
    assert choices.afresh(household, ada, challenge, None).opening_lesson


def sprinted(drill, misses=()):
    for _ in range(28):
        question = drill.task.question
        drill.household.clock.advance(1)
        is_missed = set(question.terms) in misses
        drill.answer("1" if is_missed else right_answer(drill.prompt, None))
    drill.household.clock.advance(60)
    drill.time_up()
    return drill.results


def test_a_missed_fact_is_taught_trained_and_cured(household, ada):
    results = sprinted(started(household, ada, "x7", 60), misses=[{7, 8}])
    training = following(household, ada, results.aim.challenge)
    assert 56 in [step.answer for step in training.opening_lesson.steps]
    trained = sprinted(training)
    assert trained.advice[0].startswith("You missed none of these facts.")
    after = sprinted(following(household, ada, trained.whole_drill))
    assert after.advice[0].startswith("Cured: 7 × 8!")


def test_a_slow_fact_is_not_cured_because_the_others_have_slowed_too(household, ada):
    def timed(drill, usual_seconds):
        while not drill.is_late:
            household.clock.advance(
                9 if set(drill.task.question.terms) == {7, 8} else usual_seconds
            )
            drill.answer(right_answer(drill.prompt, None))
        drill.time_up()
        return drill.results

    results = timed(started(household, ada, "x7", 300), 1)
    trained = timed(following(household, ada, results.aim.challenge), 1)
    after = timed(following(household, ada, trained.whole_drill), 9)
    assert "7 × 8" in results.aim.says
    assert "Cured" not in " ".join(after.advice)


def test_every_claim_agrees_with_the_runs_and_only_those_who_improve_are_cured():
    rng = Random(1)
    cured = {True: [], False: []}
    for improves in (True, False) * 12:
        said, runs = a_week(rng, improves=improves)
        assert untrue_claims(said, runs) == []
        cured[improves].append(any("Cured" in words for each in said for words in each))
    assert fmean(cured[True]) >= 0.75
    assert fmean(cured[False]) <= 0.1
