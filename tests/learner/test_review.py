from collections import Counter
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from exercises.questions import CrossOff
from exercises.skills import SKILLS, fact_of
from exercises.thirteen_up.marking import Mark
from exercises.thirteen_up.solver import WayKind
from tests.benchmarks import replay
from tests.helpers import attempt
from tutor.learner.mastery import Mastery, SkillStatus
from tutor.learner.selection import Chooser


def practiced(mastery, clock, count, respond, skills=(), seed=1):
    """`respond` gives the fields of a response that differ from a quick, right one."""
    chooser, asked = Chooser(mastery, Random(seed), skills), []
    for number in range(count):
        asked.append(question := chooser.next(number % 10, 10, clock.today()))
        marks = tuple(map(Mark, question.answer)) if isinstance(question, CrossOff) else ()
        response = {"correct": True, "seconds": 2, "marks": marks} | respond(question)
        mastery.learn(attempt("a", clock, question, **response))
    return asked


def facts(questions):
    return [fact_of(question) for question in questions]


@pytest.mark.parametrize("trouble", [{"correct": False}, {"seconds": 15}, {"hint_level": 2}])
@pytest.mark.parametrize("skills", [(), ["multiply"]])
@pytest.mark.parametrize("seed", range(3))
def test_a_weak_fact_comes_back_within_ten_but_never_straight_away(clock, trouble, skills, seed):
    weak = []

    def respond(question):
        weak.append(weak[0] if weak else fact_of(question))
        return trouble if facts([question]) == weak[:1] else {}

    asked = facts(practiced(Mastery.of(3), clock, 60, respond, skills, seed))
    places = [place for place, fact in enumerate(asked) if fact == weak[0]] + [len(asked) + 1]
    assert all(2 <= later - earlier <= 10 for earlier, later in pairwise(places))


def test_a_mended_fact_returns_at_widening_gaps(clock):
    mastery, first = Mastery.of(3), clock.today()
    [fact] = facts(practiced(mastery, clock, 1, lambda _: {"correct": False}, ["multiply"]))
    practiced(mastery, clock, 10, lambda _: {}, ["multiply"])
    days = []
    for day in range(70):
        clock.wall += timedelta(days=1)
        if mastery.missed.due(["multiply"], mastery.total.asked, clock.today().toordinal()):
            assert fact in facts(practiced(mastery, clock, 2, lambda _: {}, ["multiply"], day))
            days.append((clock.today() - first).days)
    assert days == [1, 4, 11, 27, 62]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("weak", [(), ("7 × 8",), ("7 × 8", "6 × 9", "2 × 3")])
def test_a_learner_who_copes_meets_every_product(clock, seed, weak):
    asked = practiced(
        Mastery.of(3),
        clock,
        100,
        lambda it: {"correct": fact_of(it) not in weak},
        ["multiply"],
        seed,
    )
    assert len(set(facts(asked))) == 36


def test_a_weak_kind_of_way_brings_rolls_that_need_it(clock):
    def needs(question):
        return any(ways[0].kind is WayKind.THREE_DICE for ways in question.ways.values())

    def overlook(question):
        return {"marks": tuple(Mark(it) for it, ways in question.ways.items() if ways[0].size < 3)}

    asked = practiced(Mastery.of(3), clock, 60, overlook, ["13-up"])[10:]
    assert sum(map(needs, asked)) >= 0.8 * len(asked)


def test_a_named_mistake_leans_practice_toward_its_skill(clock):
    def counts(mistakes):
        runs = [
            practiced(
                Mastery.of(3), clock, 30, lambda _: {"mistakes": mistakes}, ["add", "subtract"], it
            )
            for it in range(10)
        ]
        return Counter(question.skill for run in runs for question in run)

    assert counts(("added-red",))["subtract"] > 1.15 * counts(())["subtract"]


def test_the_skill_map_moves_from_next_to_mastered(clock):
    mastery = Mastery.of(1)
    assert [mastery.stage(it) for it in ("add", "subtract", "root")] == [
        SkillStatus.NEXT,
        SkillStatus.LATER,
        SkillStatus.LATER,
    ]
    practiced(mastery, clock, 2, lambda _: {}, ["add"])
    assert [mastery.stage(it) for it in ("add", "subtract")] == [
        SkillStatus.GROWING,
        SkillStatus.NEXT,
    ]
    practiced(mastery, clock, 40, lambda _: {}, ["add"])
    assert (mastery.stage("add"), "subtract" in mastery.open_skills) == (SkillStatus.MASTERED, True)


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


@pytest.mark.parametrize("skills", [(), ["multiply"]])
@pytest.mark.parametrize("seed", range(4))
def test_a_burst_of_misses_all_come_back_within_ten(clock, skills, seed):
    missed = {}

    def respond(question):
        [fact] = facts([question])
        if fact and fact not in missed and len(missed) < 6:
            missed[fact] = question
            return {"correct": False}
        return {}

    asked = facts(practiced(Mastery.of(3), clock, 60, respond, skills, seed))
    assert len(missed) == 6
    for fact in missed:
        assert 2 <= asked[asked.index(fact) + 1 :].index(fact) + 1 <= 10


@pytest.mark.parametrize("seed", range(3))
def test_reviews_do_not_crowd_the_products_out_of_mixed_sets(clock, seed):
    weak = Random(seed).sample(sorted(SKILLS["multiply"].facts()), 3)
    asked = practiced(
        Mastery.of(3), clock, 400, lambda it: {"correct": facts([it])[0] not in weak}, seed=seed
    )
    products = [fact_of(it) for it in asked if it.skill == "multiply"]
    assert len(set(products[:100])) == 36


@pytest.mark.parametrize("grade", [0, 1, 2, 3, 6])
def test_an_expert_soon_meets_35_up_and_keeps_their_own_skill_on_the_way(clock, grade):
    asked = [it.skill for it in practiced(Mastery.of(grade), clock, 40, lambda _: {})]
    assert "35-up" in asked
    assert asked.count("add" if grade < 2 else "subtract" if grade == 2 else "multiply") >= 5


def test_the_bigger_boards_wait_for_sums_of_three_dice(clock):
    asked = practiced(Mastery.of(1), clock, 90, lambda it: {"correct": it.skill != "black-sum"})
    assert {"13-up", "21-up", "35-up"} & {it.skill for it in asked} == {"13-up"}


def test_a_missed_root_comes_up_more(clock):
    def count(right):
        def respond(question):
            return {"correct": right or 7 not in question.terms}

        runs = (practiced(Mastery.of(8), clock, 60, respond, ["root"], seed) for seed in range(5))
        return sum(7 in it.terms for run in runs for it in run)

    assert count(False) > 1.3 * count(True)


def test_stubborn_facts_do_not_trap_a_strong_learner_on_a_few_easy_questions(clock):
    weak = []

    def respond(question):
        if question.skill == "multiply" and len(set(weak)) < 3:
            weak.append(fact_of(question))
        return {"correct": facts([question])[0] not in weak}

    asked = practiced(Mastery.of(3), clock, 300, respond)
    assert len({fact_of(it) for it in asked if it.skill == "multiply"}) == 36
    assert sum(it.skill == "steal" for it in asked) <= len(asked) / 5
