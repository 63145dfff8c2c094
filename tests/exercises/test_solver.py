from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises import black, red, solve
from exercises.dice import STANDARD_DICE, Die
from exercises.thirteen_up.boards import BOARDS
from exercises.thirteen_up.solver import makeable, simplest_kinds
from tests.helpers import brute_force, evaluate

BASIC, ADVANCED = range(2, 10), range(6, 14)


def dice(blacks, reds):
    return [*map(black, blacks), *map(red, reds)]


def test_every_roll_of_13_up_matches_brute_force():
    rolls = list(product(BASIC, ADVANCED, BASIC))
    assert len(rolls) == 512
    for first, second, taken in rolls:
        assert list(solve(dice([first, second], [taken]))) == brute_force(
            [first, second], [taken], 13
        )


@given(
    st.lists(st.integers(2, 13), max_size=4),
    st.lists(st.integers(2, 13), max_size=3),
    st.sampled_from([10, 13, 21, 35]),
)
def test_any_roll_matches_brute_force_with_true_ways_simplest_first(blacks, reds, top):
    made = solve(dice(blacks, reds), top)
    assert list(made) == makeable(dice(blacks, reds), top) == brute_force(blacks, reds, top)
    assert simplest_kinds(dice(blacks, reds), top) == {it: made[it][0].kind for it in made}
    for number, ways in made.items():
        assert len(set(ways)) == len(ways)
        assert [way.size for way in ways] == sorted(way.size for way in ways)
        for way in ways:
            assert evaluate(str(way)) == number
            assert Counter(way.blacks) <= Counter(blacks)
            assert Counter(way.reds) <= Counter(reds)


@pytest.mark.parametrize(
    ("blacks", "reds", "top", "numbers"),
    [
        ([5, 10], [3], 13, [2, 3, 5, 7, 10, 12]),
        ([3, 6], [2], 13, [1, 2, 3, 4, 6, 7, 9]),
        ([2, 8, 13], [3, 4], 21, range(1, 22)),
        ([2, 9, 13, 13], [2, 3, 6], 35, range(1, 36)),
        ([9] * 4, [9] * 3, 35, [9, 18, 27]),
        ([2], [7], 13, [2, 7]),
        ([], [3, 4], 13, [3, 4]),
    ],
)
def test_known_rolls(blacks, reds, top, numbers):
    assert list(solve(dice(blacks, reds), top)) == list(numbers)


def test_board_totals():
    assert [board.total for board in BOARDS.values()] == [91, 231, 630]


def hands(kind, count):
    """Each different hand of like dice, with the number of orders it can land in."""
    for faces in combinations_with_replacement(STANDARD_DICE.faces[kind], count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        yield [Die(kind, face) for face in faces], orders


@pytest.mark.parametrize(
    ("top", "mean"), [(13, "605/128"), (21, "231327/16384"), (35, "12951347/524288")]
)
def test_mean_cross_offs_of_a_roll(top, mean):
    kinds = Counter(BOARDS[top].dice)
    total = sum(
        prod(orders for _, orders in roll)
        * len(makeable([it for hand, _ in roll for it in hand], top))
        for roll in product(*(hands(kind, count) for kind, count in kinds.items()))
    )
    assert Fraction(total, 8 ** kinds.total()) == Fraction(mean)
