"""What counts as known, passed and mastered."""

from random import Random

import pytest

from exercises.path import STOPS, questions_for
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from exercises.thirteen_up.marking import Mark
from tests.benchmarks import replay
from tests.helpers import attempt
from tutor.learner.model.mastery import Mastery, SkillStatus

FACT, DAY = Fact.of("multiply", "7 × 8"), 24 * 3600
QUICK, SLOW, WRONG = {"seconds": 2}, {"seconds": 14}, {"seconds": 2, "correct": False}


def answered(clock, days, facts=(FACT,), mastery=None):
    """Each day is a list of how each fact goes, each time that it is asked."""
    mastery = mastery or Mastery(3)
    for day in days:
        clock.advance(DAY)
        for how in day:
            for fact in facts:
                mastery.learn(
                    attempt("a", clock, questions_for(fact)[0], **{"correct": True} | how)
                )
    return mastery


@pytest.mark.parametrize(
    ("days", "known"),
    [
        ([[QUICK] * 2] * 3, True),
        ([[QUICK] * 30], False),
        ([[SLOW] * 3] * 9, False),
        ([[WRONG, QUICK, QUICK, QUICK]] * 9, False),
        ([[QUICK | {"hint_level": 1}] * 3] * 9, False),
        ([[QUICK | {"helped": True}] * 3] * 9, False),
        ([[WRONG] * 3] * 3 + [[QUICK]] * 2, False),
        ([[WRONG] * 3] * 3 + [[QUICK] * 3] * 4, True),
        ([[QUICK] * 2] * 3 + [[WRONG]], False),
        ([[{"seconds": 70}, QUICK, QUICK]] * 5, False),
        ([[QUICK] * 2] * 3 + [[{"seconds": 5400}]], True),
    ],
)
def test_known_is_right_unaided_and_quick_on_separate_days(clock, days, known):
    assert (FACT in answered(clock, days).known(clock.today())) is known


def test_a_known_fact_can_later_need_a_refresh_but_its_gold_stays(clock):
    stop = STOPS["times-7"]
    mastery = answered(clock, [[QUICK]] * 3, stop.facts)
    assert (len(mastery.known(clock.today())), mastery.journey.is_gold(stop)) == (8, True)
    clock.advance(700 * DAY)
    assert (len(mastery.known(clock.today())) < 8, mastery.journey.is_gold(stop)) == (True, True)


@pytest.mark.parametrize(("thinking", "known"), [("usual", 0), ("longer", 1), ("off", 2)])
def test_a_parent_can_allow_more_time(clock, thinking, known):
    mastery = answered(clock, [[{"seconds": 7}] * 2] * 3, mastery=Mastery(3, thinking))
    answered(clock, [[SLOW] * 2] * 3, [Fact.of("multiply", "6 × 8")], mastery)
    assert len(mastery.known(clock.today())) == known


def test_no_skill_is_mastered_on_a_corner_of_its_facts(clock):
    mastery = answered(clock, [[QUICK] * 3] * 5, STOPS["times-2"].facts)
    assert mastery.status("multiply", clock.today()) is SkillStatus.GROWING
    answered(clock, [[QUICK]] * 3, SKILLS["multiply"].facts(), mastery)
    assert mastery.status("multiply", clock.today()) is SkillStatus.MASTERED


def test_a_slow_child_passes_on_accuracy(clock):
    stop = STOPS["count-on"]
    journey = answered(clock, [[SLOW] * 2], stop.facts, Mastery(1)).journey
    assert (journey.is_passed(stop), journey.is_gold(stop)) == (True, False)


def test_after_five_days_on_one_stop_the_next_opens_too(clock):
    mastery, opened = Mastery(1), []
    for _ in range(6):
        answered(clock, [[WRONG]], STOPS["count-on"].facts[:1], mastery)
        day = clock.today().toordinal()
        opened.append(
            [STOPS[it] in mastery.journey.open_stops(day) for it in ("doubles", "ten-pairs")]
        )
    assert opened == [[False, False]] * 5 + [[True, False]]


def test_the_replay_predicts_each_row_before_seeing_it(tmp_path, capsys):
    def predicted(last):
        rows = [
            "learner,op,a,b,correct,seconds",
            "a,x,7,8,0,",
            "b,x,7,8,1,2.5",
            f"a,x,8,7,{last},3",
        ]
        (tmp_path / "in.csv").write_text("\n".join(rows))
        replay.main([str(tmp_path / "in.csv"), "--predictions", str(tmp_path / "out")])
        return [float(line) for line in (tmp_path / "out").read_text().split()]

    first, second, third = predicted(1)
    assert first == second > third == predicted(0)[2]
    assert "log loss" in capsys.readouterr().out


def test_a_fact_just_learned_fades_sooner_than_one_that_has_lasted(clock):
    learning = [[SLOW] * 2, [QUICK] * 3, [QUICK] * 3, [QUICK] * 3]
    for days, still_known in ((learning, False), ([*learning, *[[]] * 9, [QUICK]], True)):
        mastery = answered(clock, days)
        assert FACT in mastery.known(clock.today())
        clock.advance(6 * DAY)
        assert (FACT in mastery.known(clock.today())) is still_known


def test_three_dice_stops_take_a_number_made_with_three(clock):
    mastery, rng = Mastery(3), Random(1)
    for _ in range(60):
        roll = SKILLS["13-up"].roll(rng)
        marks = tuple(Mark(number) for number, ways in roll.ways.items() if ways[0].size < 3)
        mastery.learn(attempt("a", clock, roll, marks=marks, correct=len(marks) == len(roll.ways)))
    assert not any(mastery.journey.is_passed(STOPS[it]) for it in ("all-three", "whole-search"))
