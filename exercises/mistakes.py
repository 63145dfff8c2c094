"""Name the likely mistake behind a wrong answer, when exactly one kind fits it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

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
    """The likely mistake behind a wrong total. The kinds that are `unmet` are never named.

    The skill's own slips are tried first. If none fits, the first common slip that fits is named.
    """

    def fitting(slips: Sequence[Slip]) -> list[Slip]:
        return [slip for slip in slips if slip.answer == given and slip.kind not in unmet]

    own_slips, common_slips = total_slips(question)
    candidates = fitting(own_slips) or fitting(common_slips)[:1]
    return _only_fit(candidates, given)


@lru_cache(maxsize=512)
def total_slips(question: Total) -> tuple[Sequence[Slip], Sequence[Slip]]:
    """The slips that give a wrong answer: the skill's own, and those common to every total."""
    answer = question.answer
    skill = worked_skill(question)
    own = [slip for slip in skill.slips(question) if slip.answer != answer]
    common = [slip for slip in _common_slips(question) if slip.answer != answer]
    return own, common


def _common_slips(question: Total) -> Iterator[Slip]:
    """The slips that are not special to a skill. Where several fit, the first is named."""
    answer = question.answer
    terms = question.terms
    is_a_sum_of_two = question.operation is SUM and len(terms) == 2
    yield from _typing_slips(answer)
    yield Slip("one-too-many", answer + 1)
    yield Slip("one-too-few", answer - 1)
    if is_a_sum_of_two:
        yield from _counted_just_one(*terms)
    if question.operation is PRODUCT:
        yield from _same_table_slips(question)
    for wrong in (answer + 10, answer - 10):
        has_the_same_sign = answer * wrong > 0
        if has_the_same_sign:
            yield Slip("off-by-ten", wrong)
    if is_a_sum_of_two:
        for term in terms:
            yield Slip("gave-one-number", abs(term))
        if min(terms) > 0 and max(terms) <= 12:
            yield Slip("multiplied-instead", PRODUCT.value(terms), PRODUCT.text(terms))


def _typing_slips(answer: int) -> Iterator[Slip]:
    """The right answer with a digit dropped or doubled, or with its two digits swapped."""
    digits = str(abs(answer))
    sign = -1 if answer < 0 else 1
    for place, digit in enumerate(digits):
        before = digits[:place]
        after = digits[place + 1 :]
        if before or after:
            yield Slip("finger-slip", sign * int(before + after))
        doubled = before + digit * 2 + after
        yield Slip("finger-slip", sign * int(doubled))
    if len(digits) == 2 and "0" not in digits:
        yield Slip("reversed-digits", sign * int(digits[::-1]))


def _same_table_slips(question: Total) -> Iterator[Slip]:
    """The products that are two or three places away in either factor's times table."""
    for table in sorted(question.terms, reverse=True):
        if table == 0:
            continue
        other_factor = question.answer // table
        for places_away in (2, -2, 3, -3):
            times = other_factor + places_away
            if 2 <= times <= 12:
                yield Slip("same-table", table * times, f"{table} × {times}")


def _counted_just_one(first: int, second: int) -> Iterator[Slip]:
    """The slip of counting on or back by just one, however many were to be counted."""
    if min(first, second) > 1:
        bigger = max(first, second)
        yield Slip("next-number", bigger + 1, str(bigger))
    elif first > -second > 1:
        yield Slip("number-before", first - 1, str(first))


def mark_mistake(question: CrossOff, number: int) -> Mistake | None:
    """The mistake behind a false mark."""
    return _only_fit(mark_slips(question), number)


def explain_false(question: CrossOff, number: int) -> str:
    """What to say of a false mark: its likely mistake, or just that it cannot be made."""
    mistake = mark_mistake(question, number)
    return mistake.says if mistake else f"These dice can't make {number}."


def roll_mistakes(question: CrossOff, judged: Judged, *, finished: bool) -> tuple[str, ...]:
    """The kinds of mistake in a roll. Numbers missed in an unfinished roll do not count."""
    kinds = []
    for number in judged.false:
        if mistake := mark_mistake(question, number):
            kinds.append(mistake.kind)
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
    """The kinds of way whose numbers were all missed, if together they explain every miss."""
    left_out = numbers_left_out(question)
    if missed and missed == left_out["forgot-to-add"]:
        return ["forgot-to-add"]
    subtracted = left_out["red-unused"]
    big = left_out["forgot-big-ways"]
    big_without_red = big - subtracted
    missed_every_subtraction = subtracted and subtracted <= missed
    if missed_every_subtraction and missed.isdisjoint(big_without_red):
        if subtracted <= big:
            return []  # The same numbers need a red and three dice, so either could be the cause.
        suspects = ("forgot-lone-red", "red-unused")
    else:
        suspects = ("forgot-lone-red", "forgot-big-ways")
    # A lone red that is also made another way may have been found that way.
    ways = question.ways
    made_another_way = {number for number in left_out["forgot-lone-red"] if len(ways[number]) > 1}
    kinds = []
    explained: set[int] = set()
    for kind in suspects:
        numbers = left_out[kind]
        must_be_missed = numbers - made_another_way
        if numbers & missed and must_be_missed <= missed:
            kinds.append(kind)
            explained |= numbers
    return kinds if missed <= explained else []


def _only_fit(slips: Iterable[Slip], given: int) -> Mistake | None:
    """The mistake that gives this answer, if exactly one kind of slip does."""
    working_by_kind: dict[str, str] = {}
    for slip in slips:
        if slip.answer == given:
            working_by_kind.setdefault(slip.kind, slip.working)
    if len(working_by_kind) != 1:
        return None
    [(kind, working)] = working_by_kind.items()
    says = content.words("mistakes", kind, "says", given=signed(given), working=working)
    return Mistake(kind, says)


def mark_slips(question: CrossOff) -> Iterator[Slip]:
    """The slips that could lead to a mark.

    They use two dice, or three on a roll with one red. With more dice, any number would fit.
    """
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
