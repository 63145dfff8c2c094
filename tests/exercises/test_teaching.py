import re
from itertools import product
from random import Random

import pytest

import content
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet, Die
from exercises.habits import HABITS
from exercises.hints import NUDGE, PLAN, WORKED, cross_off_hint, next_number, total_hint
from exercises.mistakes import mark_mistake, roll_mistakes, total_mistake
from exercises.questions import SQUARE, SUM, Compare, CrossOff, Total
from exercises.repairs import repair_strategy
from exercises.rolling import board_totals, dice_total, running_total
from exercises.skills import SKILLS
from exercises.skills.puzzle import daily_puzzle
from exercises.strategies import Array, NumberLine, TenFrames
from exercises.thirteen_up.boards import BOARDS
from exercises.thirteen_up.marking import judge
from tests.helpers import evaluate, roll

EQUATION = re.compile(r"((?:half of )?[−√]?\d+²?(?: [−+×÷] [−√]?\d+)*) = (−?\d+)")
HOPS = re.compile(r"hops of (\d+) to (\d+) = (\d+)")


def numbers_in(text):
    return {int(it.replace("−", "-")) for it in re.findall(r"−?\d+", text)}


def assert_true(text):
    for size, end, hops in HOPS.findall(text):
        assert int(size) * int(hops) == int(end), text
    for arithmetic, value in EQUATION.findall(HOPS.sub("", text)):
        assert evaluate(arithmetic) == evaluate(value), text


def every_roll(kinds):
    faces = product(*(STANDARD_DICE.faces[kind] for kind in kinds))
    return [tuple(map(Die, kinds, it)) for it in faces]


def listed_questions(skill):
    """Every question where there are few enough, and else a sweep over their numbers."""
    blacks, roots, greens = (HANDS[it] for it in (Color.BLACK, Color.ROOTS, Color.GREEN))
    if skill in [key for key, it in SKILLS.items() if it.facts()]:
        widest = DiceSet(STANDARD_DICE.faces | {"square": tuple(range(1, 16))}, ("+",))
        facts = {**SKILLS[skill].all_facts(), **SKILLS[skill].facts(widest)}
        return [it for ways in facts.values() for it in ways]
    match skill:
        case "black-sum":
            return [dice_total(it) for it in every_roll(blacks[:3]) + every_roll(blacks)]
        case "root":
            faces = product(range(1, 13), repeat=2)
            return [dice_total(list(map(Die, roots, it)), sign) for it in faces for sign in "+−×"]
        case "compare":
            by_total = {sum(die.value for die in it): it for it in every_roll(blacks)}
            hands = product([(), *by_total.values()], every_roll(greens))
            return [Compare(skill, black + green) for black, green in hands]
        case "running-total":
            pairs = product(range(-45, 130), range(-31, 82))
            return [running_total(*it) for it in pairs if all(it)]
        case "red-penalty":
            pairs = product(range(1, 226), range(4, 32))
            return [Total(skill, SUM, (score, -reds)) for score, reds in pairs]
        case "board-total":
            rng = Random(skill)
            return [
                it
                for board in BOARDS.values()
                for size in range(2, board.top)
                for it in board_totals(board, rng.sample(board.numbers, size))
            ]
        case "13-up":
            return [CrossOff(skill, it, 13) for it in every_roll(BOARDS[13].dice)]
    return []


def questions(skill):
    rng, count = Random(skill), 150 if SKILLS[skill].board else 600
    return [SKILLS[skill].roll(rng) for _ in range(count)] + listed_questions(skill)


@pytest.mark.parametrize(
    "skill",
    [
        key
        for key, it in SKILLS.items()
        if not it.board and key not in ("steal", "puzzle", "bigger")
    ],
)
def test_every_hint_is_true_and_the_first_keeps_the_answer_back(skill):
    for question in questions(skill):
        nudge, plan, worked = (total_hint(question, level) for level in (NUDGE, PLAN, WORKED))
        for hint in (nudge, plan, worked):
            assert_true(" ; ".join([hint.text, *hint.steps]))
        assert (nudge.steps, nudge.picture, "=" in nudge.text) == ((), None, False)
        if not isinstance(question, Total):
            assert worked.steps[-1].lower() == str(question.answer)
            continue
        assert all(EQUATION.fullmatch(it) or it.startswith("hops") for it in worked.steps)
        assert "?" not in nudge.text + plan.text
        assert evaluate(worked.steps[-1].split(" = ")[1]) == question.answer
        given = (
            {abs(it) for it in numbers_in(question.arithmetic)}
            if skill not in [key for key, it in SKILLS.items() if it.facts()]
            else {1}
        )
        assert question.answer not in numbers_in(nudge.text) - given
        if isinstance(line := worked.picture, NumberLine):
            assert question.answer == (len(line.stops) - 1 if line.counts_hops else line.stops[-1])
            assert plan.picture.hide_end is not line.counts_hops
        if isinstance(frames := worked.picture, TenFrames):
            assert question.answer == frames.more + frames.first * (skill != "hidden-die")
            assert frames.first + max(frames.more, 0) <= 20
        if isinstance(array := worked.picture, Array) and "÷" in question.arithmetic:
            assert (array.groups, array.size) == (question.answer, question.terms[1])
        elif isinstance(array, Array):
            assert array.groups * array.size == question.answer


@pytest.mark.parametrize("skill", ["13-up", "21-up", "35-up", "steal"])
def test_cross_off_hints_lead_truly_to_every_number(skill):
    for question in questions(skill):
        marked = set()
        while (number := next_number(question, marked)) is not None:
            nudge, plan, worked = (
                cross_off_hint(question, marked, it) for it in (NUDGE, PLAN, WORKED)
            )
            assert (numbers_in(nudge.text), nudge.lit) == (set(), ())
            assert_true(f"{plan.text} {worked.text}")
            lit = [question.dice[place] for place in worked.lit]
            assert number in CrossOff(skill, tuple(lit), question.top).answer
            marked.add(number)
        assert marked == question.answer
        assert "no more" not in cross_off_hint(question, marked, NUDGE).text


def test_every_strategy_is_used_and_every_page_is_true():
    def shape(text):
        return re.sub(
            r"Turn it around.*?\. |{\w+}|−?\d+|\b(on|back)\b| more groups?|add|multiply", "", text
        )

    totals = [key for key, skill in SKILLS.items() if not skill.board and key != "steal"]
    used = {shape(total_hint(it, PLAN).text) for key in totals for it in questions(key)[:3000]}
    repairs = [repair_strategy(it, Total("subtract", SUM, (13, -5))) for it in HABITS]
    used |= {shape(it.plan) for it in repairs} | {shape(total_hint(daily_puzzle(1, 0), PLAN).text)}
    plans = [it["plan"] for it in content.table("hints")["totals"].values() if "plan" in it]
    plans += [row["plan"] for row in content.table("hints")["puzzles"].values() if "plan" in row]
    assert set(map(shape, plans)) == used
    for key in content.table("games"):
        page = content.page(f"rules/{key}")
        assert_true(page)
        assert ("Our rule" in page, "choking" in page, "{{" in page) == (True, True, False)


def product_of(first, second):
    return dice_total([Die("green", first), Die("green", second)])


@pytest.mark.parametrize(
    ("question", "given", "kind"),
    [
        (product_of(7, 8), 15, "added-instead"),
        (product_of(7, 8), 48, "neighbor-fact"),
        (product_of(7, 8), 54, None),
        (product_of(2, 4), 6, None),
        (product_of(7, 8), 40, "same-table"),
        (product_of(7, 8), 65, "reversed-digits"),
        (product_of(7, 8), 5, "finger-slip"),
        (product_of(7, 8), 566, "finger-slip"),
        (product_of(7, 8), 46, "off-by-ten"),
        (Total("add", SUM, (8, 5)), 14, "one-too-many"),
        (Total("subtract", SUM, (13, -5)), 7, "one-too-few"),
        (Total("subtract", SUM, (9, -4)), 9, "red-unused"),
        (Total("square", SQUARE, (8,)), 16, "doubled"),
        (Total("subtract", SUM, (10, -3)), 13, "added-red"),
        (Total("red-penalty", SUM, (6, -11)), 5, "lost-minus"),
        (Total("black-sum", SUM, (4, 7, 6, 13)), 23, "dropped-die"),
        (running_total(87, 24), 101, "dropped-carry"),
    ],
)
def test_a_total_mistake_is_named_only_when_one_fits(question, given, kind):
    mistake = total_mistake(question, given)
    assert (mistake and mistake.kind) == kind


@pytest.mark.parametrize(
    ("question", "number", "kind"),
    [
        (roll([5, 10], [3]), 8, "added-red"),
        (roll([4, 13], [2]), 9, "subtracted-black"),
        (roll([2, 13], [7]), 5, "black-from-red"),
        (roll([9, 12, 13], [2, 3], 21), 5, "two-reds"),
        (roll([4, 13], [2]), 8, "die-twice"),
        (roll([5, 10], [3]), 1, None),
    ],
)
def test_a_false_mark_is_named(question, number, kind):
    mistake = mark_mistake(question, number)
    assert (mistake and mistake.kind) == kind
    assert not mistake or "looks like" in mistake.says


@pytest.mark.parametrize(
    ("missed", "kinds"),
    [
        ({3}, ("forgot-lone-red",)),
        ({12}, ("forgot-big-ways",)),
        ({7, 12}, ()),
        ({2, 7, 12}, ("red-unused",)),
    ],
)
def test_what_was_forgotten_is_named(missed, kinds):
    question = roll([5, 10], [3])
    judged = judge(question, question.answer - missed)
    assert roll_mistakes(question, judged, finished=True) == kinds
    assert roll_mistakes(question, judged, finished=False) == ()
