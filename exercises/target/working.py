"""Typed working such as (10 − 3) × 4 + 5, read as a sum of products."""

import ast
import re
from math import isqrt, prod
from typing import NamedTuple

from exercises.answers import in_digits
from exercises.errors import Illegal, Unreadable

_HOW = "Type it like this: 9+4-2, or (10-3)x4."
_LONGEST = 200


class Sum(NamedTuple):
    """Brackets that change nothing are gone: no part that is added is itself a sum."""

    added: tuple["Working", ...]
    taken: tuple["Working", ...]


class Product(NamedTuple):
    """No factor is itself a product."""

    factors: tuple["Working", ...]


Working = int | Sum | Product


def value_of(working: Working) -> int:
    if isinstance(working, Sum):
        return sum(map(value_of, working.added)) - sum(map(value_of, working.taken))
    return prod(map(value_of, working.factors)) if isinstance(working, Product) else working


def numbers_in(working: Working) -> list[int]:
    if isinstance(working, int):
        return [working]
    return [number for parts in working for part in parts for number in numbers_in(part)]


def with_signs(text: str) -> str:
    """In digits, and with = for the words that stand for it."""
    return re.sub(
        r"(?<=[\d)]) ?(is equal to|is|equals?|makes?|gives?)\b(?= ?[-(\d])", "=", in_digits(text)
    )


def tidied(text: str) -> str:
    """As one line of plain arithmetic. Steps such as 10-3=7, 7x4=28 are joined up."""
    text = re.sub(r"\b(black|red|green|purple)\b|=\s*\??\s*$|[.!]\s*$", " ", with_signs(text))
    text = re.sub(r"(?<=[\d)])(?=√|sqrt)", "*", text)
    text = re.sub(r"(?:√|sqrt|root) ?(?:\((\d+)\)|(\d+))", _root, text)
    text = re.sub(r"(\d+) ?(?:²|\^ ?2\b|\*\* ?2\b|squared)", lambda it: f"{int(it[1]) ** 2}", text)
    text = re.sub(r"times|[x×✕·⋅∗]", "*", text).translate(str.maketrans("[]{}", "()()"))
    if re.search(r"[÷/]|divide", text):
        raise Illegal("No die divides. Green multiplies, red takes away, and the rest add.")
    text = re.sub(r"(= ?-?\d+)(?:[,;. ]|then|and)+(?=[\d(])", r"\1;", text)
    if len(text) > _LONGEST or re.search(r"\d( +| ?and ?)\d", text):
        raise Unreadable(f"Put a sign between each two dice. {_HOW}")
    text = re.sub(r"\b0+(?=\d)", "", text.replace(" ", ""))
    *earlier, last = re.sub(r"(?<=[\d)])(?=\()|(?<=\))(?=\d)", "*", text).split(";")
    made: list[str] = []
    for step in earlier:
        made.append(arithmetic := _joined(step, made))
        check_makes(arithmetic, step.rpartition("=")[2])
    arithmetic = _joined(last, made)
    if made:
        raise Unreadable(f"Show just one way. {_HOW}")
    return arithmetic


def _joined(step: str, made: list[str]) -> str:
    """A number that an earlier step has `made` stands for that step, which is then used up.

    After an equals sign, a child may say the same again more simply, or run on from the result.
    """

    def spelled_out(number: re.Match[str]) -> str:
        for earlier in made:
            if value_of(read(earlier)) == int(number[0]):
                made.remove(earlier)
                return f"({earlier})"
        return number[0]

    first, *others = step.split("=")
    if others and first.isdecimal():
        first, *others = *others, first
    first = re.sub(r"\d+", spelled_out, first)
    for other in others:
        if not (parts := re.fullmatch(r"(-?\d+|\()(.*)", other)):
            raise Unreadable(f"Show just one way. {_HOW}")
        if parts[2] and value_of(read(other)) != value_of(read(first)):
            check_makes(first, other if parts[1] == "(" else parts[1])
            first = f"({first}){parts[2]}"
    return first


def check_makes(arithmetic: str, result: str) -> None:
    if value_of(read(arithmetic)) != value_of(read(result)):
        raise Unreadable(f"{written(arithmetic)} is not {written(result)}. Check it again.")


def _root(found: re.Match[str]) -> str:
    square = int(found[1] or found[2])
    if isqrt(square) ** 2 != square:
        raise Illegal(f"No die shows √{square}.")
    return str(isqrt(square))


def written(arithmetic: str) -> str:
    """Tidied working, as the app writes it."""
    spaced = re.sub(r"(?<=[\d)])([-+*])", r" \1 ", arithmetic)
    return spaced.replace("*", "×").replace("-", "−")


def read(arithmetic: str) -> Working:
    """Of tidied text."""
    if arithmetic.count("(") != arithmetic.count(")"):
        raise Unreadable("Each ( needs a ) to close it.")
    try:
        if re.fullmatch(r"[-+*()\d]+", arithmetic):
            return _working(ast.parse(arithmetic, mode="eval").body)
    except (SyntaxError, ValueError):
        pass
    raise Unreadable(f"Show how you make it. {_HOW}")


def _working(node: ast.expr) -> Working:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.UnaryOp(ast.UAdd(), part):
            return _working(part)
        case ast.UnaryOp(ast.USub(), part):
            return Sum((), (_working(part),))
        case ast.BinOp(left, ast.Mult(), right):
            both = _working(left), _working(right)
            parts = (it.factors if isinstance(it, Product) else (it,) for it in both)
            return Product(sum(parts, ()))
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            first = _as_sum(_working(left))
            rest = _working(right)
            second = _as_sum(rest) if isinstance(sign, ast.Add) else Sum((), (rest,))
            return Sum(first.added + second.added, first.taken + second.taken)
    raise ValueError(node)


def _as_sum(working: Working) -> Sum:
    return working if isinstance(working, Sum) else Sum((working,), ())
