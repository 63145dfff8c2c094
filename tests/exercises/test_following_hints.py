"""A child does just what a hint's words say. They must reach the answer, as its picture shows."""

import re
from itertools import accumulate

import pytest

from exercises.habits import HABITS, shown_by
from exercises.hints import PLAN, total_hint
from exercises.mistakes import mark_slips, numbers_left_out, total_slips
from exercises.questions import Total
from exercises.repairs import repair_lesson, repair_strategy
from exercises.strategies import Array, NumberLine, TenFrames
from tests.exercises.test_teaching import assert_true, questions
from tests.helpers import evaluate

TOTALS = "add subtract multiply square root hidden-die black-sum running-total red-penalty"
TOTALS = [*TOTALS.split(), "board-total", "divide", "zero-one"]


def hopped(start, *lengths):
    stops = tuple(accumulate(lengths, initial=start))
    return stops[-1], [NumberLine(stops)]


def hops_counted(start, end, length):
    stops = tuple(range(start, end + 1, length))
    return len(stops) - 1, [NumberLine(stops, counts_hops=True)]


def dots(first, more):
    return first + more, [TenFrames(first, more)]


def rows(size, first, more=0, spare=0):
    """Rows that are made first, rows that are added, and rows that are then taken off."""
    return size * (first + more - spare), [Array(first + more - spare, size, first - spare, spare)]


def either(*ways):
    [answer] = {answer for answer, _ in ways}
    return answer, [picture for _, pictures in ways for picture in pictures]


def toward(sign, *sizes):
    return [it if sign > 0 else -it for it in sizes]


def the_rest(terms, *used):
    rest = sorted(terms, reverse=True)
    for term in used:
        rest.remove(term)
    return hopped(*used, *rest)


def split(whole, need, rest, big):
    assert (need + rest, big + need) == (whole, 10)
    return dots(big, whole)


def split_double(whole, base, rest):
    assert base + rest == whole
    return either(dots(2 * base, 2 * rest), hopped(2 * base, 2 * rest))


def next_ten(start, change):
    ten = (start // 10 + 1) * 10 if change > 0 else (start - 1) // 10 * 10
    return hopped(start, ten - start, start + change - ten)


# Each is given the question's terms, and then the numbers in the words. N stands for one.
FOLLOWING = {
    "Start at N and count on N more.": lambda _, a, b: hopped(a, *[1] * b),
    "Put up N fingers on each hand. Count them all.": lambda _, a: dots(min(a, 5), min(a, 5)),
    "Split each N into N and N. Double each part, then add them.": lambda _, *it: split_double(*it),
    "Double N, then add N more.": lambda _, a, b: dots(2 * a, b),
    "Start with N dots. Count on N more.": lambda _, a, b: dots(a, b),
    "Split N into N and N. Fill the ten, then add the rest.": lambda t, *it: split(*it, max(t)),
    "Keep the ten, and put N with it.": lambda _, a: dots(10, a),
    "Add N and N first. Then add the ten.": lambda _, a, b: either(
        hopped(a, b, 10), dots(10 + a, b)
    ),
    "Hop back N from N.": lambda _, a, b: hopped(b, *[-1] * a),
    "Start with N dots. Half are gone. Count the rest.": lambda _, a: dots(a, -a / 2),
    "Hop up from N to N, and count the hops.": lambda _, a, b: hops_counted(a, b, 1),
    "Start with N dots. N are gone. Count the rest.": lambda _, a, b: dots(a, -b),
    "Take N from the ten. Then add the other N.": lambda _, a, b: dots(10 + b, -a),
    "You can see N. Count how many more make N.": lambda _, a, b: (b - a, dots(a, b - a)[1]),
    "Hop by Ns up to N, and count the hops.": lambda _, a, b: hops_counted(0, b, a),
    "N and N make N. Then add the rest.": lambda t, a, b, both: the_rest(t, a, both - a),
    "Start with N and N. Then add the rest.": the_rest,
    "Add one at a time, biggest first.": the_rest,
    "Add two at a time, then add up the pairs.": lambda t: (sum(t), [None]),
    "Do the tens first, then the ones.": lambda t: hopped(
        t[0], *toward(t[1], abs(t[1]) // 10 * 10, abs(t[1]) % 10)
    ),
    "Hop to the next ten, then hop the rest.": lambda t: next_ten(*t),
    "Start at N and hop on N.": lambda _, a, b: hopped(a, b),
    "Start at N and hop back N.": lambda _, a, b: hopped(a, -b),
    "They are the same size, so nothing is left.": lambda t: hopped(t[0], -t[0]),
    "Hop to zero first. Then hop the rest of the way.": lambda t: hopped(t[0], -t[0], sum(t)),
    "Adding goes up the number line. Taking away goes down.": lambda t: hopped(*t),
    "Add up what is left. Then take it from N.": lambda t, full: either(
        (full + sum(t[1:]), [None]), hopped(full, sum(t[1:]))
    ),
    "There is just one group of N.": lambda _, size: rows(size, 1),
    "That is N groups of N.": lambda _, groups, size: rows(size, 1, groups - 1),
    "Double N, then add one more group of N.": lambda _, a, b: rows(a, 2, b / a),
    "Double N, then double again.": lambda _, size: rows(size, 2, 2),
    "That is N groups of N. Count by fives.": lambda _, groups, size: rows(5, groups * size / 5),
    "That is N groups of N. Count by tens.": lambda _, groups, size: rows(10, groups * size / 10),
    "Make N groups of N, then take one group away.": lambda _, a, size: rows(size, a, spare=1),
    "Make N groups of N, then N more group of N.": lambda _, a, b, c, d: rows(b, a, c * d / b),
    "Make N groups of N, then N more groups of N.": lambda _, a, b, c, d: rows(b, a, c * d / b),
    "Start with N groups of N. Then count the groups in what is left.": lambda t, five, size: (
        t[0] // size,
        [Array(five + (t[0] - five * size) // size, size, five)],
    ),
    "Start with N, and add nothing.": lambda _, a: dots(a, 0),
    "Say the number that comes after N.": lambda _, a: dots(a, 1),
    "Start with N, and take nothing away.": lambda _, a: dots(a, 0),
    "Say the number that comes before N.": lambda _, a: dots(a, -1),
    "Start with N, and take them all away.": lambda _, a: dots(a, -a),
    "With no groups of N, there is nothing to count.": lambda *_: (0, [None]),
    "Put each of the N in a group by itself. Count the groups.": lambda _, a: rows(1, a),
    "Put all N in a group together. Count the groups.": lambda _, a: (1, rows(a, 1)[1]),
    "There is nothing to make a group of N from.": lambda *_: (0, [None]),
    "Find each root. Then add them.": lambda t: (t[0] + t[1], [None]),
    "Find each root. Then multiply them.": lambda t: (t[0] * t[1], [None]),
    "Start on N, and hop on N. Count each hop as you land.": lambda _, a, b: hopped(a, *[1] * b),
    "Start on N, and hop back N. Count each hop as you land.": lambda _, a, b: hopped(a, *[-1] * b),
    "Hop back N to N. Then hop back N more.": lambda _, a, ten, b: hopped(ten + a, -a, -b),
}


def assert_can_be_followed(question, way=None):
    words, picture = (hint := total_hint(question, PLAN + 1, way)).text, hint.picture
    if turned := re.fullmatch(r"Turn it around: (\d+) × (\d+)\. (.*)", words):
        *factors, words = turned.groups()
        assert tuple(map(int, factors)) == question.terms[::-1] == picture[:2] != question.terms
    elif question.skill == "multiply":
        assert picture[:2] == question.terms
    numbers = [int(it.replace("−", "-")) for it in re.findall(r"−?\d+", words)]
    answer, pictures = FOLLOWING[re.sub(r"−?\d+", "N", words)](question.terms, *numbers)
    assert answer == evaluate(question.arithmetic), (question.arithmetic, words)
    assert picture in pictures, (question.arithmetic, words)


@pytest.mark.parametrize("skill", TOTALS)
def test_a_hints_words_give_the_answer_and_describe_its_picture(skill):
    for question in questions(skill):
        assert_can_be_followed(question)


@pytest.mark.parametrize("skill", TOTALS)
def test_every_repair_of_a_total_is_true_and_ends_on_the_answer(skill):
    for question in questions(skill)[::7] if skill != "subtract" else questions(skill):
        slips = (it for some in total_slips(question) for it in some if it.kind in HABITS)
        for slip in slips if isinstance(question, Total) else ():
            assert slip.answer != question.answer
            assert_can_be_followed(question, repair_strategy(slip.kind, question))
            *_, last = steps = repair_lesson(slip.kind, question, slip.answer)
            assert_true(" ; ".join(f"{it.say} ; {it.why}" for it in steps[1:]))
            assert last.answer == evaluate(last.sum)


def test_every_repair_of_a_roll_works_only_true_ways():
    for question in questions("13-up"):
        misses = [it[:2] for it in mark_slips(question) if it.answer not in question.answer]
        misses += [(kind, it) for kind, some in numbers_left_out(question).items() for it in some]
        for kind, number in (it for it in misses if it[0] in shown_by(question)):
            _, *search = repair_lesson(kind, question, number)
            assert all(it.answer in question.answer for it in search)
            assert all(evaluate(it.sum) == it.answer for it in search if it.sum)
