"""The totals that dice and boards make, in games and in practice."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import assert_never

from exercises.dice import HANDS, Color, DiceSet, Die
from exercises.questions import PRODUCT, ROOT_PRODUCT, ROOT_SUM, SQUARE, SUM, Total
from exercises.thirteen_up.boards import Board

BLACKS = ("black-basic", "black-advanced")


def dice_total(dice: Sequence[Die], operator: str = "") -> Total:
    """The total of some dice, worked as their colors say."""
    dice = tuple(dice)
    shown = tuple(die.value for die in dice)
    match color := dice[-1].color:
        case Color.BLACK:
            skill = "add" if len(dice) == 2 else "black-sum"
            return Total(skill, SUM, shown, dice)
        case Color.RED:
            return Total("subtract", SUM, (shown[0], -shown[1]), dice)
        case Color.GREEN:
            return Total("multiply", PRODUCT, shown, dice)
        case Color.SQUARE:
            return Total("square", SQUARE, shown, dice)
        case Color.ROOTS:
            operation = ROOT_PRODUCT if operator == "×" else ROOT_SUM
            return Total("root", operation, shown, dice, operator)
        case _:
            assert_never(color)


def every_total(hands: Iterable[Sequence[str]], dice: DiceSet) -> Iterator[Total]:
    """The total for every way that each hand of dice can land."""
    for kinds in hands:
        faces_of_each_die = [dice.faces[kind] for kind in kinds]
        for faces in product(*faces_of_each_die):
            yield dice_total(tuple(map(Die, kinds, faces)))


def round_score(rng: Random, dice: DiceSet) -> Total:
    """One player's roll in a round of Color Up."""
    color = rng.choice((Color.BLACK, Color.GREEN))
    return dice_total(dice.roll(HANDS[color], rng))


def running_total(so_far: int, score: int, dice: tuple[Die, ...] = ()) -> Total:
    return Total("running-total", SUM, (so_far, score), dice)


def red_penalty(score: int, reds: tuple[Die, ...]) -> Total:
    penalty = sum(die.value for die in reds)
    return Total("red-penalty", SUM, (score, -penalty), reds)


def board_totals(board: Board, crossed: Collection[int]) -> list[Total]:
    """The ways to total a board, shortest first: add it up, or take what is left from full."""
    left = [-number for number in board.numbers if number not in crossed]
    adding_up = tuple(sorted(crossed))
    taking_from_full = (board.total, *left)
    sums = sorted([adding_up, taking_from_full], key=len)
    return [Total("board-total", SUM, terms, top=board.top) for terms in sums if len(terms) > 1]
