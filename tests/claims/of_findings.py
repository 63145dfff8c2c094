"""Checks of a finding: that its counts are the log's, and that they bear it out."""

import json
import re
from statistics import median

from tests.claims import raw

SHAPES = {"TWO_BLACKS": (2, 0), "BLACK_AND_RED": (1, 1), "THREE_DICE": (2, 1)}
BOARDS = ("13-up", "21-up", "35-up", "steal")
BY_KIND = {}


def for_kinds(*kinds):
    def register(check):
        BY_KIND.update(dict.fromkeys(kinds, check))
        return check

    return register


def check_finding(finding, log):
    BY_KIND[finding.kind.value](finding, log)


def answers_about(finding, log, span):
    answers = raw.own(raw.within(log, span))
    kind = finding.kind.value
    if kind in ("skipping", "leans-on-hints"):
        return answers
    if kind == "guessing":
        return [one for one in answers if one.is_roll == (finding.skill in BOARDS)]
    if finding.skill == "13-up" and kind in ("recurring-mistake", "weak-way"):
        return [one for one in answers if one.is_roll]
    answers = [one for one in answers if one.skill == finding.skill]
    if kind == "weak-fact":
        return [one for one in answers if one.fact == finding.about]
    if kind == "weak-stop":
        return [one for one in answers if one.is_in(finding.about)]
    if finding.table:
        return [one for one in answers if finding.table in one.terms]
    return [one for one in answers if not finding.shape or one.shape == SHAPES[finding.shape.name]]


def check_count(finding, count, log):
    """Of the thing that the finding is about, on any days."""
    answers = answers_about(finding, log, count.span)
    kind = finding.kind.value
    if kind == "recurring-mistake":
        _check_showings(finding.about, count, [one for one in answers if one.is_answered])
    else:
        assert (count.part, count.of) == _counted(finding, answers)


def _counted(finding, answers):
    kind = finding.kind.value
    if kind == "skipping":
        return sum(one.is_skipped for one in answers), len(answers)
    if kind == "leans-on-hints":
        return sum(one.row["hint_level"] > 0 for one in answers), len(answers)
    if kind == "guessing":
        return sum(len(one.false) if one.is_roll else one.is_a_guess for one in answers), len(
            answers
        )
    if finding.quick_seconds:
        times = _times(answers)
        return sum(seconds > finding.quick_seconds for seconds in times), len(times)
    if finding.skill not in BOARDS:
        return sum(one.is_right for one in answers), len(answers)
    found = [
        number in one.marks and not one.marks[number]
        for one in answers
        if one.is_answered
        for number, way in one.ways.items()
        if kind != "weak-way" or way == finding.about
    ]
    return sum(found), len(found)


def _times(answers):
    return [one.seconds for one in answers if one.fact and one.is_right and 0 < one.seconds < 60]


def usual_seconds(finding, log):
    return median(_times(answers_about(finding, log, finding.count.span)))


_WRONG_METHODS = {
    "added-instead": lambda first, second: {first + second},
    "neighbor-fact": lambda a, b: {a * (b + 1), a * (b - 1), (a + 1) * b, (a - 1) * b},
    "smaller-from-larger": lambda a, b: {10 * (a // 10 - -b // 10) + abs(a % 10 - -b % 10)},
}


def shows(kind, one):
    """Whether an answer fits a mistake. None where only the product knows how to tell."""
    if one.is_right:
        return False
    if kind in ("one-too-many", "one-too-few") and one.total is not None:
        return one.first_number == one.total + (1 if kind == "one-too-many" else -1)
    if kind in _WRONG_METHODS and len(one.terms) == 2:
        return one.first_number in _WRONG_METHODS[kind](*one.terms)
    return None


def _check_showings(kind, count, answers):
    """An answer that another mistake explains better may be left out, but none may be added."""
    assert count.of == len(answers)
    assert count.part <= sum(shows(kind, one) is not False for one in answers)
    if answers and not answers[0].is_roll:
        logged = [one for one in answers if kind in json.loads(one.row["mistakes"])]
        assert count.part >= sum(one.row["tries"] == 1 for one in logged)


@for_kinds("skipping", "leans-on-hints", "guessing")
def _(finding, log):
    check_count(finding, finding.count, log)
    assert finding.count.part >= max(2, finding.count.of / 5)


@for_kinds("slipping", "improving")
def _(finding, log):
    check_count(finding, finding.count, log)
    check_count(finding, finding.earlier, log)
    assert finding.earlier.span.last < finding.count.span.first
    assert finding.skill != "13-up" or finding.shape
    rise = finding.count.part / finding.count.of - finding.earlier.part / finding.earlier.of
    assert (rise if finding.kind == "improving" else -rise) >= 0.05


@for_kinds("recurring-mistake")
def _(finding, log):
    check_count(finding, finding.count, log)
    assert finding.count.part
    answers = answers_about(finding, log, finding.count.span)
    verb, number, *rest = finding.example.split()
    number = number.replace("−", "-")
    figures = sorted(map(int, re.findall(r"\d+", " ".join(rest))))
    if verb == "answered":
        given = [one for one in answers if one.first_number == int(number) and not one.is_right]
        assert any(one.total is None or sorted(map(abs, one.terms)) == figures for one in given)
    else:
        rolls = [one for one in answers if sorted(value for _, value in one.dice) == figures]
        assert any((int(number) in one.marks) != (int(number) in one.ways) for one in rolls)


@for_kinds("weak-stop", "weak-table", "weak-way", "weak-fact", "struggling", "slow")
def _is_a_trouble(finding, log):
    count = finding.count
    check_count(finding, count, log)
    answers = answers_about(finding, log, count.span)
    assert finding.skipped in (0, sum(one.is_skipped for one in answers))
    if finding.quick_seconds:
        assert 3.5 <= finding.quick_seconds <= raw.LONGEST_QUICK_SECONDS
        assert 2 * count.part >= count.of > 0
        assert finding.seconds == usual_seconds(finding, log)
    else:
        assert count.part < 0.75 * count.of
        assert finding.example in ("", *(one.fact for one in answers if not one.is_right))


def no_trouble_stands_out(log):
    """In the last week of practice, most of what was tried went well."""
    answers = raw.own(log)
    week = [one for one in answers if (answers[-1].day - one.day).days < 7]
    assert sum(one.is_skipped for one in week) <= max(0.4 * len(week), 5)
    tried = [one for one in week if one.was_tried]
    assert len(tried) < 20 or sum(one.went_well for one in tried) >= 0.65 * len(tried)


@for_kinds("all-well")
def _(finding, log):
    answers = raw.within(log, finding.count.span)
    assert finding.count.of == sum(one.is_question for one in answers) >= 20
    missed = {one.fact or one.row["id"] for one in log if not one.is_right}
    assert finding.count.part <= len(missed) + sum(one.skill == "root" for one in log)
    no_trouble_stands_out(answers)


@for_kinds("too-soon")
def _(finding, log):
    if finding.skill:
        _is_a_trouble(finding, log)
    else:
        answers = raw.within(log, finding.count.span)
        assert finding.count.of == sum(one.is_question for one in answers)
        assert len(raw.own(answers)) < 20
