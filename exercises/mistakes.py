"""Name the likely mistake behind a wrong answer, when exactly one kind fits it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

import content
from exercises.dice import Color, values
from exercises.phrases import signed
from exercises.questions import CrossOff, Total
from exercises.skills import worked_skill
from exercises.skills.base import Slip
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.solver import WayKind


@dataclass(frozen=True, slots=True)
class Mistake:
    """The likely cause of a wrong answer, and what to say about it."""

    kind: str
    """A key of content/mistakes.toml."""
    says: str


def total_mistake(question: Total, given: int) -> Mistake | None:
    return (
        None
        if given == question.answer
        else _only_fit(worked_skill(question).slips(question), given)
    )


def mark_mistake(question: CrossOff, number: int) -> Mistake | None:
    """The mistake behind a false mark."""
    return _only_fit(_mark_slips(question), number)


def explain_false(question: CrossOff, number: int) -> str:
    mistake = mark_mistake(question, number)
    return mistake.says if mistake else f"These dice can't make {number}."


def roll_mistakes(question: CrossOff, judged: Judged, *, finished: bool) -> tuple[str, ...]:
    """The kinds of mistake in a roll. Numbers missed in an unfinished roll do not count."""
    kinds = [it.kind for number in judged.false if (it := mark_mistake(question, number))]
    if finished and judged.found:
        ways = question.ways
        forgotten = {
            "forgot-lone-red": {it for it in ways if ways[it][0].kind is WayKind.LONE_RED},
            "forgot-big-ways": {it for it in ways if ways[it][0].size >= 3},
        }
        # A lone red that is also made another way may have been found that way.
        spare = {it for it in forgotten["forgot-lone-red"] if ways[it][1:]}
        missed = set(judged.missed)
        whole = {kind: it for kind, it in forgotten.items() if it & missed and it - spare <= missed}
        if missed <= set().union(*whole.values()):
            kinds += whole
    return tuple(dict.fromkeys(kinds))


def _only_fit(slips: Iterable[Slip], given: int) -> Mistake | None:
    fits: dict[str, str] = {}
    for kind, answer, working in slips:
        if answer == given:
            fits.setdefault(kind, working)
    if len(fits) != 1:
        return None
    [(kind, working)] = fits.items()
    says = content.words("mistakes", kind, "says", given=signed(given), working=working)
    return Mistake(kind, says)


def _mark_slips(question: CrossOff) -> Iterator[Slip]:
    """Slips with two dice, and on a small roll with three. With more, anything would fit."""
    blacks = sorted(values(question.dice, Color.BLACK), reverse=True)
    reds = sorted(values(question.dice, Color.RED), reverse=True)
    for black in blacks:
        for red in reds:
            yield Slip.summing("added-red", black, red)
            yield Slip.summing("black-from-red", red, -black)
        if blacks.count(black) == 1:
            yield Slip.summing("die-twice", black, black)
    for first, second in combinations(blacks, 2):
        yield Slip.summing("subtracted-black", first, -second)
        if len(reds) == 1:
            yield Slip.summing("added-red", first, second, reds[0])
    for first, second in combinations(reds, 2):
        yield Slip.summing("two-reds", first, second)
