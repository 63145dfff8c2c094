from random import Random

import pytest

import content
from exercises.path import STOPS
from exercises.skills import SKILLS
from tests.helpers import evaluate
from tests.players import take_a_step
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.practice import Practice
from tutor.activities.tasks.lesson import Lesson

LESSONS = content.table("lessons")


def test_every_skill_has_a_lesson_with_something_to_answer():
    assert {*SKILLS, *(it.lesson for it in STOPS.values() if it.skill)} <= set(LESSONS)
    for steps in LESSONS.values():
        assert any("answer" in step for step in steps)
        assert all(evaluate(step["sum"]) == step["answer"] for step in steps if "sum" in step)


@pytest.mark.parametrize("key", LESSONS)
def test_a_lesson_forgives_slips_and_stores_no_answers(household, ada, key):
    lesson = Lesson(household, ada, key)
    while lesson.prompt.ask is not Ask.OVER:
        lesson.answer("99") if lesson.prompt.ask is Ask.LINE else lesson.go_on()
    assert any("Here it is" in note.text for note in lesson.take_notes())
    assert list(household.store.answers.log(ada)) == []


def test_a_lesson_comes_once_and_takes_no_question_time(household, clock, open_household):
    ada = household.store.add_learner("Ada")
    practice = Practice(household, ada, ["square"])
    clock.advance(40)
    assert practice.prompt.in_lesson
    practice.skip()
    assert (practice.prompt.in_lesson, practice.task.watch.seconds) == (False, 0)
    assert not Practice(open_household(), ada, ["square"]).prompt.in_lesson


def test_a_lesson_draws_what_it_asks():
    for step in (it for steps in LESSONS.values() for it in steps):
        if hops := step.get("hops"):
            assert step["answer"] in (hops[-1], hops[-1] - hops[0], len(hops) - 1)
        if frames := step.get("frames"):
            assert step["answer"] == (frames[1] if "?" in step["sum"] else sum(frames))
        if (dots := step.get("dots")) and "÷" in step["sum"]:
            assert (f"{dots[0] * dots[1]} ÷ {dots[1]}", dots[0]) == (step["sum"], step["answer"])
        elif dots:
            assert dots[0] * dots[1] == step["answer"] ** (2 if "√" in step["sum"] else 1)


def test_a_lesson_shows_its_answer_before_moving_on(household, ada):
    lesson = Lesson(household, ada, "add")
    assert lesson.prompt.picture.hide_end
    lesson.answer("8")
    prompt = lesson.prompt
    assert (prompt.ask, prompt.arithmetic) == (Ask.CHEER, "6 + 2 = 8")
    assert not prompt.picture.hide_end
    lesson.go_on()
    assert lesson.prompt.arithmetic == "8 + 5 = ?"


@pytest.mark.parametrize(("seconds", "taught"), [(1, False), (9, True)])
def test_a_stop_begins_with_its_lesson_unless_it_is_skipped(household, clock, seconds, taught):
    practice, lessons = Practice(household, household.store.add_learner("Bo", 1), count=150), set()
    while practice.prompt.ask is not Ask.OVER:
        if practice.prompt.in_lesson:
            lessons.add(practice.title)
            practice.skip()
        else:
            clock.advance(seconds)
            take_a_step(practice, Random(1))
            if practice.prompt.ask is Ask.CHEER and len(practice.responses) % 25 == 0:
                clock.advance(24 * 3600)
    assert "Lesson · Count on" in lessons
    assert ("Lesson · Doubles" in lessons) is taught
