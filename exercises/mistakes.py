"""Name the likely mistake behind a wrong answer, when exactly one kind fits it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

import content
from exercises.dice import Color, values
from exercises.phrases import signed, sum_text
from exercises.questions import CrossOff, Form, Total
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.solver import WayKind

_Slip = tuple[str, int, str]
"""A kind of mistake, the answer it would give, and its working."""


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: str
    """A key of content/mistakes.toml."""
    says: str


def total_mistake(question: Total, given: int) -> Mistake | None:
    return None if given == question.answer else _only_fit(_total_slips(question), given)


def mark_mistake(question: CrossOff, number: int) -> Mistake | None:
    """The mistake behind a false mark."""
    return _only_fit(_mark_slips(question), number)


def explain_false(question: CrossOff, number: int) -> str:
    mistake = mark_mistake(question, number)
    return mistake.says if mistake else f"These dice can't make {number}."


def roll_mistakes(question: CrossOff, judged: Judged, *, finished: bool) -> tuple[str, ...]:
    """The kinds of mistake in a roll. What an unfinished roll left out is no mistake."""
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


def _only_fit(slips: Iterable[_Slip], given: int) -> Mistake | None:
    fits: dict[str, str] = {}
    for kind, answer, working in slips:
        if answer == given:
            fits.setdefault(kind, working)
    if len(fits) != 1:
        return None
    [(kind, working)] = fits.items()
    says = content.table("mistakes")[kind]["says"]
    return Mistake(kind, says.format(given=signed(given), working=working))


def _summed(kind: str, *terms: int) -> _Slip:
    return kind, sum(terms), sum_text(terms)


def _total_slips(question: Total) -> Iterator[_Slip]:
    terms, answer = question.terms, question.answer
    if question.form is Form.SQUARE:
        yield _summed("doubled", terms[0], terms[0])
        for side in (terms[0] - 1, terms[0] + 1):
            yield "neighbor-fact", side * side, f"{side}²"
    elif question.form in (Form.PRODUCT, Form.ROOT_PRODUCT):
        first, second = terms
        yield _summed("added-instead", first, second)
        for step in (-1, 1):
            yield "neighbor-fact", (first + step) * second, f"{first + step} × {second}"
            yield "neighbor-fact", first * (second + step), f"{first} × {second + step}"
    elif question.form is Form.SUM:
        yield from _sum_slips(question)
    if answer < 0:
        yield "lost-minus", -answer, ""


def _sum_slips(question: Total) -> Iterator[_Slip]:
    terms, answer = question.terms, question.answer
    if question.skill in ("subtract", "red-penalty"):
        yield _summed("added-red", terms[0], -terms[1])
    if question.skill == "add":
        yield _summed("subtracted-black", max(terms), -min(terms))
    if len(terms) > 2:
        for term in terms[1:] if terms[-1] < 0 else terms:
            yield "dropped-die", answer - term, str(abs(term))
    if min(terms) > 0 and max(terms) >= 10:
        for tens in range(sum(term % 10 for term in terms) // 10):
            yield "dropped-carry", answer - 10 * (tens + 1), ""


def _mark_slips(question: CrossOff) -> Iterator[_Slip]:
    """Slips with two dice, and on a small roll with three. With more, anything would fit."""
    blacks = sorted(values(question.dice, Color.BLACK), reverse=True)
    reds = sorted(values(question.dice, Color.RED), reverse=True)
    for black in blacks:
        for red in reds:
            yield _summed("added-red", black, red)
            yield _summed("black-from-red", red, -black)
        if blacks.count(black) == 1:
            yield _summed("die-twice", black, black)
    for first, second in combinations(blacks, 2):
        yield _summed("subtracted-black", first, -second)
        if len(reds) == 1:
            yield _summed("added-red", first, second, reds[0])
    for first, second in combinations(reds, 2):
        yield _summed("two-reds", first, second)
