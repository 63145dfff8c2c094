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
    way = way or worked_skill(question).strategy(question)
    if level <= NUDGE:
        return Hint(way.nudge)
    if isinstance(question, Puzzle):
        conclusion, *reasons = question.explanation
        return Hint(way.plan) if level == PLAN else Hint(conclusion, tuple(reasons))
    *first, last = way.steps
    if level == PLAN:
        picture = way.picture
        if isinstance(picture, NumberLine) and not picture.counts_hops:
            picture = replace(picture, hide_end=True)
        if isinstance(picture, Array | TenFrames):
            picture = picture._replace(unknown=_unknown_in(picture, question))
        to_finish = [f"{last.arithmetic} = ?"] if first else []
        return Hint(way.plan, (*map(str, first), *to_finish), picture)
    steps = tuple(map(str, way.steps))
    if isinstance(question, Compare):
        steps += (wording.answer(question),)
    return Hint(way.plan, steps, way.picture)


def _unknown_in(picture: Array | TenFrames, question: OneAnswer) -> str:
    """A picture of a division or of a hidden die has the answer as one of its parts."""
    if isinstance(picture, TenFrames):
        is_the_total = question.answer == picture.first + picture.more
        return "more" if question.answer == abs(picture.more) and not is_the_total else ""
    if question.answer == picture.groups * picture.size:
        return ""
    if question.answer == picture.groups:
        return "groups"
    return "size" if question.answer == picture.size else ""


def next_number(question: CrossOff, marked: Collection[int]) -> int | None:
    """The simplest number that is still to find."""
    left = {number: ways[0] for number, ways in question.ways.items() if number not in marked}
    return min(left, key=lambda number: left[number].effort, default=None)


def cross_off_hint(question: CrossOff, marked: Collection[int], level: int) -> Hint:
    """A hint toward `next_number`."""
    number = next_number(question, marked)
    if number is None:
        return Hint(_words("check" if level <= NUDGE else "all-found"))
    way = question.ways[number][0]
    if level <= NUDGE:
        return Hint(content.words("hints", "nudges", way.kind))
    lit = dice_used(question.dice, way)
    if level == PLAN:
        return Hint(_plan(way, [question.dice[place] for place in lit], marked), lit=lit)
    equation = way.equation if way.size > 1 else f"There is a {way.equation}"
    return Hint(_words("worked", equation=equation, number=number), lit=lit)


def dice_used(dice: Sequence[Die], way: Way) -> tuple[int, ...]:
    """The positions in the roll of the dice that a way uses."""
    wanted = [(Color.BLACK, value) for value in way.blacks]
    wanted += [(Color.RED, value) for value in way.reds]
    places = []
    for place, die in enumerate(dice):
        if (die.color, die.value) in wanted:
            wanted.remove((die.color, die.value))
            places.append(place)
    return tuple(places)


def _plan(way: Way, dice: Sequence[Die], marked: Collection[int]) -> str:
    """Build on a number already made where one die more will do; else name the dice."""
    if way.size > 2:
        for place, term in enumerate(way.terms):
            rest = way.terms[:place] + way.terms[place + 1 :]
            if sum(rest) in marked:
                made = Way(
                    tuple(term for term in rest if term > 0),
                    tuple(-term for term in rest if term < 0),
                )
                key = "build-add" if term > 0 else "build-subtract"
                return _words(key, made=made.equation, die=abs(term))
    return _words("one-die" if way.size == 1 else "use", dice=listed(dice))
