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

_MOST_CHARACTERS = 200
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
_ONLY_ARITHMETIC = r"[-+*/()~=,\d]*\d[-+*/()~=,\d]*"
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
        if self.sign == NEGATIVE:
            return not self.parts[0].sign
        return not self.sign

    def within(self) -> Iterator["Expression"]:
        """Itself and all of its parts, down to the numbers."""
        yield self
        if not self.is_number:
            for part in self.parts:
                yield from part.within()


class TypedStep(NamedTuple):
    """Some expressions that are said to be equal. A step with one side claims nothing."""

    sides: tuple[Expression, ...]

    @property
    def sums(self) -> list[Expression]:
        """The sides that work something out."""
        return [side for side in self.sides if not side.is_number]

    @property
    def result(self) -> int | None:
        """The last side that is just a number, if there is one."""
        numbers = [side for side in self.sides if side.is_number]
        return int(numbers[-1].value) if numbers else None

    @property
    def falsehood(self) -> str:
        """A sentence that says what is false in the step, or "" if it is true."""
        first = self.sides[0]
        for side in self.sides:
            if side.value != first.value:
                return f"{first.text} is not {side.text}. Check it again."
        return ""

    def makes(self, number: int) -> bool:
        """Whether one of its sums comes to this number."""
        return any(side.value == number for side in self.sums)

    def __str__(self) -> str:
        return " = ".join(side.text for side in self.sides)


def first_falsehood(steps: Iterable[TypedStep]) -> str:
    """A sentence about the first false step, or "" if all of them are true."""
    for step in steps:
        if step.falsehood:
            return step.falsehood
    return ""


def read_steps(text: str, advice: str) -> list[TypedStep]:
    """The steps in some typing. If it cannot be read, `Unreadable` is raised with the `advice`."""
    text = as_arithmetic(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if len(text) > _MOST_CHARACTERS or not re.fullmatch(_ONLY_ARITHMETIC, text):
        raise Unreadable(advice)
    if text.count("(") != text.count(")"):
        raise Unreadable("Each bracket that opens needs one to close it.")
    steps: list[TypedStep] = []
    try:
        for chain in filter(None, text.split(",")):
            sides = [_parse(side) for side in chain.split("=")]
            steps += _steps_in(sides)
    except (SyntaxError, ValueError, ZeroDivisionError, RecursionError):
        raise Unreadable(advice) from None
    return steps


def _steps_in(sides: list[Expression]) -> Iterator[TypedStep]:
    """The steps in one chain of equals signs.

    Children run on from a result, as in 10+5=15-3=12. That is two true steps: 10+5=15 and 15-3=12.
    """
    first, *rest = sides
    if first.is_number and not sides[-1].is_number:
        first, *rest = [*rest, first]  # Read 56=7×8 as 7×8=56.
    equal_sides = [first]
    for side in rest:
        so_far = equal_sides[-1].value
        start = _leftmost_part(side)
        runs_on = side.value != so_far and start.value == so_far
        if runs_on:
            yield TypedStep((*equal_sides, start))
            equal_sides = []
        equal_sides.append(side)
    yield TypedStep(tuple(equal_sides))


def _leftmost_part(expression: Expression) -> Expression:
    """The part that an expression starts with, such as the 15 of 15 − 3 + 1."""
    while len(expression.parts) == 2:
        expression = expression.parts[0]
    return expression


def _parse(side: str) -> Expression:
    return _expression(ast.parse(side, mode="eval").body)


def _expression(node: ast.expr) -> Expression:
    """Work out a piece of Python's syntax. Raises `ValueError` unless it is our arithmetic."""
    text = ast.unparse(node)
    for python_sign, our_sign in _AS_WE_WRITE.items():
        text = text.replace(python_sign, our_sign)
    match node:
        case ast.Constant(int(number)):
            return Expression(Fraction(number), text)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _expression(operand)
        case ast.UnaryOp(ast.USub(), operand):
            part = _expression(operand)
            return Expression(-part.value, text, NEGATIVE, (part,))
        case ast.UnaryOp(ast.Invert(), ast.Constant(int(square)) as operand):  # ~ is the root sign.
            root = isqrt(square)
            if root**2 == square:
                return Expression(Fraction(root), text, ROOT, (_expression(operand),))
        case ast.BinOp(ast.Constant() as operand, ast.Pow(), ast.Constant(2)):
            part = _expression(operand)
            return Expression(part.value**2, text, SQUARED, (part,))
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() as operator, right):
            sign, calculate = _OPERATORS[type(operator)]
            first = _expression(left)
            second = _expression(right)
            value = calculate(first.value, second.value)
            return Expression(value, text, sign, (first, second))
    raise ValueError(f"{text} is not arithmetic of ours.")
