"""The hint ladder: a nudge, then a strategy, then the worked answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import content
from exercises import wording
from exercises.dice import Color, Die
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, OneAnswer
from exercises.skills import worked_skill
from exercises.strategies import Array, NumberLine, Picture, Strategy, TenFrames
from exercises.thirteen_up.solver import Way

NUDGE = 1
PLAN = 2
WORKED = 3
_words = partial(content.words, "hints", "cross-off")


@dataclass(frozen=True, slots=True)
class Hint:
    """One rung of help: its words, and what to show beside them."""

    text: str
    steps: tuple[str, ...] = ()
    picture: Picture | None = None
    lit: tuple[int, ...] = ()
    """The positions of the dice in use."""


def total_hint(question: OneAnswer, level: int, way: Strategy | None = None) -> Hint:
    """The hint at this level of the ladder. It follows `way`, or else the usual strategy."""
    way = way or worked_skill(question).strategy(question)
    if level <= NUDGE:
        return Hint(way.nudge)
    if isinstance(question, Puzzle):
        conclusion, *reasons = question.explanation
        if level == PLAN:
            return Hint(way.plan)
        return Hint(conclusion, tuple(reasons))
    if level == PLAN:
        return _plan_hint(question, way)
    steps = tuple(map(str, way.steps))
    if isinstance(question, Compare):
        steps += (wording.answer(question),)
    return Hint(way.plan, steps, way.picture)


def _plan_hint(question: OneAnswer, way: Strategy) -> Hint:
    """The plan, with its steps and its picture, neither of which gives the answer away."""
    *earlier_steps, last_step = way.steps
    steps = [str(step) for step in earlier_steps]
    if earlier_steps:
        steps.append(f"{last_step.arithmetic} = ?")
    picture = way.picture
    if isinstance(picture, NumberLine) and not picture.counts_hops:
        picture = replace(picture, hide_end=True)
    if isinstance(picture, Array | TenFrames):
        picture = picture._replace(unknown=_unknown_in(picture, question))
    return Hint(way.plan, tuple(steps), picture)


def _unknown_in(picture: Array | TenFrames, question: OneAnswer) -> str:
    """The field of the picture that holds the answer, as for a division or a hidden die, or ""."""
    answer = question.answer
    if isinstance(picture, TenFrames):
        is_the_total = answer == picture.first + picture.more
        if answer == abs(picture.more) and not is_the_total:
            return "more"
        return ""
    if answer == picture.groups * picture.size:
        return ""
    if answer == picture.groups:
        return "groups"
    return "size" if answer == picture.size else ""


def next_number(question: CrossOff, marked: Collection[int]) -> int | None:
    """The simplest number that is still to find."""
    ways = question.ways
    unmarked = [number for number in ways if number not in marked]
    return min(unmarked, key=lambda number: ways[number][0].effort, default=None)


def cross_off_hint(question: CrossOff, marked: Collection[int], level: int) -> Hint:
    """A hint toward `next_number`."""
    number = next_number(question, marked)
    if number is None:
        key = "check" if level <= NUDGE else "all-found"
        return Hint(_words(key))
    way = question.ways[number][0]
    if level <= NUDGE:
        return Hint(content.words("hints", "nudges", way.kind))
    lit = dice_used(question.dice, way)
    if level == PLAN:
        lit_dice = [question.dice[place] for place in lit]
        return Hint(_cross_off_plan(way, lit_dice, marked), lit=lit)
    equation = way.equation if way.size > 1 else f"There is a {way.equation}"
    return Hint(_words("worked", equation=equation, number=number), lit=lit)


def dice_used(dice: Sequence[Die], way: Way) -> tuple[int, ...]:
    """The positions in the roll of the dice that a way uses."""
    wanted = [(Color.BLACK, value) for value in way.blacks]
    wanted += [(Color.RED, value) for value in way.reds]
    places = []
    for place, die in enumerate(dice):
        shown = die.color, die.value
        if shown in wanted:
            wanted.remove(shown)
            places.append(place)
    return tuple(places)


def _cross_off_plan(way: Way, dice: Sequence[Die], marked: Collection[int]) -> str:
    """Build on a number that is marked already, if one more die will do. Else name the dice."""
    if way.size == 1:
        return _words("one-die", dice=listed(dice))
    if way.size > 2:
        for place, term in enumerate(way.terms):
            rest = way.terms[:place] + way.terms[place + 1 :]
            if sum(rest) in marked:
                key = "build-add" if term > 0 else "build-subtract"
                return _words(key, made=_way_of(rest).equation, die=abs(term))
    return _words("use", dice=listed(dice))


def _way_of(terms: Sequence[int]) -> Way:
    blacks = tuple(term for term in terms if term > 0)
    reds = tuple(-term for term in terms if term < 0)
    return Way(blacks, reds)
