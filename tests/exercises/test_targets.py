"""Target puzzles, against a search through every expression that owes nothing to the solver."""

from datetime import date
from functools import cache
from itertools import combinations
from random import Random

import pytest

from exercises.dice import STANDARD_DICE, Die, black, red
from exercises.errors import Refused
from exercises.hints import NUDGE, PLAN, WORKED, total_hint
from exercises.puzzles.target import TARGET_LEVELS, Target
from exercises.skills.puzzle import daily_puzzle
from exercises.target.solver import solve
from tests.exercises.test_teaching import assert_true
from tests.helpers import evaluate
from tutor.learner.model.rating import Rating

DICE = (black(10), black(5), red(3), Die("green", 4), Die("root", 7))
MAKE_33 = Target(DICE, 0, (33, 5, 4))


def every_expression(dice):
    """For each number, the fewest dice. It joins every two expressions with every sign."""

    @cache
    def made(hand):
        if len(hand) == 1:
            color, value = dice[hand[0]].color, dice[hand[0]].value
            return {
                (color if color in ("red", "green") else "sum", value ** (1 + (color == "square")))
            }
        found = set()
        for left in (it for size in range(1, len(hand)) for it in combinations(hand, size)):
            right = tuple(it for it in hand if it not in left)
            for kinds, a, b in (((x, y), a, b) for x, a in made(left) for y, b in made(right)):
                if kinds == ("sum", "sum"):
                    found.add(("sum", a + b))
                elif kinds == ("sum", "red"):
                    found.add(("sum", a - b))
                elif "green" in kinds and "red" not in kinds:
                    found.add(("sum", a * b))
        return found

    hands = (it for size in range(len(dice), 0, -1) for it in combinations(range(len(dice)), size))
    return {value: len(hand) for hand in hands for kind, value in made(hand) if kind == "sum"}


@pytest.mark.parametrize("size", range(2, 8))
def test_the_solver_agrees_with_brute_force(size):
    rng, kinds = Random(size), [*STANDARD_DICE.faces, "green", "red-basic"]
    for _ in range(25):
        dice = STANDARD_DICE.roll(rng.sample(kinds, size), rng)
        solved = solve(dice)
        assert {number: it.fewest for number, it in solved.items()} == every_expression(dice)
        for number, (fewest, _, way) in solved.items():
            assert not way or (evaluate(str(way)), len(way.dice)) == (number, fewest)


@pytest.mark.parametrize("level", TARGET_LEVELS)
def test_a_puzzle_is_as_hard_as_it_says_and_its_hints_climb(level):
    rng = Random(level)
    for puzzle in (Target.at(level, rng) for _ in range(8)):
        fewest = every_expression(puzzle.dice)[puzzle.target]
        assert (puzzle.effort, puzzle.stars(puzzle.read(puzzle.answer))) == (fewest, 2)
        assert fewest == 2 if level == 1 else fewest >= 5 * (level == 10)
        nudge, plan, worked = (total_hint(puzzle, it) for it in (NUDGE, PLAN, WORKED))
        assert len({nudge.text, plan.text}) == 2 and puzzle.answer not in nudge.text + plan.text
        assert_true(" ; ".join(worked.steps))
        assert worked.text.startswith(puzzle.answer)


@pytest.mark.parametrize(
    "typed",
    [
        "(10 − 3) × 4 + 5",
        "(10-3)x4+5",
        "5 + 4 * (10 - 3) = 33",
        "33 = 4(10-3)+5",
        "((10)-(3)) X 4 + (5)",
        "[10-3]*4+5",
        "(-3+10) times 4 plus 5",
        "10-3=7, 7x4=28, 28+5=33",
        "10-3=7x4=28+5",
        "(10-3) x 4 + 5 is 33",
        "33 is (10-3) x 4 + 5",
        "ten take away three makes seven, 7 times 4 equals 28 and 28 plus 5 is equal to 33",
        "(10-3)x4+5=7x4+5=28+5=33",
        "10-3=7, 4x7=28, 5+28=33",
        "10 - 3 = 7. 7 x 4 = 28. 28 + 5 = 33.",
        "10-3=7 then 7x4=28 and 28+5",
        "(black 10 - red 3) x green 4 + black 5",
    ],
)
def test_working_is_read_however_it_is_typed(typed):
    assert MAKE_33.stars(MAKE_33.read(typed)) == 2


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("10 x 3 + 5", "red 3 can only take away"),
        ("10 + 3", "red 3 can only take away"),
        ("10 + 4 + 5", "green 4 can only multiply"),
        ("10 x 5 - 7", "green die on one side"),
        ("10 - 5", "Only red dice take away"),
        ("10 - (5 - 3)", "Only red dice take away"),
        ("30 + 5", "No die shows 30"),
        ("10 + 10 + 10", "just once"),
        ("5 + 10 x 4", "makes 45. With no brackets"),
        ("sqrt(49) x 4 + 10", "makes 38"),
    ],
)
def test_working_that_makes_another_number_is_a_miss_and_is_told_why(typed, why):
    given = MAKE_33.read(typed)
    assert (MAKE_33.stars(given), why in MAKE_33.fault(given)) == (0, True)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("30 + 3", "No die shows 30"),
        ("(7 + 4) x 3", "can only"),
        ("10 x 4 - 7", "Only red dice take away"),
        ("10 + 10 + 10 + 3", "just once"),
        ("10 + 5 = 15", "That is true, but we need 33"),
        ("10 - 3 = 7, 7 x 4 = 28", "That is true, but we need 33"),
        ("33", "Show how you make it"),
        ("10 + 5 = 15, 7 x 4 + 5", "just one way|just once"),
        ("10-3=7, 7+7+7+7=28+5=33", "uses 7 too often"),
        ("(10-3)x4+5=33, 33-5=27, 33", "Put a sign|Check it again"),
    ],
)
def test_true_working_that_is_not_right_gets_a_prompt(typed, why):
    with pytest.raises(Refused, match=why):
        MAKE_33.read(typed)


@pytest.mark.parametrize("check", ["33", "33-5=28", "33-5=28, so 33"])
def test_working_may_be_checked_once_it_is_done(check):
    assert MAKE_33.stars(MAKE_33.read(f"10-3=7, 7x4=28, 28+5=33, {check}"))


@pytest.mark.parametrize(
    "typed",
    [
        "8x3+36+6+4-(4+9)",
        "4+9=13, 8x3=24, 24+36+6+4=70, 70-13",
        "6x6=36, (6 + 4) × 3 − 9 + 36",
        "(6+4)x3-9+6x6",
    ],
)
def test_reds_may_go_together_and_a_square_may_be_multiplied_out(cli, ada, typed):
    said = cli("puzzle", "--kind", "target", "--level", 8, "--seed", 1, typed=f"{typed}\n").out
    assert "You solved it" in said


def test_a_result_may_share_its_number_with_a_die():
    dice = (black(9), black(2), black(6), red(2), red(9), Die("green", 8), Die("green", 4))
    puzzle = Target(dice, 0, (40, 5, 3))
    assert puzzle.stars(puzzle.read("6-2=4, 9x4=36, 4+36=40"))


@pytest.mark.parametrize(
    "typed", ["", "(10-3", "10 3", "66 / 2", "10 +", "2**9**9", "()", "√50", "10-3=8x4", "(" * 999]
)
def test_what_is_not_working_is_no_wrong_answer(typed):
    with pytest.raises(Refused):
        MAKE_33.read(typed)


def test_right_working_with_a_wrong_result_gets_a_second_look():
    with pytest.raises(Refused, match="is not 34"):
        MAKE_33.read("(10-3)x4+5=34")
    assert "makes 15" in MAKE_33.fault(MAKE_33.read("10+5=33"))


def test_the_tip_names_just_the_colors_that_were_rolled():
    puzzle = Target((black(2), black(9), Die("green", 2)), 0, (22, 2, 3))
    assert puzzle.jobs == "Black adds. Green multiplies."


def test_any_legal_reading_counts_and_a_purple_die_has_two_names():
    twins = Target((black(4), Die("green", 4), red(4), Die("square", 7)), 0, (61, 5, 4))
    assert {twins.stars(twins.read(it)) for it in ("4x4-4+49", "7^2+4*4-4", "7²-4+4x4")} == {2}
    below_zero = Target((black(2), black(9), red(5), Die("green", 2)), 0, (3, 5, 4))
    assert below_zero.stars(below_zero.read("(2-5)x2+9"))


def test_the_last_stage_has_target_puzzles_of_the_day():
    days = [daily_puzzle(date(2026, 3, 2).toordinal() + it, 3) for it in range(42)]
    assert {it.grade for it in days if isinstance(it, Target)} == set(range(2, 9))


def test_a_rating_settles_where_three_in_four_are_solved():
    rating, rng, solved = Rating(), Random(1), []
    for day in range(400):
        solved.append(rng.random() < (0.95 if rating.level < 6 else 0.5))
        rating.learn(rating.level, solved[-1], day)
    assert 0.7 < sum(solved[50:]) / 350 < 0.8 and rating.level in (5, 6)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("10 and 4", "Put a sign"),
        ("(10-3)x4+5 is 34", "is not 34"),
        ("34=(10-3)x4+5", "is not 34"),
        ("(10-3)x4+5=-33", "is not −33"),
    ],
)
def test_working_in_doubtful_words_gets_no_verdict(typed, why):
    with pytest.raises(Refused, match=why):
        MAKE_33.read(typed)
