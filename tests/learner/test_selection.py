"""What is asked, and in what order."""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from exercises.dice import Color, values
from exercises.path import HOMES, STOPS, questions_for, stops_for
from exercises.questions import CrossOff
from exercises.skills import SKILLS, fact_of
from exercises.thirteen_up.marking import Mark
from tests.benchmarks import course
from tests.benchmarks.memories import MEMORIES
from tests.helpers import attempt
from tutor.learner.model.mastery import Mastery
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.focus import Focus


def practiced(mastery, clock, count, respond=lambda _: {}, focus=None, a_day=40):
    """`respond` gives the fields of a response that differ from a quick, right one."""
    chooser, asked = Chooser(mastery, Random(1), focus or Focus()), []
    for number in range(count):
        clock.advance(24 * 3600 if number and not number % a_day else 5)
        asked.append(question := chooser.next(clock.today()))
        marks = tuple(map(Mark, question.answer)) if isinstance(question, CrossOff) else ()
        response = {"correct": True, "seconds": 2, "marks": marks} | respond(question)
        mastery.learn(attempt("a", clock, question, **response))
    return asked


def facts(questions):
    return list(filter(None, map(fact_of, questions)))


def slowly(_):
    return {"seconds": 9}


@pytest.mark.long
def test_a_month_makes_facts_fluent_without_discouraging():
    """The benchmark's first two measures, on one child of each kind and grade."""
    rows = {it: [course.learning(memory, it, 0) for memory in MEMORIES] for it in (1, 3)}
    gains = {grade: fmean(row["gain"] for row in some) for grade, some in rows.items()}
    assert all(gain > 8 for gain in gains.values())
    for some in rows.values():
        assert fmean(row["success"] for row in some) >= 0.8
        assert fmean(row["low days"] for row in some) <= 0.05
        assert min(row["rolls a day"] for row in some) >= 3


def test_misses_bring_easier_facts_until_success_is_back_near_the_floor(clock):
    """A child who can do only the easy half of the products, and never improves."""

    def respond(question):
        return {"correct": question.answer < 30, "seconds": 6}

    shares = []
    for gentler in (1, 0, -1):
        asked = practiced(Mastery(3), clock, 400, respond, Focus(("multiply",), gentler=gentler))
        shares.append(fmean(it.answer < 30 for it in asked[100:]))
    assert shares[0] > shares[1] > shares[2]
    assert shares[1] >= 0.77


@pytest.mark.parametrize(("grade", "first"), [(1, "count-on"), (2, "count-back"), (3, "times-2")])
def test_a_child_who_counts_meets_facts_in_a_teachers_order(clock, grade, first):
    met = dict.fromkeys(facts(practiced(Mastery(grade), clock, 300, slowly)))
    own = [it for it in met if it in HOMES and it.skill == STOPS[first].skill]
    in_order = [it for stop in STOPS.values() for it in stop.own_facts if it.skill == own[0].skill]
    assert (own, len(own) > 12) == (in_order[: len(own)], True)


def test_new_facts_come_a_few_at_a_time(clock):
    asked = practiced(Mastery(1), clock, 40, slowly)
    first_met = [facts(asked).index(fact) for fact in dict.fromkeys(facts(asked))]
    assert sum(place < 12 for place in first_met) <= 6
    assert all(facts(asked).count(fact) > 1 for fact in facts(asked)[:12])


def test_a_child_who_only_adds_gets_rolls_with_no_red_die(clock):
    asked = practiced(Mastery(1), clock, 200, slowly)
    rolls = [it for it in asked if isinstance(it, CrossOff)]
    assert (len(rolls) >= 25, any(values(it.dice, Color.RED) for it in rolls)) == (True, False)


@pytest.mark.parametrize("grade", [0, 1, 2, 3, 5])
@pytest.mark.long
def test_an_expert_is_soon_past_the_basics_and_in_time_passes_every_stop(clock, grade):
    mastery = Mastery(grade)
    practiced(mastery, clock, 60)
    journey = mastery.journey
    assert all(journey.is_passed(it) or it.is_behind(grade) for it in course.BASICS)
    asked = practiced(mastery, clock, 600 + 2 * len(SKILLS["divide"].all_facts()))
    assert all(journey.is_passed(it) for it in STOPS.values() if it.skill)
    assert len(facts(asked[-200:])) < 120
    windows = [it for it in asked if it.skill in ("21-up", "35-up")]
    assert {len(it.open) for it in windows} == {5, 6, 7}


@pytest.mark.parametrize("grade", [1, 2, 3])
def test_an_experts_slip_is_asked_again_without_a_check_of_its_whole_stop(clock, grade):
    mastery = Mastery(grade)
    stop = STOPS["through-ten"]
    slips = []

    def respond(question):
        if slips or fact_of(question) not in stop.facts:
            return {}
        slips.append(fact_of(question))
        return {"correct": False}

    asked = facts(practiced(mastery, clock, 60, respond))
    between = asked[asked.index(slips[0]) + 1 :]
    assert sum(it in stop.facts for it in between[: between.index(slips[0])]) <= 3
    assert mastery.journey.is_passed(stop)


@pytest.mark.parametrize("focus", [Focus(), Focus(("multiply",))])
def test_a_weak_fact_is_asked_more_and_flagged_but_never_twice_running(clock, focus):
    mastery = Mastery(3)
    asked = practiced(mastery, clock, 600, lambda it: {"correct": fact_of(it) != "6 × 7"}, focus)
    counts = Counter(facts(asked))
    usual = fmean(counts[it] for it in SKILLS["multiply"].facts() if it != "6 × 7")
    assert (counts["6 × 7"] >= 3 * usual, mastery.needs_practice) == (True, ["6 × 7"])
    assert all(first != second for first, second in pairwise(asked))


@pytest.mark.parametrize(
    ("tables", "count", "biggest"), [((), 36, 9), ((7,), 8, 9), ((12,), 11, 12), ((2, 11), 18, 11)]
)
def test_tables_keep_products_to_themselves(clock, tables, count, biggest):
    asked = practiced(Mastery(1), clock, 150, focus=Focus.of({}, ["multiply"], tables))
    assert (len(set(facts(asked))), max(max(it.terms) for it in asked)) == (count, biggest)
    assert all(set(tables) & set(it.terms) for it in asked if tables)


def test_a_parents_focus_and_switches_are_kept_to(clock):
    focus = Focus.of({"table:7": True, "skill:13-up": "off", "skill:square": "on"})
    asked = practiced(Mastery(1), clock, 120, slowly, focus)
    assert (
        {"multiply", "square"}
        <= {it.skill for it in asked} - {"13-up"}
        == {it.skill for it in asked}
    )
    assert all(7 in it.terms for it in asked if it.skill == "multiply")


def test_with_every_skill_off_there_is_still_practice(clock):
    assert facts(practiced(Mastery(1), clock, 9, focus=Focus(off=frozenset(SKILLS))))


@pytest.mark.parametrize("key", [key for key, it in STOPS.items() if it.skill])
def test_every_stop_can_be_practiced_and_passed(clock, key):
    stop, mastery = STOPS[key], Mastery(1)
    asked = practiced(mastery, clock, 40 if stop.facts else 8, focus=Focus(stop=stop))
    assert all(fact_of(it) in stop.facts or stop in stops_for(it) for it in asked)
    assert mastery.journey.is_passed(stop)
    assert all(map(questions_for, stop.facts))
