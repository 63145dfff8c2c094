from datetime import datetime
from itertools import pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest

from exercises.errors import Refused
from exercises.questions import CrossOff
from exercises.skills import fact_of
from tests.helpers import PlainBox, roll, taught
from tests.players import play_to_the_end, right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.practice import Practice
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.learner.attempt import Outcome
from tutor.learner.model.ability import Ability


def asked(household, grade, count, knows=lambda _: True, skills=(), seconds=3):
    """The questions that a new learner gets, who answers rightly those they know."""
    learner = taught(household.store, household.store.set_grade(household.store.guest, grade))
    household._readings.clear()  # The guest starts afresh.
    household.is_piped = True
    practice, questions = Practice(household, learner, skills, count), []
    while practice.prompt.ask is not Ask.OVER:
        questions.append(practice.task.question)
        household.clock.advance(seconds)
        if knows(questions[-1]):
            practice.answer(right_answer(practice.prompt, None))
        else:
            practice.skip()
        practice.go_on()
    return questions


def test_a_child_who_only_adds_gets_short_sets(household):
    assert Practice(household, household.store.add_learner("Bo", 1)).count == 5


@pytest.mark.parametrize("skill", ["multiply", "square"])
def test_never_the_same_fact_twice_running(household, skill):
    facts = [
        fact_of(it)
        for it in asked(household, 0, 200, lambda it: fact_of(it) not in ("7 × 8", "7²"), [skill])
    ]
    assert all(first != second for first, second in pairwise(facts))


def test_a_seeded_set_does_not_depend_on_speed(open_household):
    quick, slow = (asked(open_household(4, seeded=True), 3, 60, seconds=it) for it in (1, 25))
    assert quick == slow


def test_tomorrow_the_tutor_remembers(household, ada, open_household, clock):
    play_to_the_end(Practice(household, ada, ["multiply"], 30), Random(1))
    clock.advance(24 * 3600)
    later = open_household()
    assert later.mastery(ada).ability.level("multiply") > 0.9 > Ability(3).level("multiply")


@pytest.mark.parametrize("text", ["", "-", "+", "²", "&é", "7*8"])
def test_what_cannot_be_read_is_not_stored(household, ada, text):
    practice = Practice(household, ada, ["multiply"])
    before = practice.prompt
    with pytest.raises(Refused):
        practice.answer(text)
    assert (practice.prompt, list(household.store.answers.log(ada))) == (before, [])


def test_on_a_pipe_a_wrong_total_shows_its_working(household, ada):
    household.is_piped = True
    practice = Practice(household, ada, ["black-sum"])
    answer = practice.task.question.answer
    practice.answer("1004")
    assert practice.prompt.ask is Ask.READ
    assert practice.prompt.steps[-1].endswith(f"= {answer}")
    [stored] = list(household.store.answers.log(ada))
    assert (stored.response.typed, stored.response.correct) == (("1004",), False)


def typed(household, ada, question, keys):
    household.is_piped = True
    practice = Practice(household, ada, ["13-up"])
    practice.task = CrossOffTask(question, household.clock)
    typing, said = PlainBox(practice), []
    for key in keys:
        try:
            {"\n": typing.enter, "\b": lambda: typing.erase()}.get(
                key, lambda key=key: typing.type(key)
            )()
        except Refused as refusal:
            said.append(str(refusal))
        said += [note.text for note in practice.take_notes()]
    return practice, said


@pytest.mark.parametrize(
    ("question", "keys", "marked"),
    [
        (roll([2, 8], [9]), "10\n8 9\n", {8, 9, 10}),
        (roll([4, 8], [4]), "4 8 4 8 + 4\n", {4, 8, 12}),
        (roll([5, 10], [3]), "10+5-3\n", {12}),
        (roll([5, 10], [3]), "10 + 5 − 3 ", {12}),
        (roll([5, 10], [3]), "10 + 5 - 3 = 12\n", {12}),
        (roll([5, 10], [3]), "5 10+5-3=12,7, 2\n", {2, 5, 7, 12}),
        (roll([5, 10], [3]), "5 + 3 15 ", set()),
        (roll([5, 10], [3]), "5 7 \b", {5}),
    ],
)
def test_marking_by_keyboard(household, ada, question, keys, marked):
    assert set(typed(household, ada, question, keys)[0].task.numbers) == marked


def test_a_number_met_twice_is_already_marked(household, ada):
    assert typed(household, ada, roll([4, 8], [4]), "4 4 ")[1] == ["4 is already marked."]


def test_done_with_nothing_marked_asks_first(household, ada):
    practice, said = typed(household, ada, roll([4, 8], [4]), "\n")
    assert (practice.prompt.ask, said[0][:11]) == (Ask.MARKS, "No numbers ")
    practice.done()
    assert practice.prompt.ask is Ask.READ


def test_marks_are_kept_when_the_learner_quits(household, ada):
    typed(household, ada, roll([4, 8], [4]), "4 12 ")[0].leave()
    [stored] = list(household.store.answers.log(ada))
    assert (stored.response.outcome, stored.response.judged.found) == (Outcome.LEFT, (4, 12))


def test_guessing_the_whole_board_earns_no_mastery(household, ada):
    household.is_piped = True
    practice = Practice(household, ada, ["13-up"], 6)
    while practice.prompt.ask is not Ask.OVER:
        assert isinstance(practice.task.question, CrossOff)
        practice.answer(" ".join(map(str, range(1, 14))))
        practice.go_on()
    assert household.mastery(ada).ability.level("13-up") < 0.5


def test_late_evenings_across_a_clock_change_are_days_in_a_row(
    household, ada, clock, open_household
):
    for day in (7, 8, 9):
        clock.wall = datetime(2026, 3, day, 23, 30, tzinfo=ZoneInfo("America/New_York"))
        play_to_the_end(Practice(household, ada, count=2), Random(day))
    assert open_household().mastery(ada).days_in_a_row(clock.today()) == 3


def test_walking_away_harms_nothing(household, ada, clock):
    practice = Practice(household, ada, ["multiply"])
    clock.advance(90 * 60)
    practice.answer(right_answer(practice.prompt, None))
    mastery = household.mastery(ada)
    assert sum(mastery.seconds_by_day.values()) <= 60
    assert (mastery.fluency.filter.terms, mastery.needs_practice) == ({}, [])
