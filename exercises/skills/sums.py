"""What the skills that add and take away have in common."""

from collections.abc import Iterator
from itertools import combinations

from exercises.questions import Total
from exercises.skills.base import Slip
from exercises.strategies import Strategy, hops, sum_step, worded

MANY_TERMS = range(2, 37)


def carries(terms: tuple[int, ...]) -> int:
    count = carried = 0
    for place in (1, 10):
        carried = (carried + sum(abs(term) // place % 10 for term in terms)) // 10
        count += carried
    return count


def sum_slips(question: Total) -> Iterator[Slip]:
    terms = question.terms
    answer = question.answer
    if len(terms) > 2:
        for term in terms[1:] if terms[-1] < 0 else terms:
            yield Slip("dropped-die", answer - term, str(abs(term)))
    if min(terms) > 0 and max(terms) >= 10:
        for tens in range(sum(term % 10 for term in terms) // 10):
            ones = Slip.summing("dropped-carry", *(term % 10 for term in terms))
            yield ones._replace(answer=answer - 10 * (tens + 1))
    if len(terms) == 2:
        yield from column_slips(*terms)
    if answer < 0:
        yield Slip("lost-minus", -answer)


def column_slips(start: int, change: int) -> Iterator[Slip]:
    """Working the tens and the ones apart, where the ones cross a ten."""
    (tens, ones) = divmod(start, 10)
    (other_tens, other_ones) = divmod(abs(change), 10)
    if start > -change > 0 and ones < other_ones:
        swapped = 10 * (tens - other_tens) + other_ones - ones
        yield Slip("smaller-from-larger", swapped, f"{other_ones} − {ones}")
    if min(start, change) > 0 and tens + other_tens and ones + other_ones >= 10:
        written = int(f"{tens + other_tens}{ones + other_ones}")
        yield Slip("side-by-side", written, f"{tens + other_tens} and {ones + other_ones}")


def change_score(start: int, change: int) -> Strategy:
    """Add a number of any size and sign to a score."""
    end = start + change
    way = 1 if change > 0 else -1
    sizes = {"start": start, "change": abs(change)}
    if end == 0:
        return worded("all-gone", *hops(start, change))
    if start * end < 0:
        return worded("through-zero", *hops(start, -start, end), **sizes)
    if min(start, end) < 0:
        return worded("below-zero", *hops(start, change), **sizes)
    tens, ones = divmod(abs(change), 10)
    if tens and ones:
        return worded("tens-then-ones", *hops(start, way * 10 * tens, way * ones), **sizes)
    to_ten = (-way * start) % 10
    if not tens and 0 < to_ten < ones:
        return worded("next-ten", *hops(start, way * to_ten, way * (ones - to_ten)), **sizes)
    return worded("one-hop", *hops(start, change), way="on" if way > 0 else "back", **sizes)


def add_many(terms: tuple[int, ...]) -> Strategy:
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
    steps, line = hops(first, second, *ordered)
    return worded(key, steps, line, first=first, second=second, both=first + second)


def _pair_up(ordered: list[int]) -> Strategy:
    """A long sum, in pairs that make round numbers where they can."""
    rest = list(ordered)
    steps = []
    while len(rest) > 1:
        first = rest.pop(0)
        second = next((term for term in rest if (first + term) % 10 == 0), rest[-1])
        rest.remove(second)
        steps.append(sum_step(first, second))
    last = sum_step(*(step.value for step in steps), *rest)
    return worded("pair-up", [*steps, last], first=ordered[0])
