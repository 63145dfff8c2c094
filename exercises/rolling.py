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
            return Total("add" if len(dice) == 2 else "black-sum", SUM, shown, dice)
        case Color.RED:
            return Total("subtract", SUM, (shown[0], -shown[1]), dice)
        case Color.GREEN:
            return Total("multiply", PRODUCT, shown, dice)
        case Color.SQUARE:
            return Total("square", SQUARE, shown, dice)
        case Color.ROOTS:
            form = ROOT_PRODUCT if operator == "×" else ROOT_SUM
            return Total("root", form, shown, dice, operator)
        case _:
            assert_never(color)


def every_total(hands: Iterable[Sequence[str]], dice: DiceSet) -> Iterator[Total]:
    """For every way that each hand of dice can land."""
    for kinds in hands:
        for faces in product(*(dice.faces[kind] for kind in kinds)):
            yield dice_total(tuple(map(Die, kinds, faces)))


def round_score(rng: Random, dice: DiceSet) -> Total:
    """One player's roll in a round of Color Up."""
    return dice_total(dice.roll(HANDS[rng.choice((Color.BLACK, Color.GREEN))], rng))


def running_total(so_far: int, score: int, dice: tuple[Die, ...] = ()) -> Total:
    return Total("running-total", SUM, (so_far, score), dice)


def red_penalty(score: int, reds: tuple[Die, ...]) -> Total:
    return Total("red-penalty", SUM, (score, -sum(die.value for die in reds)), reds)


def board_totals(board: Board, crossed: Collection[int]) -> list[Total]:
    """The ways to total a board, shortest first: add it up, or take what is left from full."""
    left = [-number for number in board.numbers if number not in crossed]
    sums = [tuple(sorted(crossed)), (board.total, *left)]
    return [
        Total("board-total", SUM, terms, top=board.top)
        for terms in sorted(sums, key=len)
        if len(terms) > 1
    ]
