"""A true statement is never stored as a miss, and a false one is never taken as right."""

import re
from contextlib import suppress
from math import prod
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.answers import read_entries
from exercises.dice import Color, values
from exercises.errors import Refused
from exercises.questions import Compare, CrossOff, Total
from exercises.skills import SKILLS, worked_skill
from exercises.skills.divide import quotient
from exercises.skills.puzzle import KINDS
from exercises.thirteen_up.marking import numbers_worked
from tests.helpers import FakeClock, brute_force, evaluate, roll
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.activities.tasks.total import TotalTask

SEEDS = st.integers(0, 10**9)
TOTALS = [key for key, skill in SKILLS.items() if isinstance(skill.roll(Random(1)), Total)]
ONE_ANSWER = [key for key, skill in SKILLS.items() if not skill.uses_board]
INVERSES = {"+": "−", "−": "+", "×": "÷", "÷": "×"}
SPELLINGS = [
    {},
    {" ": "", "×": "x", "÷": "/", "−": "-"},
    {"×": "*", "²": "^2", "√": "sqrt "},
    {"×": "times", "÷": "divided by", "+": "plus", "=": "is", ",": " and"},
    {"×": "groups of", "÷": "shared by", "+": "add", "=": "makes", "−": "takeaway"},
    {"=": "equals", "−": "minus", "²": " squared", ",": "."},
]


def verdict(question, text):
    """What would be stored: "right", "miss", or nothing at all for a "prompt"."""
    task = TotalTask(question, FakeClock(), ())
    try:
        task.check(text)
    except Refused:
        assert task.response().typed == ()
        return "prompt"
    return "right" if task.response().unaided else "miss"


def as_typed(text, rng):
    for ours, theirs in rng.choice(SPELLINGS).items():
        text = text.replace(ours, theirs)
    return text


def written(number):
    return str(number).replace("-", "−")


def ways_to_say(question, number):
    """The question with this number for its answer, in each form that a child uses."""
    said = written(number)
    if question.skill == "bigger":
        [other] = set(question.terms) - {number} or {number}
        return [said, f"{said} > {other}", f"{other} < {said}"]
    left, right = question.equation(said).split(" = ")
    forms = [said, f"? = {said}", f"{left} = {right}", f"{right} = {left}", f"({left}) = {right}"]
    if pair := re.fullmatch(r"(\d+) ([+−×÷]) (\d+)", left):
        first, sign, second = pair.groups()
        inverse = INVERSES[sign]
        if not (inverse == "÷" and second == "0"):
            forms.append(f"{right} {inverse} {second} = {first}")
        if sign in "+×":
            forms.append(f"{second} {sign} {first} = {right}")
        else:
            forms.append(f"{second} {inverse} {right} = {first}")
    if question.operation.key == "sum" and len(question.terms) > 2:
        forms += in_steps(question.terms, said)
    if question.skill == "square":
        side = question.terms[0]
        forms += [f"{side} × {side} = {said}", f"{said} ÷ {side} = {side}"]
    if question.skill == "root":
        first, second = question.terms
        sign = "+" if question.operation.key == "root-sum" else "×"
        forms.append(f"{first} {sign} {second} = {said}")
    return forms


def in_steps(terms, said):
    """A term at a time: as separate steps, and as one line that runs on."""
    changes = [f"{'+' if term > 0 else '−'} {abs(term)}" for term in terms[1:]]
    results = [written(sum(terms[:count])) for count in range(1, len(terms))] + [said]
    steps = zip(results, changes, results[1:], strict=False)
    run_on = "".join(
        f" {change} = {result}" for change, result in zip(changes, results[1:], strict=True)
    )
    return [", ".join(f"{a} {change} = {b}" for a, change, b in steps), results[0] + run_on]


@pytest.mark.parametrize("skill", TOTALS)
@given(seed=SEEDS)
def test_the_true_answer_is_right_in_every_form(skill, seed):
    rng = Random(seed)
    question = SKILLS[skill].roll(rng)
    for form in ways_to_say(question, question.answer):
        assert verdict(question, as_typed(form, rng)) == "right", form


@pytest.mark.parametrize("skill", TOTALS)
@given(seed=SEEDS)
def test_a_wrong_answer_is_right_in_no_form_and_a_miss_in_the_plain_ones(skill, seed):
    rng = Random(seed)
    question = SKILLS[skill].roll(rng)
    wrong = question.answer + rng.choice([*range(-10, 0), *range(1, 11)])
    if skill == "bigger":
        wrong = min(question.terms)
    verdicts = [verdict(question, as_typed(it, rng)) for it in ways_to_say(question, wrong)]
    assert "right" not in verdicts
    assert set(verdicts[: 3 if skill == "bigger" else 5]) == {"miss"}


@pytest.mark.parametrize("skill", TOTALS)
@given(seed=SEEDS)
def test_no_part_of_what_was_typed_is_passed_over(skill, seed):
    rng = Random(seed)
    question = SKILLS[skill].roll(rng)
    answer = written(question.answer)
    other = question.answer + rng.randint(1, 9)
    fact = question.equation(answer)
    for false in (f"{fact}.5", f"{fact} + 1", f"{fact}, {other}", f"1 + 1 = 3, ? = {answer}"):
        assert verdict(question, false) == "prompt", false
    assert verdict(question, f"it can't make {answer}") == "prompt"
    if skill != "bigger":
        assert verdict(question, f"{fact}, so {answer}") == "right"


@pytest.mark.parametrize(
    ("terms", "typed", "expected"),
    [
        ((7, 5), "5=3+2, 7+3=10, 10+2=12", "right"),
        ((7, 5), "7+3=10 10+2=12 12", "right"),
        ((7, 5), "7 and 3 make 10 and 2 make 12", "right"),
        ((6, 6), "double 6 is 12", "right"),
        ((6, 4, 13), "10+13=23", "right"),
        ((91, -1, -6, -12), "91-19=72", "right"),
        ((7, 5), "7+3=11", "prompt"),
        ((6, 4, 13), "6+4=11", "prompt"),
        ((7, 5), "7+?=13", "prompt"),
        ((7, 5), "7+3=10, 10+2=13", "miss"),
        ((7, 5), "7+5=?, ?=13", "miss"),
    ],
)
def test_steps_along_the_way(terms, typed, expected):
    assert verdict(Total("add", SKILLS["add"].operations[0], terms), typed) == expected


@pytest.mark.parametrize("skill", TOTALS)
@given(seed=SEEDS)
def test_the_steps_that_our_own_hints_teach_are_right(skill, seed):
    question = SKILLS[skill].roll(Random(seed))
    steps = ", ".join(map(str, worked_skill(question).strategy(question).steps))
    is_in_words = re.search("[a-z]", steps)
    assert verdict(question, steps) == ("prompt" if is_in_words else "right"), steps


def random_statement(numbers, rng, error=0):
    """One or two steps, of the question's numbers and others. The last is out by `error`."""
    steps = []
    result = rng.choice(numbers)
    for _ in range(rng.randint(1, 2)):
        arithmetic = f"{written(result)} {rng.choice('+−×')} {rng.choice([*numbers, 1, 2, 10])}"
        result = evaluate(arithmetic)
        steps.append([arithmetic, result])
    steps[-1][1] += error
    return ", ".join(f"{arithmetic} = {written(result)}" for arithmetic, result in steps)


@pytest.mark.parametrize("skill", [*ONE_ANSWER, *KINDS])
@given(seed=SEEDS)
def test_no_true_statement_is_a_miss_and_no_false_one_is_right(skill, seed):
    rng = Random(seed)
    question = SKILLS["puzzle"].roll_kind(skill, rng) if skill in KINDS else SKILLS[skill].roll(rng)
    line = SKILLS[question.skill].in_one_line(question)
    numbers = [int(digits) for digits in re.findall(r"\d+", f"{line} {question.answer}")]
    for _ in range(5):
        true = as_typed(random_statement(numbers, rng), rng)
        assert verdict(question, true) != "miss", true
        false = as_typed(random_statement(numbers, rng, rng.choice((-2, -1, 1, 10))), rng)
        assert verdict(question, false) != "right", false


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("9x8=72", "right"),
        ("72/9=8", "right"),
        ("72 ÷ 8 = 9 because 9 x 8 = 72", "right"),
        ("9+1=10", "prompt"),
        ("8+1=9", "prompt"),
        ("4+5=9", "prompt"),
        ("72-8=64", "prompt"),
        ("9=9", "prompt"),
        ("72/8", "prompt"),
        ("8/72=9", "prompt"),
        ("9x8=71", "prompt"),
        ("7x8=72", "miss"),
        ("72/8=8", "miss"),
    ],
)
def test_72_divided_by_8(typed, expected):
    assert verdict(quotient(8, 9), typed) == expected


def test_a_miss_is_named_by_the_number_in_the_answers_place():
    task = TotalTask(quotient(8, 9), FakeClock(), ())
    task.check("7x8=72")
    assert (task.slip().text.startswith("You said 7."), task.response().first_number) == (True, 7)


def test_a_true_fact_of_another_kind_is_no_answer():
    five_and_none = Total("zero-one", SKILLS["add"].operations[0], (5, 0))
    below_zero = Total("red-penalty", SKILLS["add"].operations[0], (5, -12))
    assert (verdict(five_and_none, "5x0=0"), verdict(below_zero, "12-5=7")) == ("prompt", "prompt")


@given(seed=SEEDS)
def test_who_wins_may_come_with_its_working(seed):
    question = SKILLS["compare"].roll(Random(seed))
    assert isinstance(question, Compare)
    first, second = question.greens
    side = question.answer.side
    if question.blacks:
        low, high = sorted((prod(question.greens), sum(question.blacks)))
        true, false = (f"{side} {high} - {low} = {high - low + error}" for error in (0, 1))
    else:
        true, false = (f"{first}x{second}={first * second + error}, {side}" for error in (0, 1))
    assert (verdict(question, true), verdict(question, false) != "right") == ("right", True)


@pytest.mark.parametrize("skill", ["13-up", "21-up", "35-up"])
@given(seed=SEEDS)
def test_a_rolls_working_marks_its_number_however_it_is_written(skill, seed):
    rng = Random(seed)
    question = SKILLS[skill].roll(rng)
    assert isinstance(question, CrossOff)
    blacks, reds = values(question.dice, Color.BLACK), values(question.dice, Color.RED)
    terms = [blacks[0], *rng.sample([*blacks[1:], *(-red for red in reds)], 2)]
    number = sum(terms)
    whole = "".join(f"{term:+}" for term in terms)[1:]
    for form in (whole, f"{whole}={number}", f"{number} is {whole}", *in_steps(terms, number)):
        task = CrossOffTask(question, FakeClock())
        with suppress(Refused):
            task.mark(form)
        assert task.judged.false == (), form
        assert (number in task.numbers) == (number in brute_force(blacks, reds, question.top)), form


def test_on_a_board_a_step_goes_on_from_one_typed_before():
    task = CrossOffTask(roll([5, 10], [3]), FakeClock())
    with pytest.raises(Refused, match="not on the board"):
        task.mark("10+5=15")
    assert task.mark("15-3=12")[0] == [12]


def test_two_reds_are_added_only_on_the_way_to_taking_them_away():
    dice = roll([13, 8], [3, 4], 21).dice
    assert numbers_worked(dice, read_entries("3+4=7, 13-7=6")) == [6]
    with pytest.raises(Refused, match="need a black die"):
        numbers_worked(dice, read_entries("3+4=7, 13-3=10"))


@given(st.text() | st.text("0123456789+-x/=()², .√^?"), st.sampled_from(ONE_ANSWER), SEEDS)
def test_any_text_gets_a_verdict_or_a_prompt(text, skill, seed):
    assert verdict(SKILLS[skill].roll(Random(seed)), text) in ("right", "miss", "prompt")
