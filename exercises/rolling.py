"""Make a question of any skill from a roll of the real dice."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import product
from random import Random

from exercises.color_up.scoring import BLACK_RANGE, color_score, red_penalties
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet, Die, values
from exercises.questions import Compare, CrossOff, Form, Question, Total
from exercises.skills import SKILLS
from exercises.thirteen_up.boards import BOARDS, Board
from exercises.thirteen_up.solver import solve

_BASIC, _ADVANCED = "black-basic", "black-advanced"
_LONGEST_BOARD_SUM = 9


def roll_question(skill: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Question:
    """A question of this skill from a fair roll."""
    if top := SKILLS[skill].board:
        return CrossOff(skill, dice.roll(BOARDS[top].dice, rng), top)
    return _ROLLERS[skill](rng, dice)


def roll_two_blacks(rng: Random) -> CrossOff:
    """13 Up without its red die, for a child who so far only adds."""
    return CrossOff("13-up", STANDARD_DICE.roll((_BASIC, _ADVANCED), rng), 13)


@cache
def every_fact(skill: str, dice: DiceSet = STANDARD_DICE) -> dict[str, tuple[Total, ...]]:
    """Each fact that the dice can show, with the questions that ask it."""
    hands = {
        "add": product((_BASIC, _ADVANCED), repeat=2),
        "subtract": product((_BASIC, _ADVANCED), ("red-basic", "red-advanced")),
        "multiply": [HANDS[Color.GREEN]],
        "square": [HANDS[Color.SQUARE]],
    }
    facts: dict[str, dict[tuple[int, ...], Total]] = {}
    for kinds in hands[skill]:
        for faces in product(*(dice.faces[kind] for kind in kinds)):
            question = dice_total(tuple(map(Die, kinds, faces)))
            if question.fact and question.answer > 0:
                facts.setdefault(question.fact, {}).setdefault(faces, question)
    return {fact: tuple(questions.values()) for fact, questions in facts.items()}


def dice_total(dice: Sequence[Die], operator: str = "") -> Total:
    """The total of some dice, worked as their colors say."""
    dice = tuple(dice)
    shown = tuple(die.value for die in dice)
    match dice[-1].color:
        case Color.RED:
            return Total("subtract", Form.SUM, (shown[0], -shown[1]), dice)
        case Color.GREEN:
            return Total("multiply", Form.PRODUCT, shown, dice)
        case Color.SQUARE:
            return Total("square", Form.SQUARE, shown, dice)
        case Color.ROOTS:
            form = Form.ROOT_PRODUCT if operator == "×" else Form.ROOT_SUM
            return Total("root", form, shown, dice, operator)
    return Total("add" if len(dice) == 2 else "black-sum", Form.SUM, shown, dice)


def running_total(so_far: int, score: int, dice: tuple[Die, ...] = ()) -> Total:
    return Total("running-total", Form.SUM, (so_far, score), dice)


def red_penalty(score: int, reds: tuple[Die, ...]) -> Total:
    return Total("red-penalty", Form.SUM, (score, -sum(die.value for die in reds)), reds)


def board_totals(board: Board, crossed: Collection[int]) -> list[Total]:
    """The ways to total a board, shortest first: add it up, or take what is left from full."""
    left = [-number for number in board.numbers if number not in crossed]
    sums = [tuple(sorted(crossed)), (board.total, *left)]
    return [
        Total("board-total", Form.SUM, terms, top=board.top)
        for terms in sorted(sums, key=len)
        if len(terms) > 1
    ]


def _fact(skill: str) -> Callable[[Random, DiceSet], Total]:
    return lambda rng, _: rng.choice(rng.choice(list(every_fact(skill).values())))


def _black_sum(rng: Random, dice: DiceSet) -> Total:
    return dice_total(dice.roll(HANDS[Color.BLACK][: rng.choice((3, 4))], rng))


def _square(rng: Random, dice: DiceSet) -> Total:
    return dice_total(dice.roll(HANDS[Color.SQUARE], rng))


def _root(rng: Random, dice: DiceSet) -> Total:
    return dice_total(dice.roll(HANDS[Color.ROOTS], rng), rng.choice(dice.operators))


def _round(rng: Random, dice: DiceSet) -> Total:
    """One player's roll in a round of Color Up."""
    return dice_total(dice.roll(HANDS[rng.choice((Color.BLACK, Color.GREEN))], rng))


def _running_total(rng: Random, dice: DiceSet) -> Total:
    so_far = sum(_round(rng, dice).answer for _ in range(rng.choice((1, 1, 2, 3, 5, 8))))
    latest = _round(rng, dice)
    return running_total(so_far, latest.answer, latest.dice)


def _red_penalty(rng: Random, dice: DiceSet) -> Total:
    scores = [_round(rng, dice).answer for _ in range(rng.choice((2, 3)))]
    return red_penalty(scores[0], red_penalties(scores, dice.roll(HANDS[Color.RED], rng))[0])


def _board_total(rng: Random, dice: DiceSet) -> Total:
    while True:
        board = BOARDS[rng.choice((13, 13, 13, 21, 35))]
        rolls = [dice.roll(board.dice, rng) for _ in range(rng.randint(1, board.turns))]
        crossed = {number for roll in rolls for number in solve(roll, board.top)}
        question = board_totals(board, crossed)[0]
        if len(question.terms) <= _LONGEST_BOARD_SUM:
            return question


def _compare(rng: Random, dice: DiceSet) -> Compare:
    greens = dice.roll(HANDS[Color.GREEN], rng)
    # At black's very lowest total green can tie but not win, and no short answer is fair.
    on_the_edge = color_score(Color.GREEN, values(greens, Color.GREEN)) == BLACK_RANGE.start
    if rng.random() < 0.4 and not on_the_edge:
        return Compare("compare", greens)
    return Compare("compare", dice.roll(HANDS[Color.BLACK], rng) + greens)


def _steal(rng: Random, dice: DiceSet) -> CrossOff:
    """A roll that another player has marked. Now and then they have missed nothing."""
    roll = dice.roll(BOARDS[13].dice, rng)
    ways = solve(roll, 13)
    hardest_first = sorted(ways, key=lambda number: -ways[number][0].size + 2 * rng.random())
    missed = min(rng.choice((0, 1, 1, 1, 1, 2, 2, 2)), len(ways) - 1)
    return CrossOff("steal", roll, 13, frozenset(hardest_first[missed:]))


_ROLLERS: dict[str, Callable[[Random, DiceSet], Question]] = {
    "add": _fact("add"),
    "subtract": _fact("subtract"),
    "multiply": _fact("multiply"),
    "black-sum": _black_sum,
    "square": _square,
    "root": _root,
    "running-total": _running_total,
    "red-penalty": _red_penalty,
    "board-total": _board_total,
    "compare": _compare,
    "steal": _steal,
}
