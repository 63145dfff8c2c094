from random import Random

import pytest

from exercises import wording
from exercises.answers import read_entries, read_number, read_result
from exercises.dice import STANDARD_DICE
from exercises.questions import Compare, CrossOff
from exercises.skills import SKILLS
from exercises.thirteen_up.marking import judge
from exercises.thirteen_up.review import Standing, advice, lay_out
from tests.helpers import answer_to, roll


def rolled(skill, count=150):
    rng = Random(skill)
    return [SKILLS[skill].roll(rng) for _ in range(count)]


@pytest.mark.parametrize("skill", SKILLS)
def test_the_answer_is_what_the_words_ask_for(skill):
    for question in rolled(skill):
        assert question.skill == skill
        assert SKILLS[skill].could_ask(question), "It could not be read back. See `term_counts`."
        for die in question.dice:
            # Taking away from the teens needs a bigger die, and says so.
            assert die.value in STANDARD_DICE.faces[die.kind] or "made up" in wording.tip(question)
        typed = answer_to(wording.line(question))
        if isinstance(question, CrossOff):
            assert {entry.number for entry in read_entries(typed)} == question.answer
        elif skill == "puzzle":
            assert question.stars(question.read(typed))
        elif isinstance(question, Compare):
            assert read_result(typed, with_margin=bool(question.blacks)) == question.answer
        else:
            assert read_number(typed) == question.answer


def test_each_skill_has_its_whole_variety():
    assert len(SKILLS) == 19
    assert len(SKILLS["multiply"].facts()) == 36
    assert {len(it.terms) for it in rolled("black-sum")} == {3, 4}
    assert {it.operator for it in rolled("root")} == set("+−×")
    assert {it.answer < 0 for it in rolled("red-penalty")} == {True, False}
    assert {91, 231, 630, 2} <= {it.terms[0] for it in rolled("board-total")}
    assert {"black", "green", "can't tell"} == {
        it.answer.side for it in rolled("compare") if not it.blacks
    }
    assert {len(it.answer) for it in rolled("steal")} == {0, 1, 2}


def test_turned_around_products_are_one_fact():
    assert {it.arithmetic for it in SKILLS["multiply"].facts()["7 × 8"]} == {"7 × 8", "8 × 7"}


def test_a_review_lays_out_every_way_by_number_of_dice():
    question = roll([5, 10], [3])
    judged = judge(question, [2, 3, 5, 7, 8, 10])
    assert (judged.missed, judged.false) == ((12,), (8,))
    shown = {
        it.title: [(line.text, line.standing) for line in it.lines]
        for it in lay_out(question, judged)
    }
    assert list(shown) == ["One die", "Two dice", "All three"]
    assert ("10 + 5 = 15, too big", Standing.OPEN) in shown["Two dice"]
    assert shown["All three"] == [("10 + 5 − 3 = 12", Standing.MISSED)]
    assert "three dice" in advice(question, judged.missed)


def test_a_big_board_is_reviewed_by_its_misses():
    question = roll([2, 8, 13], [3, 4], 21)
    [column] = lay_out(question, judge(question, set(range(1, 22)) - {21, 8}))
    assert [line.text for line in column.lines] == ["black 8", "13 + 8 = 21"]
