"""Arithmetic as children write it, such as "10-3=7, 7x4=28" or "56 is 7 times 8", read as steps."""

import ast
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import isqrt
from operator import add, mul, sub, truediv
from typing import NamedTuple

from exercises.answers import as_arithmetic
from exercises.errors import Unreadable

PLUS = "+"
MINUS = "−"
TIMES = "×"
DIVIDED = "÷"
SQUARED = "²"
ROOT = "√"
NEGATIVE = "negative"

_LONGEST = 200
_REWRITES = (
    (r"= ?\??$|\.0+\b", " "),
    (r"(square root|sqrt|root)( of)?|√", "~"),
    (r"squared|²", "**2"),
    (r"\^", "**"),
    (r"[x×✕·⋅∗]", "*"),
    (r"[÷:∕]", "/"),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    # A new step begins after a mark or a joining word, or with a number that follows a number.
    (r"(?<!\d)\.|\.(?!\d)|!|then|and|so|because|(?<=\d) +(?=\d)", ","),
    (r"(= ?-?\d+) +(?=[(~])", r"\1,"),
    (r" |\b0+(?=\d)", ""),
    # A number or a bracket that stands beside a bracket or a root multiplies it.
    (r"(?<=[\d)])(?=[(~])|(?<=\))(?=\d)", "*"),
)
"""In order, these turn typing into Python's own arithmetic, with ~ for the root sign."""
_OPERATORS = {
    ast.Add: (PLUS, add),
    ast.Sub: (MINUS, sub),
    ast.Mult: (TIMES, mul),
    ast.Div: (DIVIDED, truediv),
}
_AS_WE_WRITE = {" ** 2": SQUARED, "*": TIMES, "/": DIVIDED, "-": MINUS, "~": ROOT}


class Expression(NamedTuple):
    """A number, or a sign with the parts that it works on."""

    value: Fraction
    text: str
    sign: str = ""
    parts: tuple["Expression", ...] = ()

    @property
    def is_number(self) -> bool:
        """Whether nothing is left to work out, as in 7 or −7."""
        return not self.sign or (self.sign == NEGATIVE and not self.parts[0].sign)

    def within(self) -> Iterator["Expression"]:
        """Itself and all of its parts, down to the numbers."""
        yield self
        if not self.is_number:
            for part in self.parts:
                yield from part.within()


class Step(NamedTuple):
    """Some expressions that are said to be equal. One alone says nothing."""

    sides: tuple[Expression, ...]

    @property
    def sums(self) -> list[Expression]:
        """The sides that work something out."""
        return [side for side in self.sides if not side.is_number]

    @property
    def result(self) -> int | None:
        """The number that they are said to make, if one is given."""
        numbers = [side for side in self.sides if side.is_number]
        return int(numbers[-1].value) if numbers else None

    @property
    def falsehood(self) -> str:
        """A sentence, unless the step is true."""
        first = self.sides[0]
        for side in self.sides:
            if side.value != first.value:
                return f"{first.text} is not {side.text}. Check it again."
        return ""

    def makes(self, number: int) -> bool:
        return any(side.value == number for side in self.sums)

    def __str__(self) -> str:
        return " = ".join(side.text for side in self.sides)


def first_falsehood(steps: Iterable[Step]) -> str:
    """A sentence, unless all of them are true."""
    return next((step.falsehood for step in steps if step.falsehood), "")


def read_steps(text: str, advice: str) -> list[Step]:
    """`advice` is the sentence that is given for typing that cannot be read."""
    text = as_arithmetic(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if len(text) > _LONGEST or not re.fullmatch(r"[-+*/()~=,\d]*\d[-+*/()~=,\d]*", text):
        raise Unreadable(advice)
    if text.count("(") != text.count(")"):
        raise Unreadable("Each bracket that opens needs one to close it.")
    steps: list[Step] = []
    try:
        for chain in filter(None, text.split(",")):
            trees = (ast.parse(side, mode="eval").body for side in chain.split("="))
            steps += _steps_in(list(map(_expression, trees)))
    except (SyntaxError, ValueError, ZeroDivisionError, RecursionError):
        raise Unreadable(advice) from None
    return steps


def _steps_in(sides: list[Expression]) -> Iterator[Step]:
    """Children run on from a result, as in 10+5=15-3=12, and that means two true steps."""
    if sides[0].is_number and not sides[-1].is_number:
        sides = [*sides[1:], sides[0]]
    equal = [sides[0]]
    for side in sides[1:]:
        start = side
        while len(start.parts) == 2:
            start = start.parts[0]
        if side.value != equal[-1].value and start.value == equal[-1].value:
            yield Step((*equal, start))
            equal = []
        equal.append(side)
    yield Step(tuple(equal))


def _expression(node: ast.expr) -> Expression:
    text = ast.unparse(node)
    for pythons, ours in _AS_WE_WRITE.items():
        text = text.replace(pythons, ours)
    match node:
        case ast.Constant(int(number)):
            return Expression(Fraction(number), text)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _expression(operand)
        case ast.UnaryOp(ast.USub(), operand):
            part = _expression(operand)
            return Expression(-part.value, text, NEGATIVE, (part,))
        case ast.UnaryOp(ast.Invert(), ast.Constant(int(square)) as operand):
            if isqrt(square) ** 2 == square:
                return Expression(Fraction(isqrt(square)), text, ROOT, (_expression(operand),))
        case ast.BinOp(ast.Constant() as operand, ast.Pow(), ast.Constant(2)):
            part = _expression(operand)
            return Expression(part.value**2, text, SQUARED, (part,))
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() as operator, right):
            sign, work = _OPERATORS[type(operator)]
            first = _expression(left)
            second = _expression(right)
            return Expression(work(first.value, second.value), text, sign, (first, second))
    raise ValueError(f"{text} is not arithmetic of ours.")
