"""What the skills that add and take away have in common."""

from collections.abc import Iterator
from itertools import combinations

from exercises.questions import Total
from exercises.skills.base import Slip
from exercises.strategies import Strategy, hops, sum_step, worded

MANY_TERMS = range(2, 37)


def carries(terms: tuple[int, ...]) -> int:
    """How much is carried out of the ones and the tens, when the terms' digits are added."""
    total_carried = 0
    carried = 0
    for place in (1, 10):
        digits = [abs(term) // place % 10 for term in terms]
        carried = (carried + sum(digits)) // 10
        total_carried += carried
    return total_carried


def sum_slips(question: Total) -> Iterator[Slip]:
    """Dropping a term, a carry or the minus sign, or mixing up the columns."""
    terms = question.terms
    answer = question.answer
    if len(terms) > 2:
        # In taking away, the first term is the one to start from, so it is never dropped.
        droppable = terms[1:] if terms[-1] < 0 else terms
        for term in droppable:
            yield Slip("dropped-die", answer - term, str(abs(term)))
    if min(terms) > 0 and max(terms) >= 10:
        ones = [term % 10 for term in terms]
        carried_tens = sum(ones) // 10
        for dropped_tens in range(1, carried_tens + 1):
            slip = Slip.summing("dropped-carry", *ones)
            yield slip._replace(answer=answer - 10 * dropped_tens)
    if len(terms) == 2:
        yield from column_slips(*terms)
    if answer < 0:
        yield Slip("lost-minus", -answer)


def column_slips(start: int, change: int) -> Iterator[Slip]:
    """The slips of working the tens and the ones apart, where the ones cross a ten."""
    tens, ones = divmod(start, 10)
    other_tens, other_ones = divmod(abs(change), 10)
    is_taking_away = start > -change > 0
    if is_taking_away and ones < other_ones:
        # Such as 42 − 17 = 35, from 7 − 2 in the ones.
        swapped = 10 * (tens - other_tens) + other_ones - ones
        yield Slip("smaller-from-larger", swapped, f"{other_ones} − {ones}")
    is_adding = start > 0 and change > 0
    all_tens = tens + other_tens
    all_ones = ones + other_ones
    if is_adding and all_tens and all_ones >= 10:
        # Such as 27 + 15 = 312, from 3 tens and 12 ones.
        written = int(f"{all_tens}{all_ones}")
        yield Slip("side-by-side", written, f"{all_tens} and {all_ones}")


def change_score(start: int, change: int) -> Strategy:
    """The strategy for adding a number of any size and sign to a score."""
    key, lengths = _hops_for(start, change)
    steps, line = hops(start, *lengths)
    if key == "all-gone":
        return worded(key, steps, line)
    blanks: dict[str, int | str] = {"start": start, "change": abs(change)}
    if key == "one-hop":
        blanks["way"] = "on" if change > 0 else "back"
    return worded(key, steps, line, **blanks)


def _hops_for(start: int, change: int) -> tuple[str, list[int]]:
    """How to split a change of score into hops: the key of its hints, and each hop's length."""
    end = start + change
    if end == 0:
        return "all-gone", [change]
    crosses_zero = start * end < 0
    if crosses_zero:
        return "through-zero", [-start, end]
    if min(start, end) < 0:
        return "below-zero", [change]
    sign = 1 if change > 0 else -1
    tens, ones = divmod(abs(change), 10)
    if tens and ones:
        return "tens-then-ones", [sign * 10 * tens, sign * ones]
    to_next_ten = (-sign * start) % 10
    if not tens and 0 < to_next_ten < ones:
        rest = ones - to_next_ten
        return "next-ten", [sign * to_next_ten, sign * rest]
    return "one-hop", [change]


def add_many(terms: tuple[int, ...]) -> Strategy:
    """The strategy for three terms or more: start with a good pair, and add the rest in turn."""
    biggest_first = sorted(terms, reverse=True)
    if len(terms) > 5:
        return _pair_up(biggest_first)
    key, first, second = _pair_to_start_with(biggest_first)
    biggest_first.remove(first)
    biggest_first.remove(second)
    steps, line = hops(first, second, *biggest_first)
    return worded(key, steps, line, first=first, second=second, both=first + second)


def _pair_to_start_with(biggest_first: list[int]) -> tuple[str, int, int]:
    """Two terms that make a round number, or else a double, or else the two biggest.

    They come after the key of their hints.
    """
    pairs = list(combinations(biggest_first, 2))
    for first, second in pairs:
        if (first + second) % 10 == 0:
            return "group-tens", first, second
    for first, second in pairs:
        if first == second:
            return "group-double", first, second
    first, second = pairs[0]
    return "group-biggest", first, second


def _pair_up(biggest_first: list[int]) -> Strategy:
    """A long sum, in pairs that make round numbers where they can."""
    rest = list(biggest_first)
    steps = []
    while len(rest) > 1:
        first = rest.pop(0)
        partners = [term for term in rest if (first + term) % 10 == 0]
        second = partners[0] if partners else rest[-1]
        rest.remove(second)
        steps.append(sum_step(first, second))
    pair_totals = [step.value for step in steps]
    steps.append(sum_step(*pair_totals, *rest))
    return worded("pair-up", steps, first=biggest_first[0])
