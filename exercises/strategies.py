"""The way a teacher would work each total, in steps built from the question's own numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations

import content
from exercises.color_up.scoring import BLACK_RANGE
from exercises.phrases import signed, sum_text
from exercises.questions import Compare, Form, Total


@dataclass(frozen=True, slots=True)
class Step:
    arithmetic: str
    value: int

    def __str__(self) -> str:
        return f"{self.arithmetic} = {signed(self.value)}"


@dataclass(frozen=True, slots=True)
class NumberLine:
    """Hops from each stop to the next."""

    stops: tuple[int, ...]
    hide_end: bool = False


@dataclass(frozen=True, slots=True)
class Array:
    """Groups of `size` dots. The first `known` groups are the easy part."""

    groups: int
    size: int
    known: int
    spare: int = 0
    """Groups that are made on the way, and then taken off."""


Picture = NumberLine | Array


@dataclass(frozen=True, slots=True)
class Strategy:
    nudge: str
    plan: str
    steps: tuple[Step, ...]
    picture: Picture | None = None


def strategy(question: Total | Compare) -> Strategy:
    if isinstance(question, Compare):
        return _compare(question)
    terms = question.terms
    match question.form:
        case Form.PRODUCT:
            return _multiply(*terms)
        case Form.SQUARE:
            nudge = _words("square", "nudge", side=terms[0])
            return replace(_multiply(terms[0], terms[0]), nudge=nudge)
        case Form.ROOT_SUM | Form.ROOT_PRODUCT:
            last = _sum(*terms) if question.form is Form.ROOT_SUM else _times(*terms)
            roots = [Step(f"√{term * term}", term) for term in dict.fromkeys(terms)]
            return _made("roots", [*roots, last], square=terms[0] ** 2)
    if len(terms) > 2:
        return _from_full(terms) if terms[-1] < 0 else _group(terms)
    if question.skill == "add" or (
        question.skill == "board-total" and min(terms) > 1 and max(terms) <= 13
    ):
        return _add(max(terms), min(terms))
    if question.skill == "subtract":
        return _subtract(terms[0], -terms[1])
    return _hop(*terms)


def _words(key: str, rung: str, **numbers: int | str) -> str:
    shown = {name: signed(it) if isinstance(it, int) else it for name, it in numbers.items()}
    return str(content.table("hints")["totals"][key][rung]).format(**shown)


def _made(
    key: str, steps: Sequence[Step], picture: Picture | None = None, /, **numbers: int | str
) -> Strategy:
    nudge, plan = (_words(key, rung, **numbers) for rung in ("nudge", "plan"))
    return Strategy(nudge, plan, tuple(steps), picture)


def _sum(*terms: int) -> Step:
    return Step(sum_text(terms), sum(terms))


def _times(groups: int, size: int) -> Step:
    return Step(f"{groups} × {size}", groups * size)


def _hops(start: int, *hops: int) -> tuple[list[Step], NumberLine]:
    stops = tuple(accumulate(hops, initial=start))
    return [_sum(stop, hop) for stop, hop in zip(stops, hops, strict=False)], NumberLine(stops)


def _add(big: int, small: int) -> Strategy:
    sizes = {"big": big, "small": small}
    if big == 10:
        return _made("add-to-ten", *_hops(big, small), **sizes)
    if big == small <= 5:
        return _made("double", [_sum(big, big)], Array(2, big, 1), **sizes)
    if big == small:
        base = 5 if big < 10 else 10
        rest = big - base
        steps = [_sum(base, base), _sum(rest, rest), _sum(2 * base, 2 * rest)]
        return _made("big-double", steps, base=base, rest=rest, **sizes)
    if big > 10:
        return _made("ten-and-ones", [_sum(big - 10, small), _sum(10, big - 10 + small)], **sizes)
    if big == small + 1 and small > 2:
        return _made("near-double", [_sum(small, small), _sum(2 * small, 1)], **sizes)
    if big + small <= 10:
        return _made("count-on", [_sum(big, small)], _hops(big, *[1] * small)[1], **sizes)
    need = 10 - big
    rest = small - need
    return _made("make-ten", *_hops(big, need, rest), need=need, rest=rest, **sizes)


def _subtract(start: int, taken: int) -> Strategy:
    sizes = {"start": start, "taken": taken}
    if start == 2 * taken:
        return _made("half", [_sum(start, -taken)], Array(2, taken, 1), **sizes)
    if taken <= 3:
        return _made("count-back", [_sum(start, -taken)], _hops(start, *[-1] * taken)[1], **sizes)
    if taken < 10 < start:
        steps = [_sum(10, -taken), _sum(start, -10), _sum(10 - taken, start - 10)]
        return _made("count-up-by-ten", steps, NumberLine((taken, 10, start)), **sizes)
    line = NumberLine(tuple(range(taken, start + 1)))
    return _made("count-up", [_sum(start, -taken)], line, **sizes)


def _hop(start: int, change: int) -> Strategy:
    """Add a number of any size and sign to a score."""
    end, way = start + change, 1 if change > 0 else -1
    sizes = {"start": start, "change": abs(change)}
    if end == 0:
        return _made("all-gone", *_hops(start, change))
    if start * end < 0:
        return _made("through-zero", *_hops(start, -start, end), **sizes)
    if min(start, end) < 0:
        return _made("below-zero", *_hops(start, change), **sizes)
    tens, ones = divmod(abs(change), 10)
    if tens and ones:
        return _made("tens-then-ones", *_hops(start, way * 10 * tens, way * ones), **sizes)
    to_ten = (-way * start) % 10
    if not tens and 0 < to_ten < ones:
        return _made("next-ten", *_hops(start, way * to_ten, way * (ones - to_ten)), **sizes)
    return _made("one-hop", *_hops(start, change), way="on" if way > 0 else "back", **sizes)


def _group(terms: tuple[int, ...]) -> Strategy:
    ordered = sorted(terms, reverse=True)
    if len(terms) > 5:
        return _pair_up(ordered)
    pairs = list(combinations(ordered, 2))
    choices = [
        *(("group-tens", pair) for pair in pairs if sum(pair) % 10 == 0),
        *(("group-double", pair) for pair in pairs if pair[0] == pair[1]),
        ("group-biggest", pairs[0]),
    ]
    key, (first, second) = choices[0]
    ordered.remove(first)
    ordered.remove(second)
    return _made(
        key, _hops(first, second, *ordered)[0], first=first, second=second, both=first + second
    )


def _pair_up(ordered: list[int]) -> Strategy:
    """A long sum, in pairs that make round numbers where they can."""
    rest, steps = list(ordered), []
    while len(rest) > 1:
        first = rest.pop(0)
        second = next((term for term in rest if (first + term) % 10 == 0), rest[-1])
        rest.remove(second)
        steps.append(_sum(first, second))
    last = _sum(*(step.value for step in steps), *rest)
    return _made("pair-up", [*steps, last], first=ordered[0])


def _from_full(terms: tuple[int, ...]) -> Strategy:
    left = _sum(*(-term for term in terms[1:]))
    return _made("from-full", [left, _sum(terms[0], -left.value)], full=terms[0])


def _multiply(first: int, second: int) -> Strategy:
    easiest_first = (1, 2, 10, 5, 9, 3, 4)
    groups = next((it for it in easiest_first if it in (first, second)), min(first, second))
    other = second if groups == first else first
    double, five, ten = _sum(other, other), _times(5, other), _times(10, other)
    match groups:
        case 1:
            key, known, steps = "times-one", 1, [_times(1, other)]
        case 2:
            key, known, steps = "times-two", 1, [double]
        case 3:
            key, known, steps = "times-three", 2, [double, _sum(double.value, other)]
        case 4:
            key, known, steps = "times-four", 2, [double, _sum(double.value, double.value)]
        case 5:
            key, known, steps = "times-five", 5, [ten, Step(f"half of {ten.value}", five.value)]
        case 9:
            key, known, steps = "times-nine", 9, [ten, _sum(ten.value, -other)]
        case 10:
            key, known, steps = "times-ten", 10, [ten]
        case _:
            key, known, easy = ("from-five", 5, five) if groups < 10 else ("from-ten", 10, ten)
            rest = _times(groups - known, other)
            steps = [easy, rest, _sum(easy.value, rest.value)]
    array = Array(groups, other, known, spare=10 - groups if groups in (5, 9) else 0)
    return _made(key, steps, array, other=other, more=groups - known)


def _compare(question: Compare) -> Strategy:
    green = _times(*question.greens)
    if not question.blacks:
        low, high = BLACK_RANGE[0], BLACK_RANGE[-1]
        return _made("range", [green], greens=green.arithmetic, low=low, high=high)
    black = _sum(*question.blacks)
    margin = _sum(max(green.value, black.value), -min(green.value, black.value))
    return _made("compare", [green, black, margin], greens=green.arithmetic)
