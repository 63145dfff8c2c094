"""The rules of 0 and 1. No die shows either, so these questions are made up."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.questions import PRODUCT, SUM, Operation, Question, Total
from exercises.skills.base import Features, Slip, TotalSkill, size
from exercises.skills.divide import QUOTIENT, other_signs
from exercises.strategies import Array, Picture, Step, Strategy, TenFrames, worded

DIFFERENCE = Operation(
    key="difference",
    value=lambda terms: terms[0] - terms[1],
    text=lambda terms: f"{terms[0]} − {terms[1]}",
    sign="−",
)
_ANY = None
_RULES: dict[str, dict[str, tuple[Operation, int | None, int | None]]] = {
    "sums": {
        "add-none": (SUM, _ANY, 0),
        "add-one": (SUM, _ANY, 1),
        "take-none": (DIFFERENCE, _ANY, 0),
        "take-one": (DIFFERENCE, _ANY, 1),
        "take-all": (DIFFERENCE, _ANY, _ANY),
    },
    "products": {"no-groups": (PRODUCT, 0, _ANY), "one-group": (PRODUCT, 1, _ANY)},
    "quotients": {
        "groups-of-one": (QUOTIENT, _ANY, 1),
        "all-in-one-group": (QUOTIENT, _ANY, _ANY),
        "none-to-share": (QUOTIENT, 0, _ANY),
    },
}
"""For each kind of question, its rules by the key of their hints.

A rule is an operation and its two terms, where `_ANY` stands for one of the `_NUMBERS`.
"""
_NUMBERS = range(2, 10)


class _Origin(NamedTuple):
    """What a question was made from: two keys of `_RULES`, and the number put for `_ANY`."""

    kind: str
    rule: str
    number: int


def _every_question() -> Iterator[tuple[Total, _Origin]]:
    """Each question with its origin. A sum or a product comes both ways around."""
    for kind, rules in _RULES.items():
        for rule, (operation, *pattern) in rules.items():
            for number in _NUMBERS:
                origin = _Origin(kind, rule, number)
                terms = tuple(number if term is _ANY else term for term in pattern)
                yield Total("zero-one", operation, terms), origin
                if operation in (SUM, PRODUCT):
                    yield Total("zero-one", operation, terms[::-1]), origin


_QUESTIONS = dict(_every_question())


class ZeroAndOne(TotalSkill):
    operations = (SUM, DIFFERENCE, PRODUCT, QUOTIENT)
    has_rules_with_one_answer = True

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        return rng.choice(list(_QUESTIONS))

    def kinds_of(self, question: Total) -> Sequence[str]:
        return (_QUESTIONS[question].kind,)

    def could_ask(self, question: Question) -> bool:
        return question in _QUESTIONS

    def tip(self, question: Total) -> str:
        if min(question.terms) <= 1:
            return "Our dice have no 0 or 1. This one is made up, for practice."
        return ""

    def features(self, question: Total) -> Features:
        kind, _, number = _QUESTIONS[question]
        return {"size": size(number, 5), "groups": kind != "sums"}

    def strategy(self, question: Total) -> Strategy:
        kind, rule, number = _QUESTIONS[question]
        picture: Picture | None = None
        if kind == "sums":
            picture = TenFrames(number, question.answer - number)
        elif 0 not in question.terms:
            groups = question.answer if kind == "quotients" else 1
            picture = Array(groups, number // groups, groups)
        steps = [Step(question.arithmetic, question.answer)]
        return worded(rule, steps, picture, number=number)

    def slips(self, question: Total) -> list[Slip]:
        _, rule, number = _QUESTIONS[question]
        match rule:
            case "add-none" | "take-none":
                return [Slip("zero-wiped-it-out", 0)]
            case "take-all":
                return [Slip("kept-it-taking-all", number)]
            case "no-groups":
                return [Slip("kept-it-times-zero", number)]
            case "one-group":
                return [Slip.summing("added-instead", number, 1), Slip("one-made-it-one", 1)]
            case "groups-of-one":
                return [*other_signs(number, 1), Slip("one-made-it-one", 1)]
            case "all-in-one-group":
                return [*other_signs(number, number), Slip("kept-it-divided-by-itself", number)]
            case "none-to-share":
                return [Slip("shared-out-nothing", number)]
        return []


SKILL = ZeroAndOne
