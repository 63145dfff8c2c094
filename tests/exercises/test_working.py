"""Target working, against a brute-force reading of its steps that owes nothing to the product's."""

from contextlib import suppress
from itertools import permutations, product
from random import Random

import pytest

from exercises.dice import Die
from exercises.errors import Refused
from exercises.puzzles.target import Target

KINDS = ["black-basic"] * 3 + ["red-basic"] * 2 + ["green"] * 2 + ["root", "square"]
WORK = {"+": int.__add__, "-": int.__sub__, "x": int.__mul__}


def random_working(rng):
    """Some dice, and steps that each join two numbers. Small faces make many numbers alike."""
    dice = [Die(kind, rng.randint(2, 4)) for kind in rng.sample(KINDS, 5)]
    numbers = []
    for die in rng.sample(dice, rng.randint(2, 4)):
        numbers.append(die.value**2 if die.color == "square" else die.value)
    steps = []
    if (
        square := next((die for die in dice if die.color == "square"), None)
    ) and rng.random() < 0.5:
        steps += [(square.value, "x", square.value)] * (square.value**2 in numbers)
    while len(numbers) > 1:
        second, first = sorted(numbers.pop(rng.randrange(len(numbers))) for _ in range(2))
        sign = rng.choice("+-x" if first > second else "+x")
        steps.append((first, sign, second))
        numbers.append(WORK[sign](first, second))
    return tuple(dice), steps, numbers[0]


def trees(steps, dice):
    """Every way to take each number for a die or an earlier step, using each of those once."""
    results = [WORK[sign](first, second) for first, sign, second in steps]
    worths = [die.value**2 if die.color == "square" else die.value for die in dice]
    choices = []
    for place, (first, sign, second) in enumerate(steps):
        sources = [
            [("die", at) for at, worth in enumerate(worths) if worth == number]
            + [("step", at) for at in range(place) if results[at] == number]
            for number in (first, second)
        ]
        squares = [at for at, die in enumerate(dice) if (die.color, die.value) == ("square", first)]
        as_a_square = [(("die", at),) for at in squares if (sign, second) == ("x", first)]
        choices.append([*product(*sources), *as_a_square])
    for reading in product(*choices):
        used = [source for sources in reading for source in sources]
        if len(set(used)) == len(used) and all(
            ("step", at) in used for at in range(len(steps) - 1)
        ):
            yield tree_of(("step", len(steps) - 1), reading, steps, dice)


def tree_of(source, reading, steps, dice):
    kind, at = source
    if kind == "die":
        return dice[at].color
    parts = [tree_of(part, reading, steps, dice) for part in reading[at]]
    return parts[0] if len(parts) == 1 else (steps[at][1], *parts)


def is_all_green(tree):
    return tree == "green" or (tree[0] == "x" and all(map(is_all_green, tree[1:])))


def is_legal(tree, is_taken_away=False):
    if isinstance(tree, str):
        return tree != "green" and (tree == "red") == is_taken_away
    sign, left, right = tree
    if sign != "x":
        return is_legal(left, is_taken_away) and is_legal(right, is_taken_away != (sign == "-"))
    if is_all_green(tree):
        return not is_taken_away
    return any(
        is_all_green(green) and is_legal(other, is_taken_away)
        for green, other in permutations((left, right))
    )


@pytest.mark.parametrize("seed", range(4))
def test_working_is_right_just_when_some_reading_of_it_is_legal(seed):
    rng = Random(seed)
    legal = 0
    for _ in range(400):
        dice, steps, target = random_working(rng)
        puzzle = Target(dice, 0, (target, 5, 2))
        typed = ", ".join(f"{a}{sign}{b}={WORK[sign](a, b)}" for a, sign, b in steps)
        expected = any(map(is_legal, trees(steps, dice)))
        legal += expected
        stars = None  # It reaches the target, so it is right or gets a prompt, and is never a miss.
        with suppress(Refused):
            stars = puzzle.stars(puzzle.read(typed))
        assert stars in ((1, 2) if expected else (None,)), (dice, typed)
    assert 50 < legal < 350
