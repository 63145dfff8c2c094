"""Name the likely mistake behind a wrong answer, when exactly one kind fits it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product

import content
from exercises.dice import Color, values
from exercises.phrases import signed
from exercises.questions import PRODUCT, SUM, CrossOff, Total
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


def total_mistake(question: Total, given: int, unmet: Collection[str] = ()) -> Mistake | None:
    """The skill's own slips come first, and then the first that fits of those any total has.

    The kinds that are `unmet` are never named.
    """
    own, common = (
        [slip for slip in slips if slip.answer == given and slip.kind not in unmet]
        for slips in total_slips(question)
    )
    return _only_fit(own or common[:1], given)


@lru_cache(maxsize=512)
def total_slips(question: Total) -> tuple[Sequence[Slip], ...]:
    """Those that give a wrong answer: the skill's own, and those that any total has."""
    both = worked_skill(question).slips(question), _common_slips(question)
    return tuple([slip for slip in slips if slip.answer != question.answer] for slips in both)


def _common_slips(question: Total) -> Iterator[Slip]:
    answer = question.answer
    digits = str(abs(question.answer))
    sign = -1 if answer < 0 else 1
    for at, digit in enumerate(digits):
        for typed in filter(
            None, (digits[:at] + typo + digits[at + 1 :] for typo in ("", digit * 2))
        ):
            yield Slip("finger-slip", sign * int(typed))
    if len(digits) == 2 and "0" not in digits:
        yield Slip("reversed-digits", sign * int(digits[::-1]))
    yield from (Slip("one-too-many", answer + 1), Slip("one-too-few", answer - 1))
    if question.operation is SUM and len(question.terms) == 2:
        yield from _counted_just_one(*question.terms)
    if question.operation is PRODUCT:
        for table, step in product(sorted(question.terms, reverse=True), (2, -2, 3, -3)):
            if table and 2 <= (times := answer // table + step) <= 12:
                yield Slip("same-table", table * times, f"{table} × {times}")
    yield from (
        Slip("off-by-ten", answer + step) for step in (10, -10) if answer * (answer + step) > 0
    )
    if question.operation is SUM and len(terms := question.terms) == 2:
        yield from (Slip("gave-one-number", abs(term)) for term in terms)
        if min(terms) > 0 and max(terms) <= 12:
            yield Slip("multiplied-instead", terms[0] * terms[1], PRODUCT.text(terms))


def _counted_just_one(first: int, second: int) -> Iterator[Slip]:
    """The next number in counting, however many were to be counted on or back."""
    if min(first, second) > 1:
        yield Slip("next-number", max(first, second) + 1, str(max(first, second)))
    elif first > -second > 1:
        yield Slip("number-before", first - 1, str(first))


def mark_mistake(question: CrossOff, number: int) -> Mistake | None:
    """The mistake behind a false mark."""
    return _only_fit(mark_slips(question), number)


def explain_false(question: CrossOff, number: int) -> str:
    mistake = mark_mistake(question, number)
    return mistake.says if mistake else f"These dice can't make {number}."


def roll_mistakes(question: CrossOff, judged: Judged, *, finished: bool) -> tuple[str, ...]:
    """The kinds of mistake in a roll. Numbers missed in an unfinished roll do not count."""
    kinds = [mistake.kind for number in judged.false if (mistake := mark_mistake(question, number))]
    if finished and judged.found:
        kinds += _overlooked(question, set(judged.missed))
    return tuple(dict.fromkeys(kinds))


def numbers_left_out(question: CrossOff) -> dict[str, set[int]]:
    """For each kind of way that can be overlooked, the numbers that would then be missed."""
    left_out: dict[str, set[int]] = {
        "forgot-lone-red": set(),
        "forgot-to-add": set(),
        "red-unused": set(),
        "forgot-big-ways": set(),
    }
    for number, ways in question.ways.items():
        simplest = ways[0]
        if simplest.kind is WayKind.LONE_RED:
            left_out["forgot-lone-red"].add(number)
        if simplest.kind is WayKind.TWO_ADDED:
            left_out["forgot-to-add"].add(number)
        if all(way.blacks and way.reds for way in ways):
            left_out["red-unused"].add(number)
        if simplest.size >= 3:
            left_out["forgot-big-ways"].add(number)
    return left_out


def _overlooked(question: CrossOff, missed: set[int]) -> list[str]:
    """The kinds of way that were missed whole, if nothing else was missed."""
    ways = question.ways
    leaves_out = numbers_left_out(question)
    lone_red, taken, big = (
        leaves_out[kind] for kind in ("forgot-lone-red", "red-unused", "forgot-big-ways")
    )
    if missed and missed == leaves_out["forgot-to-add"]:
        return ["forgot-to-add"]
    if taken and taken <= missed and not (big - taken) & missed:
        if not taken - big:
            return []  # The same numbers need a red and three dice, so either could be the cause.
        overlooked = {"forgot-lone-red": lone_red, "red-unused": taken}
    else:
        overlooked = {"forgot-lone-red": lone_red, "forgot-big-ways": big}
    # A lone red that is also made another way may have been found that way.
    spare = {number for number in lone_red if ways[number][1:]}
    whole = {
        kind: numbers
        for kind, numbers in overlooked.items()
        if numbers & missed and numbers - spare <= missed
    }
    return list(whole) if missed <= set().union(*whole.values()) else []


def _only_fit(slips: Iterable[Slip], given: int) -> Mistake | None:
    fits: dict[str, str] = {}
    for kind, answer, working, _ in slips:
        if answer == given:
            fits.setdefault(kind, working)
    if len(fits) != 1:
        return None
    [(kind, working)] = fits.items()
    says = content.words("mistakes", kind, "says", given=signed(given), working=working)
    return Mistake(kind, says)


def mark_slips(question: CrossOff) -> Iterator[Slip]:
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
        yield Slip.taking_black(first, second)
        if len(reds) == 1:
            yield Slip.summing("added-red", first, second, reds[0])
    for first, second in combinations(reds, 2):
        yield Slip.summing("two-reds", first, second)
