"""Putting misses right, resuming a set, and what a child earns."""

import json
import shutil
from datetime import timedelta
from random import Random

import pytest

from exercises.dice import black
from exercises.rolling import dice_total
from exercises.strategies import TenFrames
from exercises.thirteen_up.review import Standing
from tests.helpers import FORMAT_1, FakeClock, Typist, attempt, questions_in, roll
from tests.players import play_to_the_end
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, suited
from tutor.activities.practice.practice import Practice
from tutor.household.earned import earned_by, waiting_games
from tutor.learner.model import snapshot
from tutor.learner.model.mastery import Mastery

SUM = dice_total([black(8), black(5)])


@pytest.mark.parametrize("tries", [["12", "13"], ["12", "11", "9", "13"]])
def test_a_miss_ends_with_the_child_typing_the_answer(household, ada, tries):
    practice = Practice(household, ada, questions=[SUM])
    practice.answer(tries[0])
    prompt = practice.prompt
    assert (prompt.picture, "one too few" in prompt.text) == (TenFrames(8, 5), True)
    assert "13" not in " ".join((prompt.text, prompt.line, prompt.tip, *prompt.steps))
    for typed in tries[1:]:
        assert practice.prompt.ask is Ask.LINE
        practice.answer(typed)
        assert typed == "13" or practice.prompt.text == "It is 13. Type 13."
    assert practice.prompt.ask is Ask.CHEER
    [stored] = household.store.answers.log(ada)
    assert (stored.response.typed, stored.response.correct) == (("12",), False)


def test_a_slip_of_the_finger_gets_no_lecture_but_its_verdict_stands(household, ada):
    practice = Practice(household, ada, questions=[SUM])
    practice.answer("133")
    assert ("finger" in practice.prompt.text, practice.prompt.picture) == (True, None)
    assert not practice.responses[0].correct


def test_a_roll_gets_a_second_look_that_is_not_scored(household, ada):
    practice = Practice(household, ada, questions=[roll([5, 10], [3])])
    practice.answer("3 5 10 12")
    assert practice.prompt.text == "Good start! 2 numbers are still hiding."
    practice.mark("7")
    assert practice.prompt.text.endswith("1 number is still hiding.")
    practice.mark("2")
    assert (practice.prompt.ask, practice.prompt.cells[2]) == (Ask.READ, Standing.HELPED)
    assert [it.response.judged.missed for it in household.store.answers.log(ada)] == [(2, 7)]


def test_on_a_pipe_each_question_takes_one_line(cli):
    ran = cli("practice", "--count", 12, typed="1\n" * 12)
    assert (len(questions_in(ran.out)), ran.out.count("\n> ")) == (12, 12)


def test_a_land_ends_in_a_game_that_need_only_be_played(household, ada):
    play_to_the_end(Practice(household, ada, count=30), Random(1))
    stop = waiting_games(household, ada)[0]
    play_to_the_end(lobby.start(household, suited.for_stop(household, ada, stop)), Random(1), 1.0)
    assert stop.key in earned_by(household, ada).passed


def test_the_log_is_replayed_in_the_order_of_its_times(household, ada, clock, open_household):
    attempts = []
    for day, correct in ((2, True), (3, True), (3650, True), (1, False), (4, True)):
        moment = FakeClock(clock.now() + timedelta(days=day - 5))
        attempts.append(attempt(ada, moment, SUM, correct=correct, seconds=2))
        window = open_household()
        window.store.answers.record(attempts[-1])
        in_order = Mastery.of(3, sorted(attempts, key=lambda it: it.at))
        assert snapshot.dump(window.mastery(ada)) == snapshot.dump(in_order)
        window.store.close()
    assert open_household().store.answers.count_unread(ada) == 1


def test_a_format_1_learner_lands_where_their_answers_put_them(cli, folder):
    folder.mkdir()
    shutil.copy(FORMAT_1, folder / "progress.db")
    call = ("--learner", "Example A")
    before = json.loads(cli("report", *call, "--format", "json").out)["path"]
    assert cli("practice", *call, "--count", 30, typed=Typist()).code == 0
    after = json.loads(cli("report", *call, "--format", "json").out)["path"]
    assert set() < set(before["passed"]) < set(after["passed"])
